"""Writes the list of `deck export`, and reads it back without any guessing."""

import csv
import io
import re
from collections.abc import Iterable

from sketchglass_host.decks.pictures import picture_cell
from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import Entry, Labels, Reading, Row, Unreadable, quote
from sketchglass_host.decks.reading.lines import note_title
from sketchglass_host.decks.terms import Term

HEADER = ["term", "category", "difficulty", "triangle", "deck", "language"]
MORE = ["hint", "theme", "picture"]
_TITLE_ROWS = 8

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_UNSAFE = re.compile(
    r"\W|\d|(true|false|wahr|falsch)$|[^\W\d]{3,9}[-./ ]+\d[\d,./ -]*$", re.IGNORECASE
)


def _guard(text: str) -> str:
    return "'" + text if _UNSAFE.match(text) else text


def _unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _UNSAFE.match(text[1:]) else text


def export_list(name: str, language: str, terms: Iterable[Term], separator: str = ",") -> str:
    """A deck as CSV, with its name and language in the first row of terms."""
    terms = list(terms)
    has_more = any(term.hint or term.theme or term.picture for term in terms)
    out = io.StringIO()
    # Quoted throughout, so that a spreadsheet which splits at ";" finds no formula after one.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerow(HEADER + MORE * has_more)
    about = [_guard(name), language]
    for term in terms:
        labels = [term.category, term.difficulty, "x" if term.all_play else ""]
        more = [_guard(term.hint), _guard(term.theme or ""), picture_cell(term.picture)]
        writer.writerow([_guard(term.text), *labels, *about, *more * has_more])
        about = ["", ""]
    return out.getvalue()


def _is_header(row: Row) -> bool:
    """Is this an export's header? A spreadsheet may have moved or capitalised its columns."""
    return len(row.cells) >= len(HEADER) and set(map(str.lower, row.cells)).issuperset(HEADER)


def read_exported(rows: list[Row], reading: Reading) -> bool:
    """Reads the rows if they have an export's header near the top, and says whether they do."""
    options = reading.options
    start = next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if _is_header(row)), None)
    if start is None or options.column or options.hint or options.header is False:
        return False
    reading.note("an exported deck")
    for title in rows[:start]:
        note_title(title, reading)
    for row in rows[start:]:
        if _is_header(row):  # once for each export that was joined into the file
            header = [cell.lower() for cell in row.cells]
            continue
        cells = dict(zip(header, row.cells, strict=False))
        text, category, level, marked, name, language, hint, theme, picture = (
            cells.get(name, "") for name in HEADER + MORE
        )
        reading.name = reading.name or name.removeprefix("'")
        reading.language = reading.language or language
        meanings = vocabulary.category(category), vocabulary.difficulty(level)
        labels = Labels(*meanings, vocabulary.yes_or_no(marked) == "yes", _unguard(theme) or None)
        for given, meaning in zip((category, level), meanings, strict=True):
            if given and not meaning:
                reading.warn(f"Not a category or difficulty: {quote(given)} ({row.where}).")
        if isinstance(text, Unreadable):
            reading.add(row.where, text)
        elif text:
            entry = Entry(row.where, _unguard(text), labels, "", True, _unguard(hint), picture)
            reading.entries.append(entry)
    return True
