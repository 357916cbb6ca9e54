"""A unit's files, reached through its REPL or through its mounted drive."""

import base64
import os
import re
import shutil
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sketchglass.store import room, swap
from sketchglass_host import drive
from sketchglass_host.errors import UserError
from sketchglass_host.usb import repl
from sketchglass_host.usb.on_board import files as on_board_files
from sketchglass_host.usb.on_board import rooms as on_board_rooms

Progress = Callable[[int, int], None]
"""Called with the bytes done and the bytes in all."""
Checksum = tuple[int, int]
"""A file's size and SHA-1."""

PIECE_BYTES = 8192
# Some versions of macOS and Windows hold writes to a small drive back this long.
LANDING_SECONDS = 100.0
_FILES_A_CALL = 16
# Moving a file rewrites several flash sectors.
_SECONDS_A_MOVE = 1.5
_SECONDS_A_ROOM = 120
_UNFIT_FOR_FAT = re.compile(r'[\x00-\x1f\x7f\\:*?"<>|]|(^|/)[. ]*(/|$)')


def source_of(module: str) -> str:
    """The text of a module of on_board."""
    return Path(on_board_files.__file__).with_stem(module).read_text(encoding="utf-8")


def kib(size: int) -> str:
    return f"{-(-size // 1024)} KiB"


def checksum(data: bytes) -> Checksum:
    return len(data), int(drive.digest(data), 16)


def is_plain_path(path: str) -> bool:
    """Whether FAT can hold it, and it stays inside the drive."""
    return not _UNFIT_FOR_FAT.search(path)


class NoRoomError(UserError):
    """The drive is too full, and nothing was written."""


@dataclass(frozen=True)
class Space:
    """A drive's cluster size, capacity and free room, in bytes."""

    cluster: int
    total: int
    free: int

    def needed_for(self, files: Mapping[str, bytes]) -> int:
        """Room for uploading these beside the files that they replace."""
        # The staging folder, the plan and the folders that grow take a little for each file.
        overhead = 256 * len(files) + self.cluster * (3 + len(drive.folders_of(files)))
        return overhead + sum(drive.rounded(len(data), self.cluster) for data in files.values())


class Files(ABC):
    """The files on a unit's drive. Paths are relative to its root, with forward slashes."""

    unfinished = False
    """Whether an upload was left half done. The next start finishes it or drops it."""

    @abstractmethod
    def _call(self, function: str, *arguments: object, seconds: float = 0) -> Any:
        """Runs a function of on_board's files or rooms, allowing it `seconds` extra."""

    def listing(self, folder: str) -> dict[str, int]:
        """The size of every file in the folder and below."""
        return dict(sorted(self._call("listing", folder).items()))

    def checksums(self, paths: Iterable[str]) -> dict[str, Checksum]:
        """The checksum of each of these files that exists."""
        wanted = list(paths)
        found: dict[str, Checksum] = {}
        for start in range(0, len(wanted), _FILES_A_CALL):
            found |= self._call("checksums", wanted[start : start + _FILES_A_CALL])
        return found

    def differing(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """The files that the unit lacks, or has with other contents."""
        found = self.checksums(files)
        return {path: data for path, data in files.items() if found.get(path) != checksum(data)}

    def space(self) -> Space:
        return Space(*self._call("space"))

    def read(self, path: str, progress: Progress | None = None) -> bytes:
        data = self.read_if_there(path, progress)
        if data is None:
            raise UserError(f"The unit has no file {path!r}.")
        return data

    def read_if_there(self, path: str, progress: Progress | None = None) -> bytes | None:
        expected = self.checksums([path]).get(path)
        if expected is None:
            return None
        data = b""
        with suppress(ValueError):
            for offset in range(0, expected[0], PIECE_BYTES):
                data += base64.b64decode(self._call("read", path, offset, PIECE_BYTES))
                if progress:
                    progress(len(data), expected[0])
        if checksum(data) != expected:
            raise UserError(f"{path!r} arrived damaged. Try again, or try another cable.")
        return data

    def settle(self) -> None:
        """Finishes or drops an earlier upload that was cut short."""
        waiting = len(self.listing(swap.FOLDER))
        self.unfinished = bool(waiting)
        self._call("settle", seconds=_SECONDS_A_MOVE * waiting)
        self.unfinished = False

    def size_of(self, path: str) -> int:
        """The file's size in bytes, or 0 if there is no such file."""
        return int(self._call("size_of_file", path))

    def is_unbroken(self, path: str) -> bool:
        """Whether the file lies in one run of clusters. Only a board can tell."""
        return bool(self._call("is_unbroken", path))

    def set_aside(self, path: str, size: int, label: bytes = b"") -> bool:
        """Creates a room (see store/room.py).

        False if the drive has no contiguous space that is enough.
        """
        if self.space().free < size:
            return False
        arguments = (path, size, room.MARGIN, label)
        return bool(self._call("set_aside", *arguments, seconds=_SECONDS_A_ROOM))

    def commit(
        self,
        files: Mapping[str, bytes],
        remove: Sequence[str] = (),
        progress: Progress | None = None,
        check: Callable[[str, str], None] | None = None,
    ) -> None:
        """Uploads and verifies all the files, and only then moves them into place, in their order.

        `check` gets each file's final and temporary path, and may raise to refuse it.
        """
        for path in (*files, *remove):
            if not is_plain_path(path):
                raise UserError(f"{path!r} cannot be a file's name on the unit.")
        if not files:
            # This needs no room, so it also works on a full drive.
            for path in remove:
                self._call("delete", path)
            return
        space = self.space()
        if (short := space.needed_for(files) - space.free) > 0:
            raise NoRoomError(
                f"The unit's drive is full, so nothing was written: it needs {kib(short)} more "
                "room. Use `sketchglass deck remove NAME` or `sketchglass drawings --delete`."
            )
        self.unfinished = True
        try:
            draft = self._stage(files, remove, progress, check)
        except (UserError, OSError):
            with suppress(UserError, OSError):
                self.settle()
            raise
        self._call("swap_in", draft, seconds=_SECONDS_A_MOVE * (len(files) + len(remove)))
        self.unfinished = False

    def _stage(
        self,
        files: Mapping[str, bytes],
        remove: Sequence[str],
        progress: Progress | None,
        check: Callable[[str, str], None] | None,
    ) -> str:
        # FAT ignores case, and a plan may be run twice: it must not remove what it has put there.
        kept = {path.lower() for path in files}
        steps = [f"{swap.REMOVE}\t{path}" for path in remove if path.lower() not in kept]
        steps += [f"{number}\t{path}" for number, path in enumerate(files)]
        staged = {f"{swap.FOLDER}/{number}": data for number, data in enumerate(files.values())}
        draft = f"{swap.FOLDER}/draft"
        staged[draft] = "\n".join((swap.PLAN_HEADER, *steps, "")).encode()

        done, total = 0, sum(map(len, staged.values()))
        self._call("begin")
        for path, data in staged.items():
            for offset in range(0, len(data) or 1, PIECE_BYTES):
                piece = data[offset : offset + PIECE_BYTES]
                self._call("append", path, base64.b64encode(piece))
                done += len(piece)
                if progress:
                    progress(done, total)
        if self.differing(staged):
            raise UserError(
                "The upload arrived damaged, so it was dropped. Try again, or try another cable."
            )
        if check:
            for path, place in zip(files, staged, strict=False):
                check(path, place)
        return draft


class SerialFiles(Files):
    """Files reached through the REPL. It needs only CircuitPython, so it can fix any install."""

    def __init__(self, board: repl.Repl, root: str = "/") -> None:
        self._board = board
        self._root = root
        swap_source = Path(swap.__file__).read_text(encoding="utf-8")
        board.run(swap_source + _standing_alone("files"))
        self._has_rooms = False

    def _call(self, function: str, *arguments: object, seconds: float = 0) -> Any:
        if not self._has_rooms and not hasattr(on_board_files, function):
            self._board.run(_standing_alone("rooms"))
            self._has_rooms = True
        listed = ", ".join(map(ascii, (self._root, *arguments)))
        if not seconds:
            return self._board.value(f"feed() or {function}({listed})")
        seconds += repl.ANSWER_SECONDS
        return self._board.value(f"unguarded({function}, {listed})", seconds)


def _standing_alone(module: str) -> str:
    return re.sub(r"(?m)^from sketchglass\..*$", "", source_of(module))


class DriveFiles(Files):
    """Files reached through the CIRCUITPY drive, while the PC has that mounted."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def space(self) -> Space:
        usage = shutil.disk_usage(self._folder)
        return Space(drive.CLUSTER_BYTES, usage.total, usage.free)

    def _call(self, function: str, *arguments: Any, seconds: float = 0) -> Any:
        module = on_board_files if hasattr(on_board_files, function) else on_board_rooms
        result = getattr(module, function)(f"{self._folder}/", *arguments)
        if function == "append":
            self._flush(self._folder / arguments[0])
        return result

    def flush(self, paths: Iterable[str]) -> None:
        """Makes the PC write these files out now, since a reset would lose what it holds back."""
        written = list(paths)
        for path in written:
            self._flush(self._folder / path)
        folders = drive.folders_of(written)
        for folder in folders:
            _remove_twin(self._folder / folder)
        if sys.platform != "win32":
            for folder in ("", *folders):
                descriptor = os.open(self._folder / folder, os.O_RDONLY)
                with suppress(OSError):
                    os.fsync(descriptor)
                os.close(descriptor)

    def await_landing(
        self, board: Files, written: Mapping[str, bytes], seconds: float = LANDING_SECONDS
    ) -> None:
        """Waits until the board sees every written file, and the upload's list of moves is gone.

        If it were reset sooner, it would make those moves a second time.
        """
        deadline = time.monotonic() + seconds
        while board.differing(written) or board.listing(swap.FOLDER):
            if time.monotonic() > deadline:
                raise UserError(
                    f"The board has not received all that was written to {self._folder}. Eject "
                    "the drive, press the board's reset button and run `sketchglass install` again."
                )
            time.sleep(1)

    @staticmethod
    def _flush(path: Path) -> None:
        with path.open("ab") as file:
            os.fsync(file.fileno())
        _remove_twin(path)


def _remove_twin(path: Path) -> None:
    # macOS adds a hidden 4 KiB file beside each file, and together they would not fit.
    path.with_name(f"._{path.name}").unlink(missing_ok=True)
