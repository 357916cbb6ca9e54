"""A fake I2C bus, with each chip on it as an array of registers."""

import struct

from .unit import Names, ignore, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NO_ANSWER = 19


class Chip:
    pointer_bytes = 1

    def __init__(self, size: int = 256) -> None:
        self.data = bytearray(size)
        self.plugged = True
        self.protected = False
        self.pointer = 0

    def write(self, buffer: bytes, start: int, end: int) -> None:
        pointer = 0
        for at in range(start, start + self.pointer_bytes):
            pointer = pointer << 8 | buffer[at]
        self.pointer = pointer = pointer % len(self.data)
        start += self.pointer_bytes
        if start < end and not self.protected:
            self.store(buffer[start:end])

    def store(self, data: bytes) -> None:
        self.data[self.pointer : self.pointer + len(data)] = data

    def read(self, buffer: bytearray, start: int, end: int) -> None:
        data, shift = self.data, self.pointer - start
        for at in range(start, end):
            buffer[at] = data[at + shift]


class Eeprom(Chip):
    pointer_bytes = 2


class TouchScreen(Chip):
    def __init__(self) -> None:
        super().__init__()
        self.data[0xA3], self.data[0xA8] = 0x11, 0x79

    def touch(self, *points: "tuple[int, int]") -> None:
        """Puts fingers on the touch screen, in screen coordinates."""
        self.data[2] = len(points)
        for finger, (x, y) in enumerate(points):
            raw = (319 - y, x) if unit.kind == "pad" else (x, y)
            struct.pack_into(">HH", self.data, 3 + 6 * finger, *raw)


class Accelerometer(Chip):
    def __init__(self) -> None:
        super().__init__(128)
        self.data[0x0F] = 0x33
        self.feel(0, 1000, 0)

    def feel(self, *milli_g: int) -> None:
        struct.pack_into("<hhh", self.data, 0x28, *(part * 819 // 100 for part in milli_g))


class Gauge(Chip):
    """A MAX17048."""

    def __init__(self) -> None:
        super().__init__()
        self.data[9] = 0x12

    def store(self, data: bytes) -> None:
        if self.pointer == 0xFE:  # it resets before it has acknowledged
            raise OSError(_NO_ANSWER)
        super().store(data)


class OldGauge(Chip):
    """An LC709203F."""

    def read(self, buffer: bytearray, start: int, end: int) -> None:
        value = unit.millivolts if self.pointer == 0x09 else 700
        checksum = 0
        for byte in (0x16, self.pointer, 0x17, value & 255, value >> 8):
            checksum ^= byte
            for _ in range(8):
                checksum = (checksum << 1 ^ (7 if checksum & 128 else 0)) & 255
        struct.pack_into("<HB", buffer, start, value, checksum)


glass, motion, gauge, old_gauge, eeprom = (
    TouchScreen(),
    Accelerometer(),
    Gauge(),
    OldGauge(),
    Eeprom(4096),
)
old_gauge.plugged = False
bus = Names(jammed=False)
CHIPS = {0x38: glass, 0x36: gauge, 0x0B: old_gauge, 0x18: motion, 0x19: motion, 0x50: eeprom}


def charge(millivolts: int, percent: int) -> None:
    unit.millivolts = millivolts
    struct.pack_into(">HH", gauge.data, 2, millivolts * 64 // 5, percent * 256)


charge(3900, 70)


class I2C:
    def __init__(self, scl: str, sda: str, *, frequency: int) -> None:
        if bus.jammed:
            unit.now += 1
            raise RuntimeError("No pull up found on SDA or SCL")

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    deinit = unlock

    def probe(self, address: int) -> bool:
        answers = address in CHIPS and CHIPS[address].plugged
        unit.now += not answers  # or waiting for a missing chip would never end
        return answers


class I2CDevice:
    def __init__(self, i2c: I2C, address: int, probe: bool = True) -> None:
        if probe and not i2c.probe(address):
            raise ValueError("No I2C device at that address")
        self._chip = CHIPS[address]

    def __enter__(self) -> "I2CDevice":
        if not self._chip.plugged:
            raise OSError(_NO_ANSWER)
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        pass

    def write(self, buffer: bytes, *, start: int = 0, end: int = 0) -> None:
        self._chip.write(buffer, start, end or len(buffer))

    def readinto(self, buffer: bytearray, *, start: int = 0, end: int = 0) -> None:
        self._chip.read(buffer, start, end or len(buffer))

    def write_then_readinto(
        self,
        out_buffer: bytes,
        in_buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: int = 0,
        in_start: int = 0,
        in_end: int = 0,
    ) -> None:
        self._chip.write(out_buffer, out_start, out_end or len(out_buffer))
        self._chip.read(in_buffer, in_start, in_end or len(in_buffer))


_device = Names(I2CDevice=I2CDevice)
MODULES: "dict[str, Any]" = {
    "busio": Names(I2C=I2C, SPI=ignore),
    "adafruit_bus_device": Names(i2c_device=_device),
    "adafruit_bus_device.i2c_device": _device,
}
