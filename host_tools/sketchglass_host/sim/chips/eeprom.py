"""A model of the 24LC32 EEPROM: 4 KiB in 32-byte pages. It does not answer while it writes one."""

import random

from ..clock import Clock
from .i2c_chip import I2cChip

SIZE, PAGE = 4096, 32


class Eeprom(I2cChip):
    def __init__(
        self, clock: Clock, write_us: float, noise: random.Random, faults: set[str]
    ) -> None:
        self.data = bytearray(b"\xff" * SIZE)
        self.page_writes = [0] * (SIZE // PAGE)
        self._clock, self._write_us = clock, write_us
        self._noise, self._faults = noise, faults
        self._address = self._page_start = 0
        self._busy_until: float = 0

    @property
    def writes(self) -> int:
        return sum(self.page_writes)

    @property
    def busy(self) -> bool:
        return self._clock.now < self._busy_until

    def answers(self) -> bool:
        return not self.busy

    def write(self, data: bytes, stop: bool) -> bool:
        if len(data) >= 2:
            self._address = (data[0] << 8 | data[1]) % SIZE
        if len(data) > 2 and stop and "protected eeprom" not in self._faults:
            start = self._page_start = self._address - self._address % PAGE
            stuck_bits = 0x10 if "worn eeprom" in self._faults else 0
            for value in data[2:]:
                self.data[self._address] = value | stuck_bits
                self._address = start + (self._address + 1) % PAGE
            self.page_writes[start // PAGE] += 1
            self._busy_until = self._clock.now + self._write_us
        return True

    def read(self, count: int) -> bytes:
        start, self._address = self._address, (self._address + count) % SIZE
        if start + count <= SIZE:
            return bytes(self.data[start : start + count])
        return bytes(self.data[(start + offset) % SIZE] for offset in range(count))

    def lose_power(self) -> None:
        if self.busy:
            self.data[self._page_start : self._page_start + PAGE] = self._noise.randbytes(PAGE)
            self._busy_until = 0
