"""A deck's term, and the language rules for initials and duplicates, which run on the PC."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, Self

MOST_TERMS = 20_000
LONGEST_TERM = 60
LONGEST_HINT = 60
LONGEST_THEME = 24

_DOTTED_I_LANGUAGES = ("tr", "az", "crh", "tt")
# Articles, "to" and reflexive pronouns. Those with an apostrophe need no space after them.
_PASSED_OVER = {
    "en": "the a an to",
    "de": "der die das ein eine sich",
    "fr": "le la les l' un une un\\(e\\) des du de_la de_l' se s'",
    "es": "el la los las un una unos unas",
    "it": "il lo la i gli le l' un uno una un'",
    "pt": "o a os as um uma",
    "ca": "el la els les l' un una",
    "nl": "de het een zich",
    "sv": "en ett att",
    "da": "en et at",
    "nb": "en ei et å",
    "no": "en ei et å",
    "el": "ο η το οι τα ένας μία μια ένα",
    "hu": "a az egy",
    "ro": "un o a se",
}


class _Text(NamedTuple):
    text: str
    category: str | None = None
    difficulty: str | None = None
    all_play: bool = False  # marked with a triangle
    initial: str | None = None  # None: work it out; "": there is none


class Term(_Text):
    """One card of a deck. It unpacks to five values: hint, theme and picture are attributes."""

    hint: str = ""
    theme: str | None = None
    picture: bytes = b""  # as decks.pictures packs it

    def __new__(
        cls,
        *values: Any,
        hint: str = "",
        theme: str | None = None,
        picture: bytes = b"",
        **named: Any,
    ) -> Self:
        term = super().__new__(cls, *values, **named)
        if hint or theme or picture:
            term.hint, term.theme, term.picture = hint, theme, picture
        return term

    def _extras(self) -> dict[str, Any]:
        return {"hint": self.hint, "theme": self.theme, "picture": self.picture}

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**self._asdict() | self._extras() | changes)

    def __eq__(self, other: object) -> bool:
        alike = not isinstance(other, Term) or self._extras() == other._extras()
        return alike and super().__eq__(other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = _Text.__hash__


@cache
def _primary(language: str) -> str:
    return language.partition("-")[0]


@cache
def _lead_in(language: str) -> re.Pattern[str]:
    words = _PASSED_OVER.get(_primary(language), "").split()
    words = [word.replace("_", " ") for word in words]
    forms = "|".join(w[:-1] + "['’ʼ] ?" if w[-1] == "'" else rf"\(?{w}\)? " for w in words)
    # "der/die Angestellte" gives a choice. In "A & E" there is no article.
    return re.compile(rf"(?:(?:\w+/)?(?:{forms or '(?!)'})){{1,2}}(?=\w[\w-])", re.IGNORECASE)


def language_by_articles(texts: Sequence[str]) -> str | None:
    """The language whose articles begin many of the texts, or None."""
    sample = [text[:LONGEST_TERM].strip() for text in texts[:500]]
    counts = {code: sum(map(bool, map(_lead_in(code).match, sample))) for code in _PASSED_OVER}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= max(2, len(sample) / 4) else None


def initial_of(text: str, language: str) -> str:
    """The first letter or digit as a capital, or "" where that would give the term away."""
    if lead_in := _lead_in(language).match(text):
        text = text[lead_in.end() :]
    # Unicode counts these two apostrophes as letters.
    text = text.lstrip("ʻʼ")
    letters = list(islice(filter(str.isalnum, text), 3))
    if not letters:
        return ""
    first = letters[0]
    if _primary(language) == "nl" and text[text.index(first) :].lower().startswith("ij"):
        return "IJ" if len(letters) > 2 else ""
    if len(letters) == 1:
        return ""
    if first == "i" and _primary(language) in _DOTTED_I_LANGUAGES:
        return "İ"
    # title(), unlike upper(), leaves Georgian alone. A few letters have no one capital.
    capital = unicodedata.normalize("NFC", first.replace("ß", "ẞ").title())
    return capital if len(capital) == 1 else first


def duplicate_key(text: str, language: str) -> str:
    """A key that is the same for terms that differ only in case or in their apostrophes."""
    if _primary(language) in _DOTTED_I_LANGUAGES:
        text = text.replace("I", "ı")
    # casefold() would take "Maße" for "Masse".
    return text.replace("İ", "i").lower().replace("ς", "σ").replace("’", "'")
