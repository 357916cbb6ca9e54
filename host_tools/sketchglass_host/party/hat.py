"""The hat: the words that guests have added, kept on disk, and the limits on adding them."""

import secrets
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from sketchglass_host.decks import build_from_terms
from sketchglass_host.decks.fonts import missing_glyphs, script_name
from sketchglass_host.decks.terms import duplicate_key
from sketchglass_host.errors import UserError
from sketchglass_host.web.state import StateFile

LONGEST_WORD = 40
MOST_EACH = 50
MOST_WORDS = 500
BURST = 10  # tries in a row; after those, one a second


class RefusedError(Exception):
    """A word or a name is not taken. The message is the key of a text on the phone page."""


class Word(NamedTuple):
    """One word in the hat."""

    text: str  # as it was typed
    card: str  # as the deck has it: an emoji becomes a picture, for example
    receipt: str = ""  # a secret that the guest's phone chose, and can take the word back with
    added_s: float = 0  # since 1970


def same_word_key(card: str) -> str:
    """Equal for two words that a deck would take as one."""
    return duplicate_key(card, "en")


class Hat:
    """The guests' words, and which of them are on the unit. Every change is saved at once.

    A repeated word is accepted like any other, or a guest could test whether it is there.
    """

    def __init__(
        self, now_s: Callable[[], float] = time.monotonic, file: StateFile | None = None
    ) -> None:
        self.entries: list[Word] = []
        self.on_unit: list[str] = []  # the cards that were last put on the unit
        self.deck = ""  # the name of the deck that they went into
        self.delivered: set[Word] = set()  # the words that this run has seen reach the unit
        self.id = secrets.token_hex(8)  # new when the hat is emptied, so phones drop their lists
        self.file = file or StateFile()
        self.saved = True
        self._now_s = now_s
        self._counts: Counter[str] = Counter()
        self._rested_s: dict[str, float] = {}  # when each guest has all tries back
        self.file.load(self._restore)

    @property
    def words(self) -> list[str]:
        return [word.text for word in self.entries]

    @property
    def flashed(self) -> int:
        """How many of the words are on the unit."""
        return len(self.entries) - len(self.waiting())

    def waiting(self) -> list[Word]:
        """The words that are not on the unit yet."""
        there = set(map(same_word_key, self.on_unit))
        return [word for word in self.entries if same_word_key(word.card) not in there]

    def distinct(self) -> list[Word]:
        """The words without repeats, oldest first."""
        first: dict[str, Word] = {}
        for word in self.entries:
            first.setdefault(same_word_key(word.card), word)
        return list(first.values())

    def differs_from_unit(self) -> bool:
        return {word.card for word in self.distinct()} != set(self.on_unit)

    def take_turn(self, guest: str) -> None:
        """Counts one try against the guest's rate limit. Raises RefusedError beyond it."""
        now = self._now_s()
        rested = max(now, self._rested_s.get(guest, now)) + 1
        if rested - now > BURST:
            raise RefusedError("too_fast")
        self._rested_s[guest] = rested

    def add(self, guest: str, word: str, card: str = "", receipt: str = "") -> None:
        """Raises RefusedError if the hat is full, or this guest has added their share."""
        if len(self.entries) >= MOST_WORDS:
            raise RefusedError("hat_full")
        if self._counts[guest] >= MOST_EACH:
            raise RefusedError("enough")
        self._counts[guest] += 1
        self._keep([*self.entries, Word(word, card or word, receipt, time.time())])

    def take_back(self, guest: str, receipt: str) -> None:
        """Removes the word that was added with this receipt, if it is still there."""
        others = [word for word in self.entries if not receipt or word.receipt != receipt]
        if len(others) < len(self.entries):
            self._counts[guest] = max(0, self._counts[guest] - 1)
            self._keep(others)

    def correct(self, old_card: str, text: str, card: str) -> None:
        """Rewrites a word and its repeats. An empty text removes them."""
        key = same_word_key(old_card)
        corrected = (
            word._replace(text=text, card=card) if same_word_key(word.card) == key else word
            for word in self.entries
        )
        self._keep(word for word in corrected if word.text)

    def empty(self) -> None:
        """Starts afresh. The old words leave the unit's deck when new ones are put on it."""
        self.id = secrets.token_hex(8)
        self._counts.clear()
        self._keep([])

    def note_flashed(self, deck: str, cards: list[str], removed: Collection[Word]) -> None:
        """Records what is on the unit now, and drops the words that the host removed there."""
        self.deck, self.on_unit = deck, cards
        self._keep(word for word in self.entries if word not in removed)
        self.delivered = set(self.entries) - set(self.waiting())

    def _keep(self, entries: Iterable[Word]) -> None:
        self.entries = list(entries)
        words = [word._asdict() for word in self.entries]
        facts = {"id": self.id, "deck": self.deck, "on_unit": self.on_unit, "words": words}
        self.saved = self.file.save(facts)

    def _restore(self, stored: dict[str, Any]) -> None:
        self.entries, self.on_unit, self.deck, self.id = (
            [
                Word(str(one["text"]), str(one["card"]), str(one["receipt"]), float(one["added_s"]))
                for one in stored["words"]
            ],
            [str(card) for card in stored["on_unit"]],
            str(stored["deck"]),
            str(stored["id"]),
        )


def checked_word(text: str, language: str) -> str:
    """The text with tidy spaces. Raises RefusedError if it cannot go on a card."""
    return checked_card(text, language)[0]


def checked_card(text: str, language: str, others: Iterable[str] = ()) -> tuple[str, str]:
    """The tidied text and its card. Raises RefusedError, while its author can still change it.

    A deck takes its extra letters from one font, so the word must also fit with the `others`.
    Finding that font can take seconds.
    """
    word = " ".join(unicodedata.normalize("NFC", text).split())
    if len(word) > LONGEST_WORD:
        raise RefusedError("too_long")
    if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in word):
        raise RefusedError("unusable")
    try:
        card = build_from_terms("Guests", [word], language).terms[0].text
        if missing_glyphs(card):
            by_script = {script_name(c): one for one in others for c in missing_glyphs(one)}
            sample = {duplicate_key(one, language): one for one in [*by_script.values(), card]}
            if len(sample) > 1 and build_from_terms("Guests", sample.values(), language).skipped:
                raise RefusedError("unusable")
    except UserError:
        raise RefusedError("unusable") from None
    return word, card
