"""Finds the list on a page of headings, prose, bullets and tables, be it Markdown or Word."""

from bisect import bisect
from dataclasses import dataclass, field, replace

from sketchglass_host.decks.reading.base import NO_LABELS, Reading, Row
from sketchglass_host.decks.reading.documents import Node, Pairs
from sketchglass_host.decks.reading.lines import heading_of
from sketchglass_host.decks.reading.separators import Line
from sketchglass_host.decks.reading.table import read_table
from sketchglass_host.decks.reading.text import read_numbered
from sketchglass_host.decks.reading.tree import read_tree
from sketchglass_host.decks.reading.vocabulary import labels_with_themes


@dataclass
class Page:
    """Without its formatting. A Word paragraph counts as a line."""

    headings: list[Line] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    items: list[tuple[Line, int]] = field(default_factory=list)  # each with its depth, from 0
    tables: list[tuple[int, list[Row]]] = field(default_factory=list)  # each with its first line
    headed: set[int] = field(default_factory=set)  # the tables that say they have a header


def _read_tables(page: Page, reading: Reading) -> None:
    above = [
        page.headings[place - 1].text if (place := bisect(page.headings, (start, ""))) else ""
        for start, _ in page.tables
    ]
    meanings = labels_with_themes(above) if len(above) > 1 else [NO_LABELS] * len(above)
    for (start, rows), labels in zip(page.tables, meanings, strict=True):
        options = reading.options
        if start in page.headed and options.header is None:
            options = replace(options, header=True)
        read_table(rows, replace(reading, options=options), fronts_up_to=2, labels=labels)


def _as_groups(items: list[tuple[Line, int]]) -> Pairs | None:
    """Bullets that all have bullets under them are groups, or terms with their clues."""
    groups: list[tuple[str, list[Node]]] = []
    for line, depth in items:
        if depth and groups:
            groups[-1][1].append(line.text)
        else:
            groups.append((line.text.rstrip(": "), []))
    return Pairs(groups) if all(under for _, under in groups) else None


def read_page(page: Page, reading: Reading) -> None:
    """Tables and bullets hold the terms. Prose does only if it is most of a page of short lines."""
    _read_tables(page, reading)
    lines = [line for line, _ in page.items]
    listed = len(lines) + sum(len(rows) for _, rows in page.tables)
    short = sum(line.text.count(" ") < 4 for line in page.prose)
    if not listed or short > listed:
        lines += page.prose
    else:
        # "Animals:" above a list is a heading, though it is not formatted as one.
        for line in page.prose:
            if page.items and heading_of(line.text):
                lines.append(line)
            else:
                reading.add(f"line {line.number}", line.text, problem="a remark beside the list")
        if page.items and (groups := _as_groups(page.items)):
            read_tree(groups, reading)
            return
    if lines:
        lines += [Line(number, f"## {text}") for number, text in page.headings]
        read_numbered(sorted(lines), ".txt", reading.without_column() if page.tables else reading)
