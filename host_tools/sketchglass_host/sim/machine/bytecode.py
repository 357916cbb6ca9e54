"""The simulator runs no bytecode. For an .mpy file it runs the source that compiles to it."""

from functools import cache

from sketchglass.boards.descriptions import DESCRIPTIONS

from ...drive import drive_files
from ...precompiled import compiled, for_compiling


@cache
def _installed(kind: str, board: str) -> dict[str, bytes]:
    return for_compiling(drive_files(kind, board))


def source_of(path: str, data: bytes, kind: str, board: str) -> bytes:
    """The source of an .mpy file that this tool compiled. Any other is refused as incompatible."""
    name = path.lstrip("/").removesuffix(".mpy") + ".py"
    for unit in [(kind, board), *((other.kind, other.key) for other in DESCRIPTIONS)]:
        source = _installed(*unit).get(name)
        if source is not None and compiled(name, source) == data:
            return source
    raise ValueError("incompatible .mpy file")
