"""A model of the TCA9554 I/O expander. It keeps its state through a reset of the processor."""

from collections.abc import Callable

from .i2c_chip import HarmfulWriteError, RegisterChip

INPUTS, OUTPUTS, POLARITY, DIRECTIONS = range(4)


class Tca9554(RegisterChip):
    """Eight pins on I2C. `driven` has a bit for each that another part drives, at the `levels`
    given.
    """

    steps = False

    def __init__(self, driven: int, changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self.levels = 0
        self._driven = driven
        self.power_on()

    def power_on(self) -> None:
        self.registers[:4] = b"\x00\xff\x00\xff"

    def drives(self, pin: int, level: bool) -> bool:
        is_output = not self.registers[DIRECTIONS] & pin
        return is_output and bool(self.registers[OUTPUTS] & pin) == level

    def store(self, register: int, value: int) -> None:
        if register == DIRECTIONS and ~value & self._driven:
            raise HarmfulWriteError(f"TCA9554: {value:#04x} would drive against another chip")
        if register in (OUTPUTS, POLARITY, DIRECTIONS):
            self.registers[register] = value

    def refresh(self) -> None:
        _, outputs, polarity, directions = self.registers[:4]
        self.registers[INPUTS] = (self.levels & directions | outputs & ~directions) ^ polarity
