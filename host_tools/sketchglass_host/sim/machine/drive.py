"""CIRCUITPY: a folder on the PC, with the rules and the size of the board's FAT volume."""

import os
import shutil
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path

from ...drive import CLUSTER_BYTES, write_drive
from .errors import os_error
from .layout import CLUSTERS, FLASH_SECTOR, Layout, clusters

__all__ = ["CLUSTER", "CLUSTERS", "FLASH_SECTOR", "Drive", "clusters"]

CLUSTER = CLUSTER_BYTES
FORBIDDEN = set('"*:<>?|\x7f') | set(map(chr, range(32)))
BLANK = {"code.py": b'print("Hello World!")\n', "settings.toml": b""}
_LONGEST_INTERNED = 10


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


class Drive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.writable = False
        self.label = "CIRCUITPY"
        self.directory: list[str] = []
        self.layout = Layout(folder)
        self.wipes = 0
        self.reading: list[str] = []  # the files that are open only for that
        self.open_paths: list[str] = []  # of every open file, as the program wrote them
        self.rewrites: list[int] = []  # every erase sector that the board has written
        # What a stop right now would do to the flash sector that is being rewritten.
        self.damage: Callable[[], None] | None = None
        folder.mkdir(parents=True, exist_ok=True)

    def put(self, files: Mapping[str, bytes | str]) -> None:
        write_drive(self.folder, files)

    def format(self) -> None:
        for path in self.folder.iterdir():
            _remove(path)
        size, self.layout = self.layout.clusters, Layout(self.folder)
        self.layout.clusters = size
        (self.folder / "lib").mkdir()
        self.put(BLANK)

    def wipe(self) -> None:
        """Erases the drive, as the board does when a power cut has destroyed the boot record."""
        self.wipes += 1
        self.format()

    def lose_sector(self, sector: int) -> None:
        for name in self.layout.erase(sector):
            _remove(self.folder / name)

    def interrupt(self) -> None:
        damage, self.damage = self.damage, None
        if damage:
            damage()
        self.writable, self.directory = False, []
        self.reading.clear()
        self.open_paths.clear()
        self.layout.remount()

    def map_bytes(self) -> int:
        """The heap that open files take: a copy of the path, and for reading a map of its pieces.

        A short path is not copied: it is interned as soon as any source has it as a literal.
        """
        self.layout.follow_folder()
        known = [name for name in self.reading if name in self.layout.chains]
        copied = [len(path.encode()) for path in self.open_paths if len(path) > _LONGEST_INTERNED]
        maps = sum(32 + 16 * self.layout.fragments(name) for name in known)
        return maps + sum(32 + size // 16 * 16 for size in copied)

    def parts(self, path: str) -> list[str]:
        if not isinstance(path, str):
            raise TypeError(f"can't convert '{type(path).__name__}' object to str implicitly")
        parts = [] if path.startswith("/") else list(self.directory)
        for part in path.replace("\\", "/").split("/"):
            if part == "..":
                parts = parts[:-1]
            elif part not in ("", "."):
                part = part.rstrip(". ")
                if not part or len(part.encode()) > 255 or FORBIDDEN.intersection(part):
                    raise os_error("EINVAL")
                parts.append(part)
        return parts

    def find(self, path: str) -> Path:
        """Where the path is, or would be, on the PC. Like FAT, it ignores case."""
        found = self.folder
        for part in self.parts(path):
            if not (found / part).exists() and found.is_dir():
                names = os.listdir(found)
                part = next((name for name in names if name.lower() == part.lower()), part)
            found /= part
        return found

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def free_clusters(self, recount: bool = True) -> int:
        if recount:
            self.layout.follow_folder()
        return self.layout.free

    def setting(self, key: str) -> tuple[str, bool] | None:
        """A key's text in settings.toml, before any table, and whether it was quoted."""
        path = self.find("/settings.toml")
        for line in path.read_text("utf-8", "replace").splitlines() if path.is_file() else []:
            name, equals, value = (part.strip() for part in line.partition("="))
            if name.startswith("["):
                break
            if name != key or not equals:
                continue
            if not value.startswith('"'):
                return value.partition("#")[0].strip(), False
            try:
                return tomllib.loads(f"value = {value}")["value"], True
            except tomllib.TOMLDecodeError:
                break
        return None
