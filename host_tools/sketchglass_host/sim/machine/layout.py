"""Models where FAT puts each file and folder of the drive, and so what shares an erase sector."""

import os
from pathlib import Path

from ...drive import CLUSTER_BYTES

CLUSTERS = 1880  # 960 KiB, less the boot record, the FAT and the root directory
FLASH_SECTOR = 4096
FAT_SECTOR = 0  # it also holds the boot record and the start of the root directory
_CLUSTERS_A_SECTOR = FLASH_SECTOR // CLUSTER_BYTES
_FIRST_CLUSTER_AT = 39  # in blocks, so not at the start of a sector
_ENTRY_BYTES = 32


def clusters(size: int) -> int:
    return -(-size // CLUSTER_BYTES)


def sector_of(cluster: int) -> int:
    return (_FIRST_CLUSTER_AT + cluster) // _CLUSTERS_A_SECTOR


class Layout:
    """The clusters of each file, by its path such as "lib/a.py".

    The contents are in a PC folder.
    """

    def __init__(self, folder: Path) -> None:
        self.clusters = CLUSTERS
        self.chains: dict[str, list[int]] = {}
        self.growing: set[str] = set()  # open files, whose size on the PC lags behind
        self.wrecked: set[str] = set()  # folders whose entries were erased, and now read as junk
        self._folder = folder
        self._used: set[int] = set()  # with those of files whose directory entry was lost
        self._last = -1

    @property
    def free(self) -> int:
        return max(0, self.clusters - len(self._used))

    def follow_folder(self) -> None:
        """Picks up changes that the PC made to the folder. Its new files are assumed to go last."""
        sizes = self._sizes()
        for name in [name for name in self.chains if name not in sizes]:
            self.release(name)
        for name in sorted(sizes, key=lambda name: name + "/"):
            count, chain = clusters(sizes[name]), self.chains.setdefault(name, [])
            if count > len(chain):
                end = max(self._used, default=-1)
                if end + count - len(chain) < self.clusters:
                    self._last = end
                self.grow(name, count)
            elif count < len(chain) and name not in self.growing:
                self._used.difference_update(chain[count:])
                del chain[count:]

    def grow(self, name: str, count: int) -> int:
        """Extends a file's cluster chain as FatFs does, and returns the length that it reached."""
        chain, used = self.chains.setdefault(name, []), self._used
        while len(chain) < count and self.free:
            cluster = (chain[-1] + 1) % self.clusters if chain else -1
            if cluster < 0 or cluster in used:
                cluster = (self._last + 1) % self.clusters
                while cluster in used:
                    cluster = (cluster + 1) % self.clusters
            chain.append(cluster)
            used.add(cluster)
            self._last = cluster
        return len(chain)

    def enter(self, name: str) -> bool:
        """Gives a name its directory entry. False if its folder would have to grow, and cannot."""
        self.chains.setdefault(name, [])
        folder = name.rpartition("/")[0]
        needed = clusters(_listing_bytes(self._entries(folder)))
        if folder and self.grow(folder, needed) < needed:
            self.release(name)
            return False
        return True

    def release(self, name: str) -> None:
        self._used.difference_update(self.chains.pop(name, ()))
        self.wrecked.discard(name)

    def truncate(self, name: str) -> None:
        if chain := self.chains[name]:
            self._used.difference_update(chain)
            self._last = chain[0] - 1  # FatFs uses the hole again
            chain.clear()

    def rename(self, old: str, new: str) -> None:
        for name in [name for name in self.chains if f"{name}/".startswith(f"{old}/")]:
            self.chains[new + name[len(old) :]] = self.chains.pop(name)
        self.wrecked = {new if name == old else name for name in self.wrecked}

    def remount(self) -> None:
        """Called after a reset, when the search for a free cluster starts at the front again."""
        self._last = -1
        self.growing.clear()

    def fragments(self, name: str) -> int:
        chain = self.chains[name]
        return len(chain) - sum(b == a + 1 for a, b in zip(chain, chain[1:], strict=False))

    def entry_sector(self, name: str) -> int:
        folder = name.rpartition("/")[0]
        if not self.chains.get(folder):
            return FAT_SECTOR
        entries = self._entries(folder)
        end = _listing_bytes(entries[: entries.index(name) + 1])
        return sector_of(self.chains[folder][: clusters(end)][-1])

    def holders(self, sector: int) -> set[str]:
        """The files and folders that have a cluster in this sector."""
        return {name for name, chain in self.chains.items() if sector in map(sector_of, chain)}

    def erase(self, sector: int) -> list[str]:
        """Leaves a sector erased, and returns the names whose directory entries were in it."""
        self.follow_folder()
        lost: list[str] = []
        for name in sorted(self.holders(sector)):
            path = self._folder / name
            if path.is_dir():
                self.wrecked.add(name)
                lost += [one for one in self._entries(name) if self.entry_sector(one) == sector]
                continue
            data = bytearray(path.read_bytes())
            for place, cluster in enumerate(self.chains[name]):
                if sector_of(cluster) == sector:
                    block = slice(place * CLUSTER_BYTES, (place + 1) * CLUSTER_BYTES)
                    data[block] = b"\xff" * len(data[block])
            path.write_bytes(data)
        gone = tuple(f"{name}/" for name in lost)
        self.chains = {n: chain for n, chain in self.chains.items() if not f"{n}/".startswith(gone)}
        return lost

    def _entries(self, folder: str) -> list[str]:
        return [name for name in self.chains if name.rpartition("/")[0] == folder]

    def _sizes(self) -> dict[str, int]:
        sizes, folders = {}, [""]
        while folders:
            folder, names = folders.pop(), []
            try:
                for entry in list(os.scandir(self._folder / folder)):
                    names.append(f"{folder}/{entry.name}".lstrip("/"))
                    if entry.is_dir():
                        folders.append(names[-1])
                    else:
                        sizes[names[-1]] = entry.stat().st_size
            except FileNotFoundError:
                continue  # a PC is changing it at this moment
            if folder:
                sizes[folder] = _listing_bytes(names)
        return sizes


def _listing_bytes(names: list[str]) -> int:
    """A directory's size: entries for "." and "..", and for each name 1 plus 1 for every 13
    letters.
    """
    return _ENTRY_BYTES * (2 + sum(1 + -(-len(name.rpartition("/")[2]) // 13) for name in names))
