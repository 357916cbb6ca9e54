"""Reads the terms and their labels from a table in text, a sheet or JSON records."""

from collections.abc import Callable
from functools import partial

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import (
    MOST_ENTRIES,
    NO_LABELS,
    Ambiguous,
    Choice,
    Entry,
    Labels,
    Reading,
    Row,
    cite,
    quote,
    some,
)
from sketchglass_host.decks.reading.choosing import Columns
from sketchglass_host.decks.reading.columns import (
    NUMBER,
    find_header,
    may_be_header,
    names_groups,
    repeats_itself,
)
from sketchglass_host.decks.reading.lines import heading_of, note_title, read_lines, under_headings
from sketchglass_host.decks.reading.vocabulary import group_labels, key, labels_with_themes


class _Table(Columns):
    def _extra(self, kind: str, terms: list[int]) -> int | None:
        """The column with the hints, the themes or the pictures, by its heading or its values."""
        if kind == "hint" and self.reading.options.hint:
            return self.hint
        if kind != "theme" and len(terms) > 1:
            return None  # there is no telling which of the row's terms it is for
        unnamed = [c for c in self.having(None) if not self.heading(c)]
        labels = [c for c in unnamed if repeats_itself(self.values[c])]
        languages = [c for c in self.having("language") if c not in terms]
        categories = self.having("category")
        likely = {
            "picture": self.having("picture"),
            "theme": labels + categories * (len(categories) == 1),
            "hint": [c for c in unnamed if c > terms[0] and c not in labels]
            + languages * (len(languages) == 1),
        }[kind]
        named = [c for c in vocabulary.extra_columns(self.header, kind) if c in self.values]
        return next((c for c in named + likely if c not in terms and c != self.hint), None)

    def _cells(self, kind: str, column: int | None, term: int = 0) -> list[str]:
        """Each row's cell. Left of column `term`, a label that is written once is filled down."""
        if column is None:
            return [""] * len(self.rows)
        self.reading.note(f"{kind} in {self.title(column)}")
        self.accounted_for.add(column)
        cells = [row.cell(column) for row in self.rows]
        given = [cell for cell in cells if cell]
        once_each = 1 < len(given) == len(set(given)) <= len(cells) / 2
        if kind != "mark" and column < term and cells[0] and once_each:
            self.reading.note(f"each label in {self.title(column)} holds down to the next")
            for n in range(1, len(cells)):
                cells[n] = cells[n] or cells[n - 1]
        return cells

    def _labels(
        self, kind: str, terms: list[int], meaning: Callable[[str], str | None]
    ) -> dict[int, list[str | None]]:
        """Each row's category, difficulty or triangle, for each column of terms."""

        def labels_in(column: int | None, term: int) -> list[str | None]:
            cells = self._cells(kind, column, term)
            meanings = {cell: meaning(cell) for cell in dict.fromkeys(cells)}
            given = zip(self.rows, cells, strict=True)
            if odd := [Entry(r.where, text) for r, text in given if text and not meanings[text]]:
                self.reading.warn(f"Not a {kind} of the game: {cite(odd)}. These terms have none.")
            return [meanings[cell] for cell in cells]

        columns = [column for column in self.having(kind) if column not in terms]
        if len(columns) == len(terms):  # tables side by side
            return {t: labels_in(c, t) for t, c in zip(sorted(terms), columns, strict=True)}
        understood = {c: sum(bool(meaning(value)) for value in self.values[c]) for c in columns}
        best = max(columns, key=understood.__getitem__, default=None)
        return dict.fromkeys(terms, labels_in(best, terms[0]))

    def _holds_lists(self, column: int) -> bool:
        """Is each cell a comma list, like "owl, cat, dog" under the heading "Words"?"""
        values = self.values[column]
        plural = key(self.heading(column)) in ("words", "terms", "begriffe", "worter")
        listed = sum("," in value for value in values) > 0.75 * len(values)
        return plural and listed and not self.reading.options.literal

    def _report_unread(self, terms: list[int]) -> None:
        unread = [c for c in self.columns if c not in terms and c not in self.accounted_for]
        if expected := [c for c in unread if self.roles[c] in ("other", "number")]:
            self.reading.note(f"not read: {some(map(self.title, expected))}")
        if rest := [c for c in unread if c not in expected]:
            advice = ' A column with the heading "theme" or "hint" is read.' * bool(self.header)
            self.reading.warn(f"Not read: {some(map(self.title, rest))}.{advice}")

    def read(self, terms: list[int], outer: Labels) -> None:
        self.reading.note(f"terms in {some(map(self.title, terms))}")
        levels = [value for column in self.having("difficulty") for value in self.values[column]]
        # On a scale from 1 to 5, a 3 is not hard.
        numbers = all(level in ("1", "2", "3") for level in levels if level.isdecimal())
        categories = self._labels("category", terms, vocabulary.category_in_column)
        grades = self._labels("difficulty", terms, partial(vocabulary.difficulty, numbers=numbers))
        marks = self._labels("mark", terms, vocabulary.yes_or_no)
        hints = self._cells("hints", self._extra("hint", terms))
        pictures = self._cells("pictures", self._extra("picture", terms))
        names = self._cells("any themes", self._extra("theme", terms), terms[0])
        self._report_unread(terms)
        themes = vocabulary.by_name(names)
        groups = (labels_with_themes if terms[1:] else group_labels)([*map(self.heading, terms)])
        places = {column: labels.over(outer) for column, labels in zip(terms, groups, strict=True)}
        lists = set(filter(self._holds_lists, terms))
        if lists:
            self.reading.note("several terms in a cell, separated by commas")
        for n, row in enumerate(self.rows):
            filled = [c for c, text in enumerate(row.cells) if text and c in places]
            for c in filled:
                where = row.where if len(places) == 1 else f"{row.where}, column {c + 1}"
                theme = themes[names[n]].theme
                own = Labels(categories[c][n], grades[c][n], marks[c][n] == "yes", theme)
                labels = own.over(row.labels).over(places[c])
                for text in row.cells[c].split(",", MOST_ENTRIES) if c in lists else [row.cells[c]]:
                    self.reading.add(where, text, labels, "", hints[n], pictures[n])
            # Numbered rows that wait to be filled in are no entries.
            if not filled and not all(map(NUMBER.fullmatch, row.filled())):
                self.reading.add(row.where, row.text(), problem="no term in this row")


def without_comments(rows: list[Row], reading: Reading) -> list[Row]:
    return rows if reading.options.literal else list(under_headings(rows, reading))


def read_records(
    header: list[str],
    rows: list[Row],
    reading: Reading,
    labels: Labels = NO_LABELS,
    default: list[int] | None = None,
) -> None:
    """Reads a table whose header is known. `default` says which columns hold the terms."""
    table = _Table(header, rows, reading)
    if table.columns:
        table.read(
            default if default and not reading.options.column else table.term_columns(1), labels
        )


def _take_header(rows: list[Row], reading: Reading) -> tuple[list[str], list[Row]]:
    options = reading.options
    if options.header is False or not rows:
        return [], rows
    index = find_header(rows, options.column)
    if index is None and not options.header:
        if may_be_header(rows):
            raise Ambiguous(
                f"The first row, {quote(rows[0].text())}, could be a header.",
                Choice("It names the columns", {"header": True}),
                Choice("It holds a term", {"header": False}),
            )
        widths = [len(row.filled()) for row in rows[:3]]
        apart = len(rows) > 2 and widths[0] == 1 < widths[1] and rows[1].after_gap
        if apart and not heading_of(rows[0].filled()[0]):
            note_title(rows[0], reading)
            return [], rows[1:]
        if options.picks_a_column() or (options.column and widths[0] > 1):
            reading.warn(f"No header was found. If {rows[0].where} is one, use --header.")
        return [], rows
    index = index or 0
    for title in rows[:index]:
        note_title(title, reading)
    header, body = rows[index], rows[index + 1 :]
    reading.note(f"header in {header.where} ({quote(header.text())})")
    for row in body:  # lists that were joined have the header again
        if row.cells == header.cells and len(header.filled()) == 1:
            reading.add(row.where, row.filled()[0], problem="the header (--no-header keeps it)")
    body = [row for row in body if row.cells != header.cells]
    meanings = [group_labels(row.cells) for row in [header, *body[:1]] if names_groups(row.cells)]
    if meanings[1:] and meanings[0] == meanings[1]:
        note_title(body.pop(0), reading)  # "P, O", and below it "Person, Object"
    return header.cells, body


def read_table(
    rows: list[Row], reading: Reading, fronts_up_to: int = 1, labels: Labels = NO_LABELS
) -> None:
    """Reads rows, none of them blank, that may have titles and a header.

    Without a header, up to `fronts_up_to` columns of words count as a term and its clues.
    """
    header, rows = _take_header(rows, reading)
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if len(used) == 1 and not reading.options.picks_a_column() and sum(map(bool, header)) < 2:
        lines = [row._replace(cells=row.filled()) for row in rows]
        heading = group_labels(["".join(header)])[0]
        read_lines(lines, reading, heading.over(labels), may_have_title=not header)
        return
    table = _Table(header, without_comments(rows, reading), reading)
    if table.columns:
        table.read(table.term_columns(fronts_up_to), labels)
