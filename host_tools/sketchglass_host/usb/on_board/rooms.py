"""Sets room aside: a gap, a folder and its one file, in one unbroken run of clusters.

Then no erase sector holds both a part that the unit writes and anything else.
"""

import gc
import os
import sys

from sketchglass.store.swap import exists

_STEP = 4096


def _cost_of_opening(path: str) -> int:
    gc.collect()
    before = gc.mem_alloc()  # type: ignore[attr-defined]
    with open(path, "rb"):
        return gc.mem_alloc() - before  # type: ignore[attr-defined, no-any-return]


def _breaks(root: str, path: str) -> int:
    """Nothing tells where a file lies. But to read one, CircuitPython allocates a map with 16
    bytes for each piece, and unit.txt is too small to have more than one."""
    if sys.implementation.name != "circuitpython":
        return 0
    return (_cost_of_opening(root + path) - _cost_of_opening(root + "unit.txt") + 8) // 16


def is_unbroken(root: str, path: str) -> bool:
    return _breaks(root, path) <= 0


def _find_run(root: str, search: str, size: int) -> bool:
    """Fills the holes that come before the first free run of that size, with the file `search`."""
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


def _fill(path: str, size: int) -> None:
    with open(path, "wb") as file:
        for start in range(0, size, _STEP):
            file.write(bytes(min(_STEP, size - start)))


def give_up(root: str, path: str) -> None:
    folder = root + path.rpartition("/")[0]
    for file in (root + path, folder + "/new", folder + ".gap", folder + ".try"):
        if exists(file):
            os.remove(file)
    if exists(folder):
        os.rmdir(folder)


def set_aside(root: str, path: str, size: int, gap: int) -> bool:
    """False if the drive has no unbroken run that is long enough."""
    folder = path.rpartition("/")[0]
    give_up(root, path)
    if not exists(root + folder.rpartition("/")[0]):
        os.mkdir(root + folder.rpartition("/")[0])
    try:
        # A PC places files in its own way. On a fresh drive that is one behind the other.
        if sys.implementation.name == "circuitpython":
            cluster = os.statvfs(root)[0]
            if not _find_run(root, folder + ".try", gap + size + 3 * cluster):
                return False
        _fill(root + folder + ".gap", gap)
        os.mkdir(root + folder)
        _fill(root + folder + "/new", size)
        if is_unbroken(root, folder + "/new"):
            os.rename(root + folder + "/new", root + path)
    finally:
        if not exists(root + path):
            give_up(root, path)
        elif exists(root + folder + ".try"):
            os.remove(root + folder + ".try")
    return exists(root + path)
