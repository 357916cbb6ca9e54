"""Chooses the columns of a table that hold its terms."""

from collections import Counter, defaultdict

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import (
    NO_LABELS,
    Ambiguous,
    Choice,
    Reading,
    Row,
    quote,
    some,
)
from sketchglass_host.decks.reading.columns import (
    SAMPLE,
    is_remark,
    kind_of,
    names_groups,
    repeats_itself,
)
from sketchglass_host.decks.reading.vocabulary import key, role
from sketchglass_host.errors import UserError


def _letters(column: int) -> str:
    """A spreadsheet's name for the column: A, B, ... Z, AA."""
    return "" if column < 0 else _letters(column // 26 - 1) + chr(ord("A") + column % 26)


class Columns:
    """A table's columns, each with a sample of its values and a guess at its role."""

    def __init__(self, header: list[str], rows: list[Row], reading: Reading) -> None:
        self.header, self.rows, self.reading = header, rows, reading
        self.values: dict[int, list[str]] = defaultdict(list)
        for row in rows:
            for column, cell in enumerate(row.cells):
                if cell and len(values := self.values[column]) < SAMPLE:
                    values.append(cell)
        self.columns = sorted(self.values)
        self.roles = {column: self._role(column) for column in self.columns}
        self.accounted_for: set[int] = set()  # the columns that were read, or named in a warning
        self.hint: int | None = None
        if (wanted := reading.options.hint) and wanted.lower() != "none" and self.columns:
            self.hint = self.chosen_columns(wanted, "--hint")[0]
            self.roles[self.hint] = "other"

    def _role(self, column: int) -> str | None:
        named, kind = role(self.heading(column)), kind_of(self.values[column])
        # A column "Card" may just count the cards, and one named "Category" may hold levels.
        overruled = named == "maybe_term" or (named, kind) == ("category", "difficulty")
        return (kind or named) if overruled else (named or kind)

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def title(self, column: int) -> str:
        heading = self.heading(column)
        return f"column {column + 1}" + (heading and f" ({quote(heading)})")

    def having(self, *roles: str | None) -> list[int]:
        return [column for column in self.columns if self.roles[column] in roles]

    def choices(self, columns: list[int]) -> str:
        return some(f"{c + 1} for {quote(self.heading(c) or self.values[c][0])}" for c in columns)

    def _doubt(self, question: str, columns: list[int], *more: Choice) -> Ambiguous:
        labels = {
            c: f"Take {self.title(c)}: {quote(some(self.values[c][:3]))}" for c in columns[:8]
        }
        offers = (Choice(label, {"column": str(c + 1)}) for c, label in labels.items())
        return Ambiguous(question, *offers, *more)

    def chosen_columns(self, wanted: str, option: str = "--column") -> list[int]:
        named = [c for c in self.columns if self.heading(c).lower() == wanted.lower()]
        if not named and wanted.lower() == "all":
            return self.having("term", "maybe_term", "language", None) or self.columns
        named = named or [c for c in self.columns if wanted.upper() in (str(c + 1), _letters(c))]
        named = named or [c for c in self.columns if key(self.heading(c)) == key(wanted) != ""]
        if named:
            return named
        if "," in wanted:
            return [c for part in wanted.split(",") for c in self.chosen_columns(part.strip())]
        ways = self.choices(self.columns)
        raise UserError(f"No column {quote(wanted)} has anything in it. Give {option} {ways}.")

    def _group_columns(self) -> list[int]:
        meanings = vocabulary.group_labels(self.header)
        known = [c for c in self.columns if c < len(meanings) and meanings[c] != NO_LABELS]
        others = [c for c in self.having(None) if c not in known]
        # Beside all five categories, or all three difficulties, a column is something else.
        groups = set(meanings) - {NO_LABELS}
        complete = len(groups) == (3 if all(group.difficulty for group in groups) else 5)
        if others and complete:
            self.accounted_for.update(others)
            self.reading.warn(f"Not read: {some(map(self.title, others))}. See --column all.")
        return known if complete else sorted(known + others)

    def _without_remarks(self, columns: list[int]) -> list[int]:
        """Drops columns of remarks. It looks at one section, since terms may repeat in the next."""
        sample = self.rows[:SAMPLE]
        section = Counter(row.labels for row in sample).most_common(1)[0][0]
        rows = [row for row in sample if row.labels == section]
        values = {c: [row.cell(c) for row in rows if row.cell(c)] for c in columns}
        front, back = values[columns[0]], values[columns[1]]
        if repeats_itself(front) and "".join(back).count(" ") >= 1.5 * len(back) > 0:
            if not any(map(vocabulary.names_a_group, front)):
                raise self._doubt("The repeated words could be terms or themes.", columns)
            columns = columns[1:]
        return [c for c in columns if not is_remark(values[c], len(rows))] or columns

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
            found = self._without_remarks(found)
        found = found or self.having("number")[-1:] * (not self.header)
        if not found:
            raise self._doubt("No column seems to hold terms.", self.columns)
        if len(found) > (1 if self.header else fronts_up_to):
            every = Choice("Every column holds terms", {"column": "all"})
            raise self._doubt("More than one column could hold the terms.", found, every)
        if found[1:]:
            self.accounted_for.update(found)
            rest = some(map(self.title, found[1:]))
            self.reading.warn(f"Taken for clues: {rest}. If they are terms, use --column all.")
        return found[:1]
