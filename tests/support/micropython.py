"""Finds the real MicroPython that some tests run."""

import os
import shutil
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def micropython_path():
    named = os.environ.get("SKETCHGLASS_MICROPYTHON")
    if named and not shutil.which(named):
        pytest.fail(f"SKETCHGLASS_MICROPYTHON is {named}, which is no program.", pytrace=False)
    for candidate in (named, CHECKOUT / ".tools/micropython/bin/micropython", "micropython"):
        if candidate and (found := shutil.which(candidate)):
            return Path(found).absolute()
    pytest.fail(
        "This test needs MicroPython. Get it with\n"
        "    micromamba create -y -p .tools/micropython -c conda-forge micropython\n"
        "or put `micropython` on the PATH, or name it in SKETCHGLASS_MICROPYTHON.",
        pytrace=False,
    )
