"""Reads lists without columns: a term a line or several, under titles and headings."""

import re
from collections.abc import Iterator

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import NO_LABELS, Labels, Reading, Row, quote

_COMMENT = re.compile(r"(#+|//)(\s|$)|##|//\w")
_HEADING = re.compile(
    r"([^,;:]{1,40}):|\[([^\"',]{1,40})\]|[=*-]{2,} ?([^=*-].{0,40}?) ?[=*-]{2,}|#+ ?(.{1,40})"
)
_RULE = re.compile(r"[-=_*~]{3,}")
_BULLET = re.compile(
    r"[-*+–]\s+(\[[ xX]\]\s+)?|[•·◦▪‣●○■□☐☑☒✓✔]\s*|\d{1,5}(\.\s+|\)\s*|\.(?=[^\W\d]))"
)
_WITH_LABEL = (
    re.compile(r"(?P<term>.*\S) *[(\[](?P<label>[^()\[\]]{1,30})[)\]]"),
    re.compile(r"(?P<label>[^:]{1,30}): *(?P<term>\S.*)"),
)
_CARD_NUMBER = re.compile(r"(card|karte) #?\d+", re.IGNORECASE)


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
    """Makes two rows of "Easy: sun, boat". A heading that we do not know needs company."""
    lists = [row for row in rows if len(row.cells) > 1 and not is_comment(row.cells[0])]
    usual = len(lists) > 1 and all(": " in row.cells[0] for row in lists)
    apart = []
    for row in rows:
        heading, _, term = row.cells[0].partition(": ")
        known = term and (vocabulary.names_a_group(heading) or vocabulary.role(heading) == "term")
        if term and not is_comment(heading) and (usual or known):
            apart += [row._replace(cells=[f"{heading}:"]), Row(row.where, [term, *row.cells[1:]])]
        else:
            apart.append(row)
    return apart


def _with_bare_headings(rows: list[Row]) -> list[Row]:
    """A plain "Animals" is a heading if most blocks of lines begin with such a word."""
    alone = {n: row.cells[0] for n, row in enumerate(rows[:-1]) if len(row.cells) == 1}
    blocks = [n for n, row in enumerate(rows) if row.after_gap or n == 0]
    starts = [n for n in blocks if n in alone and not rows[n + 1].after_gap]
    found = [n for n in starts if vocabulary.names_a_group(alone[n])]
    if len(found) < 2 or len(found) * 2 <= len(starts):
        found = []
        if vocabulary.difficulty(alone.get(0, "")) == "easy":
            found = [
                n for n, text in alone.items() if len(text) > 1 and vocabulary.difficulty(text)
            ]
            levels = [vocabulary.difficulty(alone[n]) for n in found]
            found *= levels == ["easy", "medium", "hard"] and found[-1] > 3
    rows = rows.copy()
    for n in found:
        if not heading_of(alone[n]):
            rows[n] = rows[n]._replace(cells=[f"{alone[n]}:"])
    return rows


def _labelled_terms(rows: list[Row], reading: Reading) -> dict[str, tuple[str, Labels]]:
    """For "owl (easy)" or "P: owl", if most terms are like it: "steak (medium)" is a term."""
    cells = [cell for row in rows for cell in row.cells]
    likely = [
        cell for cell in cells if len(cell) < 200 and (cell.endswith((")", "]")) or ":" in cell)
    ]
    for pattern in _WITH_LABEL:
        matches = list(filter(None, map(pattern.fullmatch, likely)))
        meanings = zip(matches, vocabulary.group_labels([m["label"] for m in matches]), strict=True)
        found = {m[0]: (m["term"], labels) for m, labels in meanings if labels != NO_LABELS}
        if len(found) > 1 and len(found) * 2 > len(cells):
            reading.note("labels beside the terms")
            return found
    return {}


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
    doubtful = vocabulary.sounds_like_title(first) or vocabulary.role(first) == "maybe_term"
    if doubtful or (apart and not any(row.after_gap for row in rows[2:])):
        reading.warn(f"If {rows[0].where} is a title, not a term, use --skip-rows.")
    return rows


def without_bullets(rows: list[Row], reading: Reading) -> list[Row]:
    """Only if most terms have one: alone, "1. Mai" is a term."""
    cells = [cell for row in rows for cell in row.cells if cell]
    if len(cells) > 2 and all(cell.startswith(f"{n} ") for n, cell in enumerate(cells, 1)):
        reading.warn("The numbers before the terms were dropped. --literal keeps them.")
        bare = {cell: cell.partition(" ")[2].lstrip("-–: ") for cell in cells}
    else:
        firsts = cells if len(rows) == 1 else (row.cells[0] for row in rows)
        items = [t for t in firsts if not (heading_of(t) or is_comment(t) or _RULE.fullmatch(t))]
        bullets = list(filter(None, map(_BULLET.match, items)))
        if len(bullets) < 2 or len(bullets) < 0.7 * len(items):
            return rows
        reading.note("bullets or numbers dropped")
        bare = {match.string: match.string[match.end() :] for match in bullets}
    return [row._replace(cells=[bare.get(cell, cell) for cell in row.cells]) for row in rows]


def under_headings(rows: list[Row], reading: Reading) -> Iterator[Row]:
    """Leaves out headings and comments. Each other row has the labels of the heading above it."""
    headings = [heading_of(row.cells[0]) if not any(row.cells[1:]) else None for row in rows]
    names = list(dict.fromkeys(filter(None, headings)))
    known = dict(zip(names, vocabulary.group_labels(names), strict=True))
    meanings = dict(zip(names, vocabulary.labels_with_themes(names), strict=True))
    labels = NO_LABELS
    for row, heading in zip(rows, headings, strict=True):
        first = row.cells[0]
        if heading and (known[heading] != NO_LABELS or not is_comment(first)):
            reading.note("with headings")
            labels = meanings[heading]
            if known[heading] == NO_LABELS:
                reading.add(row.where, first, problem="a heading (--literal keeps it)")
        elif (is_comment(first) or _RULE.fullmatch(first)) and not any(row.cells[1:]):
            reading.note("with comments")
            # A comment names a theme only in a list that is sorted under such from the top.
            if heading and headings[0] and (row.after_gap or labels[:2] == (None, None)):
                labels = meanings[heading]
            elif heading and row.after_gap:
                labels = NO_LABELS
        else:
            yield row if labels == NO_LABELS else row._replace(labels=labels.over(row.labels))


def read_lines(
    rows: list[Row], reading: Reading, outer: Labels = NO_LABELS, may_have_title: bool = True
) -> None:
    """Every cell is a term. No row may be blank."""
    literal = reading.options.literal
    labelled = {}
    if not literal:
        rows = _with_bare_headings(rows)
        rows = without_bullets(_without_title(rows, reading) if may_have_title else rows, reading)
        labelled = _labelled_terms(rows, reading)
    for row in rows if literal else under_headings(rows, reading):
        first = row.cells[0]
        if labelled and _CARD_NUMBER.fullmatch(first):
            reading.add(row.where, first, problem="a heading (--literal keeps it)")
        elif not literal and first[:1] == "#" and first[1:2].isalpha():
            reading.add(row.where, ", ".join(row.cells), problem="a comment (--literal keeps it)")
        else:
            labels = row.labels.over(outer)
            for number, cell in enumerate(row.cells, 1):
                where = row.where if len(row.cells) == 1 else f"{row.where}, item {number}"
                text, own = labelled.get(cell, (cell, NO_LABELS))
                if text:
                    reading.add(where, text, own.over(labels))
