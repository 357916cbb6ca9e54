"""The built-in decks, made from the plain lists in builtin/."""

import locale
import os
import re
import unicodedata
import warnings
from collections.abc import Collection
from functools import cache
from pathlib import Path

from sketchglass.store.deck import SUFFIX
from sketchglass_host.decks.pictures import emoji_picture
from sketchglass_host.decks.terms import Term
from sketchglass_host.decks.writer import Edition, pack_deck

FOLDER = Path(__file__).parent / "builtin"
LANGUAGES = {"english": "en", "deutsch": "de"}
ON_REQUEST = {"francais": ("Français", "fr"), "espanol": ("Español", "es")}
PICTURES = "pictures"
STEMS = (*LANGUAGES, PICTURES, *ON_REQUEST)  # every built-in deck's file name, less its ending
STEM_BY_LANGUAGE = {code: stem for stem, code in LANGUAGES.items()} | {
    code: stem for stem, (_, code) in ON_REQUEST.items()
}


def _rows(stem: str) -> list[list[str]]:
    lines = (FOLDER / f"{stem}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def _words(stem: str) -> Edition:
    name, language = ON_REQUEST.get(stem) or (stem.title(), LANGUAGES[stem])
    rows = ((*row, "", "") for row in _rows(stem)[1:])  # a row may end before its theme or hint
    terms = [Term(*row[:3], theme=row[3] or None, hint=row[4]) for row in rows]
    return Edition(name, language, terms)


def _pictures(column: int) -> Edition:
    header, names, *rows = _rows(PICTURES)
    terms, theme = [], None
    for row in rows:
        if row[0] == "theme":
            theme = row[column]
        else:
            terms.append(
                Term(row[column], None, "easy", theme=theme, picture=emoji_picture(row[0]))
            )
    return Edition(names[column], header[column], terms)


@cache
def _build(stem: str) -> bytes:
    # Every simulator start comes here, so the importer's guesses and checks are left to a test.
    if stem == PICTURES:
        editions = [_pictures(column) for column in range(1, len(_rows(stem)[0]))]
    else:
        editions = [_words(stem)]
    return pack_deck(editions, {}, built_in=True)


def builtin_decks() -> dict[str, bytes]:
    """English, Deutsch and Pictures by file name: what a unit gets if no language is known."""
    return {stem + SUFFIX: _build(stem) for stem in (*LANGUAGES, PICTURES)}


def builtin_deck(name: str) -> bytes | None:
    """Any built-in deck, by the name of its file, with or without accents and ending."""
    plain = unicodedata.normalize("NFKD", name[:40].lower()).encode("ascii", "ignore").decode()
    stem = plain.removesuffix(SUFFIX)
    return _build(stem) if stem in STEMS else None


def builtin_files(stems: Collection[str] = STEMS) -> dict[str, bytes]:
    """These built-in decks by file name, always in the same order."""
    return {stem + SUFFIX: _build(stem) for stem in STEMS if stem in stems}


def pc_language() -> str | None:
    """The code of the user's language on this PC, if there is a built-in deck in it."""
    name = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG")
    if not name and os.name == "nt":
        # No other call gives a language code on Windows. Python 3.11 marks it as deprecated.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            name = locale.getdefaultlocale()[0]
    code = re.split("[_.@-]", name or "")[0]
    return code if code in STEM_BY_LANGUAGE else None
