"""A model of the QMI8658 accelerometer. Its real orientation is unknown; here it is aligned."""

import struct

from ..clock import Clock
from .i2c_chip import RegisterChip
from .motion import Motion

WHO_AM_I, CONTROL, ACCELEROMETER, ENABLE, READINGS, RESET = 0x00, 0x02, 0x03, 0x08, 0x35, 0x60
STEPS, BIG_ENDIAN, OSCILLATOR_OFF = 0x40, 0x20, 0x01
RATES_HZ = {3: 1000, 4: 500, 5: 250, 6: 125, 7: 62.5, 8: 31.25}


class Qmi8658(RegisterChip):
    def __init__(self, clock: Clock, motion: Motion, faults: set[str]) -> None:
        super().__init__()
        self._clock, self._motion, self._faults = clock, motion, faults
        self._sample = -1.0
        self.power_on()

    def power_on(self) -> None:
        self.registers[:] = bytes(256)
        self.registers[WHO_AM_I], self.registers[CONTROL] = 0x05, BIG_ENDIAN
        self.steps = False

    def store(self, register: int, value: int) -> None:
        if (register, value) == (RESET, 0xB0):
            self.power_on()
        elif CONTROL <= register <= ENABLE:
            self.registers[register] = value
            self.steps = bool(self.registers[CONTROL] & STEPS)

    def refresh(self) -> None:
        control, setting = self.registers[CONTROL], self.registers[ACCELEROMETER]
        rate = RATES_HZ.get(setting & 15, 0)
        sample = self._clock.now * rate // 1e6
        running = rate and self.registers[ENABLE] & 1 and not control & OSCILLATOR_OFF
        if running and sample != self._sample:
            self._sample = sample
            x, y, z = self._motion.acceleration()
            if "motion turned" in self._faults:
                x, y = y, -x
            scale = 16384 >> (setting >> 4 & 3)
            counts = [max(-32768, min(32767, int(g * scale))) for g in (x, y, z)]
            order = ">" if control & BIG_ENDIAN else "<"
            struct.pack_into(order + "3h", self.registers, READINGS, *counts)
