"""What to do after a crash, a hang or a brownout, without ever looping."""

import time

import alarm
import board
import microcontroller
import supervisor

from sketchglass import VERSION
from sketchglass.boards import power
from sketchglass.boards.identity import THIS
from sketchglass.store.crashlog import MAX_RESTARTS, CrashLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.store.journal import Memory

NVM: "Memory" = microcontroller.nvm  # type: ignore[assignment]

WATCHDOG_RESET = "Watchdog reset: the program hung, or a USB transfer was cut short."
_SAFE_MODE = "Safe mode"
_PANEL_S = 8


def open_log() -> CrashLog:
    return CrashLog(alarm.sleep_memory, NVM)


def note_crash(log: CrashLog, kind: str, detail: str) -> None:
    log.add("%s in Sketchglass %s\n%s" % (kind, VERSION, detail))


def review_start(log: CrashLog) -> bool:
    """Logs the reset that began this run, if it was a fault.

    True if the game may start by itself.
    """
    if supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
        return True
    upload_cut_short = power.take_note(power.UPLOAD_CUT_SHORT)
    # The program's own watchdog leads to an ordinary start, and not to safe mode.
    by_watchdog = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
    if power.switched_on() or alarm.wake_alarm is not None:
        log.forgive()
    elif by_watchdog and not upload_cut_short:
        note_crash(log, "Hang", WATCHDOG_RESET)
        return log.may_reset()
    elif _gave_up(log):
        dark = power.darken()
        note_crash(log, "Stopped", "Too many faults in a row. It slept until a button was pressed.")
        power.sleep_until_button(dark)
    return True


def _gave_up(log: CrashLog) -> bool:
    return log.strikes == MAX_RESTARTS + 1 and log.entries[0].startswith(_SAFE_MODE)


def leave_safe_mode() -> None:
    """For safemode.py: restart a few times, and after that sleep until a button is pressed."""
    dark = power.darken()
    reason = str(supervisor.runtime.safe_mode_reason).split(".")[-1]
    if reason == "PROGRAMMATIC":  # no fault: `Board.sleep` came this way
        power.sleep_until_button(dark)
    time.sleep(1)  # lets a sagging battery recover before anything is written
    log = open_log()
    note_crash(log, _SAFE_MODE, "CircuitPython stopped: " + reason)
    if log.may_reset():
        microcontroller.reset()
    # With a PC attached, no button ends a sleep in safe mode. So code.py does the sleeping, if the
    # log can tell it to and it has not failed at that too.
    in_code_py = log.lasting and _gave_up(log)
    if THIS.kind == "eink":
        _cover_panel(in_code_py)
    if in_code_py:
        microcontroller.reset()
    power.sleep_until_button(dark)


def _cover_panel(any_button: bool) -> None:
    """Replaces the picture on an e-ink display, which may be showing a secret word."""
    from sketchglass.boards.notice import TextPage

    display = board.DISPLAY  # type: ignore[attr-defined]
    text = ["Stopped. Press a button to go on.", "Angehalten. Taste antippen: weiter."]
    if not any_button:
        text += ["", "On USB: press Reset. / Am USB: Reset."]
    TextPage(display, True).write("Sketchglass", text)
    try:
        display.refresh()
        until = time.monotonic() + _PANEL_S
        while display.busy and time.monotonic() < until:  # a reset would cut the picture short
            time.sleep(0.05)
    except RuntimeError:
        pass
