"""The table unit's loop. The clock comes first; everything slow takes its turn after it."""

from sketchglass.play.evening import Evening
from sketchglass.table.contents import Fonts, load_kit
from sketchglass.table.pad_desk import PadDesk
from sketchglass.table.speaker import Speaker
from sketchglass.table.upkeep import Upkeep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.play.view import View
    from sketchglass.table.screen import Screen

_HUSH_MS = 40  # before the buzzer: longer than any band, so that none can delay it
_RADIO_HUSH_MS = 2200  # a send can block for 2 s
_SAVE_STEP_MS = 6
_LULL_MS = 1500


def _make_screen(board: "Board", evening: Evening, fonts: Fonts, desk: PadDesk) -> "Screen":
    if board.kind == "eink":
        from sketchglass.table.eink.screen import EinkScreen

        return EinkScreen(board, evening, fonts, desk)
    from sketchglass.table.lcd.screen import LcdScreen

    return LcdScreen(board, evening, fonts, desk)


class TableApp:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self.now = 0  # at the start of the last pass
        kit = load_kit(board)
        self.evening = Evening(kit, board.journal)
        fonts = Fonts(board)
        self.desk = PadDesk(board, self.evening, fonts)
        self.screen = _make_screen(board, self.evening, fonts, self.desk)
        self._speaker = Speaker(board, kit)
        self._sounded = self.screen.sounded  # binding a method allocates, so it is done once
        self._upkeep = Upkeep(board, self.evening)

    @property
    def view(self) -> "View":
        return self._upkeep.parting or self.evening.view

    def step(self, now: int) -> int:
        # In pairs: CircuitPython builds a tuple for three or more.
        board, evening = self._board, self.evening
        screen, upkeep = self.screen, self._upkeep
        self.now = now
        evening.tick(now)
        deadline = now + 1000
        if upkeep.parting is None:
            deadline = screen.read(now)
        deadline = min(deadline, self._speaker.step(now, self._sounded), evening.tick(now))
        ends_at = evening.ends_at
        if ends_at is not None and ends_at - now < _HUSH_MS:
            return deadline

        upkeep.step(now, screen.used_at)
        deadline = min(deadline, screen.draw(self.view, now, upkeep.dimmed))
        # Writing to the drive blocks, and would stretch a tone.
        while evening.requests and (evening.requests[0] != "keep" or self._speaker.silent):
            self._carry_out(evening.requests.pop(0), now)
        quiet = ends_at is not None and ends_at - now < _RADIO_HUSH_MS
        deadline = min(deadline, self.desk.step(board.now(), quiet))
        if not evening.saved:
            # A write to nvm blocks, so it waits for a moment when no press is expected.
            word_waits = evening.match is not None and evening.match.secret.held
            lull = word_waits or not screen.ready or now - screen.used_at > _LULL_MS
            evening.save_step(now, ends_at is None and self._speaker.silent and lull)
            deadline = min(deadline, now + _SAVE_STEP_MS)
        elif upkeep.sleep_due(now) and screen.settled:
            board.sleep()
        return deadline

    def _carry_out(self, request: str, now: int) -> None:
        if request == "pairing":
            self.desk.start_pairing(now)
        elif request == "keep":
            self.desk.keep()
        else:
            self.evening.save_step(now, may_block=True)
            self._board.self_test()
