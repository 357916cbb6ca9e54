"""The types and size limits that the readers of all formats share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from sketchglass_host.decks.terms import MOST_TERMS
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable

MOST_BYTES = 20_000_000
DEEPEST_NESTING = 50
# Looser than MOST_TERMS, since entries may be duplicates and cells may be hints or blank.
MOST_ENTRIES = 60_000
MOST_CELLS = 2_000_000
MOST_FILLED_CELLS = 600_000
_MOST_REMARKS = 20


class Choice(NamedTuple):
    """One way to read a doubtful list."""

    label: str
    options: dict[str, Any]  # for `build_from_file`


def _flag(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name} {value if str(value).isalnum() else quote(str(value))}"


class Ambiguous(UserError):  # noqa: N818
    """A list can be read in several ways.

    `question` names no command-line option, so a page can show it above a button for each choice.
    """

    def __init__(self, message: str, *choices: Choice) -> None:
        ways = [f"\n  {_flag(*pair)}: {c.label}" for c in choices for pair in c.options.items()]
        super().__init__("".join([message, *ways]))
        self.question, self.choices = message, list(choices)
        self.option = next((name for choice in choices for name in choice.options), None)


def too_many() -> UserError:
    return UserError(f"The list is too long: a deck holds {MOST_TERMS:,} terms. Split the list.")


def check_size(count: int, limit: int = MOST_ENTRIES) -> None:
    if count > limit:
        raise too_many()


def too_large(what: str = "The file") -> UserError:
    return UserError(
        f"{what} is larger than the limit of {MOST_BYTES // 1_000_000} MB. "
        "Save only the words in a new file."
    )


def quote(text: str) -> str:
    """A user's text for a message: short, and without anything a terminal would act on.

    A long text loses its middle, since a path ends in the file's name.
    """
    return '"' + printable(text if len(text) <= 70 else f"{text[:37]}...{text[-30:]}") + '"'


def some(items: Iterable[str]) -> str:
    first = list(islice(items, 9))
    return ", ".join(first[:8]) + ", ..." * (len(first) > 8)


def cite(found: Sequence["Entry"]) -> str:
    """The first few entries with their places, for a warning: "owl" (line 3)."""
    shown = ", ".join(f"{quote(entry.text)} ({entry.where})" for entry in found[:8])
    return shown + f" and {len(found) - 8:,} more" * (len(found) > 8)


@dataclass(frozen=True)
class Options:
    """The user's overrides. The reader guesses each one that is None."""

    language: str | None = None
    encoding: str | None = None
    separator: str | None = None
    column: str | None = None
    sheet: str | None = None
    header: bool | None = None
    skip_rows: int = 0
    literal: bool = False
    hint: str | None = None
    partial: bool = False

    def picks_a_column(self) -> bool:
        return self.column not in (None, "", "all", "keys")


class Labels(NamedTuple):
    category: str | None = None
    difficulty: str | None = None
    marked: bool = False
    theme: str | None = None

    def over(self, outer: "Labels") -> "Labels":
        """These labels, with the missing ones taken from `outer`."""
        if outer == NO_LABELS:
            return self
        return Labels(
            self.category or outer.category,
            self.difficulty or outer.difficulty,
            self.marked or outer.marked,
            self.theme or outer.theme,
        )


NO_LABELS = Labels()


class Entry(NamedTuple):
    where: str
    text: str
    labels: Labels = NO_LABELS
    problem: str = ""  # why the reader already knows that this is no term
    literal: bool = False  # the text holds no marks
    hint: str = ""
    picture: str = ""  # an emoji, or the name of an image file


class Row(NamedTuple):
    where: str
    cells: list[str]
    after_gap: bool = False  # a blank row stands before it
    labels: Labels = NO_LABELS  # of the heading above it

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def text(self) -> str:
        return ", ".join(self.filled())


def filled_rows(numbered: Iterable[tuple[int, list[str]]], unit: str) -> list[Row]:
    """Makes a Row of each numbered list of cells that is not blank. `unit` is "line" or "row"."""
    rows: list[Row] = []
    previous = filled = 0
    for number, cells in numbered:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(f"{unit} {number}", cells, bool(rows) and number > previous + 1))
            previous = number + (unit == "line") * "".join(cells).count("\n")
            filled += len(cells) - cells.count("")
            check_size(len(rows))
            check_size(filled, MOST_FILLED_CELLS if unit == "line" else MOST_CELLS)
    return rows


class Unreadable(str):
    """A spreadsheet cell whose text is lost, such as 1/2 turned into a date."""


@dataclass
class Reading:
    """One import in progress: its options, the entries found so far, and what to report."""

    options: Options
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    name: str | None = None  # as the file itself states them
    language: str | None = None

    def add(
        self,
        where: str,
        text: str,
        labels: Labels = NO_LABELS,
        problem: str = "",
        hint: str = "",
        picture: str = "",
    ) -> None:
        check_size(len(self.entries) + 1)
        if isinstance(text, Unreadable):
            problem = "not stored as text: format the cell as text and type it again"
        if text.strip():
            self.entries.append(Entry(where, text, labels, problem, False, hint, picture))

    def without_column(self) -> "Reading":
        """The same reading, sharing its entries and notes, but with --column cleared."""
        return replace(self, options=replace(self.options, column=None))

    def note(self, text: str) -> None:
        if text not in self.notes and len(self.notes) < _MOST_REMARKS:
            self.notes.append(text)

    def warn(self, text: str) -> None:
        if text not in self.warnings and len(self.warnings) < _MOST_REMARKS:
            self.warnings.append(text)
