"""The serial protocol of an ESP32-S2's or S3's ROM loader, as far as esptool needs it to flash.

esptool uploads a helper program, its "stub", which answers in the ROM's place and has more
commands. That code is not run here: its commands are simply switched on.
"""

import hashlib
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import xor

SECTOR = 4096
_END, _ESCAPE = b"\xc0", b"\xdb"
_INVALID, _FAILED, _BAD_CHECKSUM = 0x05, 0x06, 0x07
_CHIP_MAGIC_ADDRESS = 0x40001000
_SPI_COMMAND, _SPI_DATA, _SPI_START = 0x20, 0x58, 1 << 18
_READ_FLASH_ID, _WINBOND = 0x9F, 0x40EF


@dataclass(frozen=True)
class Registers:
    magic: int
    chip_id: int | None
    """The S2's ROM does not give one."""
    spi: int
    mac: int
    watchdog: int
    watchdog_lock: int


REGISTERS = {
    "ESP32S2": Registers(0x7C6, None, 0x3F402000, 0x3F41A044, 0x3F408094, 0x3F4080AC),
    "ESP32S3": Registers(0x9, 9, 0x60002000, 0x60007044, 0x60008098, 0x600080B0),
}


class _RefusedError(Exception):
    """Raised to refuse a command. Its argument is the loader's error code."""


class RomLoader:
    def __init__(
        self, chip: str, mac: bytes, flash: bytearray, on_erase_all: Callable[[], None]
    ) -> None:
        self.restarting = False
        """The watchdog has been set to restart the chip."""
        self._map, self._flash, self._on_erase_all = REGISTERS[chip], flash, on_erase_all
        self._registers = {
            _CHIP_MAGIC_ADDRESS: self._map.magic,
            self._map.mac: int.from_bytes(mac[2:]),
            self._map.mac + 4: int.from_bytes(mac[:2]),
        }
        self._is_stub = False
        self._unread = b""
        self._next_block = self._write_at = 0
        self._inflater = zlib.decompressobj()

    def receive(self, data: bytes) -> bytes:
        """Takes bytes from the PC and returns the answer. Packets are framed as in SLIP."""
        *frames, self._unread = (self._unread + data).split(_END)
        packets = (f.replace(b"\xdb\xdc", _END).replace(b"\xdb\xdd", _ESCAPE) for f in frames)
        return b"".join(
            _END + answer.replace(_ESCAPE, b"\xdb\xdd").replace(_END, b"\xdb\xdc") + _END
            for packet in packets
            for answer in self._answers(packet)
        )

    def _answers(self, packet: bytes) -> list[bytes]:
        if len(packet) < 8 or packet[0] != 0:
            return []
        command, length, checksum = struct.unpack_from("<xBHI", packet)
        body = packet[8:]

        def reply(value: int = 0, data: bytes = b"", error: int = 0) -> bytes:
            data += bytes([bool(error), error]) + bytes(0 if self._is_stub else 2)
            return struct.pack("<BBHI", 1, command, len(data), value) + data

        try:
            if length != len(body):
                raise _RefusedError(_INVALID)
            if command in (0x07, 0x11) and reduce(xor, body[16:], 0xEF) != checksum:
                raise _RefusedError(_BAD_CHECKSUM)
            return self._obey(command, body, reply)
        except _RefusedError as error:
            return [reply(error=error.args[0])]
        except (struct.error, zlib.error):
            return [reply(error=_INVALID)]

    def _obey(self, command: int, body: bytes, reply: Callable[..., bytes]) -> list[bytes]:
        words = struct.unpack("<4I", body[:16].ljust(16, b"\0"))
        match command:
            case 0x08:  # sync
                return [reply(0 if self._is_stub else 0x20120707)] * 8
            case 0x0A:  # read a register
                return [reply(self._registers.get(words[0], 0))]
            case 0x09:
                self._write_register(*words[:3])
            case 0x14:  # security info: nothing is locked
                chip_id = self._map.chip_id
                return [
                    reply(data=bytes(12) + (struct.pack("<II", chip_id, 0) if chip_id else b""))
                ]
            case 0x05 | 0x07 | 0x0B | 0x0D | 0x0F | 0x12:  # upload to RAM, settings, end of data
                pass
            case 0x06:  # run what was uploaded
                answer, self._is_stub = reply(), True
                return [answer, b"OHAI"]
            case 0x10:
                self._begin_writing(size=words[0], offset=words[3])
            case 0x11:
                self._write_block(words[1], body[16:])
            case 0x13:
                md5 = hashlib.md5(self._read(*words[:2]), usedforsecurity=False)
                return [reply(data=md5.digest() if self._is_stub else md5.hexdigest().encode())]
            case 0xD0 if self._is_stub:
                self._flash[:] = b"\xff" * len(self._flash)
                self._on_erase_all()
            case 0xD2 if self._is_stub:
                data = self._read(*words[:2])
                pieces = [data[at : at + SECTOR] for at in range(0, len(data), SECTOR)]
                return [reply(), *pieces, hashlib.md5(data, usedforsecurity=False).digest()]
            case _:
                raise _RefusedError(_INVALID)
        return [reply()]

    def _write_register(self, address: int, value: int, mask: int) -> None:
        registers, spi = self._registers, self._map.spi
        registers[address] = registers.get(address, 0) & ~mask | value & mask
        if address == spi and value & _SPI_START:
            asks_id = registers.get(spi + _SPI_COMMAND, 0) & 0xFF == _READ_FLASH_ID
            flash_id = _WINBOND | (len(self._flash).bit_length() - 1) << 16
            registers[spi], registers[spi + _SPI_DATA] = 0, flash_id if asks_id else 0
        elif address == self._map.watchdog_lock and not value:
            self.restarting = bool(registers.get(self._map.watchdog, 0) >> 31)

    def _read(self, offset: int, size: int) -> bytes:
        if offset + size > len(self._flash):
            raise _RefusedError(_FAILED)
        return bytes(self._flash[offset : offset + size])

    def _begin_writing(self, size: int, offset: int) -> None:
        size = len(self._read(offset, size + -size % SECTOR))
        self._flash[offset : offset + size] = b"\xff" * size
        self._next_block, self._write_at, self._inflater = 0, offset, zlib.decompressobj()

    def _write_block(self, number: int, compressed: bytes) -> None:
        if number != self._next_block:
            raise _RefusedError(_FAILED)
        data, at = self._inflater.decompress(compressed), self._write_at
        self._flash[at : at + len(self._read(at, len(data)))] = data
        self._next_block, self._write_at = number + 1, at + len(data)
