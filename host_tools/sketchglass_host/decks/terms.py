"""A term, and the rules of language that the boards are too small to know."""

import unicodedata
from functools import cache
from itertools import islice
from typing import NamedTuple

MOST_TERMS = 20_000
LONGEST_TERM = 60

_DOTTED_I_LANGUAGES = ("tr", "az", "crh", "tt")


class Term(NamedTuple):
    text: str
    category: str | None = None
    difficulty: str | None = None
    all_play: bool = False  # marked with a triangle
    initial: str | None = None  # None: work it out; "": there is none


@cache
def _primary(language: str) -> str:
    return language.partition("-")[0]


def initial_of(text: str, language: str) -> str:
    """The first letter or digit as a capital, or "" where that would give the term away."""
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
    """Equal for terms that differ only in case or in the style of their apostrophes."""
    if _primary(language) in _DOTTED_I_LANGUAGES:
        text = text.replace("I", "ı")
    # casefold() would take "Maße" for "Masse".
    return text.replace("İ", "i").lower().replace("ς", "σ").replace("’", "'")
