"""open(), os and storage: the drive as the firmware sees it."""

import os
from collections import namedtuple
from pathlib import Path

from ..machine.boards import BUILD_DATE
from ..machine.drive import CLUSTER
from ..machine.errors import os_error
from ..machine.layout import sector_of
from ..machine.mcu import Mcu, current
from .base import offer
from .file import File, rewrite_entry, rewrite_fat, rewrite_sector
from .supervisor import choose_usb_devices

IS_FOLDER, IS_FILE = 0x4000, 0x8000
YEAR_2000 = 946_684_800
Uname = namedtuple("Uname", "sysname nodename release version machine")


def _find(path: str, to_write: bool = False) -> tuple[Mcu, Path]:
    mcu = current()
    mcu.work()
    found = mcu.hardware.drive.find(path)
    if to_write:
        if not mcu.hardware.drive.writable:
            raise os_error("EROFS")
        mcu.hardware.drive.layout.follow_folder()
    return mcu, found


def _is_wrecked(mcu: Mcu, folder: Path) -> bool:
    drive = mcu.hardware.drive
    return drive.name_of(folder) in drive.layout.wrecked


def _enter(mcu: Mcu, name: str) -> None:
    layout = mcu.hardware.drive.layout
    free = layout.free
    if not layout.enter(name):
        raise os_error("EACCES")  # what FatFs makes of a full drive here
    if layout.free != free:
        rewrite_fat(mcu)
    rewrite_entry(mcu, name)


def open(file: str, mode: str = "r", buffering: int = -1, encoding: str | None = None) -> File:
    mcu, path = _find(file, to_write=bool(set(mode) & set("wxa+")))
    if "x" in mode and path.exists():
        raise os_error("EEXIST", file)
    if not (path.is_file() if "r" in mode else path.parent.is_dir()):
        raise os_error("ENOENT", file)
    if path.is_dir():
        raise os_error("EACCES", file)
    layout, name = mcu.hardware.drive.layout, mcu.hardware.drive.name_of(path)
    if not path.exists():
        _enter(mcu, name)
        path.write_bytes(b"")
    elif "w" in mode:
        rewrite_entry(mcu, name)
        rewrite_fat(mcu)
        layout.truncate(name)
        path.write_bytes(b"")
    return File(mcu, path, mode, file)


def listdir(path: str = "", /) -> list[str]:
    mcu, found = _find(path)
    if not found.is_dir():
        raise os_error("ENOENT")
    if _is_wrecked(mcu, found):
        raise UnicodeError
    # FAT lists in no promised order, so this is one that nothing should come to rely on.
    return sorted(os.listdir(found), key=lambda name: name[::-1])


def stat(path: str, /) -> tuple[int, ...]:
    found = _find(path)[1]
    if not found.exists():
        raise os_error("ENOENT")
    kind, size = (IS_FOLDER, 0) if found.is_dir() else (IS_FILE, found.stat().st_size)
    return kind, 0, 0, 0, 0, 0, size, YEAR_2000, YEAR_2000, YEAR_2000


def statvfs(path: str, /) -> tuple[int, ...]:
    drive = _find(path)[0].hardware.drive
    free = drive.free_clusters()
    return CLUSTER, CLUSTER, drive.layout.clusters, free, free, 0, 0, 0, 0, 255


def mkdir(path: str, /) -> None:
    mcu, found = _find(path, to_write=True)
    if found.exists():
        raise os_error("EEXIST")
    if not found.parent.is_dir():
        raise os_error("ENOENT")
    layout, name = mcu.hardware.drive.layout, mcu.hardware.drive.name_of(found)
    if not layout.grow(name, 1):
        raise os_error("EACCES")
    rewrite_fat(mcu)
    rewrite_sector(mcu, sector_of(layout.chains[name][0]))
    _enter(mcu, name)
    found.mkdir()


def _unlink(path: str, folder: bool) -> None:
    mcu, found = _find(path, to_write=True)
    if not found.exists():
        raise os_error("ENOENT")
    if found.is_dir() != folder:
        raise os_error("ENOTDIR" if folder else "EISDIR")
    if folder and (
        found == mcu.hardware.drive.folder or any(found.iterdir()) or _is_wrecked(mcu, found)
    ):
        raise os_error("EACCES")
    name = mcu.hardware.drive.name_of(found)
    rewrite_entry(mcu, name)
    rewrite_fat(mcu)
    mcu.hardware.drive.layout.release(name)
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
    drive = mcu.hardware.drive
    _enter(mcu, drive.name_of(new))
    rewrite_entry(mcu, drive.name_of(old))
    drive.layout.rename(drive.name_of(old), drive.name_of(new))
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
    version = f"{board.version} on {BUILD_DATE}"
    return Uname(board.chip, board.chip, board.version, version, board.machine)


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
