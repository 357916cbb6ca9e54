"""Finds the header and the columns of a table, be it text, a sheet or JSON records."""

import re
from collections.abc import Sequence
from statistics import mean

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import NO_LABELS, Labels, Reading, Row, quote, some
from sketchglass_host.decks.reading.lines import is_comment, read_lines
from sketchglass_host.decks.reading.vocabulary import key, role
from sketchglass_host.errors import UserError

_HEADER_WITHIN = 12
_SAMPLE = 500
_NUMBER = re.compile(r"[-+#$€]?\d[\d.,:/ T-]*[%€)Z]?|true|false|yes|no|x", re.I)


def column_letters(column: int) -> str:
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _share(matches: Sequence[object]) -> float:
    return sum(map(bool, matches)) / len(matches) if matches else 0


def _names_groups(cells: list[str]) -> bool:
    """Is this the header of a table with a column for each category or difficulty?"""
    names = [cell for cell in cells if cell and role(cell) != "other"]
    known = [labels for labels in vocabulary.group_labels(names) if labels != NO_LABELS]
    return len(set(known)) >= 2 and len(known) * 2 > len(names)


def names_columns(cells: list[str]) -> bool:
    """Is the row a header, to judge by its words alone?"""
    roles = [role(cell) for cell in cells if cell]
    if _names_groups(cells):
        return True
    return len(roles) >= 2 and _share(roles) >= 0.5 and ("term" in roles or _share(roles) > 0.6)


def _is_header(rows: list[Row], index: int, wanted: str | None) -> bool:
    row, below = rows[index], rows[index + 1 : index + _SAMPLE]
    if wanted and not wanted.isdecimal() and len(wanted) > 1 and wanted.lower() != "all":
        return key(wanted) in map(key, row.cells) or names_columns(row.cells)
    roles = [role(cell) for cell in row.cells]
    if "term" in roles or names_columns(row.cells):
        return True
    for column, cell in enumerate(row.cells):
        values = [value for other in below if (value := _cell(other, column))]
        if cell and _kind(values) in ("number", "category", "difficulty") and not _kind([cell]):
            return len(_filled(row)) > 1 and (len(values) > 1 or role(cell) is not None)
    return "category" in roles[1:] or "difficulty" in roles


def find_header(rows: list[Row], wanted: str | None = None) -> int | None:
    """The header's index. Only titles, which are narrower or set apart, may stand above it."""
    widest = max((len(_filled(row)) for row in rows[:_SAMPLE]), default=0)
    full_rows = 0
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        filled = _filled(row)
        if len(filled) == 1 < widest:
            below = rows[index + 1 : index + 2]
            if role(filled[0]) == "term" and not any(
                names_columns(other.cells) or other.after_gap for other in below
            ):
                return index
        elif widest == 1:
            named = role(filled[0]) == "term" or key(filled[0]) == key(wanted or "?")
            if named and len(rows) > index + 1 and (index == 0 or (row.after_gap and index < 4)):
                return index
        else:
            if not full_rows and _is_header(rows, index, wanted):
                # "Author, Kim" above the real header is a title too.
                later = (i for i in range(index + 1, len(rows[:_HEADER_WITHIN])))
                better = next((i for i in later if names_columns(rows[i].cells)), index)
                return index if names_columns(row.cells) else better
            if (
                full_rows
                and names_columns(row.cells)
                and (row.after_gap or len(filled) == widest > full_rows)
            ):
                return index
            full_rows = max(full_rows, len(filled))
    return None


def _kind(values: list[str]) -> str | None:
    """What a column holds, to judge by its values. None if they could be terms."""
    if _share([_NUMBER.fullmatch(value) for value in values]) > 0.8:
        return "number"
    if _share([vocabulary.category(value) for value in values]) >= 0.75 and not all(
        map(vocabulary.difficulty, values)
    ):
        return "category"
    if _share([vocabulary.difficulty(value) for value in values]) >= 0.75:
        return "difficulty"
    if values and all(value in vocabulary.TRIANGLES + ">" for value in values):
        return "mark"
    return None


def has_label_column(rows: list[Row]) -> bool:
    """Does a column hold numbers, categories or difficulties? Then the rows are a table."""
    wide = [row for row in rows if len(row.cells) > 1]
    if len(rows) == 1:
        return len(rows[0].cells) <= 3 and _kind(rows[0].cells[1:][-1:]) == "difficulty"
    for column in range(min(12, max((len(row.cells) for row in wide), default=0))):
        values = [value for row in wide if (value := _cell(row, column))]
        enough = len(values) * 2 > len(wide)
        kind = _kind(values) or (len(values) > 2 and _kind(values[1:]))
        # The comma in "20,000 leagues" parts nothing.
        if enough and kind and (kind != "number" or len(wide) * 2 > len(rows)):
            return True
    return False


def _is_remark(values: list[str], rows: int) -> bool:
    """Clues, sentences, a few labels over and over, or a note on a few rows."""
    return (
        mean(value.count(" ") for value in values) >= 3
        or _share(["," in value for value in values]) > 0.6
        or (len(values) >= 4 and len(set(values)) * 2 <= len(values))
        or len(values) * 4 <= rows
    )


class _Table:
    def __init__(self, header: list[str], rows: list[Row], reading: Reading) -> None:
        self.header, self.rows, self.reading = header, rows, reading
        self.values: dict[int, list[str]] = {}
        for row in rows:
            for column, cell in enumerate(row.cells):
                if cell and len(self.values.setdefault(column, [])) < _SAMPLE:
                    self.values[column].append(cell)
        self.columns = sorted(self.values)
        self.roles = {
            column: role(self.heading(column)) or _kind(self.values[column])
            for column in self.columns
        }

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def title(self, column: int) -> str:
        return f"column {column + 1}" + (
            f" ({quote(self.heading(column))})" if self.heading(column) else ""
        )

    def having(self, *roles: str | None) -> list[int]:
        return [column for column in self.columns if self.roles[column] in roles]

    def choices(self, columns: list[int]) -> str:
        shown = (f"{c + 1} for {quote(self.heading(c) or self.values[c][0])}" for c in columns[:8])
        return ", ".join(shown)

    def chosen_columns(self, wanted: str) -> list[int]:
        named = [c for c in self.columns if self.heading(c).lower() == wanted.lower()]
        if not named and wanted.lower() == "all":
            return self.having("term", "maybe_term", "language", None) or self.columns
        named = named or [
            c for c in self.columns if wanted.upper() in (str(c + 1), column_letters(c))
        ]
        named = named or [c for c in self.columns if key(self.heading(c)) == key(wanted) != ""]
        if named:
            return named
        if "," in wanted:
            return [c for part in wanted.split(",") for c in self.chosen_columns(part.strip())]
        raise UserError(
            f"No column {quote(wanted)} has anything in it. "
            f"Give --column {self.choices(self.columns)}."
        )

    def term_columns(self, front_first: bool) -> list[int]:
        if self.reading.options.column:
            return self.chosen_columns(self.reading.options.column)
        named = self.having("term")
        if len({self.heading(column).lower() for column in named}) == 1:
            return named
        if not named and _names_groups(self.header):
            return [c for c in self.columns if self.roles[c] not in ("other", "number")]
        found = named or self.having("maybe_term") or self.having("language", None)
        if len(found) > 1 and not named:
            rows = min(len(self.rows), _SAMPLE)
            found = [c for c in found if not _is_remark(self.values[c], rows)] or found
        found = found or self.having("number")[-1:] or self.columns
        if len(found) == 1 or (front_first and not self.header):
            return found[:1]
        raise UserError(
            f"More than one column could hold the terms. Choose with --column "
            f"{self.choices(found)}, or take every one with --column all."
        )

    def _label_columns(self, terms: list[int], wanted: str) -> list[int]:
        columns = [column for column in self.having(wanted) if column not in terms]
        for column in columns:
            self.reading.note(f"{wanted} in {self.title(column)}")
        return columns

    def read(self, terms: list[int], outer: Labels) -> None:
        self.reading.note(f"terms in {some(map(self.title, terms))}")
        categories = self._label_columns(terms, "category")
        difficulties = self._label_columns(terms, "difficulty")
        marks = self._label_columns(terms, "mark")
        # On a scale from 1 to 5, a 3 is not hard.
        numbers = not any(
            value.isdecimal() and value not in ("1", "2", "3")
            for column in difficulties
            for value in self.values[column]
        )
        groups = vocabulary.group_labels([self.heading(column) for column in terms])
        groups = [labels.over(outer) for labels in groups]
        unknown: dict[str, None] = {}
        for row in self.rows:
            category = difficulty = None
            for column in categories:
                if (cell := _cell(row, column)) and not (
                    category := category or vocabulary.category(cell)
                ):
                    unknown[cell] = None
            for column in difficulties:
                if (cell := _cell(row, column)) and not (
                    difficulty := difficulty or vocabulary.difficulty(cell, numbers)
                ):
                    unknown[cell] = None
            marked = any(vocabulary.is_yes(_cell(row, column)) for column in marks)
            self._read_row(row, terms, groups, Labels(category, difficulty, marked))
        if unknown:
            self.reading.warn(
                f"Not a category or difficulty of the game: {some(map(quote, unknown))}. "
                "The terms are kept without it."
            )

    def _read_row(self, row: Row, terms: list[int], groups: list[Labels], own: Labels) -> None:
        found = False
        for column, group in zip(terms, groups, strict=True):
            if text := _cell(row, column):
                where = row.where if len(terms) == 1 else f"{row.where}, column {column + 1}"
                self.reading.add(where, text, own.over(group))
                found = True
        # Numbered rows that wait to be filled in are no entries.
        if not found and not all(_NUMBER.fullmatch(cell) for cell in _filled(row)):
            self.reading.add(row.where, ", ".join(_filled(row)), problem="no term in this row")


def read_records(
    header: list[str],
    rows: list[Row],
    reading: Reading,
    labels: Labels = NO_LABELS,
    default: list[int] | None = None,
) -> None:
    """A table whose header is known. `default` says which columns hold the terms."""
    table = _Table(header, rows, reading)
    if table.columns:
        guess = reading.options.column or not default
        table.read(table.term_columns(False) if guess else default or [], labels)


def read_table(
    rows: list[Row], reading: Reading, front_first: bool = False, labels: Labels = NO_LABELS
) -> None:
    """No row may be blank. With `front_first`, the first of several likely columns is taken."""
    options = reading.options
    index = None if options.header is False else find_header(rows, options.column)
    if index is None and options.header:
        index = 0
    header: list[str] = []
    if index is not None and rows:
        header = rows[index].cells
        if index:
            reading.note(f"title above {rows[index].where}")
        reading.note(f"header in {rows[index].where}")
        rows = rows[index + 1 :]
        if len([cell for cell in header if cell]) > 1:
            rows = [row for row in rows if row.cells != header]
    elif (
        options.header is None
        and len(rows) > 2
        and len(_filled(rows[0])) == 1
        and rows[1].after_gap
        and len(_filled(rows[1])) > 1
    ):
        reading.note(f"title in {rows[0].where}")
        rows = rows[1:]
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if len(used) == 1 and not options.column:
        column = used.pop()
        heading = vocabulary.group_labels(header[column : column + 1] or [""])[0]
        lines = [Row(row.where, [row.cells[column]], row.after_gap) for row in rows]
        read_lines(lines, reading, heading.over(labels), may_have_title=not header)
        return
    if not options.literal:
        rows = [r for r in rows if not (is_comment(r.cells[0]) and len(_filled(r)) == 1)]
    table = _Table(header, rows, reading)
    if table.columns:
        table.read(table.term_columns(front_first), labels)
