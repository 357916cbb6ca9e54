"""Compiles modules on the PC, so that a unit need not at every start.

CircuitPython's compiler is not on PyPI. MicroPython's makes the same bytes but for the first.
That is unofficial, so it is used only on versions that it was tried on, after a check on the board.
"""

import subprocess
import tempfile
from collections.abc import Mapping
from functools import lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from sketchglass_host.disk_cache import cached
from sketchglass_host.errors import UserError
from sketchglass_host.packed_code import with_base64_decoded

TRIED_VERSIONS = ("10.2.1",)
CHECK_MODULE = "sketchglass_check"
CHECK_FILE = f"lib/{CHECK_MODULE}.py"
# Closures, generators, long numbers, floats, text, a class, and a traceback's line.
CHECK_SOURCE = b"""import traceback
class Sum:
    def __init__(self, *parts, start=0):
        self.total = sum((part * 2 for part in parts), start)
def result():
    try:
        {}["key"]
    except KeyError as error:
        line = "line 7" in "".join(traceback.format_exception(error))
    return [Sum(1, 2, start=1 << 40).total, 0.5 * 3, f"x{len(__name__):03d}", line]
"""
CHECK_RESULT = [(1 << 40) + 6, 1.5, "x017", True]


class CompilerError(UserError):
    """The compiler does not run on this PC, or refuses a file."""


def has_compiler() -> bool:
    """Whether mpy-cross is installed. Some PCs, such as Windows on ARM, have no build of it."""
    return find_spec("mpy_cross") is not None


def for_compiling(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The sources of a precompiled install, given those of an install from source."""
    modules = {path: with_base64_decoded(files[path]) for path in files if path.endswith(".py")}
    return {**files, **modules, CHECK_FILE: CHECK_SOURCE}


def precompiled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same drive, with an .mpy file in place of each module under lib/."""
    if not has_compiler():
        raise CompilerError("This needs mpy-cross, which is not installed on this PC.")
    result = {}
    for path, data in files.items():
        if path.startswith("lib/") and path.endswith(".py"):
            path, data = path.removesuffix(".py") + ".mpy", compiled(path, data)
        result[path] = data
    return result


@lru_cache(maxsize=512)
def compiled(path: str, source: bytes) -> bytes:
    """The contents of an .mpy file. `path` is what tracebacks will call it."""
    return cached("mpy", path, _release() + source, lambda: b"C" + _run_compiler(path, source)[1:])


@lru_cache
def _release() -> bytes:
    return version("mpy-cross").encode()


def _run_compiler(path: str, source: bytes) -> bytes:
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_bytes(source)
        command = [mpy_cross.mpy_cross, "-s", path.removeprefix("lib/"), "-o", made, given]
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=60)
            return made.read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise CompilerError(f"{path}: {getattr(error, 'stderr', None) or error}") from None
