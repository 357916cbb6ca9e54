"""Reads the terms and their labels out of a table, be it text, a sheet or JSON records."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import (
    MOST_ENTRIES,
    NO_LABELS,
    Labels,
    Reading,
    Row,
    quote,
    some,
)
from sketchglass_host.decks.reading.columns import (
    NUMBER,
    SAMPLE,
    find_header,
    is_remark,
    kind_of,
    names_groups,
)
from sketchglass_host.decks.reading.lines import is_comment, note_title, read_lines
from sketchglass_host.decks.reading.vocabulary import key, role
from sketchglass_host.errors import UserError

_Meaning = Callable[[str], str | None]


def _column_letters(column: int) -> str:
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


class _Table:
    def __init__(self, header: list[str], rows: list[Row], reading: Reading) -> None:
        self.header, self.rows, self.reading = header, rows, reading
        self.values: dict[int, list[str]] = defaultdict(list)
        for row in rows:
            for column, cell in enumerate(row.cells):
                if cell and len(values := self.values[column]) < SAMPLE:
                    values.append(cell)
        self.columns = sorted(self.values)
        self.roles = {column: self._role(column) for column in self.columns}

    def _role(self, column: int) -> str | None:
        named = role(self.heading(column))
        if named == "maybe_term":  # a column "Card" may just count the cards
            return kind_of(self.values[column]) or named
        kind = kind_of(self.values[column])
        return kind if (named, kind) == ("category", "difficulty") else named or kind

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
            c for c in self.columns if wanted.upper() in (str(c + 1), _column_letters(c))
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

    def _group_columns(self) -> list[int]:
        meanings = vocabulary.group_labels(self.header)
        known = [c for c in self.columns if c < len(meanings) and meanings[c] != NO_LABELS]
        others = [c for c in self.having(None) if c not in known]
        # Beside all five categories, or all three difficulties, a column is something else.
        groups = set(meanings) - {NO_LABELS}
        complete = len(groups) == (3 if all(group.difficulty for group in groups) else 5)
        if others and complete:
            self.reading.warn(f"Not read: {some(map(self.title, others))}. See --column all.")
        return known if complete else sorted(known + others)

    def term_columns(self, fronts_up_to: int) -> list[int]:
        if self.reading.options.column:
            return self.chosen_columns(self.reading.options.column)
        named = self.having("term")
        if len({self.heading(column).lower() for column in named}) == 1:
            return named
        if not named and names_groups(self.header):
            return self._group_columns()
        found = named or self.having("maybe_term") or self.having("language", None)
        if len(found) > 1 and not named:
            rows = min(len(self.rows), SAMPLE)
            found = [c for c in found if not is_remark(self.values[c], rows)] or found
        found = found or self.having("number")[-1:] * (not self.header)
        if not found:
            raise UserError(
                "No column seems to hold terms. Fill one in, or choose with --column "
                f"{self.choices(self.columns)}."
            )
        if len(found) == 1:
            return found
        if len(found) <= fronts_up_to and not self.header:
            self.reading.warn(
                f"Taken for translations or clues, and not read: {some(map(self.title, found[1:]))}"
                ". If they are terms, use --column all."
            )
            return found[:1]
        raise UserError(
            f"More than one column could hold the terms. Choose with --column "
            f"{self.choices(found)}, or take every one with --column all."
        )

    def _labels_in(
        self, terms: list[int], kind: str, meaning: _Meaning
    ) -> dict[int, list[str | None]]:
        """Each row's category or difficulty, for each column of terms."""
        columns = [column for column in self.having(kind) if column not in terms]
        if not columns:
            return dict.fromkeys(terms, [None] * len(self.rows))
        if len(columns) == len(terms):  # tables side by side
            pairs = zip(sorted(terms), columns, strict=True)
            return {term: self._labels(column, term, kind, meaning) for term, column in pairs}
        column = max(columns, key=lambda c: len(list(filter(None, map(meaning, self.values[c])))))
        return dict.fromkeys(terms, self._labels(column, terms[0], kind, meaning))

    def _labels(self, column: int, term: int, kind: str, meaning: _Meaning) -> list[str | None]:
        self.reading.note(f"{kind} in {self.title(column)}")
        cells = [row.cell(column) for row in self.rows]
        given = [cell for cell in cells if cell]
        # Merged cells, or a label written once beside the first of its terms.
        once_each = 1 < len(given) == len(set(given)) <= len(cells) / 2
        if kind != "mark" and column < term and cells[0] and once_each:
            self.reading.note(f"each {kind} holds down to the next")
            for n in range(1, len(cells)):
                cells[n] = cells[n] or cells[n - 1]
        meanings = {cell: meaning(cell) for cell in dict.fromkeys(cells)}
        if unknown := [cell for cell in meanings if cell and not meanings[cell]]:
            self.reading.warn(
                f"Not a {kind} of the game: {some(map(quote, unknown))}. "
                "The terms are kept without it."
            )
        return [meanings[cell] for cell in cells]

    def _holds_lists(self, column: int) -> bool:
        """Like "owl, cat, dog" under the heading "Words", beside "Animals"."""
        values = self.values[column]
        plural = key(self.heading(column)) in ("words", "terms", "begriffe", "worter")
        listed = sum("," in value for value in values) > 0.75 * len(values)
        return plural and listed and not self.reading.options.literal

    def read(self, terms: list[int], outer: Labels) -> None:
        self.reading.note(f"terms in {some(map(self.title, terms))}")
        levels = [value for column in self.having("difficulty") for value in self.values[column]]
        # On a scale from 1 to 5, a 3 is not hard.
        numbers = all(level in ("1", "2", "3") for level in levels if level.isdecimal())
        categories = self._labels_in(terms, "category", vocabulary.category_in_column)
        difficulties = self._labels_in(
            terms, "difficulty", partial(vocabulary.difficulty, numbers=numbers)
        )
        marks = self._labels_in(terms, "mark", vocabulary.yes_or_no)
        groups = vocabulary.group_labels([self.heading(column) for column in terms])
        places = {column: labels.over(outer) for column, labels in zip(terms, groups, strict=True)}
        lists = set(filter(self._holds_lists, terms))
        if lists:
            self.reading.note("several terms in a cell, parted by commas")
        for n, row in enumerate(self.rows):
            filled = [c for c, text in enumerate(row.cells) if text and c in places]
            for c in filled:
                where = row.where if len(places) == 1 else f"{row.where}, column {c + 1}"
                own = Labels(categories[c][n], difficulties[c][n], marks[c][n] == "yes")
                for text in row.cells[c].split(",", MOST_ENTRIES) if c in lists else [row.cells[c]]:
                    self.reading.add(where, text, own.over(places[c]))
            # Numbered rows that wait to be filled in are no entries.
            if not filled and not all(map(NUMBER.fullmatch, row.filled())):
                self.reading.add(row.where, ", ".join(row.filled()), problem="no term in this row")


def without_comments(rows: list[Row], reading: Reading) -> list[Row]:
    if reading.options.literal:
        return rows
    return [row for row in rows if not (is_comment(row.cells[0]) and len(row.filled()) == 1)]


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
        table.read(table.term_columns(1) if guess else default or [], labels)


def _take_header(rows: list[Row], reading: Reading) -> tuple[list[str], list[Row]]:
    options = reading.options
    if options.header is False or not rows:
        return [], rows
    index = find_header(rows, options.column)
    if index is None and not options.header:
        widths = [len(row.filled()) for row in rows[:3]]
        if len(rows) > 2 and widths[0] == 1 < widths[1] and rows[1].after_gap:
            note_title(rows[0], reading)
            return [], rows[1:]
        if options.column:
            reading.warn(f"No header was found. If {rows[0].where} is one, use --header.")
        return [], rows
    index = index or 0
    for title in rows[:index]:
        note_title(title, reading)
    header, body = rows[index], rows[index + 1 :]
    reading.note(f"header in {header.where} ({quote(', '.join(header.filled()))})")
    if len(header.filled()) > 1:
        body = [row for row in body if row.cells != header.cells]
    said_again = body and names_groups(header.cells) and names_groups(body[0].cells)
    if said_again and vocabulary.group_labels(body[0].cells) == vocabulary.group_labels(
        header.cells
    ):
        note_title(body.pop(0), reading)  # "P, O", and below it "Person, Object"
    return header.cells, body


def read_table(
    rows: list[Row], reading: Reading, fronts_up_to: int = 1, labels: Labels = NO_LABELS
) -> None:
    """No row may be blank. Of up to `fronts_up_to` likely columns, the first is taken."""
    header, rows = _take_header(rows, reading)
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if len(used) == 1 and not reading.options.column and len(list(filter(None, header))) < 2:
        lines = [Row(row.where, row.filled(), row.after_gap) for row in rows]
        heading = vocabulary.group_labels(["".join(header)])[0]
        read_lines(lines, reading, heading.over(labels), may_have_title=not header)
        return
    table = _Table(header, without_comments(rows, reading), reading)
    if table.columns:
        table.read(table.term_columns(fronts_up_to), labels)
