"""The checks and measurements that need nobody's help."""

import gc
import os

import board as circuitpython_board

from sketchglass import VERSION
from sketchglass.boards import settings
from sketchglass.selftest.advice import advice
from sketchglass.selftest.report import FAILED, OK, SKIPPED, Report
from sketchglass.store.journal import PAGE, SPARE_PAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.boards.base import Board
    from sketchglass.selftest.dialogue import Dialogue

_RESISTIVE_WING = 0x48
_LOW_BATTERY_MILLIVOLTS = 3500
_LOOP_MS = 300
_PINGS = 50
_MOST_LOSS_PERCENT = 25


def new_report(board: "Board") -> Report:
    values = board.settings
    return Report(
        [
            ["unit", board.kind],
            ["firmware", VERSION],
            ["CircuitPython", os.uname().release],
            ["board", circuitpython_board.board_id],
            ["SPI MHz, I2C kHz", "%d, %d" % (values.spi_mhz, values.i2c_khz)],
            ["rotation", str(values.rotation)],
            ["touch axes", settings.format_axes(values.touch_axes)],
            ["motion axes", settings.format_axes(values.motion_axes)],
        ]
    )


def check_chips(board: "Any", report: Report) -> None:
    """Checks the settings and whichever chips this unit has, and times the loop."""
    ignored = board.settings.ignored
    if ignored:
        report.note("settings", FAILED, "Bad value in settings.toml: " + ", ".join(ignored))
    else:
        report.note("settings", OK)
    if board.kind != "eink":
        _check_touch(board, report)
    _check_battery(board, report)
    if board.kind != "pad":
        _check_motion(board, report)
        if board.description.has("eeprom"):
            _check_eeprom(board, report)
        else:
            _check_rooms(board, report)
    for name in ("expander", "codec"):
        if board.description.has(name):
            _check_presence(board, report, name)
    _measure_loop(board, report)
    gc.collect()
    report.measure("free_memory_kib", gc.mem_free() // 1024)  # type: ignore[attr-defined]


def check_stuck_buttons(board: "Board", report: Report) -> bool:
    held = board.held_buttons()
    if held:
        report.note("buttons", FAILED, button_names(board, held) + " is stuck or shorted to GND.")
    return not held


def button_names(board: "Board", indices: "list[int]") -> str:
    if board.description.has("switch_off"):
        return "The PWR or BOOT key"
    if board.kind != "eink":
        return "The button (%s)" % board.description.pins["button"]
    return "Button " + ", ".join("ABCD"[index] for index in indices)


def check_radio(dialogue: "Dialogue", report: Report, silence: str) -> bool:
    """Pings the paired unit. Returns False if it never answers, and notes that as `silence`."""
    board = dialogue.board
    radio = board.radio
    restarts = radio.restarts
    radio.on()
    echo = dialogue.new_echo(_PINGS)
    while not echo.done:
        event = dialogue.next_button()
        if event and event[1] and not echo.sent:
            report.note("radio", SKIPPED, "Skipped with the button.")
            return True
        dialogue.pause()
    if radio.restarts > restarts and not echo.answered:
        report.note("radio", FAILED, "The radio keeps failing: " + radio.error)
    elif not echo.paired:
        report.note("radio", SKIPPED, "It starts, but is not paired with another unit.")
    elif not echo.sent:
        report.note("radio", silence, "The paired unit did not answer.")
        return False
    else:
        loss = max(0, 100 - 100 * echo.answered // echo.sent)
        report.measure("round_trip_loss_percent", loss)
        detail = "%d of %d pings answered." % (echo.answered, echo.sent)
        if loss <= _MOST_LOSS_PERCENT:
            report.note("radio", OK, detail)
        else:
            louder = settings.RADIO_DBM + " = 20" if board.settings.radio_dbm < 20 else ""
            report.note("radio", FAILED, detail + " Keep metal off the antenna.", louder)
    return True


def measure_refresh(dialogue: "Dialogue", report: Report) -> None:
    board = dialogue.board
    display = board.display
    if board.kind == "eink":
        from sketchglass.selftest.eink import measure_full

        measure_full(dialogue, report)
        return
    display.root_group = None  # so that all of it is sent again
    display.root_group = dialogue.notice.group
    started = board.now()
    display.refresh()
    report.measure("full_refresh_ms", board.now() - started)


def _note_chip(board: "Board", report: Report, name: str, address: int) -> None:
    if board.bus.i2c is None:
        report.note(name, FAILED, "SDA or SCL is held low. " + advice("bus"))
    elif board.bus.answers(address):
        slower = settings.I2C_KHZ + " = 100" if board.settings.i2c_khz > 100 else ""
        report.note(name, FAILED, "The chip at 0x%02x gives no good readings." % address, slower)
    else:
        report.note(name, FAILED, "No chip at 0x%02x. %s" % (address, advice(name)))


def _check_touch(board: "Any", report: Report) -> None:
    for _ in range(4):
        board.touches()
    if "touch" not in board.faults:
        report.note("touch", OK)
    elif board.description.key == "feather" and board.bus.answers(_RESISTIVE_WING):
        report.note("touch", FAILED, "This is the resistive wing. The kit needs #5872.")
    else:
        _note_chip(board, report, "touch", board.touch.address)


def _check_battery(board: "Any", report: Report) -> None:
    reading = None
    for _ in range(10):
        reading = board.battery()
        if reading:
            break
        board.wait(board.now() + 50)
    if reading is None and not getattr(board.gauge, "has_cell", True):
        report.note("gauge", OK, "No battery: it runs from USB.")
    elif reading is None:
        _note_chip(board, report, "gauge", board.gauge.address)
    else:
        low = " Charge it." if reading[0] < _LOW_BATTERY_MILLIVOLTS else ""
        report.note("gauge", OK, "%d mV, %d %%." % reading + low)


def _check_motion(board: "Any", report: Report) -> None:
    sizes = []
    for _ in range(10):
        board.wait(board.now() + 20)
        reading = board.gravity()
        if reading:
            sizes.append(round(sum(part * part for part in reading) ** 0.5))
    if not sizes or "motion" in board.faults:
        _note_chip(board, report, "motion", board.parts.motion.address)
        return
    size = sorted(sizes)[len(sizes) // 2]
    if 750 <= size <= 1250:
        report.note("motion", OK, "%d mg." % size)
    else:
        report.note("motion", FAILED, "%d mg, where a unit at rest reads 1000." % size)


def _check_eeprom(board: "Any", report: Report) -> None:
    """Sets and clears every bit of the one EEPROM page that saved games do not use."""
    eeprom = board.parts.eeprom
    kept = True
    try:
        for pattern in (b"\x55" * PAGE, b"\xaa" * PAGE):
            started = board.now()
            eeprom.write_page(SPARE_PAGE, pattern)
            while not eeprom.ready():
                pass
            took = board.now() - started
            kept = kept and eeprom.read(SPARE_PAGE, PAGE) == pattern
    except OSError:
        _note_chip(board, report, "eeprom", board.description.address("eeprom"))
        return
    if kept:
        report.note("eeprom", OK)
        report.measure("eeprom_page_ms", took)
    else:
        report.note("eeprom", FAILED, "It does not keep data: worn out, or WP is high.")


def _check_rooms(board: "Any", report: Report) -> None:
    if board.journal.safe:
        report.note("saves", OK)
    elif board.journal.has_rooms:
        report.note("saves", SKIPPED, "The drive is the PC's until the next start.")
    else:
        report.note("saves", FAILED, "No room is set aside. Run sketchglass install.")


def _check_presence(board: "Board", report: Report, name: str) -> None:
    address = board.description.address(name)
    if board.bus.answers(address, tries=2):
        report.note(name, OK)
    else:
        _note_chip(board, report, name, address)


def _measure_loop(board: "Board", report: Report) -> None:
    """Times one pass of a loop that reads touch and buttons and draws nothing."""
    passes = 0
    started = board.now()
    while board.now() - started < _LOOP_MS:
        board.touches()
        board.next_button()
        board.wait(0)
        passes += 1
    report.measure("loop_pass_us", (board.now() - started) * 1000 // passes)
