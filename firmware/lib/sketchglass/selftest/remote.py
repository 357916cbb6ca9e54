"""What the PC calls in the raw REPL, with the game stopped. Every result is a plain literal."""

from sketchglass.boards import recovery
from sketchglass.boards.identity import THIS, make_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.boards.base import Board
    from sketchglass.store.journal import BaseJournal

_boards: "list[Board]" = []  # a board claims its pins for good, so there is at most one


def read_save() -> "bytes | None":
    return None if THIS.kind == "pad" else _use_journal(None)


def write_save(payload: bytes) -> None:
    """Stores a saved game where the game would, and reads it back."""
    if THIS.kind == "pad":
        raise ValueError("the pad keeps no saved game")
    _use_journal(payload)
    if (_use_journal(None) or b"") != payload:
        raise OSError("the saved game could not be stored")


def crash_log() -> "list[str]":
    """The logged crashes, newest first. The first line of each is its title."""
    return recovery.open_log().entries


def clear_crash_log() -> None:
    recovery.open_log().clear()


def report() -> "dict[str, Any]":
    """The checks that need nobody's help. Under "guided" is the last full result, or None."""
    from sketchglass.selftest import session

    board = _board()
    try:
        result = session.run_automatic(board)
    finally:
        board.settle()
    result["guided"] = session.kept_report()
    return result


def self_test(radio: bool = True) -> "dict[str, Any]":
    """The whole test, led by the unit's screen. It takes minutes, and feeds the watchdog.

    `radio` is False if no paired unit is there to answer.
    """
    from sketchglass.selftest import session

    dialogue = session.open_dialogue(_board())
    try:
        result = session.run_guided(dialogue, radio)
    finally:
        dialogue.board.settle()
    dialogue.show(session.heading(result), ["The report is on the PC."])
    return result


def _board() -> "Board":
    if not _boards:
        _boards.append(make_board())
    return _boards[0]


def _use_journal(payload: "bytes | None") -> "bytes | None":
    if not THIS.has("eeprom"):
        from sketchglass.store.drive_journal import DriveJournal

        return _through(DriveJournal("/", recovery.NVM), payload)
    from sketchglass.boards.bus import Bus
    from sketchglass.boards.settings import Corrections
    from sketchglass.chips.eeprom import Eeprom
    from sketchglass.store.journal import Journal

    bus = _boards[0].bus if _boards else Bus(Corrections().i2c_khz)
    try:
        return _through(Journal(Eeprom(bus, THIS.address("eeprom")), recovery.NVM), payload)
    finally:
        if not _boards:
            bus.close()


def _through(journal: "BaseJournal", payload: "bytes | None") -> "bytes | None":
    if payload is not None:
        journal.save(payload)
        journal.flush()
    return journal.found or journal.load()
