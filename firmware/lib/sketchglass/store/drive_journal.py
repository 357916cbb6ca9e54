"""Stores the saved game on a unit without an EEPROM. docs/formats/journal.md has the format.

Saves alternate between two reserved files on the drive (see room.py), so that writing one never
erases the one before it. While those cannot be written, as when a PC has the drive, a single save
is kept in `nvm`. While that exists it is the newest.
"""

from sketchglass.store.journal import TAG, BaseJournal, pack_record, unpack_record
from sketchglass.store.room import BLOCK, open_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.store.journal import Memory

ROOMS = ("save0", "save1")
ROOM_BLOCKS = 32
_SLOT_BLOCKS = 4
# A power cut can destroy up to 7 blocks on either side of a write. If only one room is left, this
# spacing keeps the previous save out of that range.
_STRIDE_BLOCKS = 12


class DriveJournal(BaseJournal):
    """Stores the saved game alternately in two reserved files on the drive."""

    pause_ms = 100  # a block takes about 45 ms

    def __init__(self, root: str, nvm: "Memory") -> None:
        super().__init__(nvm)
        self._rooms = [room for room in (open_room(root, name) for name in ROOMS) if room]
        self.has_rooms = bool(self._rooms)
        self.lacks_a_room = len(self._rooms) < len(ROOMS)
        self.safe = self.has_rooms and all(room.writable for room in self._rooms)
        self._number = self._room = self._block = 0  # of the newest whole record
        # The record being written.
        self._record = b""
        self._written = 0

        in_nvm, self._basis = self._whole, 0
        for index in range(len(self._rooms)):
            self._scan(index)
        if in_nvm is not None:
            self._whole = in_nvm
            if self.safe:
                self._queued, self._in_nvm = in_nvm, False
                self.flush()
            if self.safe:
                self._write_nvm(b"")

    def _scan(self, index: int) -> None:
        for block in range(0, ROOM_BLOCKS, _SLOT_BLOCKS):
            try:
                record = unpack_record(TAG, self._rooms[index].read(block, _SLOT_BLOCKS))
            except OSError:
                continue
            if record and record[0] > self._number:
                self._number, self._whole = record
                self._room, self._block = index, block

    def _write_slice(self) -> None:
        if self._payload is None and self._queued is not None:
            record = pack_record(TAG, self._number + 1, self._queued)
            self._record, self._written = record + bytes(-len(record) % BLOCK), 0
            self._payload, self._queued = self._queued, None
        index = (self._room + 1) % len(self._rooms)
        first = self._block if index else (self._block + _STRIDE_BLOCKS) % ROOM_BLOCKS
        room, block = self._rooms[index], first + self._written // BLOCK
        data = self._record[self._written : self._written + BLOCK]
        room.write(block, data)
        if room.read(block) != data:
            raise OSError("the flash does not keep what is written")
        self._written += BLOCK
        if self._written == len(self._record):
            self._number, self._room, self._block = self._number + 1, index, first
            self._whole, self._payload = self._payload, None
