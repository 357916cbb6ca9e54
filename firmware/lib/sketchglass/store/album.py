"""The latest games' drawings and outcomes, stored unasked. docs/formats/room.md has the bytes."""

import struct

from sketchglass.store.drawing import Drawing
from sketchglass.store.room import SLOT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sketchglass.store.room import Shelf

OUTCOMES = ("", "guessed", "missed", "foul", "tie")

_NOTES_SLOT = 1  # slot 0 is the pairing's
_FIRST_SLOT = 2
_NOTES_TAG, _PART_TAG = 0x4E, 0x50
_NOTES = "<BIHB"  # tag, the last deleted serial, the last game's place, how many games are kept
_PART = "<BIIHHBB"  # tag, serial, game, its place, the word's number, part, parts
_PART_HEAD = 15
_PART_BYTES = SLOT_BYTES - _PART_HEAD
_CAPTION = "<BHHH"  # outcome, the drawing's size as drawn and as stored, the size of the texts
_CAPTION_HEAD = 7
_MOST_KEPT = 120
_MOST_IN_RAM = 200
# A drawing gets this share of the slots that are left, so that a long game fits whole.
_SHARE, _FEWEST_PARTS, _MOST_PARTS = 24, 2, 8


class Record:
    """Where one word is on the shelf."""

    def __init__(self, serial: int, game: int, place: int, number: int, parts: int) -> None:
        self.serial, self.game = serial, game
        self.place, self.number = place, number  # the how-manyeth game, and which word of it
        self.slots = [0] * parts


class Picture:
    """One word of a game. `guesser` is empty if nobody guessed it."""

    def __init__(self, game: int, number: int) -> None:
        self.game, self.number = game, number
        self.word = self.artist = self.guesser = self.outcome = ""
        self.drawn_size = 0  # before thinning; 0 if there is no picture
        self.events = b""
        self.unthinned: Drawing | None = None
        self._drawing: Drawing | None = None

    @property
    def drawing(self) -> Drawing:
        if self.unthinned is None and self._drawing is None:
            self._drawing = Drawing(self.events)  # this reads every event, so not before it must
        return self.unthinned or self._drawing  # type: ignore[return-value]

    @property
    def parts(self) -> int:
        return -(-len(self.pack()) // _PART_BYTES)

    def take(self, drawing: Drawing) -> bool:
        """A drawing only grows, so a shorter one is a copy that is still arriving."""
        end = drawing.picture_end
        if end <= self.drawn_size:
            return False
        self.drawn_size, self.unthinned = end, drawing.copy(end)
        return True

    def settle_for(self, thinned: Drawing) -> None:
        self.events, self.unthinned, self._drawing = thinned.read(), None, None

    def pack(self) -> bytes:
        texts = "\0".join((self.word, self.artist, self.guesser)).encode()
        sizes = (self.drawn_size, len(self.events), len(texts))
        return struct.pack(_CAPTION, OUTCOMES.index(self.outcome), *sizes) + texts + self.events

    def unpack(self, data: bytes) -> None:
        outcome, self.drawn_size, size, start = struct.unpack_from(_CAPTION, data)
        start += _CAPTION_HEAD
        self.word, self.artist, self.guesser = data[_CAPTION_HEAD:start].decode().split("\0")[:3]
        self.outcome = OUTCOMES[outcome] if outcome < len(OUTCOMES) else ""
        self.events = data[start : start + size]


class Album:
    """Calls only note what is wanted, and `step` does it, a slice at a time, while `busy`.

    `entries` are the open game's. Without a shelf, or room on it, they last until the next game.
    """

    def __init__(self, shelf: "Shelf | None") -> None:
        self.entries: list[Picture] = []
        self.records: list[Record] = []  # oldest first
        self.kept_games: list[int] = []
        self.changes = 0  # counts what `step` changes in `entries`, `kept` and `whole`
        self._shelf = shelf
        self.game = -1  # the open game's seed
        self._due: list[Picture] = []
        self._unstored: list[Picture] = []
        self._scanned = self._loaded = self._notes_due = False
        self._serial = self._deleted = self._last_place = 0
        self._to_keep: list[int] = []
        self._work: Iterator[None] | None = None

    @property
    def busy(self) -> bool:
        return not self.saved or (self.game >= 0 and not self._loaded)

    @property
    def saved(self) -> bool:
        return not (self._due or self._to_keep or self._notes_due or self._work)

    @property
    def whole(self) -> bool:
        """False if a word of the open game found no room."""
        return not self._unstored

    @property
    def kept(self) -> bool:
        return self.game in self.kept_games and self.whole and self.saved

    def open(self, game: int) -> None:
        """Turns to the game with this seed, and brings back what is stored of it."""
        if game != self.game:
            self.game, self._loaded = game, False
            self.entries, self._unstored = [], []

    def find(self, number: int) -> "Picture | None":
        for picture in self.entries:
            if picture.number == number:
                return picture
        return None

    def add(
        self, number: int, drawing: Drawing, word: str, artist: str, guesser: str, outcome: str = ""
    ) -> None:
        """For a word that has ended, or whose verdict has changed."""
        picture = self.find(number) or self._enter(Picture(max(self.game, 0), number))
        credits = (word, artist, guesser, outcome or ("guessed" if guesser else "missed"))
        before = (picture.word, picture.artist, picture.guesser, picture.outcome)
        picture.word, picture.artist, picture.guesser, picture.outcome = credits
        if picture.take(drawing) or credits != before:
            self.store(picture)

    def judge(self, number: int, guesser: str, outcome: str) -> None:
        """Changes only the verdict. An empty outcome means that it was taken back."""
        picture = self.find(number)
        if picture and (picture.guesser, picture.outcome) != (guesser, outcome):
            picture.guesser, picture.outcome = guesser, outcome
            self.store(picture)

    def update(self, number: int, drawing: Drawing) -> None:
        """Takes strokes that arrived after `add`. A number never added is ignored."""
        picture = self.find(number)
        if picture and picture.take(drawing):
            self.store(picture)

    def keep(self) -> None:
        """No later game takes the open game's room."""
        if self.game >= 0:
            self._to_keep.append(self.game)

    def delete_all(self) -> None:
        self.finish()
        self._deleted, self._notes_due = self._serial, True
        self.records, self.kept_games, self.entries = [], [], []
        self.finish()

    def step(self) -> None:
        """At most one block is written, which takes about 45 ms."""
        work, scanned = self._work or self._next_job(), self._scanned
        # For when an error or Ctrl-C ends `work` half-way: the job then starts again.
        self._work, self._scanned = None, False
        try:
            if self._shelf and self._shelf.busy:
                self._shelf.step()
            else:
                next(work)
            self._work = work
        except StopIteration:
            self.changes += 1
            scanned = True  # or this was the scan
        except OSError:
            self._shelf = None
        self._scanned = scanned

    def finish(self) -> None:
        while self.busy or not self._scanned:
            self.step()

    @property
    def free_slots(self) -> "list[int]":
        taken = bytearray(self._shelf.slots if self._shelf and self._shelf.writable else 0)
        for record in self.records if taken else ():
            for slot in record.slots:
                taken[slot] = 1
        return [slot for slot in range(_FIRST_SLOT, len(taken)) if not taken[slot]]

    def _enter(self, picture: Picture) -> Picture:
        """Word numbers count on from the game's seed, and wrap."""
        entries, seed = self.entries, picture.game & 0xFFFF
        at = len(entries)
        while at and (entries[at - 1].number - seed) & 0xFFFF > (picture.number - seed) & 0xFFFF:
            at -= 1
        entries.insert(at, picture)
        del entries[:-_MOST_IN_RAM]
        return picture

    def store(self, picture: Picture) -> None:
        # The first may be half written, and is then written again.
        if picture not in self._due[1 if self._work else 0 :]:
            self._due.append(picture)

    def _next_job(self) -> "Iterator[None]":
        if not self._scanned:
            return self._scan()
        if self.game >= 0 and not self._loaded:
            return self._load(self.game)
        return self._write(self._due[0]) if self._due else self._write_notes()

    def _scan(self) -> "Iterator[None]":
        shelf = self._shelf
        found: dict[int, Record] = {}
        notes = shelf.read(_NOTES_SLOT) if shelf else None
        if notes and notes[0] == _NOTES_TAG:
            _, self._deleted, self._last_place, count = struct.unpack_from(_NOTES, notes)
            self.kept_games = list(struct.unpack_from("<%dI" % count, notes, 8))
        for slot in range(_FIRST_SLOT, shelf.slots if shelf else 0):
            data = shelf.read(slot) if shelf else None
            if data and data[0] == _PART_TAG:
                _, serial, game, place, number, part, parts = struct.unpack_from(_PART, data)
                if serial not in found:
                    found[serial] = Record(serial, game, place, number, parts)
                found[serial].slots[part] = slot
                self._last_place = max(self._last_place, place)
            if not slot % 8:
                yield
        serials = sorted(found)
        self._serial = max(serials[-1] if serials else 0, self._deleted)
        newest = {}
        for serial in serials:
            if serial > self._deleted and 0 not in found[serial].slots:
                newest[found[serial].game << 16 | found[serial].number] = serial
            if not serial % 16:
                yield
        self.records = [found[serial] for serial in sorted(newest.values())]

    def _load(self, game: int) -> "Iterator[None]":
        for record in self.records:
            if record.game == game == self.game and self._shelf:
                stored, shelf = Picture(game, record.number), self._shelf
                stored.unpack(b"".join((shelf.read(at) or b"")[_PART_HEAD:] for at in record.slots))
                picture = self.find(record.number)
                if picture is None:
                    self._enter(stored)
                elif picture.drawn_size <= stored.drawn_size:
                    picture.drawn_size = stored.drawn_size
                    picture.settle_for(stored.drawing)
                yield
        self._loaded = game == self.game

    def _write(self, picture: Picture) -> "Iterator[None]":
        game, shelf = picture.game, self._shelf
        own = [record for record in self.records if record.game == game]
        earlier = [record for record in own if record.number == picture.number]
        source = picture.unthinned
        if source:
            held = [r for r in self.records if r.game == game or r.game in self.kept_games]
            left = (shelf.slots if shelf else 0) - sum(len(record.slots) for record in held)
            parts = max(_FEWEST_PARTS, min(_MOST_PARTS, left // _SHARE))
            thinned = source.copy()
            caption = len(picture.pack()) - len(picture.events)
            yield from thinned.thin(parts * _PART_BYTES - caption)
            if picture.unthinned is source:
                picture.settle_for(thinned)
        # A word that was guessed on paper leaves nothing to remember.
        if not picture.unthinned and (picture.events or earlier or picture.outcome != "guessed"):
            data = picture.pack()
            slots = self._make_room(picture.parts, earlier)
            self._unstored = [other for other in self._unstored if other is not picture]
            if shelf and slots:
                self._serial += 1
                place = own[0].place if own else (self._last_place + 1) & 0xFFFF
                self._last_place = max(self._last_place, place)
                record = Record(self._serial, game, place, picture.number, 0)
                for part, slot in enumerate(slots):
                    numbers = (record.serial, game, place, record.number, part, len(slots))
                    piece = data[part * _PART_BYTES : (part + 1) * _PART_BYTES]
                    shelf.put(slot, struct.pack(_PART, _PART_TAG, *numbers) + piece)
                    yield
                record.slots = slots
                self.records = [r for r in self.records if r not in earlier] + [record]
            elif game == self.game:
                self._unstored.append(picture)
        self._due.pop(0)

    def _make_room(self, count: int, spared: "list[Record]") -> "list[int]":
        """Free slots, then those of the oldest game that is not kept. Empty if they are too few."""
        slots = self.free_slots
        victims: list[Record] = []
        rest = [r for r in self.records if r.game not in self.kept_games and r not in spared]
        while len(slots) < count:
            if not rest or not (self._shelf and self._shelf.writable):
                return []
            victims.append(min(rest, key=lambda record: record.place))
            rest.remove(victims[-1])
            slots += victims[-1].slots
        self.records = [record for record in self.records if record not in victims]
        return slots[:count]

    def _write_notes(self) -> "Iterator[None]":
        present = {record.game for record in self.records}
        asked = len(self._to_keep)
        kept = list(present & set(self.kept_games + self._to_keep))[:_MOST_KEPT]
        if self._shelf and self._shelf.writable:
            notes = struct.pack(_NOTES, _NOTES_TAG, self._deleted, self._last_place, len(kept))
            self._shelf.put(_NOTES_SLOT, notes + struct.pack("<%dI" % len(kept), *kept))
            yield
            self.kept_games = kept
        self._to_keep, self._notes_due = self._to_keep[asked:], False
