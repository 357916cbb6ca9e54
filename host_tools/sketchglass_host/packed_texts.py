"""Deflates the language files for the drive, where they take a third of the room."""

import ast
import json
import re
import zlib
from collections.abc import Mapping
from functools import lru_cache

_LANGUAGE_FILE = re.compile(r"lib/sketchglass/lang/[a-z]+\.py")
_READER = b"""import json, zlib
with open(__file__.rsplit(".", 1)[0] + ".z", "rb") as file:
    TEXTS = json.loads(zlib.decompress(file.read()))
"""


def packed_texts(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """For each language file: its texts as deflated JSON, and a module in its place to read it."""
    made: dict[str, bytes] = {}
    for path in filter(_LANGUAGE_FILE.fullmatch, files):
        if packed := _packed(files[path]):
            made |= {path: _READER, path.removesuffix(".py") + ".z": packed}
    return made


@lru_cache
def _packed(source: bytes) -> bytes:
    """Nothing, if the file does more than list its texts."""
    try:
        match ast.parse(source).body:
            case [ast.Expr(), ast.Assign([ast.Name("TEXTS")], table)]:
                texts = ast.literal_eval(table)
                data = json.dumps(texts, ensure_ascii=False, separators=(",", ":"))
                return zlib.compress(data.encode(), 9)
    except (SyntaxError, ValueError):  # the next step of the install names a syntax error's line
        pass
    return b""
