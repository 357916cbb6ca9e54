"""Finds what separates the cells in lines of text, and splits the lines there."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sketchglass_host.decks.reading.base import (
    MOST_ENTRIES,
    Ambiguous,
    Choice,
    Row,
    check_size,
    filled_rows,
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
_RULE_CELL = re.compile(r" *(:?-{3,}:? *)?")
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


def _split(lines: list[Line], separator: str, comments: bool) -> Iterator[tuple[int, list[str]]]:
    # How many lines one row may span. Flash cards hold whole web pages, unless quotes are stray.
    reach = 5000 if separator == "\t" or any("</" in text for _, text in lines[:50]) else 50
    at = 0
    while at < len(lines):
        number, text = lines[at]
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
        elif '"' in text:
            cells = [unquote(cell.strip()) for cell in cells]
        at += used
        if len(cells) == 1 or not all(map(_RULE_CELL.fullmatch, cells)):
            yield number, [cell.strip() for cell in cells]


def split_rows(lines: list[Line], separator: str, comments: bool) -> list[Row]:
    """Splits the lines as CSV does. A line whose quotes are not valid CSV keeps them as text."""
    return filled_rows(_split(lines, separator, comments), "line")


def unquote(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        return text[1:-1].replace('""', '"')
    return text


def is_content(row: Row) -> bool:
    """Is the row neither a heading nor a comment?"""
    first, *rest = row.cells
    return bool(rest) or not (is_comment(first) or heading_of(first) or names_a_group(first))


def _evidence(separator: str, rows: list[Row]) -> int:
    """A score for `separator`, from 4 (it gives named columns) down to 0 (no sign of it)."""
    if len(rows) > 1 and has_named_columns(rows):
        return 4
    split = [row.cells for row in rows if len(row.cells) > 1]
    if not split or (len(separator) > 1 and len(rows) < 3):
        return 0
    share = len(split) / len(rows)
    all_but_last = len(rows) > 1 and all(len(row.cells) > 3 for row in rows[:-1])
    if share >= (0.9 if len(separator) > 1 else 0.66) or all_but_last:
        return 3
    if separator == "\t" or has_label_column(rows) or (separator == "|" and share > 0.3):
        return 2
    lists = sum(len(cells) > 5 and len("".join(cells)) > LONGEST_TERM for cells in split)
    return separator in LISTING and (share >= 0.5 or lists * 10 > len(rows))


def guess_separator(lines: list[Line]) -> str:
    """The likeliest separator, or "" for a term a line."""
    sample = [Line(number, text[:2000]) for number, text in lines[:SAMPLE]]
    scores = {"": 0}
    for sign in (s for s in _TRIED if any(s in line.text for line in sample)):
        scores[sign] = _evidence(sign, list(filter(is_content, split_rows(sample, sign, True))))
    best = max(scores, key=scores.__getitem__)
    if scores[best] == 1:
        raise Ambiguous(f"Only some lines have {quote(best)} in them.", *separator_choices(best))
    return best


def as_tab_separated(lines: list[Line]) -> list[Line]:
    """Puts tabs between columns lined up with spaces, and into Quizlet's cards on one line."""
    if len(lines) == 1 and 0 < lines[0].text.count(";") <= MOST_ENTRIES:
        cards = lines[0].text.rstrip("; ").split(";")
        if len(cards) > 1 and all(_CARD.fullmatch(card) for card in cards):
            tabbed = (card if "\t" in card else card.replace(",", "\t") for card in cards)
            return [Line(lines[0].number, card) for card in tabbed]
    sample = [text[:2000] for _, text in lines[:SAMPLE] if not is_comment(text)]
    starts = Counter(gap.end() for text in sample for gap in _PADDING.finditer(text))
    if len(sample) < 3 or starts.total() * 3 < len(sample) or re.search("[\t|]", "".join(sample)):
        return lines
    # A cell that fills its column leaves one space, where other lines have several.
    usual = [at for at, count in starts.most_common(9) if count >= max(2, len(sample) / 4)]
    gap = re.compile(
        "|".join([r"(?<=\S) {2,}", *(rf"(?<=^.{{{at - 2}}}\S) (?=\S)" for at in usual)])
    )
    if sum(bool(gap.search(text)) for text in sample) < 0.9 * len(sample):
        return lines
    return [Line(n, t if is_comment(t) else gap.sub("\t", t, count=SAMPLE)) for n, t in lines]


def with_commas_kept(rows: list[Row], lines: list[Line]) -> list[Row]:
    """Rejoins a term like "hop, skip" in hand-typed CSV, where its row has too many cells."""
    header = find_header(rows)
    texts = {f"line {number}": text for number, text in lines if ", " in text and '"' not in text}
    if header is None or rows[header].where in texts:
        return rows
    width = len(rows[header].cells)
    wide = {row.where for row in rows if len(row.cells) > width} & texts.keys()
    cells = {where: re.split(" *,(?! )", texts[where].strip(", ")) for where in wide}
    return [row._replace(cells=cells.get(row.where, row.cells)) for row in rows]
