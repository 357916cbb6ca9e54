"""Two ways to make a module smaller on the drive. Neither changes a line's number."""

import ast
import re
import zlib
from base64 import b64decode, b64encode
from functools import lru_cache

# These are seldom needed, and nobody minds the 20 ms a kilobyte that compiling them takes.
DEFLATED_MODULES = re.compile(
    r"lib/sketchglass/selftest/(automatic|dialogue|guided|remote|screen|session)\.py"
)
_BASE64 = re.compile(rb'(?:binascii\.)?a2b_base64\(((?:\s*"[\w+/=]*")+)\s*\)')


@lru_cache
def deflated(path: str, source: bytes) -> bytes:
    """A module that keeps its opening imports, and inflates and compiles the rest as it loads."""
    imports = (ast.Import, ast.ImportFrom)
    start = next(node for node in ast.parse(source).body if not isinstance(node, imports)).lineno
    lines = source.splitlines(keepends=True)
    rest = b"\n" * (start - 1) + b"".join(lines[start - 1 :])
    inflate = b'zlib.decompress(binascii.a2b_base64("%s"))' % b64encode(zlib.compress(rest, 9))
    run = b'import binascii,zlib;exec(compile(%s,"/%s","exec"))' % (inflate, path.encode())
    return b"".join(lines[: start - 1]) + run


def with_base64_decoded(source: bytes) -> bytes:
    """Writes base64 constants out as bytes, which is longer as source but shorter once compiled."""

    def decoded(call: re.Match[bytes]) -> bytes:
        return b"(%a%s)" % (b64decode(call[1]), b"\n" * call[0].count(b"\n"))

    return _BASE64.sub(decoded, source)
