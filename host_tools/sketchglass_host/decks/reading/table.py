"""Reads the terms and their labels out of a table, be it text, a sheet or JSON records."""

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
from sketchglass_host.decks.reading.choosing import Columns
from sketchglass_host.decks.reading.columns import (
    NUMBER,
    find_header,
    names_groups,
    repeats_itself,
)
from sketchglass_host.decks.reading.lines import heading_of, note_title, read_lines, under_headings
from sketchglass_host.decks.reading.vocabulary import key

_Meaning = Callable[[str], str | None]


class _Table(Columns):
    def _extra(self, kind: str, terms: list[int]) -> int | None:
        """The column with the hints, the themes or the pictures, by its heading or its looks."""
        named = [c for c in vocabulary.extra_columns(self.header, kind) if c in self.values]
        unnamed = [c for c in self.having(None) if not self.heading(c) and c not in terms]
        labels = [c for c in unnamed if repeats_itself(self.values[c])]
        if kind == "picture":
            likely = self.having("picture")
        elif kind == "theme":
            likely = labels
        else:
            languages = [c for c in self.having("language") if c not in terms]
            likely = [c for c in unnamed if c > terms[0] and c not in labels]
            likely += languages * (len(languages) == 1)
        return next((c for c in named + likely if c not in terms and c != self.hint), None)

    def _beside(self, kind: str, terms: list[int]) -> list[str]:
        """Each row's hint or picture. With several terms in a row, it would be anybody's."""
        column = self._extra(kind, terms) if len(terms) == 1 else None
        if kind == "hint" and self.reading.options.hint:
            column = self.hint
        if column is None:
            return [""] * len(self.rows)
        self.reading.note(f"{kind}s in {self.title(column)}")
        return [row.cell(column) for row in self.rows]

    def _themes(self, terms: list[int]) -> list[str | None]:
        """From a column of themes, or else from categories that the games do not have."""
        column = self._extra("theme", terms)
        categories = [c for c in self.having("category") if c not in terms]
        if column is None and len(categories) == 1:
            column = categories[0]
        if column is None:
            return [None] * len(self.rows)
        cells = self._cells(column, terms[0], "theme")
        names = list(dict.fromkeys(cells))
        meanings = dict(zip(names, vocabulary.labels_with_themes(names), strict=True))
        if any(labels.theme for labels in meanings.values()):
            self.reading.note(f"themes in {self.title(column)}")
        return [meanings[cell].theme for cell in cells]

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

    def _cells(self, column: int, term: int, kind: str) -> list[str]:
        cells = [row.cell(column) for row in self.rows]
        given = [cell for cell in cells if cell]
        # Merged cells, or a label written once beside the first of its terms.
        once_each = 1 < len(given) == len(set(given)) <= len(cells) / 2
        if kind != "mark" and column < term and cells[0] and once_each:
            self.reading.note(f"each label in {self.title(column)} holds down to the next")
            for n in range(1, len(cells)):
                cells[n] = cells[n] or cells[n - 1]
        return cells

    def _labels(self, column: int, term: int, kind: str, meaning: _Meaning) -> list[str | None]:
        self.reading.note(f"{kind} in {self.title(column)}")
        cells = self._cells(column, term, kind)
        meanings = {cell: meaning(cell) for cell in dict.fromkeys(cells)}
        if unknown := [cell for cell in meanings if cell and not meanings[cell]]:
            self.reading.warn(
                f"Not a {kind} of the game: {some(map(quote, unknown))}. "
                + (
                    "They are themes instead."
                    if kind == "category"
                    else "The terms are kept without it."
                )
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
        themes = self._themes(terms)
        hints, pictures = self._beside("hint", terms), self._beside("picture", terms)
        meaning = vocabulary.labels_with_themes if len(terms) > 1 else vocabulary.group_labels
        groups = meaning([self.heading(column) for column in terms])
        places = {column: labels.over(outer) for column, labels in zip(terms, groups, strict=True)}
        lists = set(filter(self._holds_lists, terms))
        if lists:
            self.reading.note("several terms in a cell, parted by commas")
        for n, row in enumerate(self.rows):
            filled = [c for c, text in enumerate(row.cells) if text and c in places]
            for c in filled:
                where = row.where if len(places) == 1 else f"{row.where}, column {c + 1}"
                own = Labels(categories[c][n], difficulties[c][n], marks[c][n] == "yes", themes[n])
                labels = own.over(row.labels).over(places[c])
                for text in row.cells[c].split(",", MOST_ENTRIES) if c in lists else [row.cells[c]]:
                    self.reading.add(where, text, labels, "", hints[n], pictures[n])
            # Numbered rows that wait to be filled in are no entries.
            if not filled and not all(map(NUMBER.fullmatch, row.filled())):
                self.reading.add(row.where, ", ".join(row.filled()), problem="no term in this row")


def without_comments(rows: list[Row], reading: Reading) -> list[Row]:
    return rows if reading.options.literal else list(under_headings(rows, reading))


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
        apart = len(rows) > 2 and widths[0] == 1 < widths[1] and rows[1].after_gap
        if apart and not heading_of(rows[0].filled()[0]):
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
    again = [row for row in body if row.cells == header.cells]  # where lists were joined
    body = [row for row in body if row.cells != header.cells]
    for row in again if len(header.filled()) == 1 else ():
        reading.add(row.where, row.filled()[0], problem="the header again (--no-header keeps it)")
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
        lines = [row._replace(cells=row.filled()) for row in rows]
        heading = vocabulary.group_labels(["".join(header)])[0]
        read_lines(lines, reading, heading.over(labels), may_have_title=not header)
        return
    table = _Table(header, without_comments(rows, reading), reading)
    if table.columns:
        table.read(table.term_columns(fronts_up_to), labels)
