"""A program written for the first release still finds its functions and classes."""

from importlib import import_module
from pathlib import Path

import pytest

from sketchglass_host.drive import KINDS, drive_files

RELEASED = (Path(__file__).parent / "names-0.1.0.txt").read_text().splitlines()


def test_every_released_function_and_class_can_be_imported():
    missing = []
    for line in RELEASED:
        module, names = line.split(": ")
        missing += [f"{module}:{n}" for n in names.split() if not hasattr(import_module(module), n)]
    assert not missing, "add these to sketchglass/old_names.py"


@pytest.mark.parametrize("kind", KINDS)
def test_the_old_names_are_not_installed(kind):
    assert not [path for path in drive_files(kind) if "old_names" in path]
