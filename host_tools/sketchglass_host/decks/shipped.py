"""The decks that every table unit gets, built from the plain lists in builtin/."""

from functools import cache
from pathlib import Path

from sketchglass_host.decks.terms import Term
from sketchglass_host.decks.writer import build_deck

FOLDER = Path(__file__).parent / "builtin"
LANGUAGES = {"english": "en", "deutsch": "de"}


@cache
def _build(stem: str) -> bytes:
    # Every simulator start comes here, so the importer's guesses and checks are left to a test.
    lines = (FOLDER / f"{stem}.txt").read_text(encoding="utf-8").splitlines()
    _header, *rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    terms = [Term(*row[:3]) for row in rows]
    return build_deck(stem.title(), terms, LANGUAGES[stem])


def builtin_decks() -> dict[str, bytes]:
    return {f"{stem}.sgd": _build(stem) for stem in LANGUAGES}
