"""A model of the LIS3DH accelerometer: data rate, range and outputs, but no FIFO or interrupts."""

import struct

from ..clock import Clock
from .i2c_chip import I2cChip
from .motion import Motion

WHO_AM_I, CTRL1, CTRL4, STATUS, OUT_X, OUT_END = 0x0F, 0x20, 0x23, 0x27, 0x28, 0x2E
AUTO_INCREMENT = 0x80
RATES_HZ = (0, 1, 10, 25, 50, 100, 200, 400, 1600, 1344)
COUNTS_PER_G = (16000, 8000, 4000, 1333)  # 1, 2, 4 and 12 mg a digit, left-justified


class Lis3dh(I2cChip):
    def __init__(self, clock: Clock, motion: Motion, faults: set[str], on_back: bool) -> None:
        self._on_back = on_back
        self._clock, self._motion, self._faults = clock, motion, faults
        self._registers = bytearray(128)
        self._pointer = self._step = 0
        self._sample = -1.0
        self.power_on()

    def power_on(self) -> None:
        self._registers[:] = bytes(128)
        self._registers[WHO_AM_I], self._registers[CTRL1] = 0x33, 0x07

    def write(self, data: bytes, stop: bool) -> bool:
        if data:
            self._pointer, self._step = data[0] & 0x7F, int(data[0] >= AUTO_INCREMENT)
        for value in data[1:]:
            if self._pointer >= 0x1E and not STATUS <= self._pointer < OUT_END:
                self._registers[self._pointer] = value
            self._pointer = (self._pointer + self._step) & 0x7F
        return True

    def read(self, count: int) -> bytes:
        self._measure()
        data = bytearray()
        for _ in range(count):
            data.append(self._registers[self._pointer])
            self._pointer = (self._pointer + self._step) & 0x7F
        return bytes(data)

    def _measure(self) -> None:
        rate = RATES_HZ[min(self._registers[CTRL1] >> 4, len(RATES_HZ) - 1)]
        sample = self._clock.now * rate // 1e6
        if rate and sample != self._sample:
            self._sample = sample
            scale = COUNTS_PER_G[self._registers[CTRL4] >> 4 & 3]
            x, y, z = self._motion.acceleration()
            if self._on_back:
                x, z = -x, -z
            if "motion turned" in self._faults:
                x, y = y, -x
            counts = [max(-32768, min(32767, int(g * scale))) & ~15 for g in (x, y, z)]
            struct.pack_into("<B3h", self._registers, STATUS, 0x0F, *counts)
