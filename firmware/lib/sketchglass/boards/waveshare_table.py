"""The Waveshare as a table unit: it adds its speaker and motion sensor, and saves on the drive."""

from sketchglass.boards.accelerometer import Accelerometer
from sketchglass.boards.drive_journal import DriveJournal
from sketchglass.boards.es8311 import Codec
from sketchglass.boards.recovery import NVM
from sketchglass.boards.waveshare import WaveshareBoard

_CONTROL, _ACCELEROMETER, _ENABLE = 0x02, 0x03, 0x08
_GAME_OFF_HOLD_MS = 3000


class Qmi8658(Accelerometer):
    readings = b"\x35"

    def start(self) -> None:
        bus, address = self.board.bus, self.address
        bus.write(address, _CONTROL, 0x40)  # step through the registers, low byte first
        bus.write(address, _ACCELEROMETER, 0x16)  # 4 g, 125 times a second
        bus.write(address, _ENABLE, 0x01)

    def stop(self) -> None:
        self.board.bus.write(self.address, _ENABLE, 0)


class Parts:
    def __init__(self, board: WaveshareBoard) -> None:
        self.motion = Qmi8658(board, board.description.address("motion"))
        self.codec = Codec(board, board.description.address("codec"))


class WaveshareTableBoard(WaveshareBoard):
    upright_madctl = 0x48

    def __init__(self) -> None:
        super().__init__()
        self.parts = Parts(self)
        self.journal = DriveJournal(self.path("/"), NVM)

    def _off_hold_ms(self) -> int:
        """The self-test and the crash screen have holds of their own."""
        return super()._off_hold_ms() if self.before_off is None else _GAME_OFF_HOLD_MS

    def _key_event_waits(self) -> bool:
        """In the game PWR counts once it is let go, so that switching off is no move."""
        events = self._key.events
        return self.before_off is None or len(events) > 1 or not events[0][0]

    def tone(self, hz: int) -> None:
        self.parts.codec.tone(hz)

    def gravity(self) -> "tuple[int, int, int] | None":
        return self.parts.motion.read()

    def settle(self) -> None:
        self.parts.codec.rest()
        self.journal.flush()
        super().settle()

    def power_down(self) -> None:
        self.parts.motion.power_down()
        super().power_down()
