"""Programs that were written against a release still run, on a PC and on a unit."""

import subprocess
import sys
from pathlib import Path

import pytest

from releases.offered import RELEASES
from sketchglass.old_names import MODULES
from sketchglass_host.drive import drive_files
from sketchglass_host.sim import World

ON_A_UNIT = """
from sketchglass.boards.chip import Bus, Chip
from sketchglass.boards.motion import Motion
from sketchglass.boards.settings import Settings
from sketchglass.play.forehead import ForeheadMatch
from sketchglass.table.pad_desk import PadDesk
print("found", issubclass(Motion, Chip), ForeheadMatch.GAME)
"""
ASKS_FOR_AN_OLD_MEMBER = """
import time
from sketchglass.play.page import Page
page = Page(None)
print(hasattr(page, "news"))
time.sleep(60)
"""


@pytest.mark.parametrize("release", RELEASES)
def test_a_program_for_the_pc_still_runs(release):
    program = Path(__file__).with_name(f"program_{release}.py")
    done = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_old_members_answer_the_pc_but_not_the_firmware():
    with World(
        pad=False, files={"table": drive_files("lcd") | {"code.py": ASKS_FOR_AN_OLD_MEMBER}}
    ) as world:
        world.run_until(lambda: "False" in world.table.console_text, 30_000)
        page = world.table.globals["page"]
        page.changed = True
        assert page.news is True


def test_a_program_on_a_unit_finds_what_has_moved():
    assert "sketchglass.boards.motion" in MODULES
    files = drive_files("lcd", compiled=True) | {"code.py": ON_A_UNIT}
    with World(pad=False, files={"table": files}) as world:
        world.run_until(lambda: "found" in world.table.console_text or world.table.errors, 30_000)
        assert "found True forehead" in world.table.console_text
