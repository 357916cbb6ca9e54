"""Reads and writes pictures on the shelf. docs/formats/room.md has the bytes."""

import struct

from sketchglass.store.album.picture import PART_BYTES, Picture
from sketchglass.store.album.slots import FIRST_SLOT, Record, SlotMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sketchglass.store.room import Shelf

_NOTES_SLOT = 1
_NOTES_TAG, _PART_TAG = 0x4E, 0x50
_NOTES = "<BIHB"  # tag, the last deleted serial, the last game's place, how many games are kept
_PART = "<BIIHHBB"  # tag, serial, game, its place, the word's number, part, parts + 16 * artist
_PART_HEAD = 15


class Archive:
    """Reads and writes the stored pictures.

    Its generators yield after each small step, and the caller then lets the shelf finish writing.
    """

    def __init__(self, shelf: "Shelf | None") -> None:
        self.shelf = shelf
        self.map = SlotMap(shelf.slots if shelf and shelf.writable else 0)
        self._serial = self._deleted = self._last_place = 0

    def scan(self) -> "Iterator[None]":
        """Fills the map with the newest complete version of each picture."""
        shelf = self.shelf
        if not shelf:
            return
        found: dict[int, Record] = {}
        notes = shelf.read(_NOTES_SLOT)
        if notes and notes[0] == _NOTES_TAG:
            _, self._deleted, self._last_place, count = struct.unpack_from(_NOTES, notes)
            self.map.kept_games = list(struct.unpack_from("<%dI" % count, notes, 8))
        for slot in range(FIRST_SLOT, shelf.slots):
            data = shelf.read(slot)
            if data and data[0] == _PART_TAG:
                _, serial, game, place, number, part, parts = struct.unpack_from(_PART, data)
                if serial not in found:
                    found[serial] = Record(
                        serial, game, place, number | parts >> 4 << 16, parts & 15
                    )
                found[serial].slots[part] = slot
                self._last_place = max(self._last_place, place)
            if not slot % 8:
                yield
        serials = sorted(found)
        self._serial = max(serials + [self._deleted])
        newest = {}
        for serial in serials:
            if serial > self._deleted and 0 not in found[serial].slots:
                newest[found[serial].game << 20 | found[serial].number] = serial
            if not serial % 16:
                yield
        self.map.records = [found[serial] for serial in sorted(newest.values())]

    def read(self, record: Record) -> Picture:
        picture, shelf = Picture(record.game, record.number), self.shelf
        assert shelf
        picture.unpack(b"".join((shelf.read(at) or b"")[_PART_HEAD:] for at in record.slots))
        return picture

    def write(self, picture: Picture, slots: "list[int]") -> "Iterator[None]":
        """Writes a picture to these slots.

        An earlier version stays valid until the last is written.
        """
        game, number, data = picture.game, picture.number, picture.pack()
        own, shelf = self.map.of_game(game), self.shelf
        assert shelf
        self._serial += 1
        place = own[0].place if own else (self._last_place + 1) & 0xFFFF
        self._last_place = max(self._last_place, place)
        record = Record(self._serial, game, place, number, 0)
        parts = len(slots) | number >> 16 << 4
        for part, slot in enumerate(slots):
            head = struct.pack(
                _PART, _PART_TAG, self._serial, game, place, number & 0xFFFF, part, parts
            )
            shelf.put(slot, head + data[part * PART_BYTES : (part + 1) * PART_BYTES])
            yield
        record.slots = slots
        others = [r for r in self.map.records if r.number != number or r.game != game]
        self.map.records = others + [record]

    def write_notes(self, kept: "list[int]") -> "Iterator[None]":
        """Stores which games are kept."""
        if self.shelf and self.map.size:
            notes = struct.pack(_NOTES, _NOTES_TAG, self._deleted, self._last_place, len(kept))
            self.shelf.put(_NOTES_SLOT, notes + struct.pack("<%dI" % len(kept), *kept))
            yield
            self.map.kept_games = kept

    def forget_all(self) -> None:
        """Deletes all pictures. It takes effect on the shelf with the next `write_notes`."""
        self._deleted = self._serial
        self.map.records, self.map.kept_games = [], []
