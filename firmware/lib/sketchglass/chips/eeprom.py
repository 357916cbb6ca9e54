"""The 24LC32 EEPROM, which holds the saved game.

It is written a page at a time, because Adafruit's driver takes 5 ms for each byte.
"""

import supervisor
from adafruit_bus_device.i2c_device import I2CDevice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.boards.bus import Bus

_PATIENCE_MS = 25  # the datasheet allows a write 5 ms, during which the chip does not answer
_READ_CHUNK = 256
_TICKS_MASK = (1 << 29) - 1


class Eeprom:
    def __init__(self, bus: "Bus", address: int) -> None:
        self._bus = bus
        self._address = address
        self._device: "I2CDevice | None" = None
        self._written_at = supervisor.ticks_ms()  # a write may be left over from before a restart

    def ready(self) -> bool:
        overdue = (supervisor.ticks_ms() - self._written_at) & _TICKS_MASK > _PATIENCE_MS
        # Asked twice, so that one glitch does not send the game to nvm.
        if self._bus.answers(self._address, tries=2 if overdue else 1):
            return True
        if overdue:
            raise OSError("no answer at 0x%02x" % self._address)
        return False

    def read(self, address: int, count: int) -> bytes:
        data = bytearray(count)
        for start in range(0, count, _READ_CHUNK):
            with self._open() as device:
                device.write_then_readinto(
                    (address + start).to_bytes(2, "big"),
                    data,
                    in_start=start,
                    in_end=min(start + _READ_CHUNK, count),
                )
        return bytes(data)

    def write_page(self, address: int, data: bytes) -> None:
        with self._open() as device:
            device.write(address.to_bytes(2, "big") + data)
        self._written_at = supervisor.ticks_ms()

    def _open(self) -> "Any":  # the stubs have I2CDevice.__exit__ wrong
        if self._device is None:
            self._device = I2CDevice(self._bus.reach(self._address), self._address, probe=False)
        return self._device
