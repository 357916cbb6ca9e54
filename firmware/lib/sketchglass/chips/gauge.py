"""The Feather's fuel gauge: a MAX17048, or an LC709203F on boards from before 2023."""

import time

from sketchglass.chips import CHIP_ERRORS, Chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adafruit_lc709203f import LC709203F  # type: ignore[import-untyped]

    from sketchglass.boards.bus import Bus

_VOLTAGE, _CHARGE, _VERSION = b"\x02", b"\x04", b"\x08"
_RESET = b"\xfe\x54\x00"
_SETTLING_MS = 200  # after a reset, the MAX17048 reads 0% for this long


class _Max17048:
    """Adafruit's driver would add 0.4 s to every start, half of it waiting after the reset."""

    def __init__(self, bus: "Bus", address: int) -> None:
        self._device = bus.device(address)
        if self._word(_VERSION) >> 4 != 1:
            raise RuntimeError("not a MAX17048")
        try:
            with self._device as device:
                device.write(_RESET)
        except OSError:
            pass  # it resets before it can acknowledge the last byte

    def _word(self, register: bytes) -> int:
        word = bytearray(2)
        with self._device as device:
            device.write_then_readinto(register, word)
        return word[0] << 8 | word[1]

    @property
    def cell_voltage(self) -> float:
        return self._word(_VOLTAGE) * 78.125e-6

    @property
    def cell_percent(self) -> float:
        return self._word(_CHARGE) / 256


class Gauge(Chip):
    name = "gauge"
    _driver: "_Max17048 | LC709203F | None" = None
    _settled_at = 0

    def connect(self) -> None:
        bus, old_address = self.board.bus, self.board.description.address("old_gauge")
        if self._driver is not None:
            bus.reach(self.address)  # a new driver would reset the chip
        elif bus.answers(old_address):
            from adafruit_lc709203f import LC709203F, PackSize

            self.address = old_address
            driver = LC709203F(bus.reach(self.address), self.address)
            driver.pack_size = PackSize.MAH1000
            self._driver = driver
        else:
            self._driver = _Max17048(bus, self.address)
            self._settled_at = self.board.now() + _SETTLING_MS

    def read(self) -> "tuple[int, int] | None":
        if not (self.working or self.reconnect()) or self._driver is None:
            return None
        if self.board.now() < self._settled_at:  # hardly ever: the rest of the start takes longer
            time.sleep(_SETTLING_MS / 1000)
        try:
            millivolts = round(self._driver.cell_voltage * 1000)
            percent = round(self._driver.cell_percent)
        except CHIP_ERRORS as error:
            self.missed(error)
            return None
        self.succeeded()
        # A gauge that has only just started reads 0 V, which must not be taken for an empty
        # battery.
        if not 2500 <= millivolts <= 5000:
            return None
        return millivolts, min(percent, 100)
