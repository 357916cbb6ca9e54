"""The checks that need a person's eyes, ears and hands. Each gives up after 30 s."""

from sketchglass.boards import settings
from sketchglass.boards.notice import SAND
from sketchglass.selftest import automatic, orientation
from sketchglass.selftest.advice import advice
from sketchglass.selftest.dialogue import CANCEL_BUTTON, PATIENCE_MS
from sketchglass.selftest.report import FAILED, OK, SKIPPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.selftest.dialogue import Dialogue
    from sketchglass.selftest.report import Report

_NO_ANSWER = "No answer in time."
_MARK = 24
_MARK_INSET = 36
_FINGER_PX = 45  # how far from a mark's middle a careful tap may land
_SCRIBBLE_MS = 2000
_COLOURS = ((40, 0, 0), (0, 40, 0), (0, 0, 40), (25, 25, 25))
_TUNE = (880, 1319, 1760, 0, 0, 0)


def _judge(report: "Report", name: str, answer: "bool | None", detail: str, line: str = "") -> None:
    if answer is None:
        report.note(name, SKIPPED, _NO_ANSWER)
    elif answer:
        report.note(name, OK)
    else:
        report.note(name, FAILED, detail, line)


def check_buttons(dialogue: "Dialogue", report: "Report") -> bool:
    """Tests the buttons. False if none works, in which case no other question can be answered."""
    board = dialogue.board
    waiting = [0, 1, 2, 3] if board.kind == "eink" else [0]
    count = len(waiting)
    action = "Press each of the four." if count > 1 else "Press %s." % dialogue.button
    dialogue.show(
        "Buttons",
        ["Do the buttons work?" if count > 1 else "Does the button work?", ""],
        (),
        [action],
    )
    limit = board.now() + PATIENCE_MS
    while waiting and board.now() < limit:
        event = dialogue.next_button(may_cancel=CANCEL_BUTTON not in waiting)
        if event and not event[1] and event[0] in waiting:
            waiting.remove(event[0])
            board.lights([(0, 0, 0) if index in waiting else _COLOURS[1] for index in range(4)])
        dialogue.pause()
    board.lights(None)
    if not waiting:
        report.note("buttons", OK)
    elif automatic.check_stuck_buttons(board, report):
        names = automatic.button_names(board, waiting)
        report.note("buttons", FAILED, names + " gave no press. " + advice("button"))
    return len(waiting) < count


def check_screen(dialogue: "Dialogue", report: "Report") -> None:
    board = dialogue.board
    display = board.display
    if board.kind == "eink":
        answer = dialogue.ask("Screen", "Is this text sharp, black on white, and whole?")
        line = settings.EINK_REFRESH + ' = "stock"'
        _judge(report, "screen", answer, "The firmware may not know this panel.", line)
        return
    colours = (0xFF0000, 0x00FF00, 0x0000FF)
    line = settings.SPI_MHZ + " = %d" % max(4, board.settings.spi_mhz * 4 // 5)
    width, height = display.width // 3, display.height // 6
    boxes = [
        (i * width, display.height - height, width, height, colour)
        for i, colour in enumerate(colours)
    ]
    answer = dialogue.ask(
        "Screen", "Are the bars red, green and blue, with no specks?", boxes=boxes
    )
    _judge(report, "screen", answer, advice("screen"), line)


def check_way_up(dialogue: "Dialogue", report: "Report") -> None:
    answer = dialogue.ask("Way up", "Hold the pad with its button on top. Is this text upright?")
    line = settings.ROTATION + " = %d" % (180 - dialogue.board.settings.rotation)
    _judge(report, "way up", answer, "The picture is upside down.", line)


def check_backlight(dialogue: "Dialogue", report: "Report") -> None:
    def pulse(ms: int) -> None:
        dialogue.board.backlight(10 + abs(ms % 1600 - 800) // 10)

    answer = dialogue.ask("Backlight", "Does the light fade down and up?", pulse)
    _judge(report, "backlight", answer, advice("backlight"))


def check_lights(dialogue: "Dialogue", report: "Report") -> None:
    def cycle(ms: int) -> None:
        dialogue.board.lights([_COLOURS[ms // 700 % 4]] * 4)

    answer = dialogue.ask("Lights", "Do all four go red, green, blue, white?", cycle)
    dialogue.board.lights(None)
    _judge(report, "lights", answer, "A light is dark or has the wrong colour.")


def check_sound(dialogue: "Dialogue", report: "Report") -> None:
    board = dialogue.board
    answer = dialogue.ask(
        "Sound", "Do you hear three rising notes?", lambda ms: board.tone(_TUNE[ms // 200 % 6])
    )
    board.tone(0)
    _judge(report, "sound", answer, advice("sound"))


def check_corners(dialogue: "Dialogue", report: "Report") -> bool:
    """Has the user tap each corner. Returns whether the touch screen registered the taps."""
    board: "Any" = dialogue.board
    size = (board.display.width, board.display.height)
    samples = []
    for right, low in ((0, 0), (1, 0), (1, 1), (0, 1)):
        x = size[0] - _MARK_INSET if right else _MARK_INSET
        y = size[1] - _MARK_INSET if low else _MARK_INSET
        mark = (x - _MARK // 2, y - _MARK // 2, _MARK, _MARK, SAND)
        dialogue.show_for_touch("", ["Tap the yellow square."], [mark])
        raw = _await_tap(dialogue)
        if raw is None:
            report.note("touch corners", FAILED, "No tap was felt at (%d, %d)." % (x, y))
            return False
        samples.append(raw + (x, y))

    screen_axes = board.touch.screen_axes
    error = orientation.touch_error(board.settings.touch_axes, screen_axes, size, samples)
    best = orientation.best_touch_axes(screen_axes, size, samples)
    if error <= _FINGER_PX:
        report.note("touch corners", OK, "Within %d px." % error)
    elif orientation.touch_error(best, screen_axes, size, samples) <= _FINGER_PX:
        line = '%s = "%s"' % (settings.TOUCH_AXES, settings.format_axes(best))
        report.note("touch corners", FAILED, "The touch panel is rotated or mirrored.", line)
    else:
        raws = " ".join("%d,%d" % sample[:2] for sample in samples)
        report.note("touch corners", FAILED, "Off by %d px. The chip read %s." % (error, raws))
    return True


def _await_tap(dialogue: "Dialogue") -> "tuple[int, int] | None":
    """Waits for one tap, and returns where the finger first touched."""
    board: "Any" = dialogue.board
    limit = board.now() + PATIENCE_MS
    tap = None
    while board.now() < limit:
        try:
            fingers = board.touch.raw()
        except OSError:
            return None
        if tap and not fingers:
            break
        if not tap and len(fingers) == 1 and any(fingers[0]):
            tap = fingers[0]
        dialogue.next_button()
        dialogue.pause()
    return tap


def measure_touch_rate(dialogue: "Dialogue", report: "Report") -> None:
    """Measures the touch screen's reports a second, by counting a moving finger's positions."""
    board: "Any" = dialogue.board
    dialogue.show_for_touch(
        "Touch rate", ["Draw fast circles with one finger until this text goes."]
    )
    limit = board.now() + PATIENCE_MS
    changes = moving_ms = changed_at = 0
    last = None
    while moving_ms < _SCRIBBLE_MS and board.now() < limit:
        fingers = board.touches()
        if fingers != last:
            now = board.now()
            if fingers and last and now - changed_at < 100:
                changes += 1
                moving_ms += now - changed_at
            last, changed_at = fingers, now
        dialogue.next_button()
        board.wait(0)
    if moving_ms >= _SCRIBBLE_MS:
        report.measure("touch_reports_per_s", round(changes * 1000 / moving_ms))
    else:
        report.note("touch rate", SKIPPED, "No finger kept moving.")


def check_motion_axes(dialogue: "Dialogue", report: "Report") -> None:
    board: "Any" = dialogue.board
    readings = []
    for pose in ("Stand the unit on end, this text upright.", "Tip it onto its back."):
        dialogue.show("Motion", [pose, ""], (), ["Then press %s." % dialogue.button])
        pressed = dialogue.answer(PATIENCE_MS) is not None
        dialogue.rest(400)  # until the jolt of the press has passed
        reading = board.gravity()
        if not pressed or reading is None:
            report.note("motion axes", SKIPPED, _NO_ANSWER)
            return
        way = -1 if board.upside_down else 1
        readings.append((way * reading[0], way * reading[1], reading[2]))
    in_use = board.parts.motion.axes
    axes = orientation.motion_axes(in_use, readings[0], readings[1])
    if axes is None:
        report.note("motion axes", FAILED, "It felt no tipping: %s, then %s." % tuple(readings))
    elif axes == in_use:
        report.note("motion axes", OK)
    else:
        value = settings.format_axes(board.settings.rotated(axes))
        line = '%s = "%s"' % (settings.MOTION_AXES, value)
        report.note("motion axes", FAILED, "The accelerometer is mounted turned.", line)
