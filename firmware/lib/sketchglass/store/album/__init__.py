"""The drawings of the latest games, which the table unit stores without being asked.

`Picture` is one word's drawing, `SlotMap` finds it a place on the shelf, and `Archive` reads and
writes it there. `Album` holds the present game's pictures and does that work in the background.
"""

from sketchglass.store.album.archive import Archive
from sketchglass.store.album.picture import PART_BYTES, Picture
from sketchglass.store.album.scoresheet import SHEET_PLACE, WORDS_A_PAGE, SheetPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from sketchglass.store.album.slots import Record
    from sketchglass.store.drawing import Drawing
    from sketchglass.store.room import Shelf

_MOST_KEPT = 120
_MOST_IN_RAM = 200
_MOST_LATE, _LATE_WORDS = 5, 2  # pictures of the last game, kept until so many words of the next
_SLOTS_FOR_A_GAME = 40  # twenty drawings, at their smallest


class Album:
    """The open game's pictures, in `entries`, and the queue of work that stores them.

    Methods return at once: call `step` while `busy`. A picture that finds no room on the shelf
    stays in memory until the next game.
    """

    def __init__(self, shelf: "Shelf | None") -> None:
        self.entries: list[Picture] = []
        self.pages: dict[int, SheetPage] = {}  # of its scoresheet
        self.changes = 0  # counts what `step` changes in `entries`, `kept` and `whole`
        self.game = -1  # the open game's seed
        self.late: list[Picture] = []  # those that `update` has changed, for a PC to fetch
        self.awaits_ink = False  # so even a blank picture is stored, for `update` after a restart
        self._archive = Archive(shelf)
        self._map = self._archive.map
        self._due: list[Picture] = []
        self._unstored: list[Picture] = []
        self._earlier: list[Picture] = []  # the end of the last game, whose strokes may come late
        self._scanned = self.loaded = self._notes_due = False
        self._to_keep: list[int] = []
        self._work: Iterator[None] | None = None

    @property
    def records(self) -> "list[Record]":
        return self._map.records

    @property
    def kept_games(self) -> "list[int]":
        return self._map.kept_games

    @property
    def free_slots(self) -> "list[int]":
        return self._map.free()

    @property
    def busy(self) -> bool:
        return not self.saved or (self.game >= 0 and not self.loaded)

    @property
    def saved(self) -> bool:
        return not (self._due or self._to_keep or self._notes_due or self._work)

    @property
    def whole(self) -> bool:
        """Whether every word of the open game has found room on the shelf."""
        return not self._unstored

    @property
    def kept(self) -> bool:
        return self.game in self.kept_games and self.whole and self.saved

    @property
    def has_shelf(self) -> bool:
        return self._archive.shelf is not None

    @property
    def lacks_room(self) -> bool:
        """Whether a drawing or the scoresheet of the open game is only in memory."""
        return any(picture.events for picture in self._unstored)

    @property
    def nearly_full(self) -> bool:
        """Whether the kept games and the open one leave too little room for another."""
        return self._map.left(self.game) < _SLOTS_FOR_A_GAME

    @property
    def in_the_way(self) -> int:
        """How many kept pictures `make_room` would give up. 0 if the open game has room."""
        crowded = self._unstored or len(self.kept_games) >= _MOST_KEPT
        oldest = self._map.oldest_kept(self.game) if crowded and not self.kept else ()
        return sum(record.number >> 16 != SHEET_PLACE for record in oldest) or len(oldest)

    def open(self, game: int) -> None:
        """Switches to the game with this seed, and loads its stored pictures."""
        if game != self.game:
            self.game, self.loaded = game, False
            self._earlier = (self._earlier + self.entries)[-_MOST_LATE:]
            self.entries, self.pages, self._unstored = [], {}, []

    def find(self, number: int) -> "Picture | None":
        for picture in self.entries:
            if picture.number == number:
                return picture
        return None

    def add(
        self,
        number: int,
        drawing: "Drawing",
        word: str,
        artist: str,
        guesser: str,
        outcome: str = "",
    ) -> None:
        """Adds the picture of a word that has ended, or updates it."""
        picture = self.find(number) or self._enter(Picture(max(self.game, 0), number))
        credits = (word, artist, guesser, outcome or ("guessed" if guesser else "missed"))
        before = (picture.word, picture.artist, picture.guesser, picture.outcome)
        picture.word, picture.artist, picture.guesser, picture.outcome = credits
        if picture.take(drawing) or credits != before:
            self.store(picture)

    def note(self, facts: "dict[str, Any]", number: int = 0) -> None:
        """Writes on a page of the scoresheet: by default, that of the scores."""
        page = self._page(number)
        if any(page.facts.get(key) != facts[key] for key in facts):
            page.facts.update(facts)
            self.store(page)

    def note_word(self, deal: int, row: "list[Any]") -> None:
        """Enters a finished word on the scoresheet. `row` is the rest of a `Played`."""
        self.note({str(deal): row}, 1 + deal // WORDS_A_PAGE)
        if deal > _LATE_WORDS:
            self._earlier, self.late = [], []

    def _page(self, number: int) -> SheetPage:
        if number not in self.pages:
            self.pages[number] = SheetPage(self.game, number)
        return self.pages[number]

    def judge(self, number: int, guesser: str, outcome: str) -> None:
        """Changes only the verdict. An empty outcome means that it was taken back."""
        for picture in self.of_word(number):
            if (picture.guesser, picture.outcome) != (guesser, outcome):
                picture.guesser, picture.outcome = guesser, outcome
                self.store(picture)
        deal = (number - self.game) & 0xFFFF
        row = self._row(deal)
        if row:
            self.note_word(deal, row[:3] + [guesser, outcome] + row[5:])

    def lacks(self, deal: int) -> bool:
        """Whether there is a shelf, and yet neither a picture nor a row of that word."""
        return self.has_shelf and not (self._row(deal) or self.of_word(self.game + deal))

    def _row(self, deal: int) -> "list[Any] | None":
        page = self.pages.get(1 + deal // WORDS_A_PAGE)
        return page.facts.get(str(deal)) if page else None

    def of_word(self, number: int) -> "list[Picture]":
        """Its artists' pictures."""
        pictures = self._earlier + self.entries
        return [picture for picture in pictures if not (picture.number ^ number) & 0xFFFF]

    def update(self, number: int, drawing: "Drawing") -> None:
        """Takes strokes that arrived after `add`. A number never added is ignored."""
        for picture in self.of_word(number):
            if picture.number == number and picture.take(drawing):
                self.store(picture)
                if picture not in self.late:
                    self.late = self.late[1 - _MOST_LATE :] + [picture]

    def keep(self) -> None:
        """Protects the open game's pictures from being overwritten by later games."""
        if self.game >= 0:
            self._to_keep.append(self.game)

    def make_room(self) -> None:
        """Stops keeping the oldest kept game, and stores what found no room in its place."""
        if self.in_the_way:
            self.kept_games.remove(self._map.oldest_kept(self.game)[0].game)
            self._notes_due = True
            for picture in self._unstored:
                self.store(picture)

    def delete_all(self) -> None:
        self.finish()
        self._archive.forget_all()
        self.entries, self._earlier, self.pages, self._notes_due = [], [], {}, True
        self.finish()

    def step(self) -> None:
        """Does a slice of work. It writes at most one block, which takes about 45 ms."""
        work, scanned = self._work or self._next_job(), self._scanned
        # For when an error or Ctrl-C ends `work` half-way: the job then starts again.
        self._work, self._scanned = None, False
        shelf = self._archive.shelf
        try:
            if shelf and shelf.busy:
                shelf.step()
            else:
                next(work)
            self._work = work
        except StopIteration:
            self.changes += 1
            scanned = True  # or this was the scan
        except OSError:
            self._archive = Archive(None)
            self._map = self._archive.map
        self._scanned = scanned

    def finish(self) -> None:
        while self.busy or not self._scanned:
            self.step()

    def _enter(self, picture: Picture) -> Picture:
        """Inserts in order of play."""
        entries, order = self.entries, picture.order
        at = len(entries)
        while at and entries[at - 1].order > order:
            at -= 1
        entries.insert(at, picture)
        del entries[:-_MOST_IN_RAM]
        return picture

    def store(self, picture: Picture) -> None:
        # The first in the queue may be half written, so it can be queued again.
        if picture not in self._due[1 if self._work else 0 :]:
            self._due.append(picture)

    def _next_job(self) -> "Iterator[None]":
        if not self._scanned:
            return self._archive.scan()
        if self.game >= 0 and not self.loaded:
            return self._load(self.game)
        return self._write(self._due[0]) if self._due else self._write_notes()

    def _load(self, game: int) -> "Iterator[None]":
        for record in self._map.of_game(game):
            if game == self.game:
                stored, picture = self._archive.read(record), self.find(record.number)
                if record.number >> 16 == SHEET_PLACE:
                    self._page(record.number & 0xFFFF).fill_in(stored)
                elif picture is None:
                    self._enter(stored)
                elif picture.drawn_size <= stored.drawn_size:
                    picture.drawn_size = stored.drawn_size
                    picture.settle_for(stored.drawing)
                yield
        self.loaded = game == self.game

    def _write(self, picture: Picture) -> "Iterator[None]":
        game, source = picture.game, picture.unthinned
        if source:
            thinned, caption = source.copy(), len(picture.pack()) - len(picture.events)
            drawn = sum(other.drawn_size > 0 for other in self.of_word(picture.number))
            yield from thinned.thin(self._map.share(game, drawn) * PART_BYTES - caption)
            if picture.unthinned is source:
                picture.settle_for(thinned)
        earlier = [record for record in self._map.of_game(game) if record.number == picture.number]
        # A word without a drawing gets a slot only if it was missed and no scoresheet says so.
        missed = picture.outcome != "guessed" and not (picture.number >> 16 or self.pages)
        if not picture.unthinned and (picture.events or earlier or missed or self.awaits_ink):
            slots = self._map.take(picture.parts, game, self.game)
            self._unstored = [other for other in self._unstored if other is not picture]
            if slots:
                yield from self._archive.write(picture, slots)
            elif game == self.game:
                self._unstored.append(picture)
        self._due.pop(0)

    def _write_notes(self) -> "Iterator[None]":
        asked = len(self._to_keep)
        present = {record.game for record in self.records}
        kept = self.kept_games + list(set(self._to_keep) - set(self.kept_games))
        yield from self._archive.write_notes([g for g in kept if g in present][:_MOST_KEPT])
        self._to_keep, self._notes_due = self._to_keep[asked:], False
