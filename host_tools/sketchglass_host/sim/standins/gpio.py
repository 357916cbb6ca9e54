"""digitalio, pwmio, analogio and neopixel_write."""

from typing import Any

from ..machine.errors import in_range, integer
from .base import Peripheral, Pin, buffer_bytes, enumeration, offer, pin_number

Direction = enumeration("digitalio.Direction", "INPUT OUTPUT")
Pull = enumeration("digitalio.Pull", "UP DOWN")
DriveMode = enumeration("digitalio.DriveMode", "PUSH_PULL OPEN_DRAIN")
FULL_SCALE = 65535
REFERENCE_VOLTS = 3.3
NEOPIXEL_BYTE_US, NEOPIXEL_LATCH_US = 10, 300


class DigitalInOut(Peripheral):
    __slots__ = ("_level", "_output", "_pull")

    def __init__(self, pin: Pin) -> None:
        super().__init__(pin_number(pin))
        self._output = self._level = False
        self._pull: object = None

    def _drive(self, level: bool | None) -> None:
        self._check_live()
        self._mcu.output()
        self._output, self._level = level is not None, bool(level)
        self._mcu.hardware.pins.drive(self._pins[0], None if level is None else float(level))

    def switch_to_output(self, value: bool = False, drive_mode: Any = DriveMode.PUSH_PULL) -> None:
        self._drive(bool(value))

    def switch_to_input(self, pull: object = None) -> None:
        self._drive(None)
        self.pull = pull

    @property
    def direction(self) -> object:
        self._check_live()
        return Direction.OUTPUT if self._output else Direction.INPUT

    @direction.setter
    def direction(self, direction: object) -> None:
        if not isinstance(direction, Direction):
            raise ValueError("Invalid direction")
        self._drive(False if direction is Direction.OUTPUT else None)
        self._pull = None

    @property
    def value(self) -> bool:
        self._check_live()
        self._mcu.poll()
        if self._output:
            return self._level
        return self._mcu.hardware.pins.read(self._pins[0], self._pull is Pull.UP)

    @value.setter
    def value(self, value: bool) -> None:
        self._check_live()
        if not self._output:
            raise AttributeError("Cannot set value when direction is input.")
        self._drive(bool(value))

    def _check_input(self) -> None:
        self._check_live()
        if self._output:
            raise AttributeError("Pull not used when direction is output.")

    @property
    def pull(self) -> object:
        self._check_input()
        return self._pull

    @pull.setter
    def pull(self, pull: object) -> None:
        self._check_input()
        if pull not in (None, Pull.UP, Pull.DOWN):
            raise ValueError("Invalid pull")
        self._pull = pull


class PWMOut(Peripheral):
    __slots__ = ("_duty", "_frequency", "_variable")

    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        self._check_frequency(frequency)
        super().__init__(pin_number(pin))
        self._frequency, self._variable = frequency, variable_frequency
        self.duty_cycle = duty_cycle

    @staticmethod
    def _check_frequency(frequency: int) -> None:
        if not 0 < integer(frequency) <= 40_000_000:
            raise ValueError("Invalid frequency")

    def _drive(self) -> None:
        self._check_live()
        self._mcu.output()
        self._mcu.hardware.pins.drive(self._pins[0], self._duty / FULL_SCALE, self._frequency)

    @property
    def duty_cycle(self) -> int:
        self._check_live()
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._duty = in_range(duty, 0, FULL_SCALE, "duty_cycle")
        self._drive()

    @property
    def frequency(self) -> int:
        self._check_live()
        return self._frequency

    @frequency.setter
    def frequency(self, frequency: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        self._check_frequency(frequency)
        self._frequency = frequency
        self._drive()


class AnalogIn(Peripheral):
    __slots__ = ()

    def __init__(self, pin: Pin) -> None:
        if not 1 <= pin_number(pin) <= 20:
            raise ValueError("Invalid pin")
        super().__init__(pin_number(pin))

    @property
    def value(self) -> int:
        self._check_live()
        self._mcu.work()
        hardware = self._mcu.hardware
        if self._pins[0] != hardware.wired.get("battery"):
            return 0
        return round(hardware.cell.millivolts / 2000 / REFERENCE_VOLTS * FULL_SCALE)

    @property
    def reference_voltage(self) -> float:
        return REFERENCE_VOLTS


def neopixel_write(digitalinout: DigitalInOut, buf: object) -> None:
    if not isinstance(digitalinout, DigitalInOut):
        kind = type(digitalinout).__name__
        raise TypeError(f"digitalinout must be of type DigitalInOut, not {kind}")
    digitalinout._check_live()
    data, mcu = bytes(buffer_bytes(buf)), digitalinout._mcu
    mcu.output()
    mcu.spend(len(data) * NEOPIXEL_BYTE_US + NEOPIXEL_LATCH_US)
    mcu.hardware.write_lights(digitalinout._pins[0], data)


offer("digitalio", DigitalInOut, Direction, Pull, DriveMode)
offer("pwmio", PWMOut)
offer("analogio", AnalogIn)
offer("neopixel_write", neopixel_write)
