"""The self-test's verdict on each fault that the builder's tour does not have."""

from checks import Replaced, failing, refusal
from rig import chips, neighbours
from rig.air import air
from rig.unit import unit

from faults.bench import new_board, only, passing
from sketchglass.selftest import automatic, guided, remote, session
from sketchglass.selftest.dialogue import Dialogue
from sketchglass.selftest.report import FAILED, OK, SKIPPED, Report


def verdict(name, status, text, check, *arguments, after=()):
    report = Report([])
    check(*(arguments + (report,) + after))
    found = [each for each in report.data["checks"] if each["name"] == name][0]
    assert found["status"] == status and text in found["detail"], found


def clicking():
    while True:
        for pressed in (True, False):
            unit.set_button(0, pressed)
            yield 50


def check_buttons():
    board = new_board(2000)
    verdict("screen", SKIPPED, "No answer", guided.check_screen, Dialogue(board))
    unit.set_button(0, True)
    verdict("buttons", FAILED, "stuck", automatic.check_stuck_buttons, board)


@only("lcd")
def check_nobody_is_there():
    session.run_on_unit(new_board(2000), False)
    assert session.kept_report() is None
    session.run_on_unit(new_board(2000), True)
    assert session.heading(session.kept_report()) == "Self-test: FAILED"


@only("pad")
def check_the_radio():
    def radio(status, text, script=None):
        dialogue = Dialogue(new_board())
        unit.script = script or unit.script
        verdict("radio", status, text, automatic.check_radio, dialogue, after=(FAILED,))

    radio(SKIPPED, "not paired")
    neighbours.pair()
    radio(SKIPPED, "with the button", clicking())
    with Replaced(air, "fault", "start"):
        radio(FAILED, "keeps failing")
    neighbours.Table()
    with Replaced(air, "loss_percent", 40):
        radio(FAILED, "antenna")
    unit.neighbour = None


@only("eink")
def check_the_panel():
    board = new_board(1000)
    with Replaced(board.display, "refresh", failing(RuntimeError("busy"))):
        verdict("panel", FAILED, "stays busy", automatic.measure_refresh, Dialogue(board))


@only("lcd")
def check_chips():
    with Replaced(chips.glass, "plugged", False):
        verdict("touch", FAILED, "No chip", automatic.check_chips, new_board(100))
        chips.CHIPS[0x48] = chips.Chip()
        verdict("touch", FAILED, "resistive", automatic.check_chips, new_board(100))
        del chips.CHIPS[0x48]
    for milli_g, text in ((0, "no good readings"), (300, "at rest")):
        chips.motion.feel(0, milli_g, 0)
        verdict("motion", FAILED, text, automatic.check_chips, new_board(100))
    chips.motion.feel(0, 1000, 0)
    board, answers = new_board(100), [True, False] * 2
    board.parts.eeprom.ready = answers.pop  # busy for a moment after each write
    verdict("eeprom", OK, "", automatic.check_chips, board)


@only("lcd")
def check_a_unit_that_is_not_tipped():
    dialogue = Dialogue(new_board(2000))
    verdict("motion axes", SKIPPED, "No answer", guided.check_motion_axes, dialogue)
    unit.script = clicking()
    verdict("motion axes", FAILED, "no tipping", guided.check_motion_axes, dialogue)


@only("lcd")
def check_corners():
    dialogue = Dialogue(new_board())
    glass = chips.glass
    unit.script = passing(action=lambda: glass.touch(*[(100, 100)][glass.data[2] :]))
    verdict("touch corners", FAILED, "Off by", guided.check_corners, dialogue)
    glass.touch()
    with Replaced(glass, "plugged", False):
        verdict("touch corners", FAILED, "No tap", guided.check_corners, dialogue)


def check_a_save_that_cannot_be_restored():
    new_board()
    if unit.kind == "pad":
        assert "no saved game" in refusal(ValueError, remote.write_save, b"save")
        return
    from cases.stores import DeadMemory

    with Replaced(chips.eeprom, "protected", True), Replaced(remote.recovery, "NVM", DeadMemory()):
        assert "could not be stored" in refusal(OSError, remote.write_save, b"save")
