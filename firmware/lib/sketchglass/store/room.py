"""Rooms: reserved files that a unit can write safely on battery. See docs/formats/room.md.

Writing a block of 512 bytes first erases its flash sector of 4 KiB, so a power cut can destroy up
to seven blocks on either side. A room is one contiguous file with that many to spare at both ends.
It is only overwritten in place, so the FAT and all other files are never at risk.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

FOLDER = "room"
SHELF = "shelf"  # the name of the room that holds the pairing and the drawings
BLOCK = 512
STRIPE = 8  # blocks in an erase sector
MARGIN = (STRIPE - 1) * BLOCK
SLOT_BYTES = BLOCK - 6

# Closing a written file rewrites its directory entry, so a room stays open for good.
_rooms: "dict[str, Room]" = {}
_shelves: "dict[str, Shelf]" = {}


def path_of(name: str) -> str:
    return FOLDER + "/" + name + "/data"


class Room:
    """A reserved file, read and written in whole blocks.

    Writing a block takes about 45 ms. A read-only drive raises OSError.
    """

    def __init__(self, file: "BinaryIO", writable: bool = True) -> None:
        self.blocks = max(0, file.seek(0, 2) - 2 * MARGIN) // BLOCK
        self.writable = writable
        self.written = False
        self._file = file

    def read(self, block: int, count: int = 1) -> bytes:
        self._file.seek(MARGIN + block * BLOCK)
        return self._file.read(count * BLOCK)

    def write(self, block: int, data: bytes) -> None:
        # Part of a block would wait in FAT's buffer, and be lost with the power.
        if len(data) % BLOCK or not 0 <= block <= self.blocks - len(data) // BLOCK:
            raise ValueError("a room takes whole blocks, within its size")
        self.written = True
        self._file.seek(MARGIN + block * BLOCK)
        self._file.write(data)


def open_room(root: str, name: str) -> "Room | None":
    """Opens a reserved file by name, or returns None if it is missing. `root` ends in a slash."""
    path = root + path_of(name)
    if path not in _rooms:
        try:
            _rooms[path] = Room(open(path, "r+b", 0))
        except OSError:
            try:
                return Room(open(path, "rb"), False)
            except OSError:
                return None
    return _rooms[path]


def any_written() -> bool:
    """Whether a room was written. If so, ending the program rewrites its directory entry."""
    return any(room.written for room in _rooms.values())


def open_shelf(root: str) -> "Shelf | None":
    room = open_room(root, SHELF)
    if room is None or room.blocks <= STRIPE:
        return None
    if root not in _shelves or not room.writable:
        _shelves[root] = Shelf(room)
    return _shelves[root]


def read_slot(root: str, slot: int) -> "bytes | None":
    """Reads one slot of the shelf without repairing anything.

    Empty if unused; None without a shelf.
    """
    try:
        with open(root + path_of(SHELF), "rb") as file:
            return Shelf(Room(file, False)).rescue(slot) or b""
    except (OSError, IndexError):
        return None


def write_slot(root: str, slot: int, data: bytes) -> bool:
    """Writes one slot of the shelf, and waits for that. False if there is no writable shelf."""
    shelf = open_shelf(root)
    try:
        if shelf:
            shelf.put(slot, data)
            shelf.finish()
    except OSError:
        return False
    return bool(shelf)


def _whole(block: bytes, slot: int) -> bool:
    return (
        block[0] | block[1] << 8 == slot + 1
        and crc32(block[:-4]).to_bytes(4, "little") == block[-4:]
    )


class Shelf:
    """A room divided into numbered slots, with parity blocks to repair the damage of a power cut.

    After a cut, the slot being written is either old or new, and all others are unchanged. The
    first eight blocks each hold the XOR of every eighth slot. An erase sector has only one block of
    each such group, so a lost sector can be rebuilt.
    """

    def __init__(self, room: Room) -> None:
        self.slots = room.blocks - STRIPE
        self.writable = room.writable
        self._room = room
        self._work: "Iterator[None] | None" = self._mend() if room.writable else None

    @property
    def busy(self) -> bool:
        return self._work is not None

    def read(self, slot: int) -> "bytes | None":
        block = self._room.read(STRIPE + slot)
        return block[2:-4] if _whole(block, slot) else None

    def rescue(self, slot: int) -> "bytes | None":
        """Like `read`, but rebuilds a damaged slot from the parity if it is not yet repaired."""
        found = self.read(slot)
        if found is None:
            rest = int.from_bytes(self._room.read(slot % STRIPE), "little")
            for other in range(slot % STRIPE, self.slots, STRIPE):
                rest ^= self._value(other)
            block = rest.to_bytes(BLOCK, "little")
            found = block[2:-4] if _whole(block, slot) else None
        return found

    def put(self, slot: int, data: bytes) -> None:
        """Queues a write of one slot, which takes two calls of `step`.

        Earlier work is finished first.
        """
        self.finish()
        block = (slot + 1).to_bytes(2, "little") + data + bytes(SLOT_BYTES - len(data))
        self._work = self._write(slot, block + crc32(block).to_bytes(4, "little"))

    def step(self) -> None:
        """Checks eight slots, or writes one block."""
        work = self._work
        if work is not None:
            self._work = self._mend()  # for when an error or Ctrl-C ends `work` half-way
            for _ in work:
                self._work = work
                return
            self._work = None

    def finish(self) -> None:
        while self._work is not None:
            self.step()

    def _value(self, slot: int) -> int:
        block = self._room.read(STRIPE + slot)
        return int.from_bytes(block, "little") if _whole(block, slot) else 0

    def _write(self, slot: int, block: bytes) -> "Iterator[None]":
        room = self._room
        column = int.from_bytes(room.read(slot % STRIPE), "little")
        column ^= self._value(slot) ^ int.from_bytes(block, "little")
        room.write(STRIPE + slot, block)
        yield
        room.write(slot % STRIPE, column.to_bytes(BLOCK, "little"))

    def _mend(self) -> "Iterator[None]":
        room = self._room
        stale = []
        for column in range(STRIPE):
            total = 0
            for slot in range(column, self.slots, STRIPE):
                total ^= self._value(slot)
                if slot // STRIPE % 8 == 7:
                    yield
            rest = (total ^ int.from_bytes(room.read(column), "little")).to_bytes(BLOCK, "little")
            slot = (rest[0] | rest[1] << 8) - 1
            if 0 <= slot < self.slots and _whole(rest, slot) and self.read(slot) is None:
                yield
                room.write(STRIPE + slot, rest)
            elif rest != bytes(BLOCK):
                stale.append((column, total))
            yield
        # Last, or a second cut could leave two sectors lost at once.
        for column, total in stale:
            room.write(column, total.to_bytes(BLOCK, "little"))
            yield
