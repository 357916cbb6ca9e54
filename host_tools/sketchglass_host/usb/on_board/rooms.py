"""Creates a room (see store/room.py): a padding file, a folder and its one file, all contiguous.

Then no erase sector holds both a part that the unit writes and anything else.
"""

import gc
import os
import sys

from sketchglass.store.swap import exists

_STEP = 4096
_BOARD = sys.implementation.name == "circuitpython"


def _cost_of_opening(path: str, mode: str) -> int:
    gc.collect()
    before = gc.mem_alloc()  # type: ignore[attr-defined]
    with open(path, mode):
        return gc.mem_alloc() - before  # type: ignore[attr-defined, no-any-return]


def _breaks(root: str, path: str) -> int:
    """How many times the file's run of clusters is interrupted. The drive must be writable.

    No function tells that. But when a file is opened only for reading, CircuitPython allocates a
    map of 32 bytes and 16 more for each piece. All else costs the same as opening it for writing.
    """
    if not _BOARD:
        return 0
    path = root + path
    return (_cost_of_opening(path, "rb") - _cost_of_opening(path, "r+b") - 40) // 16


def is_unbroken(root: str, path: str) -> bool:
    return _breaks(root, path) <= 0


def _find_run(root: str, search: str, size: int) -> bool:
    """Finds a contiguous free run of that size, and fills the gaps before it with the file
    `search`.
    """
    start = end = breaks = 0
    with open(root + search, "wb") as file:
        while end - start < size:
            end += _STEP
            if file.seek(end) < end:  # seeking takes clusters, and writes nothing to them
                return False
            file.flush()
            before, breaks = breaks, _breaks(root, search)
            if breaks != before:
                start = end
    # FatFs hands a truncated file the same clusters again, and carries on behind them.
    with open(root + search, "wb") as file:
        file.seek(start)
    return True


def _fill(path: str, size: int, start: bytes = b"", source: str = "") -> None:
    """Writes `start` or else the file `source`, and then zeros up to `size`."""
    with open(path, "wb") as file:
        file.write(start)
        if source and exists(source):
            with open(source, "rb") as old:
                while chunk := old.read(_STEP):
                    file.write(chunk)
        for at in range(file.tell(), size, _STEP):
            file.write(bytes(min(_STEP, size - at)))


def give_up(root: str, path: str) -> None:
    """Removes a room, or what there is of one."""
    name = path.rpartition("/")[0]
    folder = root + name
    for file in (root + path, folder + "/new", folder + ".gap", folder + ".try"):
        if exists(file):
            os.remove(file)
    try:
        if exists(folder):
            os.rmdir(folder)
    except OSError:  # a power cut has filled it with entries that cannot be deleted
        lost = root + "lost-" + name.replace("/", "-")
        while exists(lost):
            lost += "-"
        os.rename(folder, lost)


def set_aside(root: str, path: str, size: int, gap: int, label: bytes = b"") -> bool:
    """Creates a room, with the contents of any that it replaces. `label` starts the padding file.

    False if the drive has no contiguous space that is enough. An old room then stays.
    """
    folder = path.rpartition("/")[0]
    old = root + folder.replace("/", "-") + ".old"  # is still there after an interrupted try
    if exists(root + path):
        if exists(old):
            os.remove(old)
        os.rename(root + path, old)
    give_up(root, path)
    if not exists(root + folder.rpartition("/")[0]):
        os.mkdir(root + folder.rpartition("/")[0])
    made = False
    try:
        size = max(size, os.stat(old)[6] if exists(old) else 0)
        # A PC places files in its own way. On a fresh drive that is usually one behind the other.
        if not _BOARD or _find_run(root, folder + ".try", gap + size + 3 * os.statvfs(root)[0]):
            _fill(root + folder + ".gap", gap, label)
            os.mkdir(root + folder)
            _fill(root + folder + "/new", size, b"", old)
            made = is_unbroken(root, folder + "/new")
    finally:
        if made:
            os.rename(root + folder + "/new", root + path)
            for file in (old, root + folder + ".try"):
                if exists(file):
                    os.remove(file)
        else:
            give_up(root, path)
            if exists(old):
                os.mkdir(root + folder)
                os.rename(old, root + path)
    return made
