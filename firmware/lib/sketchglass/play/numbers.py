"""The save record's outer form: a version, whole numbers of any size, and a checksum."""

import binascii
import struct

VERSION = 1


class SaveError(ValueError):
    """The record is damaged, or from a later release."""


def pack(numbers: "list[int]") -> bytes:
    data = bytearray((VERSION,))
    for number in numbers:
        while number > 127:
            data.append(number & 127 | 128)
            number >>= 7
        data.append(number)
    return bytes(data) + struct.pack("<I", binascii.crc32(data))


class Reader:
    def __init__(self, record: bytes) -> None:
        self._data = record[:-4]
        if not self._data or struct.unpack("<I", record[-4:])[0] != binascii.crc32(self._data):
            raise SaveError("wrong checksum")
        if record[0] != VERSION:
            raise SaveError("unknown version")
        self._at = 1

    def take(self, most: int = 0xFFFFFFFF) -> int:
        number = shift = 0
        while self._at < len(self._data) and shift < 35:
            byte = self._data[self._at]
            self._at += 1
            number |= (byte & 127) << shift
            shift += 7
            if byte < 128 and number <= most:
                return number
        raise SaveError("a number is missing or out of range")

    def take_list(self, longest: int) -> "list[int]":
        """A count, then that many numbers."""
        return [self.take() for _ in range(self.take(longest))]
