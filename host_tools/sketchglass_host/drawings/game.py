"""One game's data, from which the poster, film, page and record are made."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sketchglass.play.awards import drawn_words, fastest
from sketchglass.store.album.scoresheet import UNFINISHED, Played, words_of
from sketchglass.store.gallery import Entry
from sketchglass_host.drawings.pictures import final_strokes
from sketchglass_host.drawings.words import by_word
from sketchglass_host.web.texts import texts

Scoresheet = Sequence[dict[str, Any]]
Verdict = Literal["guessed", "missed", "foul", "tie", "beaten", "not_counted"]
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*[=+\-@\t\r＝＋－＠].*|[\W\d]*\d[\W\deE]*|true|false", re.I | re.S)


class Score(NamedTuple):
    seat: int
    name: str
    total: int
    winner: bool
    away: bool = False  # they left before the end
    members: Sequence[str] = ()  # of a team


class Game:
    """A game's drawings and scoresheet. Games stored by earlier releases have only drawings."""

    def __init__(self, entries: Iterable[Entry], scoresheet: Scoresheet = ()) -> None:
        entries = list(entries)
        head: dict[str, Any] = next((page for page in scoresheet if "scores" in page), {})
        self.name: str = head.get("game", "")
        self.language: str = head.get("language", "en")
        self.stars: int | None = head.get("stars")
        self.streak: bool = head.get("streak", False)
        self.over: bool = head.get("over", False)
        self.squares: int = head.get("squares", 0)
        rows = head.get("scores", ())
        seats = head.get("seats") or [(seat, False) for seat in range(len(rows))]
        members = dict(enumerate(head.get("members", ())))
        scores = [
            Score(seat, name, total, won, away, members.get(seat, ()))
            for (seat, away, *_), (name, total, won, *_) in zip(seats, rows, strict=False)
        ]
        self.scores = sorted(scores, key=lambda row: (not row.winner, -row.total))
        self.drawn = [entry for entry in entries if final_strokes(entry.drawing)]
        # A full unit may have overwritten part of an old game's scoresheet.
        noted = {row[0] for page in scoresheet for key, row in page.items() if key.isdigit()}
        noted.add(UNFINISHED)
        unnoted = [_played(word) for word in by_word(entries) if word[0].word not in noted]
        self.words = unnoted + words_of(scoresheet)

    def say(self, key: str, **values: object) -> str:
        return texts(self.language, "keepsake")[key].format(**values)

    @property
    def headline(self) -> str:
        winners = [row.name for row in self.scores if row.winner and row.total]
        if not self.scores:
            return self.say("gallery")
        if not self.over:
            return self.say("so_far")
        if len(self.scores) == 1:
            key = "streak" if self.streak else "alone"
            return self.say(key, name=self.scores[0].name, points=self.scores[0].total)
        if len(winners) == 2:
            return self.say("both_win", one=winners[0], other=winners[1])
        if len(winners) == 1:
            return self.say("wins", name=winners[0])
        return self.say("shared" if winners else "nobody")

    @property
    def summary(self) -> str:
        guessed = sum(map(was_guessed, self.words))
        return self.say("summary", guessed=guessed, words=len(self.words))

    def total_of(self, row: Score) -> str:
        return f"{row.total + 1}/{self.squares}" if self.squares else str(row.total)

    def number_of(self, entry: Entry) -> int:
        """The number that the record gives a drawing's word, or 0 if it is not there."""
        keys = [(word.deal, word.word) for word in self.words]
        key = (entry.number, entry.word)
        return keys.index(key) + 1 if key in keys else 0

    def beaten(self, entry: Entry) -> bool:
        """Whether it was drawn in an All Play that another team won."""
        number = self.number_of(entry)
        artists = [artist for artist, *_ in self.words[number - 1].all_play] if number else []
        winners = [row.seat for row in self.scores if row.name == entry.guesser]
        if not winners or len(artists) != len(self.scores) or entry.artist not in artists:
            return False
        return all(artists[team] != entry.artist for team in winners)

    def verdict(self, entry: Entry) -> Verdict:
        """What became of a drawing. The poster, film, page and TV all go by this."""
        number = self.number_of(entry)
        if not number:
            return "not_counted"
        word = self.words[number - 1]
        if word.outcome == "foul" or entry.artist in self.fouled(word):
            return "foul"
        if word.outcome == "tie":
            return "tie"
        if self.beaten(entry):
            return "beaten"
        return "guessed" if entry.guesser else "missed"

    @property
    def undrawn(self) -> list[Played]:
        """The words that have no drawing here, such as those played on paper."""
        inked = {(entry.number, entry.word) for entry in self.drawn}
        return [word for word in self.words if (word.deal, word.word) not in inked]

    def fastest(self) -> tuple[Entry, int] | None:
        """The drawing of the word that has the unit's award "Fastest guess", and its seconds.

        None if that word has no drawing, such as an All Play on paper.
        """
        soonest = fastest(drawn_words(self.words, [entry.number for entry in self.drawn]))
        for entry in self.drawn:
            if soonest and entry.number == soonest[0].deal and not self.beaten(entry):
                return entry, soonest[1]
        return None

    def fouled(self, word: Played) -> list[str]:
        """The artists who fouled out of an All Play."""
        return [artist for artist, fouled, *_ in word.all_play if fouled]

    def record(self) -> bytes:
        """A CSV file with a row for each word. Its byte order mark tells Excel that it is UTF-8."""
        file = io.StringIO()
        writer = csv.writer(file)
        writer.writerow(("number", *Played._fields[1:6], "seconds", "fouled"))
        for number, word in enumerate(self.words, 1):
            *cells, fouled = map(_as_text, (*word[1:6], ", ".join(self.fouled(word))))
            writer.writerow((number, *cells, round(word.ms / 1000) if word.ms else "", fouled))
        return file.getvalue().encode("utf-8-sig", "replace")


def was_guessed(word: Played) -> bool:
    """A tie names no guesser, though several teams guessed the word."""
    return bool(word.guesser) or word.outcome == "tie"


def _as_text(cell: str) -> str:
    return "'" + cell if _NOT_TEXT.fullmatch(cell) else cell


def _played(drawings: Sequence[Entry]) -> Played:
    first, artists = drawings[0], ", ".join(entry.artist for entry in drawings)
    outcome = "guessed" if first.guesser else "missed"
    return Played(first.number, first.word, "", artists, first.guesser, outcome, None, (), False)
