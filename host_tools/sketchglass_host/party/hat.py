"""The guests' words, and the limits on adding them."""

import time
import unicodedata
from collections import Counter
from collections.abc import Callable

from sketchglass_host.decks import build_from_terms
from sketchglass_host.errors import UserError

LONGEST_WORD = 40
MOST_EACH = 50
MOST_WORDS = 500
BURST = 10  # tries in a row; after those, one a second


class RefusedError(Exception):
    """Its text is the key of the guests' page's text."""


class Hat:
    """A word that is there already is taken like any other, or a guest could test for it."""

    def __init__(self, now_s: Callable[[], float] = time.monotonic) -> None:
        self.words: list[str] = []
        self.flashed = 0  # how many of them are on the unit
        self._now_s = now_s
        self._counts: Counter[str] = Counter()
        self._rested_s: dict[str, float] = {}  # when each guest has all tries back

    def take_turn(self, guest: str) -> None:
        now = self._now_s()
        rested = max(now, self._rested_s.get(guest, now)) + 1
        if rested - now > BURST:
            raise RefusedError("too_fast")
        self._rested_s[guest] = rested

    def add(self, guest: str, word: str) -> None:
        if len(self.words) >= MOST_WORDS:
            raise RefusedError("hat_full")
        if self._counts[guest] >= MOST_EACH:
            raise RefusedError("enough")
        self._counts[guest] += 1
        self.words.append(word)


def checked_word(text: str, language: str) -> str:
    """Tried on a card now, while its author can still mend it. That may search for a font."""
    word = " ".join(unicodedata.normalize("NFC", text).split())
    if len(word) > LONGEST_WORD:
        raise RefusedError("too_long")
    if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in word):
        raise RefusedError("unusable")
    try:
        build_from_terms("Guests", [word], language)
    except UserError:
        raise RefusedError("unusable") from None
    return word
