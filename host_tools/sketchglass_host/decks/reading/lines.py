"""Reads lists without columns: a term a line or several, under titles and headings."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import median

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import (
    NO_LABELS,
    Ambiguous,
    Choice,
    Labels,
    Reading,
    Row,
    quote,
    some,
)
from sketchglass_host.decks.reading.vocabulary import difficulty, names_a_group, role

_COMMENT = re.compile(r"(#+|//)(\s|$)|##|//\w")
_HEADING = re.compile(
    r"#+ ?(.{1,40}?):?|([^,;:]{1,40}):|\[([^\"',]{1,40})\]|[=*-]{2,} ?([^=*-].{0,40}?) ?[=*-]{2,}"
)
_RULE = re.compile(r"[-=_*~]{3,}")
_BULLET = re.compile(
    r"[-*+–—]\s+(\[[ xX]\]\s+)?|[•·◦▪‣●○■□☐☑☒✓✔]\s*|\d{1,5}\.\s+|\(?(\d{1,5}|[a-z])\)\s*"
    r"|([-+–—]|\d{1,5}\.)(?=[^\W\d])"
)


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def heading_of(line: str) -> str | None:
    """The text of a heading such as "Easy:", "[Easy]", "== Easy ==" or "## Easy"."""
    match = _HEADING.fullmatch(line)
    if match is None or (line[0] == "#" and not is_comment(line)):
        return None
    return match[match.lastindex or 0].strip()


def _is_no_term(line: str) -> bool:
    return bool(is_comment(line) or heading_of(line) or _RULE.fullmatch(line))


def note_title(row: Row, reading: Reading) -> None:
    reading.note(f"title in {row.where} ({quote(row.text())})")


def outline_headings(texts: list[str]) -> set[int]:
    """The indexes of the plain lines, if each of them heads lines with an indent or a bullet."""
    inner = [text[0] in " \t" or bool(_BULLET.match(text)) for text in texts] + [False]
    plain = {n for n, text in enumerate(texts) if not (inner[n] or _is_no_term(text.strip()))}
    heads = all(inner[n + 1] and heading_of(f"{texts[n]}:") for n in plain)
    return plain if heads and len(plain) > 1 else set()


def with_headings_apart(rows: list[Row]) -> list[Row]:
    """Splits "Easy: sun, boat" into two rows. An unknown heading counts if every list has one."""
    lists = [row for row in rows if len(row.cells) > 1 and not is_comment(row.cells[0])]
    usual = len(lists) > 1 and all(": " in row.cells[0] for row in lists)
    apart = []
    for row in rows:
        heading, _, term = row.cells[0].partition(": ")
        known = term and (names_a_group(heading) or role(heading) == "term")
        if term and not is_comment(heading) and (usual or known):
            apart += [row._replace(cells=[f"{heading}:"]), Row(row.where, [term, *row.cells[1:]])]
        else:
            apart.append(row)
    return apart


def _with_bare_headings(rows: list[Row]) -> list[Row]:
    """Treats a plain "Animals" as a heading if most blocks of lines begin with such a word."""
    alone = {n: row.cells[0] for n, row in enumerate(rows[:-1]) if len(row.cells) == 1}
    starts = [n for n in alone if (n == 0 or rows[n].after_gap) and not rows[n + 1].after_gap]
    found = {n for n in starts if names_a_group(alone[n])}
    if len(found) < 2 or len(found) * 2 <= len(starts):
        # Without blank lines, only easy, medium and hard, in that order from the top, count.
        levels = {n: difficulty(t) for n, t in alone.items() if t[1:] and difficulty(t)}
        graded = list(levels.values()) == ["easy", "medium", "hard"]
        found = set(levels) if graded and 0 in levels and max(levels) > 3 else set()
    return [
        row._replace(cells=[f"{alone[n]}:"]) if n in found and not heading_of(alone[n]) else row
        for n, row in enumerate(rows)
    ]


def _without_title(rows: list[Row], reading: Reading) -> list[Row]:
    first, *beside = rows[0].cells
    if len(rows) < 3 or beside or _is_no_term(first) or reading.options.header is False:
        return rows
    apart = rows[1].after_gap
    if _RULE.fullmatch(rows[1].cells[0]) or (apart and vocabulary.sounds_like_title(first)):
        note_title(rows[0], reading)
        return rows[1:]
    unlike = first[:1].isupper() and all(row.cells[0][:1].islower() for row in rows[1:])
    doubtful = unlike or vocabulary.sounds_like_title(first) or role(first)
    if doubtful or (apart and not any(row.after_gap for row in rows[2:])):
        reading.warn(f"If {rows[0].where} is a title, not a term, use --skip-rows.")
    return rows


def without_bullets(rows: list[Row], reading: Reading) -> list[Row]:
    """Drops bullets and numbering, but only if most terms have them: "1. Mai" is a term."""
    cells = [cell for row in rows for cell in row.cells if cell]
    if len(cells) > 2 and all(cell.startswith(f"{n} ") for n, cell in enumerate(cells, 1)):
        reading.warn(f"The numbering from {rows[0].where} on was dropped. --literal keeps it.")
        bare = {cell: cell.partition(" ")[2].lstrip("-–: ") for cell in cells}
    else:
        firsts = cells if len(rows) == 1 else (row.cells[0] for row in rows)
        items = [t for t in firsts if not _is_no_term(t)]
        bullets = list(filter(None, map(_BULLET.match, items)))
        if len(bullets) < 2 or len(bullets) < 0.7 * len(items):
            return rows
        reading.note("bullets or numbers dropped")
        bare = {match.string: match.string[match.end() :] for match in bullets}
    return [row._replace(cells=[bare.get(cell, cell) for cell in row.cells]) for row in rows]


def _headings(rows: list[Row]) -> list[str | None]:
    return [None if any(row.cells[1:]) else heading_of(row.cells[0]) for row in rows]


def under_headings(rows: list[Row], reading: Reading) -> Iterator[Row]:
    """Leaves out headings and comments. Each other row gets the labels of the headings above it."""
    headings = _headings(rows)
    meanings = vocabulary.by_name(filter(None, headings))
    known = {name for name, labels in meanings.items() if labels.category or labels.difficulty}
    above = [(0, NO_LABELS)]  # the depth and the labels of each heading in force
    for n, (row, heading) in enumerate(zip(rows, headings, strict=True)):
        first, labels = row.cells[0], above[-1][1]
        if any(row.cells[1:]) or not _is_no_term(first):
            yield row if labels == NO_LABELS else row._replace(labels=labels.over(row.labels))
            continue
        hashes = len(first) - len(first.lstrip("#"))
        comment = not heading or (hashes == 1 and heading not in known)
        reading.note("with comments" if comment else "with headings")
        # A comment names a theme only in a list that is sorted under comments from the top.
        starts_section = row.after_gap or (headings[0] and not any(labels[:2]))
        if not heading or (comment and not starts_section):
            continue
        if not hashes and heading not in known:
            reading.add(row.where, first, problem="a heading (--literal keeps it)")
        # Of two headings in a row that have no "#" to tell their depth, the first is the outer.
        is_outer = any(headings[n + 1 : n + 2]) and not is_comment(rows[n + 1].cells[0])
        depth = hashes or (10 if is_outer else 11)
        above = [outer for outer in above if outer[0] < depth]
        own = NO_LABELS if comment and not headings[0] else meanings[heading]
        above.append((depth, own.over(above[-1][1])))


def names_are_terms(sizes: Mapping[str, int], reading: Reading, fewest: int = 3) -> bool:
    """Are these names the terms, each above its clues, as in a Taboo deck?

    `sizes` has the number of words under each name. Many small groups with names that are no
    usual themes could be either, so this raises Ambiguous unless --column has settled it.
    """
    given = [part.strip() for part in (reading.options.column or "").split(",") if part]
    if len(sizes) < fewest or {"keys", "all", *sizes}.intersection(given):
        return bool(sizes) and "keys" in given
    regular = len(set(sizes.values())) == 1 or len(sizes) > 20
    size = median(sizes.values())
    small = size <= 10 and size + len(sizes) > 5 if regular else size <= 7 and len(sizes) > 4
    usual = [name for name in sizes if names_a_group(name) or role(name) or name[-1:].isdigit()]
    if small and len(usual) * 5 < len(sizes):
        names = some(map(quote, list(sizes)[:3]))
        raise Ambiguous(
            f"Names like {names} could be the terms, with clues under them, or themes.",
            Choice(f"The terms are {names}", {"column": ",".join([*given, "keys"])}),
            Choice("The terms are the words under them", {"column": ",".join([*given, "all"])}),
        )
    return False


def _headings_as_terms(rows: list[Row], reading: Reading) -> list[Row]:
    """The headings, if the lines under them are only their clues. Otherwise no rows."""
    sizes: Counter[str] = Counter()
    places: dict[str, Row] = {}
    name = ""
    for row, heading in zip(rows, _headings(rows), strict=True):
        if heading:
            name, places[heading] = heading, row._replace(cells=[heading])
        elif name[1:]:  # single letters head an alphabetical list
            sizes[name] += len(row.cells)
    return [places[name] for name in sizes] if names_are_terms(sizes, reading, fewest=6) else []


def read_lines(
    rows: list[Row], reading: Reading, outer: Labels = NO_LABELS, may_have_title: bool = True
) -> None:
    """Adds every cell as a term. No row may be blank."""
    literal = reading.options.literal
    if not literal:
        rows = _with_bare_headings(rows)
        rows = without_bullets(_without_title(rows, reading) if may_have_title else rows, reading)
        rows = _headings_as_terms(rows, reading) or list(under_headings(rows, reading))
    for row in rows:
        first = row.cells[0]
        if not literal and first[:1] == "#" and first[1:2].isalpha():
            reading.add(row.where, row.text(), problem="a comment (--literal keeps it)")
        else:
            for number, cell in enumerate(row.cells, 1):
                where = row.where if len(row.cells) == 1 else f"{row.where}, item {number}"
                reading.add(where, cell, row.labels.over(outer))
