"""Packs and reads the save record's bytes: a version, variable-length integers and a checksum."""

import binascii
import struct

VERSION = 2


class SaveError(ValueError):
    """A record is damaged or from a later release, or a game's state cannot be saved."""


def pack(numbers: "list[int]") -> bytes:
    data = bytearray((VERSION,))
    for number in numbers:
        if not isinstance(number, int) or number < 0:
            raise SaveError(f"only whole numbers from 0 up can be saved, not {number}")
        while number > 127:
            data.append(number & 127 | 128)
            number >>= 7
        data.append(number)
    return bytes(data) + struct.pack("<I", binascii.crc32(data))


def _unpack(record: bytes) -> "list[int]":
    data = record[:-4]
    if not data or struct.unpack("<I", record[-4:])[0] != binascii.crc32(data):
        raise SaveError("wrong checksum")
    if not 1 <= record[0] <= VERSION:
        raise SaveError("unknown version")
    numbers = []
    number = shift = 0
    for byte in data[1:]:
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            numbers.append(number)
            number = shift = 0
    return numbers


class Reader:
    """Reads integers in order, from a whole record's bytes or from one section's list."""

    def __init__(self, record: "bytes | list[int]") -> None:
        self._data = record if isinstance(record, list) else _unpack(record)
        self._at = 0

    @property
    def more(self) -> bool:
        return self._at < len(self._data)

    def take(self, most: int = 0xFFFFFFFF) -> int:
        at = self._at
        if at == len(self._data) or self._data[at] > most:
            raise SaveError("a number is missing or out of range")
        self._at = at + 1
        return self._data[at]

    def take_or(self, default: int, most: int = 0xFFFFFFFF) -> int:
        """The next number, or `default` if there is none, as in a save from an earlier release."""
        return self.take(most) if self.more else default

    def take_list(self, longest: int = 0xFFFF) -> "list[int]":
        """Reads a count, and then that many numbers."""
        count = self.take(min(longest, len(self._data) - self._at - 1))
        self._at += count
        return self._data[self._at - count : self._at]
