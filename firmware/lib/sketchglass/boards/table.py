"""What the Adafruit table units add to their board: sound, motion and saving."""

import pwmio

from sketchglass.boards.base import Board
from sketchglass.boards.identity import pin
from sketchglass.boards.recovery import NVM
from sketchglass.chips.eeprom import Eeprom
from sketchglass.chips.lis3dh import Lis3dh
from sketchglass.store.journal import Journal

# By `Board.volume`. A narrower pulse is quieter: these are about 20 and 9 dB below the loudest.
_DUTY_CYCLES = (0, 0x8000, 0x0800, 0x1D00)


class TableParts:
    def __init__(
        self, board: Board, speaker: str, addresses: "dict[str, int] | None" = None
    ) -> None:
        addresses = addresses or board.description.addresses()
        # The output runs all the time, so that a tone starts within one period.
        self._speaker = pwmio.PWMOut(
            pin(speaker), frequency=1000, duty_cycle=0, variable_frequency=True
        )
        self._board, self._hz = board, 0
        self.motion = Lis3dh(board, addresses["motion"])
        self.eeprom = Eeprom(board.bus, addresses["eeprom"])
        self.journal = Journal(self.eeprom, NVM, lambda safe: board.report("eeprom", safe))

    def tone(self, hz: int) -> None:
        if hz == self._hz:
            return
        self._hz = hz
        if hz:
            # Above 9.7 kHz the ESP32 would need another duty resolution than it was set up with.
            self._speaker.frequency = max(50, min(hz, 9000))
        self._speaker.duty_cycle = _DUTY_CYCLES[self._board.volume] if hz else 0

    def settle(self) -> None:
        self.tone(0)
        self.journal.flush()
