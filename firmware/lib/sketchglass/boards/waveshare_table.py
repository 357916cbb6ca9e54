"""The Waveshare as a table unit: it adds its speaker and motion sensor, and saves on the drive."""

from sketchglass.boards.recovery import NVM
from sketchglass.boards.waveshare import WaveshareBoard
from sketchglass.chips import synthesizer
from sketchglass.chips.es8311 import Codec
from sketchglass.chips.qmi8658 import Qmi8658
from sketchglass.store.drive_journal import DriveJournal

_GAME_OFF_HOLD_MS = 3000


class Parts:
    def __init__(self, board: WaveshareBoard) -> None:
        self.motion = Qmi8658(board, board.description.address("motion"))
        self.codec = Codec(board, board.description.address("codec"))


class WaveshareTableBoard(WaveshareBoard):
    upright_madctl = 0x48
    play_ms = 3

    def __init__(self) -> None:
        super().__init__()
        self.parts = Parts(self)
        journal = self.journal = DriveJournal(self.path("/"), NVM)
        self.report("room", not journal.lacks_a_room)

    def _off_hold_ms(self) -> int:
        """How long PWR must be held to switch off.

        It is longer outside the game, where the self-test and the crash screen use holds too.
        """
        return super()._off_hold_ms() if self.before_off is None else _GAME_OFF_HOLD_MS

    def _key_event_waits(self) -> bool:
        """Whether a PWR event is ready.

        In a game it counts on release, so switching off makes no move.
        """
        events = self._key.events
        return self.before_off is None or len(events) > 1 or not events[0][0]

    def tone(self, hz: int) -> None:
        self.parts.codec.tone(hz)

    def score(self, tune: "tuple[int, ...]", chord: "tuple[int, ...] | None") -> object:
        return synthesizer.score(tune, chord)

    def play(self, score: "tuple[bytearray, bool]") -> None:
        self.parts.codec.play(*score)

    def gravity(self) -> "tuple[int, int, int] | None":
        return self.parts.motion.read()

    def settle(self) -> None:
        self.parts.codec.rest()
        self.journal.flush()
        super().settle()

    def power_down(self) -> None:
        self.parts.motion.power_down()
        super().power_down()
