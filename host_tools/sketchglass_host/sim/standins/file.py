"""An open file on the drive, and what writing to flash costs and risks."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from ..machine.drive import CLUSTER, FLASH_SECTOR, clusters
from ..machine.errors import integer, os_error
from ..machine.mcu import Mcu
from .base import buffer_bytes


def _rewrite_sector(mcu: Mcu, damage: Callable[[], None]) -> None:
    """Flash has no cache here: a sector is erased, then programmed. A stop between is `damage`."""
    drive = mcu.hardware.drive
    drive.damage = damage
    mcu.spend(mcu.assume.flash_sector_us)
    drive.damage = None


def rewrite_fat(mcu: Mcu) -> None:
    _rewrite_sector(mcu, mcu.hardware.drive.wipe)


class File:
    """What is written reaches the drive with `flush` or `close`, when FAT records the size."""

    __slots__ = (
        *("_data", "_mcu", "_path", "_position", "_readable", "_text", "_writable"),
        *("_closed", "_reserved", "_unsaved"),
    )

    def __init__(self, mcu: Mcu, path: Path, mode: str) -> None:
        self._mcu, self._path, self._text = mcu, path, "b" not in mode
        self._readable, self._writable = "r" in mode or "+" in mode, "r" not in mode or "+" in mode
        self._data = bytearray(path.read_bytes())
        self._position = len(self._data) if "a" in mode else 0
        self._closed = self._unsaved = False
        self._reserved = 0

    def _use(self, allowed: bool) -> None:
        self._mcu.work()
        if self._closed:
            raise os_error("EINVAL")
        if not allowed:
            raise os_error("EACCES")

    def _take(self, size: int) -> bytes:
        self._use(self._readable)
        start = self._position
        data = bytes(self._data[start:] if size < 0 else self._data[start : start + size])
        self._position += len(data)
        self._mcu.spend(len(data) * self._mcu.assume.flash_read_byte_us)
        return data

    def read(self, size: int | None = -1, /) -> bytes | str:
        size = -1 if size is None else integer(size)
        if self._text and size > 0:
            ahead = self._data[self._position : self._position + 4 * size]
            size = len(ahead.decode("utf-8", "ignore")[:size].encode())
        data = self._take(size)
        return data.decode() if self._text else data

    def readinto(self, buffer: Any, size: int | None = None, /) -> int:
        view = buffer_bytes(buffer)[:size]
        data = self._take(len(view))
        view[: len(data)] = data
        return len(data)

    def readline(self) -> bytes | str:
        end = self._data.find(b"\n", self._position)
        data = self._take(-1 if end < 0 else end + 1 - self._position)
        return data.decode() if self._text else data

    def readlines(self) -> list[bytes | str]:
        return list(self)

    def __iter__(self) -> Iterator[bytes | str]:
        while line := self.readline():
            yield line

    def write(self, buffer: Any, /) -> int:
        self._use(self._writable)
        data, start, drive = buffer_bytes(buffer), self._position, self._mcu.hardware.drive
        owned = clusters(len(self._data))
        wanted = clusters(start + len(data)) - owned
        recount = self._reserved != drive.unsaved_clusters or not self._reserved
        granted = min(wanted, drive.free_clusters(recount)) if wanted > 0 else 0
        drive.unsaved_clusters += granted
        self._reserved += granted
        fitting = data[: max(0, (owned + granted) * CLUSTER - start)]
        end = self._position = start + len(fitting)
        self._data[start:end] = fitting
        self._unsaved = True
        whole_blocks = end // CLUSTER - start // CLUSTER
        for _ in range(-(-whole_blocks * CLUSTER // FLASH_SECTOR)):
            _rewrite_sector(self._mcu, self._lose_sector)
        if len(fitting) < len(data):
            raise os_error("ENOSPC")
        return len(data)

    def _lose_sector(self) -> None:
        start = max(0, self._position - 1) // FLASH_SECTOR * FLASH_SECTOR
        if self._path.is_file():
            saved = bytearray(self._path.read_bytes())
            lost = len(saved[start : start + FLASH_SECTOR])
            saved[start : start + lost] = b"\xff" * lost
            self._path.write_bytes(saved)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._use(True)
        position = max(0, integer(offset) + (0, self._position, len(self._data))[whence])
        if position > len(self._data) and self._writable:
            self._position = len(self._data)
            self.write(b"\xff" * (position - len(self._data)))
        self._position = min(position, len(self._data))
        return self._position

    def tell(self) -> int:
        self._use(True)
        return self._position

    def flush(self) -> None:
        self._use(True)
        if not self._unsaved:
            return
        mcu, drive = self._mcu, self._mcu.hardware.drive
        if self._position % CLUSTER:
            _rewrite_sector(mcu, self._lose_sector)
        if self._reserved or self._path.parent == drive.folder:
            rewrite_fat(mcu)
        else:
            _rewrite_sector(mcu, self._lose_sector)
        if self._path.is_file():
            self._path.write_bytes(self._data)
        drive.unsaved_clusters -= self._reserved
        self._unsaved, self._reserved = False, 0

    def close(self) -> None:
        self._mcu.check()
        if not self._closed:
            self.flush()
            self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
