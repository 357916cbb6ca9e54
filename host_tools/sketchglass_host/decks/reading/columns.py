"""Guesses about a table: which row is its header, and what a column holds."""

import re
from collections import Counter
from collections.abc import Sequence

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import NO_LABELS, Row
from sketchglass_host.decks.reading.lines import is_comment
from sketchglass_host.decks.reading.vocabulary import key, role

SAMPLE = 500
NUMBER = re.compile(r"[-+#$€]?\d[\d.,:/ T-]*[%€)Z]?|true|false|yes|no|x", re.IGNORECASE)
_PICTURE = re.compile(
    r"[\u231a-\u2bff\U0001f000-\U0001faff]\W{0,12}|.{1,200}\.(png|jpe?g|gif|webp|bmp|tiff?)", re.I
)
_HEADER_WITHIN = 12


def _share(matches: Sequence[object]) -> float:
    return sum(map(bool, matches)) / len(matches) if matches else 0


def _column(rows: Sequence[Row], column: int) -> list[str]:
    return [value for row in rows if (value := row.cell(column))]


def repeats_itself(values: list[str]) -> bool:
    """Is the column a few labels over and over, with hardly any value that occurs only once?"""
    counts = list(Counter(values).values())
    return len(values) >= max(4, 2 * len(counts)) and counts.count(1) < max(3, len(values) / 6)


def kind_of(values: list[str]) -> str | None:
    """What a column holds, to judge by its values. None if they could be terms."""
    if _share([NUMBER.fullmatch(value) for value in values]) > 0.8:
        return "number"
    levels = _share([vocabulary.difficulty(value) for value in values])
    if levels < 1 and _share([vocabulary.category(value) for value in values]) >= 0.75:
        return "category"
    if levels >= 0.75:
        return "difficulty"
    if values and all(value in vocabulary.TRIANGLES + ">" for value in values):
        return "mark"
    if _share([_PICTURE.fullmatch(v) for v in values]) > 0.8 and not repeats_itself(values):
        return "picture"
    return None


def is_remark(values: list[str], rows: int) -> bool:
    """Does the column hold sentences, lists of clues, repeated labels or a rare note?"""
    return (
        sum(value.count(" ") for value in values) >= 3 * len(values)
        or _share(["," in value for value in values]) > 0.6
        or repeats_itself(values)
        or len(values) * 4 <= rows
    )


def has_label_column(rows: list[Row]) -> bool:
    """Does a column hold numbers, categories or difficulties? Then the rows are a table."""
    if len(rows) == 1:
        return len(rows[0].cells) <= 3 and kind_of(rows[0].cells[1:][-1:]) == "difficulty"
    wide = [row for row in rows if len(row.cells) > 1]
    for column in range(min(12, max((len(row.cells) for row in wide), default=0))):
        values = _column(wide, column)
        kind = kind_of(values) or (len(values) > 2 and kind_of(values[1:]))
        # A lone "20,000 leagues" has no column of numbers, nor "E = mc²" one of levels.
        lone = column == 0 and len(wide) == 1
        usual = not (kind == "number" or lone) or len(wide) * 2 > len(rows)
        if kind and usual and len(values) * 2 > len(wide):
            return True
    return False


def names_groups(cells: list[str]) -> bool:
    """Is this the header of a table with a column for each category, or each difficulty?"""
    names = [cell for cell in cells[:SAMPLE] if cell and role(cell) not in ("other", "maybe_term")]
    meanings = list(zip(names, vocabulary.group_labels(names), strict=True))
    known = {labels: name for name, labels in meanings if labels != NO_LABELS}
    # "animal, O" and "owl, P, easy" are rows of terms.
    styles = {(labels.category is None, len(name) <= 2) for labels, name in known.items()}
    themes = vocabulary.THEMES.intersection(map(key, names))
    understood = len(themes) + sum(labels != NO_LABELS for _, labels in meanings)
    alike = len(styles) <= 1 and not (themes and styles - {(False, False)})
    return len(known) + len(themes) >= 2 and alike and understood * 2 > len(names)


def names_columns(cells: list[str]) -> bool:
    """Is the row a header, to judge by its words alone?"""
    roles = [role(cell) for cell in cells[:SAMPLE] if cell]
    enough = 0.5 if "term" in roles else 0.65
    return (len(roles) >= 2 and _share(roles) >= enough) or names_groups(cells)


def _names_terms(cell: str, wanted: str) -> bool:
    return role(cell) == "term" or key(cell) == wanted != "" or vocabulary.is_placeholder(cell)


def _is_header(row: Row, below: list[Row], wanted: str) -> bool:
    telling = False
    for column, cell in enumerate(row.cells[:SAMPLE]):
        kind = cell and kind_of(values := _column(below, column))
        unlike_column = kind and not kind_of([cell]) and (len(values) > 1 or role(cell))
        if unlike_column or _names_terms(cell, wanted):
            return True
        # Short headings, like "level", "note" and "it", are ordinary terms too.
        telling |= bool(role(cell)) and len(cell) > (2 if role(cell) == "language" else 7)
    return names_columns(row.cells) or (telling and not kind_of(row.filled()[-1:]))


def may_be_header(rows: list[Row]) -> bool:
    """Is the first row all capitalised, above a column that is not?"""
    first = rows[0].cells[:SAMPLE]
    columns = (_column(rows[1:SAMPLE], column) for column in range(len(first)))
    capitalised = len(rows[0].filled()) > 1 and all(c[0].isupper() for c in first if c)
    return capitalised and any(c[2:] and _share([v[0].islower() for v in c]) > 0.9 for c in columns)


def find_header(rows: list[Row], column: str | None = None) -> int | None:
    """The header row's index. Only titles, which are narrower or set apart, may come before it."""
    wanted = key(column or "")
    if wanted.isdecimal() or len(wanted) < 2 or wanted in ("all", "keys"):
        wanted = ""
    widths = [len(row.filled()) for row in rows[:SAMPLE]]
    is_wide = max(widths, default=0) > 1
    top = rows[:_HEADER_WITHIN]
    # pandas and R number the rows, in a column without a heading.
    if [row.cells[0] for row in top[:3]] in (["", "0", "1"], ["", "1", "2"]) and widths[0] == 1:
        return 0
    for index, row in enumerate(top):
        stands_out = row.after_gap or widths[index] > max(widths[:index], default=0)
        heads_a_table = index < 3 or _share([width > 1 for width in widths[index + 1 :]]) > 0.5
        if stands_out and heads_a_table and names_columns(row.cells):
            return index
    for index, row in enumerate(top):
        if widths[index] > 1:
            return index if _is_header(row, rows[index + 1 : SAMPLE], wanted) else None
        on_top = all(is_comment(above.filled()[0]) for above in top[:index])
        placed = is_wide or on_top or (row.after_gap and index < 4)
        if placed and index + 1 < len(rows) and _names_terms(row.filled()[0], wanted):
            return index
    return None


def has_named_columns(rows: list[Row]) -> bool:
    index = find_header(rows)
    return index is not None and names_columns(rows[index].cells)
