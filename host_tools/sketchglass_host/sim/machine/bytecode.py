"""The simulator runs no bytecode. For an .mpy file it runs the source that compiles to it."""

from functools import cache

from sketchglass.boards.descriptions import DESCRIPTIONS

from ...drive import drive_files
from ...precompiled import CHECK_FILE, CHECK_SOURCE, compiled

_installed = cache(drive_files)


def source_of(path: str, data: bytes, kind: str, board: str) -> bytes:
    """Only this tool's own modules are known. Any other is refused, as one of another release."""
    name = path.lstrip("/").removesuffix(".mpy") + ".py"
    for unit in [(kind, board), *((other.kind, other.key) for other in DESCRIPTIONS)]:
        source = CHECK_SOURCE if name == CHECK_FILE else _installed(*unit).get(name)
        if source is not None:
            if compiled(name, source) == data:
                return source
            break
    raise ValueError("incompatible .mpy file")
