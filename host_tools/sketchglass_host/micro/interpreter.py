"""Finds MicroPython, and runs a script on it over a unit's drive."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

import sketchglass
from sketchglass_host.drive import firmware_root

VARIABLE = "SKETCHGLASS_MICROPYTHON"
_TIMEOUT_S = 600


class NoMicroPythonError(Exception):
    """Raised if MicroPython is not installed. Its text says how to get it."""


def find_micropython() -> Path:
    named = os.environ.get(VARIABLE)
    if named and not shutil.which(named):
        raise NoMicroPythonError(f"{VARIABLE} is {named}, which is no program.")
    in_checkout = firmware_root().parent / ".tools/micropython/bin/micropython"
    for candidate in (named, str(in_checkout), "micropython"):
        if candidate and (found := shutil.which(candidate)):
            return Path(found).absolute()
    raise NoMicroPythonError(
        "MicroPython was not found. Get it with\n"
        "    micromamba create -y -p .tools/micropython -c conda-forge micropython\n"
        f"or put `micropython` on the PATH, or name it in {VARIABLE}."
    )


def run(code: str, *arguments: object, heap: str = "8M", path: Iterable[Path] = ()) -> str:
    """Returns what `code` prints. It can import `rig`, `sketchglass`, and whatever is in `path`."""
    folders = (Path(__file__).parent, Path(sketchglass.__file__).parents[1], *path)
    result = subprocess.run(
        [find_micropython(), "-X", f"heapsize={heap}", "-c", code, *map(str, arguments)],
        env={**os.environ, "MICROPYPATH": os.pathsep.join(map(str, folders))},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=_TIMEOUT_S,
    )
    if result.returncode:
        raise RuntimeError(f"MicroPython failed:\n{result.stdout[-3000:]}{result.stderr}")
    return result.stdout
