"""Finds what separates the cells in lines of text, and splits the lines there."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from sketchglass_host.decks.reading.base import (
    MOST_ENTRIES,
    MOST_FILLED_CELLS,
    Ambiguous,
    Choice,
    Row,
    check_size,
    quote,
)
from sketchglass_host.decks.reading.columns import (
    SAMPLE,
    find_header,
    has_label_column,
    has_named_columns,
    names_columns,
)
from sketchglass_host.decks.reading.lines import heading_of, is_comment
from sketchglass_host.decks.reading.vocabulary import names_a_group
from sketchglass_host.decks.terms import LONGEST_TERM

SEPARATORS = {"tab": "\t", "pipe": "|", "semicolon": ";", "comma": ",", "space": " ", "colon": ":"}
_NO_SEPARATOR = ("none", "line", "lines", "newline", "\\n", "\n", "")
# The likelier a character is to stand inside a term, the later it is tried.
_ARROWS = ("<->", "-->", "->", "=>", "→", "↔")
_TRIED = ("\t", "|", *_ARROWS, ";", " - ", " – ", " — ", " -- ", " = ", ",", "，", "、")
LISTING = (";", ",", "，", "、")
_RULE_CELL = re.compile(r":?-{3,}:?|")
_CARD = re.compile(r"[^\t]+\t[^\t]+|[^\t,]+,[^\t,\s\d][^\t,]*")
_PADDING = re.compile(r"(?<=[^\s\d.)*•,;:|=>-]) {2,}(?=[\w\"(])")


class Line(NamedTuple):
    number: int
    text: str


def separator_named(name: str) -> str:
    if name.lower() in _NO_SEPARATOR:
        return ""
    return SEPARATORS.get(name.lower(), "\t" if name == "\\t" else name)


def separator_choices(separator: str) -> list[Choice]:
    return [
        Choice(f"Split the lines at {quote(separator)}", {"separator": separator}),
        Choice("Each line is one term", {"separator": "none"}),
    ]


def split_rows(lines: list[Line], separator: str, comments: bool) -> list[Row]:
    """Splits the lines as CSV does. A line whose quotes are not valid CSV keeps them as text."""
    rows: list[Row] = []
    at, gap, filled = 0, False, 0
    # How many lines one row may span. Flash cards hold whole web pages, unless quotes are stray.
    reach = 5000 if separator == "\t" or any("</" in text for _, text in lines[:50]) else 50
    while at < len(lines):
        number, text = lines[at]
        gap = gap or (at > 0 and number > lines[at - 1].number + 1)
        check_size(text.count(separator) // 2)
        cells, used = text.split(separator), 1
        if comments and is_comment(text) and not names_columns([c.strip() for c in cells]):
            cells = [text.rstrip(separator)]
        elif '"' in text and len(separator) == 1 and separator != '"':
            following = (lines[i].text + "\n" for i in range(at, min(at + reach, len(lines))))
            reader = csv.reader(
                following, delimiter=separator, strict=True, skipinitialspace=separator != " "
            )
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                cells, reach = [unquote(cell.strip()) for cell in cells], 50
        at += used
        cells = [cell.strip() for cell in cells]
        filled += len(cells) - cells.count("")
        check_size(filled, MOST_FILLED_CELLS)
        check_size(len(rows))
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            gap = True
        elif len(cells) == 1 or not all(map(_RULE_CELL.fullmatch, cells)):
            rows.append(Row(f"line {number}", cells, gap))
            gap = False
    return rows


def unquote(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        return text[1:-1].replace('""', '"')
    return text


def is_content(row: Row) -> bool:
    first = row.cells[0]
    return len(row.cells) > 1 or not (
        is_comment(first) or heading_of(first) or names_a_group(first)
    )


def guess_separator(lines: list[Line]) -> str:
    sample = [Line(number, text[:2000]) for number, text in lines[:SAMPLE]]
    present = [s for s in _TRIED if any(s in line.text for line in sample)]
    splits = {s: [row for row in split_rows(sample, s, True) if is_content(row)] for s in present}
    for separator, rows in splits.items():
        if len(rows) > 1 and has_named_columns(rows):
            return separator
    shares = {
        separator: sum(len(row.cells) > 1 for row in rows) / len(rows)
        for separator, rows in splits.items()
        if rows and not (len(separator) > 1 and len(rows) < 3)
    }
    for separator, share in shares.items():
        rows = splits[separator]
        all_but_last = len(rows) > 1 and all(len(row.cells) > 3 for row in rows[:-1])
        if share >= (0.9 if len(separator) > 1 else 0.66) or all_but_last:
            return separator
    for separator, share in shares.items():
        rows = splits[separator]
        if share and (
            separator == "\t" or has_label_column(rows) or (separator == "|" and share > 0.3)
        ):
            return separator
    for separator in LISTING:
        split = [row for row in splits.get(separator, []) if len(row.cells) > 1]
        lists = [r for r in split if len(r.cells) > 5 and len("".join(r.cells)) > LONGEST_TERM]
        if split and (shares[separator] >= 0.5 or len(lists) * 10 > len(splits[separator])):
            raise Ambiguous(
                f"Some lines have {quote(separator)} in them, such as {split[0].where}, and some "
                "do not.",
                *separator_choices(separator),
            )
    return ""


def as_tab_separated(lines: list[Line]) -> list[Line]:
    """Puts tabs between columns lined up with spaces, and into Quizlet's cards on one line."""
    if len(lines) == 1 and 0 < lines[0].text.count(";") <= MOST_ENTRIES:
        cards = lines[0].text.rstrip("; ").split(";")
        if len(cards) > 1 and all(_CARD.fullmatch(card) for card in cards):
            return [
                Line(lines[0].number, card if "\t" in card else card.replace(",", "\t"))
                for card in cards
            ]
    sample = [text[:2000] for _, text in lines[:SAMPLE] if not is_comment(text)]
    starts = Counter(gap.end() for text in sample for gap in _PADDING.finditer(text))
    if len(sample) < 3 or starts.total() * 3 < len(sample) or re.search("[\t|]", "".join(sample)):
        return lines
    # A cell that fills its column leaves one space, where other lines have several.
    usual = [
        f"|(?<=^.{{{at - 1}}}) "
        for at, n in starts.most_common(9)
        if n * 4 >= len(sample) and n > 1
    ]
    gap = re.compile(rf"(?<=\S)(?: {{2,}}{''.join(usual)})(?=\S)")
    if sum(bool(gap.search(text)) for text in sample) < 0.9 * len(sample):
        return lines
    return [Line(n, t if is_comment(t) else gap.sub("\t", t, count=SAMPLE)) for n, t in lines]


def with_commas_kept(rows: list[Row], lines: list[Line]) -> list[Row]:
    """In CSV typed by hand, a row with too many cells has a term like "hop, skip" in it."""
    header = find_header(rows)
    texts = {f"line {number}": text for number, text in lines if ", " in text and '"' not in text}
    if header is None or rows[header].where in texts:
        return rows
    width = len(rows[header].cells)
    return [
        row._replace(
            cells=[cell.strip() for cell in re.split(",(?! )", texts[row.where].rstrip(", "))]
        )
        if len(row.cells) > width and row.where in texts
        else row
        for row in rows
    ]
