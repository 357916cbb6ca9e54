"""Keeps a second server out of a state folder, where each would undo the other's writes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sketchglass_host.errors import UserError

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def sole_use(folder: Path, user: str = "simulator") -> Iterator[None]:
    """Locks the folder. The lock ends with the process, so a killed one leaves none behind."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("ab") as file:
        try:
            _lock(file.fileno())
        except (BlockingIOError, PermissionError):
            raise UserError(
                f"Another {user} is using {folder}. Stop it, or give --state another folder."
            ) from None
        yield
