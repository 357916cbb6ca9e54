"""The self-test from start to finish."""

import json

import alarm

from sketchglass.boards import power, timings
from sketchglass.selftest import automatic, guided
from sketchglass.selftest.dialogue import PATIENCE_MS, Cancelled, Dialogue
from sketchglass.selftest.report import FAILED, OK, SKIPPED, lines, named
from sketchglass.store import crashlog
from sketchglass.store.journal import pack_record, unpack_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.boards.base import Board
    from sketchglass.selftest.report import Report

_KEPT_TAG = b"T\x01"
_KEPT_ADDRESS = 16  # in sleep memory, below the crash log
_INVITATION_MS = 10000
_RESULT_MS = 180000
_STANDING_MILLI_G = 500
_REST = "the rest"


def run_on_unit(board: "Board", asked: bool) -> None:
    """Runs the test without a PC.

    Unless it was `asked` for in the menu, it waits for a press first, because the button may have
    been held at the start only to show the drive.
    """
    dialogue = open_dialogue(board)
    if not asked:
        text = ["Test this unit?", ""]
        actions = ["Let go, then press %s." % dialogue.button, "Or wait for the game."]
        dialogue.show("Self-test", text, (), actions + ["The drive is visible on USB."])
        if dialogue.answer(_INVITATION_MS) is None:
            return
    report = run_guided(dialogue)
    print("\n".join(lines(report)))
    if _REST in named(report, SKIPPED):
        return
    pages = result_pages(dialogue, report)
    for page in pages:
        last = page is pages[-1]
        dialogue.show(heading(report), page, (), ["Press: play" if last else "Press: more"])
        if dialogue.answer(_RESULT_MS) is None:
            return


def open_dialogue(board: "Board") -> Dialogue:
    """Starts the self-test's screen, turned to match how the unit stands, unless it lies flat."""
    turned = power.take_note(power.TURNED)
    if board.kind == "lcd":
        board.wait(board.now() + 100)  # for the accelerometer's first reading
        gravity = board.gravity()
        if gravity and abs(gravity[1]) > _STANDING_MILLI_G:
            turned = gravity[1] < 0
        board.turn(turned)
    return Dialogue(board)


def _new_report(board: "Board") -> "Report":
    report = automatic.new_report(board)
    for name, value in timings.kept():
        report.measure(name, value)
    return report


def run_automatic(board: "Board") -> "dict[str, Any]":
    dialogue = open_dialogue(board)
    report = _new_report(board)
    automatic.check_chips(board, report)
    automatic.check_stuck_buttons(board, report)
    if board.kind != "eink":  # too slow there for a quick check
        dialogue.show("Self-test", ["Checking over USB..."])
        automatic.measure_refresh(dialogue, report)
    automatic.check_radio(dialogue, report, SKIPPED)
    return report.data


def run_guided(dialogue: Dialogue, radio: bool = True) -> "dict[str, Any]":
    """The whole test. `radio` is False if no paired unit is there to answer."""
    board = dialogue.board
    report = _new_report(board)
    dialogue.show("Self-test", ["Checking the chips.", "Keep the unit still."])
    automatic.check_chips(board, report)
    automatic.measure_refresh(dialogue, report)
    dialogue.may_cancel = True
    try:
        _ask(dialogue, report)
        if radio:
            _call_other_unit(dialogue, report)
    except Cancelled:
        board.tone(0)
        board.lights(None)
        report.note(_REST, SKIPPED, "Cancelled.")
    dialogue.may_cancel = False
    _keep(report.data)
    return report.data


def _ask(dialogue: Dialogue, report: "Report") -> None:
    board = dialogue.board
    working = named(report.data, OK)
    dialogue.new_echo(0)

    questions = [("screen", guided.check_screen)]
    if board.kind == "eink":
        from sketchglass.selftest.eink import check_fast_refresh

        questions += [("fast refresh", check_fast_refresh), ("lights", guided.check_lights)]
    else:
        questions.append(("backlight", guided.check_backlight))
    if board.kind == "pad":
        questions.append(("way up", guided.check_way_up))
    else:
        questions.append(("sound", guided.check_sound))
    if board.kind == "lcd" and "motion" in working:
        questions.append(("motion axes", guided.check_motion_axes))
    can_answer = guided.check_buttons(dialogue, report)
    for name, check in questions:
        if can_answer:
            check(dialogue, report)
        else:
            report.note(name, SKIPPED, "It needs the button.")
    if "touch" in working and guided.check_corners(dialogue, report):
        guided.measure_touch_rate(dialogue, report)


def _call_other_unit(dialogue: Dialogue, report: "Report") -> None:
    board = dialogue.board
    other = (
        "Start the table unit's self-test too."
        if board.kind == "pad"
        else "Calling the pad. Is it switched on?"
    )
    dialogue.show("Radio", [other, ""], (), ["Press %s to skip." % dialogue.button])
    limit = board.now() + PATIENCE_MS
    while not automatic.check_radio(dialogue, report, FAILED) and board.now() < limit:
        pass


def heading(report: "dict[str, Any]") -> str:
    if named(report, FAILED):
        return "Self-test: FAILED"
    return "Self-test: " + ("no fault found" if named(report, SKIPPED) else "passed")


def result_pages(dialogue: Dialogue, report: "dict[str, Any]") -> "list[list[str]]":
    """The result as screens of lines, failures first. Each leaves its last row free."""
    blocks = []
    for status in (FAILED, SKIPPED):
        for check in report["checks"]:
            if check["status"] == status:
                block = ["%s %s:" % (check["name"], status), check["detail"]]
                if check["setting"]:
                    block.append("To correct it, run sketchglass setup on your PC.")
                blocks.append(block)
    blocks.append(["OK: " + ", ".join(named(report, OK))])
    blocks.append(["%s %d" % (name, value) for name, value in report["measured"]])
    rows = dialogue.notice.text_rows - 1
    pages: "list[list[str]]" = [[]]
    for block in blocks:
        block = dialogue.notice.fitted(block)
        if pages[-1] and len(pages[-1]) + len(block) > rows:
            pages.append([])
        while len(block) > rows:
            pages[-1], block = block[:rows], block[rows:]
            pages.append([])
        pages[-1] += block + [""]
    return [(page + [""] * rows)[:rows] for page in pages]


def kept_report() -> "dict[str, Any] | None":
    """The result of the last guided self-test since the unit was switched on, or None."""
    record = unpack_record(_KEPT_TAG, alarm.sleep_memory[_KEPT_ADDRESS : crashlog.ADDRESS])
    return json.loads(record[1].decode()) if record else None


def _keep(report: "dict[str, Any]") -> None:
    record = pack_record(_KEPT_TAG, 0, json.dumps(report).encode())
    record = record[: crashlog.ADDRESS - _KEPT_ADDRESS]  # if cut, it reads as no report
    alarm.sleep_memory[_KEPT_ADDRESS : _KEPT_ADDRESS + len(record)] = record
