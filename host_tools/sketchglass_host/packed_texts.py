"""Deflates the language files for the drive, where they take a fifth of the room."""

import ast
import json
import re
import zlib
from collections.abc import Mapping
from functools import lru_cache

_LANGUAGE_FILE = re.compile(r"lib/sketchglass/lang/[a-z]+\.py")
_KEYS_FILE = "lib/sketchglass/lang/keys.z"
_READER = b"""import json, zlib
def read(path):
    with open(path + ".z", "rb") as file:
        return json.loads(zlib.decompress(file.read()))
keys = read(__file__.rsplit("/", 1)[0] + "/keys")
TEXTS = dict(zip(keys, read(__file__.rsplit(".", 1)[0])))
"""


def packed_texts(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """For each language file: its texts as deflated JSON, and a module in its place to read it.

    The keys are stored once for all languages. A text that one lacks is empty.
    """
    tables = {path: _texts(files[path]) for path in filter(_LANGUAGE_FILE.fullmatch, files)}
    keys = tuple(dict.fromkeys(key for texts in tables.values() for key in texts))
    made = {_KEYS_FILE: _packed(keys)}
    for path, texts in tables.items():
        if texts:
            packed = _packed(tuple(texts.get(key, "") for key in keys))
            made |= {path: _READER, path.removesuffix(".py") + ".z": packed}
    return made


@lru_cache
def _packed(texts: tuple[str, ...]) -> bytes:
    return zlib.compress(json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode(), 9)


@lru_cache
def _texts(source: bytes) -> dict[str, str]:
    """Nothing, if the file does more than list its texts."""
    try:
        match ast.parse(source).body:
            case [ast.Expr(), ast.Assign([ast.Name("TEXTS")], table)]:
                return dict(ast.literal_eval(table))
    except (SyntaxError, ValueError):  # the next step of the install names a syntax error's line
        pass
    return {}
