"""Every name, parameter and option that a release offered is still there."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from releases.offered import RELEASES, broken, offered
from releases.surface import commands
from sketchglass_host.cli import sketchglass as main
from sketchglass_host.drive import KINDS, drive_files


def test_released_functions_and_classes_take_the_same_calls():
    program = Path(__file__).with_name("offered.py")
    done = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert done.stdout + done.stderr == "", "keep these working in sketchglass/old_names"


@pytest.mark.parametrize(
    ("today", "still_works"),
    [
        (lambda deck, count=1, *, seed=0, more=None: 0, True),
        (lambda deck, count=1, seed=0: 0, True),
        (lambda deck, count, *, seed=0: 0, False),
        (lambda cards, count=1, *, seed=0: 0, False),
        (lambda count=1, deck=None, *, seed=0: 0, False),
        (lambda deck, *, count=1, seed=0: 0, False),
        (lambda deck, count=1: 0, False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(today, still_works):
    problems = list(broken(SimpleNamespace(deal=today), ["deal(deck, count=, *, seed=)"]))
    assert (problems == []) == still_works


@pytest.mark.parametrize("release", RELEASES)
def test_released_commands_keep_their_options(release):
    today = {f"$ {words}": {*flags, "--help"} for words, flags in commands(main)}
    released = {name: flags for name, flags in offered(release).items() if name[0] == "$"}
    assert "--column" in released["$ sketchglass deck check"]
    lost = {name: set(flags) - today.get(name, set()) for name, flags in released.items()}
    assert {name: flags for name, flags in lost.items() if flags} == {}


@pytest.mark.parametrize("kind", KINDS)
def test_the_tables_of_old_names_are_not_installed(kind):
    assert not [path for path in drive_files(kind) if "old_names" in path]
