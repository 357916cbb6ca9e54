"""Starts that go wrong, and crashes that the tours do not have."""

import os

import supervisor
from checks import Replaced, failing, refusal
from rig import chips, system
from rig.unit import Ended, unit

from faults.bench import ending, new_board, only, passing
from sketchglass import runner
from sketchglass.boards import crash_screen, power, recovery
from sketchglass.store import swap


def check_a_broken_install_still_leaves_the_drive_writable():
    new_board()
    unit.writable = False
    with open("/boot.py") as file:
        source = file.read()
    with Replaced(swap, "finish", failing(OSError(5))):
        os.rename("/unit.txt", "/aside.txt")
        exec(source, {})
        os.rename("/aside.txt", "/unit.txt")
    assert unit.writable and not unit.drive_visible


def check_a_board_that_cannot_be_made_is_logged():
    new_board()
    with Replaced(runner, "make_board", failing(ValueError("no such pin"))):
        refusal(ValueError, runner.Runner().run)
    assert "no such pin" in recovery.open_log().entries[0]


@only("lcd", "eink")
def check_a_late_crash_is_no_part_of_a_loop():
    with Replaced(chips.eeprom, "plugged", False):
        journal = new_board().journal
        journal.save(b"a game in nvm")
        journal.flush()
        for _ in range(2):
            recovery.open_log().add("Earlier\ncrash")

        def crash_late(_):
            unit.now += 61000
            raise ValueError("late")

        unit.script = passing(1000)
        with Replaced(runner, "_make_app", crash_late), Replaced(system.cpu, "reset_reason", ""):
            started = runner.Runner()
            assert ending(started.run) == "reload"
    assert started.board.journal.enclosure and recovery.open_log().strikes == 1


def check_an_unanswered_crash_screen_sleeps():
    assert ending(crash_screen.ask_to_go_on, new_board(5000), "cause") == "sleep"


def check_a_restart_waits_for_the_reload_to_strike():
    new_board()
    with Replaced(supervisor, "reload", lambda: setattr(unit, "strike", Ended("reload"))):
        assert ending(power.restart) == "reload"
