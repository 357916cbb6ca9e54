"""The LCD table unit: the pad's hardware in portrait, plus a piezo, accelerometer and EEPROM."""

from sketchglass.boards.feather import FeatherBoard
from sketchglass.boards.table import TableParts


class LcdBoard(FeatherBoard):
    upright_madctl = 0xC0

    def __init__(self) -> None:
        super().__init__()
        self.parts = TableParts(self, "piezo")
        self.journal = self.parts.journal

    def tone(self, hz: int) -> None:
        self.parts.tone(hz)

    def gravity(self) -> "tuple[int, int, int] | None":
        return self.parts.motion.read()

    def settle(self) -> None:
        self.parts.settle()
        super().settle()

    def power_down(self) -> None:
        self.parts.motion.power_down()
        super().power_down()
