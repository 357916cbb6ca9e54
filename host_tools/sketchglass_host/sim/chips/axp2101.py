"""A model of the AXP2101 power chip (datasheet 1.4): supply, charger, gauge and power key."""

from collections.abc import Callable

from ..clock import Clock, Timer
from .gauges import Cell
from .i2c_chip import HarmfulWriteError, RegisterChip

STATUS, CHIP_ID, COMMON, MODULES, OFF_SOURCES, KEY_TIMES = 0x00, 0x03, 0x10, 0x18, 0x22, 0x27
MEASURING, MILLIVOLTS, EDGES_WANTED, EDGES, THERMISTOR = 0x30, 0x34, 0x41, 0x49, 0x50
PRECHARGE, CHARGE_CURRENT, TERMINATION, CHARGE_VOLTAGE = 0x61, 0x62, 0x63, 0x64
CONVERTERS, CONVERTER_MODES, SUPPLY_VOLTAGE, REGULATORS, PERCENT = 0x80, 0x81, 0x82, 0x90, 0xA4
ALDO1, BLDO1, BLDO2 = 0x92, 0x96, 0x97
WENT_DOWN, WENT_UP = 0x02, 0x01
OFF_SECONDS, ON_SECONDS = (4, 6, 8, 10), (0.128, 0.512, 1, 2)
# The registers when a battery is first connected. Where a fuse or the factory program decides, this
# takes the worst case: off after 4 s, the watchdog on, and a fast charge.
WITH_A_NEW_CELL = {
    CHIP_ID: 0x4A,
    COMMON: 0x30,
    OFF_SOURCES: 0x06,
    KEY_TIMES: 0x10,
    MEASURING: 0x03,
    THERMISTOR: 0x0A,
    PRECHARGE: 0x05,
    CHARGE_CURRENT: 0x09,
    CHARGE_VOLTAGE: 0x03,
}
AT_POWER_ON = {
    MODULES: 0x0B,
    EDGES_WANTED: 0xFC,
    EDGES: 0,
    TERMINATION: 0x15,
    CONVERTERS: 0x1F,
    CONVERTER_MODES: 0,
    SUPPLY_VOLTAGE: 0x12,
    REGULATORS: 0,
    REGULATORS + 1: 0,
    ALDO1: 0x0D,
    BLDO1: 0x0D,
    BLDO2: 0x0D,
}
# Which values a register may take, and what any other would do.
LIMITS: dict[int, tuple[Callable[[int], object], str]] = {
    COMMON: (lambda value: not value & 0x02, "cut the supply to restart it"),
    OFF_SOURCES: (lambda value: value & 0x04, "end the protection against overheating"),
    PRECHARGE: (lambda value: value <= 2, "charge a flat cell faster than the maker's 50 mA"),
    CHARGE_CURRENT: (lambda value: value <= 8, "charge faster than the maker's 200 mA"),
    TERMINATION: (lambda value: value & 0x10 and 1 <= value & 15 <= 8, "never end a charge"),
    CHARGE_VOLTAGE: (lambda value: 1 <= value <= 3, "overcharge the cell"),
    CONVERTERS: (lambda value: value & 0x01, "cut the 3.3 V supply"),
    SUPPLY_VOLTAGE: (lambda value: value == 0x12, "move the supply off 3.3 V"),
    ALDO1: (lambda value: value <= 0x1C, "put over 3.3 V on a rail"),
    BLDO1: (lambda value: value <= 0x0A, "put over 1.5 V on the camera's core"),
    BLDO2: (lambda value: value <= 0x17, "put over 2.8 V on the camera"),
}


class Axp2101(RegisterChip):
    def __init__(
        self,
        clock: Clock,
        cell: Cell,
        on_usb: Callable[[], bool],
        switch: Callable[[bool], None],
        changed: Callable[[], None],
    ) -> None:
        super().__init__(changed)
        self.cell_present = True
        self._clock, self._cell, self._on_usb, self._switch = clock, cell, on_usb, switch
        self._key_timer: Timer | None = None
        self._key_down = False
        self.new_cell()

    def new_cell(self) -> None:
        self.waits_for_key = False
        self._load(WITH_A_NEW_CELL | AT_POWER_ON)

    def power_on(self) -> None:
        self.waits_for_key = False
        self._load(AT_POWER_ON)

    def _load(self, values: dict[int, int]) -> None:
        for register, value in values.items():
            self.registers[register] = value

    @property
    def charge_limits(self) -> tuple[float, int]:
        """The charger's present target voltage, in volts, and its current, in mA."""
        volts = (5.0, 4.0, 4.1, 4.2)[self.registers[CHARGE_VOLTAGE]]
        steps = self.registers[CHARGE_CURRENT]
        return volts, 25 * steps if steps <= 8 else 100 * (steps - 6)

    @property
    def feeds_codec(self) -> bool:
        return bool(self.registers[REGULATORS] & 1) and self.registers[ALDO1] == 0x1C

    def store(self, register: int, value: int) -> None:
        if register == CHIP_ID or register not in WITH_A_NEW_CELL | AT_POWER_ON:
            raise HarmfulWriteError(f"AXP2101: register {register:#04x} is not known to be safe")
        allowed, harm = LIMITS.get(register, (lambda value: True, ""))
        if not allowed(value):
            raise HarmfulWriteError(f"AXP2101: {value:#04x} in {register:#04x} would {harm}")
        if register == REGULATORS:
            for bit, rail in (0x10, BLDO1), (0x20, BLDO2):
                if value & bit and not LIMITS[rail][0](self.registers[rail]):
                    raise HarmfulWriteError(f"AXP2101: that would {LIMITS[rail][1]}")
        if register == EDGES:
            value = self.registers[EDGES] & ~value
        elif register == COMMON and value & 1:
            value &= ~1
            self._clock.after(0, self._switch_off)
        self.registers[register] = value

    def refresh(self) -> None:
        registers, present = self.registers, self.cell_present
        registers[STATUS] = 0x20 * self._on_usb() | 0x08 * present
        millivolts = round(self._cell.millivolts) if present and registers[MEASURING] & 1 else 0
        registers[MILLIVOLTS : MILLIVOLTS + 2] = millivolts.to_bytes(2, "big")
        registers[PERCENT] = round(self._cell.percent) * present

    def key(self, down: bool) -> None:
        if down == self._key_down:
            return
        self._key_down = down
        self.registers[EDGES] |= (WENT_DOWN if down else WENT_UP) & self.registers[EDGES_WANTED]
        self._clock.cancel(self._key_timer)
        if down:
            self._held(self._clock.now)

    def _held(self, since_us: float) -> None:
        """Acts on a held power key.

        It checks repeatedly, as the firmware may change the times meanwhile.
        """
        times, seconds = self.registers[KEY_TIMES], (self._clock.now - since_us + 1) / 1e6
        if self.waits_for_key:
            if seconds >= ON_SECONDS[times & 3]:
                self._switch(True)
        elif self.registers[OFF_SOURCES] & 0x02 and seconds >= OFF_SECONDS[times >> 2 & 3]:
            self._switch_off()
            return
        self._key_timer = self._clock.after(32_000, lambda: self._held(since_us))

    def _switch_off(self) -> None:
        self._clock.cancel(self._key_timer)
        self._switch(False)
