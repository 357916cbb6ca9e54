"""open(), os and storage: the drive as the firmware sees it, and what writing to flash costs."""

import os
from collections import namedtuple
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from ..machine.boards import BUILD_DATE, VERSION_TEXT
from ..machine.drive import CLUSTER, CLUSTERS, FLASH_SECTOR, clusters
from ..machine.errors import integer, os_error
from ..machine.mcu import Mcu, current
from .base import buffer_bytes, offer
from .supervisor import choose_usb_devices

IS_FOLDER, IS_FILE = 0x4000, 0x8000
YEAR_2000 = 946_684_800
Uname = namedtuple("Uname", "sysname nodename release version machine")


def _rewrite_sector(mcu: Mcu, damage: Callable[[], None]) -> None:
    """Flash has no cache here: a sector is erased, then programmed. A stop between is `damage`."""
    drive = mcu.hardware.drive
    drive.damage = damage
    mcu.spend(mcu.assume.flash_sector_us)
    drive.damage = None


def _rewrite_fat(mcu: Mcu) -> None:
    _rewrite_sector(mcu, mcu.hardware.drive.wipe)


def _find(path: str, to_write: bool = False) -> tuple[Mcu, Path]:
    mcu = current()
    mcu.work()
    found = mcu.hardware.drive.find(path)
    if to_write and not mcu.hardware.drive.writable:
        raise os_error("EROFS")
    return mcu, found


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
        granted = min(wanted, drive.free_clusters()) if wanted > 0 else 0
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
            _rewrite_fat(mcu)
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


def open(file: str, mode: str = "r", buffering: int = -1, encoding: str | None = None) -> File:
    mcu, path = _find(file, to_write=bool(set(mode) & set("wxa+")))
    if "x" in mode and path.exists():
        raise os_error("EEXIST", file)
    if not (path.is_file() if "r" in mode else path.parent.is_dir()):
        raise os_error("ENOENT", file)
    if path.is_dir():
        raise os_error("EACCES", file)
    if "w" in mode or not path.exists():
        _rewrite_fat(mcu)
        path.write_bytes(b"")
    return File(mcu, path, mode)


def listdir(path: str = "", /) -> list[str]:
    found = _find(path)[1]
    if not found.is_dir():
        raise os_error("ENOENT")
    # FAT lists in no promised order, so this is one that nothing should come to rely on.
    return sorted(os.listdir(found), key=lambda name: name[::-1])


def stat(path: str, /) -> tuple[int, ...]:
    found = _find(path)[1]
    if not found.exists():
        raise os_error("ENOENT")
    kind, size = (IS_FOLDER, 0) if found.is_dir() else (IS_FILE, found.stat().st_size)
    return kind, 0, 0, 0, 0, 0, size, YEAR_2000, YEAR_2000, YEAR_2000


def statvfs(path: str, /) -> tuple[int, ...]:
    free = _find(path)[0].hardware.drive.free_clusters()
    return CLUSTER, CLUSTER, CLUSTERS, free, free, 0, 0, 0, 0, 255


def mkdir(path: str, /) -> None:
    mcu, found = _find(path, to_write=True)
    if found.exists():
        raise os_error("EEXIST")
    if not found.parent.is_dir():
        raise os_error("ENOENT")
    if not mcu.hardware.drive.free_clusters():
        raise os_error("EACCES")
    _rewrite_fat(mcu)
    found.mkdir()


def _unlink(path: str, folder: bool) -> None:
    mcu, found = _find(path, to_write=True)
    if not found.exists():
        raise os_error("ENOENT")
    if found.is_dir() != folder:
        raise os_error("ENOTDIR" if folder else "EISDIR")
    if folder and (found == mcu.hardware.drive.folder or any(found.iterdir())):
        raise os_error("EACCES")
    _rewrite_fat(mcu)
    found.rmdir() if folder else found.unlink()


def remove(path: str, /) -> None:
    _unlink(path, folder=False)


def rmdir(path: str, /) -> None:
    _unlink(path, folder=True)


def rename(old_path: str, new_path: str, /) -> None:
    mcu, old = _find(old_path, to_write=True)
    new = _find(new_path)[1]
    if not (old.exists() and new.parent.is_dir()):
        raise os_error("ENOENT")
    if old in new.parents:
        raise os_error("EINVAL")
    if new.exists() and new != old:
        remove(new_path)  # two steps, as on the board
    _rewrite_fat(mcu)
    old.rename(new)


def chdir(path: str, /) -> None:
    mcu, found = _find(path)
    if not found.is_dir():
        raise os_error("ENOENT")
    mcu.hardware.drive.directory = mcu.hardware.drive.parts(path)


def getcwd() -> str:
    return "/" + "/".join(current().hardware.drive.directory)


def getenv(key: str, default: str | None = None) -> str | None:
    setting = _find("/")[0].hardware.drive.setting(key)
    return setting[0] if setting else default


def sync() -> None:
    current().check()


def uname() -> Uname:
    board = current().hardware.board
    version = f"{VERSION_TEXT} on {BUILD_DATE}"
    return Uname(board.chip, board.chip, VERSION_TEXT, version, board.machine)


def urandom(size: int, /) -> bytes:
    mcu = current()
    mcu.check()
    return mcu.hardware.stream(size).randbytes(size)


class VfsFat:
    __slots__ = ()

    @property
    def readonly(self) -> bool:
        return not current().hardware.drive.writable

    @property
    def label(self) -> str:
        return current().hardware.drive.label


def getmount(mount_path: str, /) -> VfsFat:
    if mount_path != "/":
        raise os_error("EINVAL")
    return VfsFat()


def remount(
    mount_path: str, readonly: bool = False, *, disable_concurrent_write_protection: bool = False
) -> None:
    getmount(mount_path)
    hardware = _find("/")[0].hardware
    if hardware.port.drive_visible:
        raise RuntimeError("Cannot remount path when visible via USB.")
    hardware.drive.writable = not readonly


def disable_usb_drive() -> None:
    choose_usb_devices(drive=False)


def enable_usb_drive() -> None:
    choose_usb_devices(drive=True)


offer(
    "os",
    *(listdir, stat, statvfs, mkdir, rmdir, remove, rename, chdir, getcwd),
    *(getenv, sync, uname, urandom),
    unlink=remove,
    sep="/",
)
offer("storage", VfsFat, getmount, remount, disable_usb_drive, enable_usb_drive)
