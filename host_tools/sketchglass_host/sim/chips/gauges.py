"""Models of the lithium battery, and of the two fuel gauges that Feathers have been sold with."""

import struct

import numpy as np

from .i2c_chip import I2cChip

# The usual shape of a lithium-polymer discharge curve, not a measurement of one battery.
PERCENTS = (0, 1, 5, 10, 20, 50, 80, 100)
MILLIVOLTS = (3200, 3300, 3500, 3680, 3730, 3840, 4020, 4200)


class Cell:
    def __init__(self) -> None:
        self.percent = 90.0

    @property
    def millivolts(self) -> float:
        return float(np.interp(self.percent, PERCENTS, MILLIVOLTS))


class Max17048(I2cChip):
    VOLTAGE, CHARGE, VERSION, CONFIG, STATUS, COMMAND = 0x02, 0x04, 0x08, 0x0C, 0x1A, 0xFE

    def __init__(self, cell: Cell) -> None:
        self._cell = cell
        self._registers = bytearray(256)
        self._pointer = 0
        self._reset()

    def _reset(self) -> None:
        self._registers[:] = bytes(256)
        for register, value in (self.VERSION, 0x0012), (self.CONFIG, 0x971C), (self.STATUS, 0x0100):
            struct.pack_into(">H", self._registers, register, value)

    def write(self, data: bytes, stop: bool) -> bool:
        if data == bytes([self.COMMAND, 0x54, 0x00]):
            self._reset()
            return False  # it resets before it can acknowledge the last byte
        if data:
            self._pointer = data[0]
            if data[0] != self.VERSION:
                values = data[1 : 257 - data[0]]
                self._registers[data[0] : data[0] + len(values)] = values
        return True

    def read(self, count: int) -> bytes:
        voltage, charge = round(self._cell.millivolts / 0.078125), round(self._cell.percent * 256)
        struct.pack_into(">2H", self._registers, self.VOLTAGE, voltage, charge)
        return bytes(self._registers[self._pointer : self._pointer + count]).ljust(count, b"\xff")


def _crc8(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ (0x07 if crc & 0x80 else 0)) & 0xFF
    return crc


class Lc709203f(I2cChip):
    """The older fuel gauge.

    It sends little-endian words, each with a CRC that covers the address too.
    """

    ADDRESS = 0x0B
    VOLTAGE, PERCENT, PERMILLE, VERSION = 0x09, 0x0D, 0x0F, 0x11

    def __init__(self, cell: Cell) -> None:
        self._cell = cell
        self._words = {self.VERSION: 0x2717}
        self._command = 0

    def write(self, data: bytes, stop: bool) -> bool:
        if data:
            self._command = data[0]
        if len(data) > 1:
            if len(data) != 4 or _crc8(bytes([self.ADDRESS << 1]) + data[:3]) != data[3]:
                return False
            self._words[data[0]] = data[1] | data[2] << 8
        return True

    def read(self, count: int) -> bytes:
        self._words[self.VOLTAGE] = round(self._cell.millivolts)
        self._words[self.PERCENT] = round(self._cell.percent)
        self._words[self.PERMILLE] = round(self._cell.percent * 10)
        word = self._words.get(self._command, 0).to_bytes(2, "little")
        crc = _crc8(bytes([self.ADDRESS << 1, self._command, self.ADDRESS << 1 | 1]) + word)
        return (word + bytes([crc])).ljust(count, b"\xff")[:count]
