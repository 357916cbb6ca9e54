"""The crash screen.

It is in English and German, since the language setting may be what is damaged.
"""

from sketchglass.boards.notice import Notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board

# The built-in font has no umlauts, so the German avoids them.
_HEADING = "Sorry! / Hoppla!"
_RESTARTING = ["Something went wrong. Restarting...", "Ein Fehler. Neustart..."]
_STOPPED = ["Stopped after an error.", "Nach einem Fehler angehalten.", ""]
_TRY_AGAIN = ["Press the button to go on.", "Taste antippen: weiter."]
_START_AFRESH = ["Hold it 5 s: erase the saved game.", "5 s halten: Spielstand verwerfen."]

_SHOW_MS = 2500
_HOLD_MS = 5000
_IDLE_MS = 120000


def show_restarting(board: "Board", cause: str) -> None:
    _show(board, _RESTARTING, cause)
    until = board.now() + _SHOW_MS
    while board.now() < until:
        board.drop_buttons()
        board.wait(until)


def ask_to_go_on(board: "Board", cause: str) -> None:
    """Shows the crash and waits for a press.

    A long one drops the saved game, which may be the cause.
    """
    has_save = board.kind != "pad" and board.journal.load() is not None
    _show(board, _STOPPED + _TRY_AGAIN + (_START_AFRESH if has_save else []), cause)
    board.drop_buttons()
    sleep_at = board.now() + _IDLE_MS
    pressed_at = None
    while True:
        board.wait(board.now() + 100)
        event = board.next_button()
        if event and not event[1]:
            return
        if event:
            pressed_at = event[2]
        if has_save and pressed_at is not None and board.now() - pressed_at >= _HOLD_MS:
            board.journal.save(b"")
            board.journal.flush()
            return
        if board.now() >= sleep_at and not board.usb_connected():
            board.sleep()


def _show(board: "Board", lines: "list[str]", cause: str) -> None:
    Notice(board).show(_HEADING, lines + ["", cause[:200]])
