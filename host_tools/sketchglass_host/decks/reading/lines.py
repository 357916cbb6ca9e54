"""Reads lists without columns: a term a line or several, under titles and headings."""

import re

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import NO_LABELS, Labels, Reading, Row, quote

_COMMENT = re.compile(r"(#+|//)(\s|$)|##|//\w")
_HEADING = re.compile(
    r"([^,;:]{1,40}):|\[([^\"',]{1,40})\]|[=*-]{2,} ?([^=*-].{0,40}?) ?[=*-]{2,}|#+ ?(.{1,40})"
)
_RULE = re.compile(r"[-=_*~]{3,}")
_BULLET = re.compile(r"[-*+–]\s+(\[[ xX]\]\s+)?|[•·◦▪‣]\s*|\d{1,5}(\.\s+|\)\s*|\.(?=[^\W\d]))")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def heading_of(line: str) -> str | None:
    """The words of "Easy:", "[Easy]", "== Easy ==" or "## Easy"."""
    match = _HEADING.fullmatch(line)
    if match is None or (line[0] == "#" and not is_comment(line)):
        return None
    return match[match.lastindex or 0].strip()


def note_title(row: Row, reading: Reading) -> None:
    reading.note(f"title in {row.where} ({quote(', '.join(row.filled()))})")


def with_headings_apart(rows: list[Row]) -> list[Row]:
    """Makes two rows of "Easy: sun, boat", if every line of terms begins like that."""
    content = [row for row in rows if not is_comment(row.cells[0])]
    if not all(": " in row.cells[0] for row in content):
        return rows
    first = content[0].cells[0].partition(": ")[0] if content else ""
    if len(content) == 1 and vocabulary.group_labels([first]) == [NO_LABELS]:
        return rows
    apart = []
    for row in content:
        heading, _, term = row.cells[0].partition(": ")
        apart += [row._replace(cells=[f"{heading}:"]), Row(row.where, [term, *row.cells[1:]])]
    return apart


def _without_title(rows: list[Row], reading: Reading) -> list[Row]:
    if len(rows) < 3 or len(rows[0].cells) > 1 or reading.options.header is False:
        return rows
    first = rows[0].cells[0]
    if heading_of(first) or is_comment(first):
        return rows
    apart = rows[1].after_gap
    if _RULE.fullmatch(rows[1].cells[0]) or (apart and vocabulary.sounds_like_title(first)):
        note_title(rows[0], reading)
        return rows[1:]
    if vocabulary.sounds_like_title(first) or (apart and not any(r.after_gap for r in rows[2:])):
        reading.warn(f"If {rows[0].where} is a title, not a term, use --skip-rows.")
    return rows


def _without_bullets(rows: list[Row], reading: Reading) -> list[Row]:
    """Only if most lines have one: alone, "1. Mai" is a term."""
    items = [row.cells[0] for row in rows if not heading_of(row.cells[0])]
    bullets = sum(1 for item in items if _BULLET.match(item))
    if bullets < 2 or bullets < 0.7 * len(items):
        return rows
    reading.note("bullets or numbers dropped")
    for row in rows:
        if bullet := _BULLET.match(row.cells[0]):
            row.cells[0] = row.cells[0][bullet.end() :]
    return rows


def read_lines(
    rows: list[Row], reading: Reading, outer: Labels = NO_LABELS, may_have_title: bool = True
) -> None:
    """Every cell is a term. No row may be blank."""
    literal = reading.options.literal
    if not literal:
        rows = _without_bullets(_without_title(rows, reading) if may_have_title else rows, reading)
    headings = [heading_of(r.cells[0]) if len(r.cells) == 1 and not literal else None for r in rows]
    names = list({heading for heading in headings if heading})
    meanings = dict(zip(names, vocabulary.group_labels(names), strict=True))
    labels = outer
    for row, heading in zip(rows, headings, strict=True):
        first = row.cells[0]
        if heading and (meanings[heading] != NO_LABELS or not is_comment(first)):
            reading.note("with headings")
            labels = meanings[heading].over(outer)
            if meanings[heading] == NO_LABELS:
                reading.add(row.where, first, problem="a heading (--literal keeps it)")
        elif not literal and (is_comment(first) or _RULE.fullmatch(first)):
            reading.note("with comments")
            if heading and row.after_gap:
                labels = outer
        elif not literal and first[:1] == "#" and first[1:2].isalpha():
            reading.add(row.where, ", ".join(row.cells), problem="a comment (--literal keeps it)")
        elif len(row.cells) == 1:
            reading.add(row.where, first, labels)
        else:
            for number, cell in enumerate(row.cells, 1):
                if cell:
                    reading.add(f"{row.where}, item {number}", cell, labels)
