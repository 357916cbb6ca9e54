"""Finds the list on a page of headings, prose, bullets and tables, in Markdown or Word."""

from dataclasses import dataclass, field, replace

from sketchglass_host.decks.reading.base import Options, Reading, Row
from sketchglass_host.decks.reading.documents import Node, Pairs
from sketchglass_host.decks.reading.lines import heading_of, under_headings
from sketchglass_host.decks.reading.separators import Line
from sketchglass_host.decks.reading.table import read_table
from sketchglass_host.decks.reading.text import read_numbered
from sketchglass_host.decks.reading.tree import read_tree


@dataclass
class Page:
    """A Markdown or Word page, sorted by kind of block. A Word paragraph counts as a line."""

    headings: list[Line] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    items: list[tuple[Line, int]] = field(default_factory=list)  # each with its depth, from 0
    tables: list[tuple[int, list[Row]]] = field(default_factory=list)  # each with its first line
    headed: set[int] = field(default_factory=set)  # the tables that say they have a header
    depths: dict[int, int] = field(default_factory=dict)  # of the headings, by line, from 0


def _read_tables(page: Page, headings: list[Line], reading: Reading) -> None:
    """Reads each table, and gives its terms the labels of the headings above it."""
    outline = sorted(headings + [Line(start, "table") for start, _ in page.tables])
    places = under_headings([Row("", [text]) for _, text in outline], Reading(Options()))
    for (start, rows), place in zip(
        page.tables, (p for p in places if p.cells == ["table"]), strict=True
    ):
        options = reading.options
        if start in page.headed and options.header is None:
            options = replace(options, header=True)
        read_table(rows, replace(reading, options=options), fronts_up_to=2, labels=place.labels)


def _as_tree(items: list[tuple[Line, int]]) -> Node:
    """Bullets that all have bullets under them become a mapping. Others become a plain list."""
    groups: list[tuple[str, list[tuple[Line, int]]]] = []
    for line, depth in items:
        if depth > items[0][1]:
            groups[-1][1].append((line, depth))
        else:
            groups.append((line.text.rstrip(": "), []))
    if groups and all(under for _, under in groups):
        return Pairs((name, _as_tree(under)) for name, under in groups)
    return [line.text for line, _ in items]


def read_page(page: Page, reading: Reading) -> None:
    """Reads the tables and bullets. Prose counts too if its short lines outnumber them."""
    headings = [Line(n, f"##{'#' * page.depths.get(n, 7)} {text}") for n, text in page.headings]
    _read_tables(page, headings, reading)
    lines = [line for line, _ in page.items]
    listed = len(lines) + sum(len(rows) for _, rows in page.tables)
    short = sum(line.text.count(" ") < 4 for line in page.prose)
    if not listed or short > listed:
        lines += page.prose
        if listed:
            reading.warn(f"Lines without a bullet are terms too, from line {page.prose[0].number}.")
    else:
        # "Animals:" above a list is a heading, though it is not formatted as one.
        for line in page.prose:
            if page.items and heading_of(line.text):
                lines.append(line)
            else:
                reading.add(f"line {line.number}", line.text, problem="a remark beside the list")
        if isinstance(groups := _as_tree(page.items), Pairs):
            read_tree(groups, reading)
            return
    if lines:
        rest = reading.without_column() if page.tables else reading
        read_numbered(sorted(lines + headings), ".txt", rest)
