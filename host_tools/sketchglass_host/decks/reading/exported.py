"""The list that `deck export` writes, and its way back in without any guessing."""

import csv
import io
import re
from collections.abc import Iterable

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import Entry, Labels, Reading, Row, Unreadable, quote
from sketchglass_host.decks.terms import Term

HEADER = ["term", "category", "difficulty", "triangle", "deck", "language"]

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_UNSAFE = re.compile(
    r"\W|\d|(true|false|wahr|falsch)$|[^\W\d]{3,9}[-./ ]+\d[\d,./ -]*$", re.IGNORECASE
)


def _guard(text: str) -> str:
    return "'" + text if _UNSAFE.match(text) else text


def export_list(name: str, language: str, terms: Iterable[Term], separator: str = ",") -> str:
    """The deck's name and language stand in the first row of terms."""
    out = io.StringIO()
    # Quoted throughout, so that a spreadsheet which splits at ";" finds no formula after one.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerow(HEADER)
    about = [_guard(name), language]
    for term in terms:
        marked = "x" if term.all_play else ""
        writer.writerow([_guard(term.text), term.category, term.difficulty, marked, *about])
        about = ["", ""]
    return out.getvalue()


def read_exported(rows: list[Row], reading: Reading) -> bool:
    """False, with nothing read, unless the rows begin with the header of an export."""
    if rows[0].cells != HEADER or reading.options.column or reading.options.header is False:
        return False
    reading.note("an exported deck")
    for row in rows[1:]:
        text, category, difficulty, marked, name, language = (row.cells + [""] * 6)[:6]
        reading.name = reading.name or name.removeprefix("'")
        reading.language = reading.language or language
        labels = Labels(
            vocabulary.category(category),
            vocabulary.difficulty(difficulty),
            vocabulary.yes_or_no(marked) == "yes",
        )
        for given, meaning in zip((category, difficulty), labels, strict=False):
            if given and not meaning:
                reading.warn(f"Not a category or difficulty of the game: {quote(given)}.")
        if isinstance(text, Unreadable):
            reading.add(row.where, text)
        elif text:
            guarded = text[0] == "'" and _UNSAFE.match(text[1:])
            reading.entries.append(
                Entry(row.where, text[1:] if guarded else text, labels, literal=True)
            )
    return True
