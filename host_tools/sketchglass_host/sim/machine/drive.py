"""CIRCUITPY: a folder on the PC, with the rules and the size of the board's FAT volume."""

import os
import shutil
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path

from ...drive import CLUSTER_BYTES, write_drive
from .errors import os_error

CLUSTER = CLUSTER_BYTES
CLUSTERS = 1880  # 960 KiB, less the boot records, the FAT and the root directory
FLASH_SECTOR = 4096
FORBIDDEN = set('"*:<>?|\x7f') | set(map(chr, range(32)))
BLANK = {"code.py": b'print("Hello World!")\n', "settings.toml": b""}


def clusters(size: int) -> int:
    return -(-size // CLUSTER)


class Drive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.writable = False
        self.label = "CIRCUITPY"
        self.directory: list[str] = []
        self.unsaved_clusters = 0  # taken by files that are still open
        self.wipes = self._saved_clusters = 0
        # What a stop right now would do to the flash sector that is being rewritten.
        self.damage: Callable[[], None] | None = None
        folder.mkdir(parents=True, exist_ok=True)

    def put(self, files: Mapping[str, bytes | str]) -> None:
        write_drive(self.folder, files)

    def format(self) -> None:
        for path in self.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        (self.folder / "lib").mkdir()
        self.put(BLANK)

    def wipe(self) -> None:
        """The only FAT shares a sector with the boot record; without that, the board reformats."""
        self.wipes += 1
        self.format()

    def interrupt(self) -> None:
        damage, self.damage = self.damage, None
        if damage:
            damage()
        self.writable, self.directory, self.unsaved_clusters = False, [], 0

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

    def free_clusters(self, recount: bool = True) -> int:
        if recount:
            self._saved_clusters = self._count_clusters()
        return max(0, CLUSTERS - self._saved_clusters - self.unsaved_clusters)

    def _count_clusters(self) -> int:
        used = 0
        for parent, folders, files in os.walk(self.folder):
            used += sum(clusters(os.path.getsize(os.path.join(parent, name))) for name in files)
            if parent != str(self.folder):
                # Entries of 32 bytes: "." and "..", and for each name one more per 13 letters.
                entries = 2 + sum(1 + -(-len(name) // 13) for name in folders + files)
                used += clusters(32 * entries)
        return used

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
