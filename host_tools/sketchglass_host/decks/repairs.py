"""Corrects entries in ways that only a look at the whole list justifies, whatever its format."""

import re
from collections import Counter
from statistics import median

from sketchglass_host.decks.reading.base import MOST_ENTRIES, Entry, Reading, check_size, quote

_LINES_OF_A_LIST = 4
_SENTENCE = re.compile(r"(\S+ +){3,}[^\sA-Z]+\.")


def _split_cells(reading: Reading) -> None:
    """Handles cells of several lines: a term above its hint, a whole list, or a wrapped term."""
    entries = reading.entries
    usable = {at: entry for at, entry in enumerate(entries) if not (entry.problem or entry.literal)}
    cells = {
        at: [line for line in entry.text.split("\n", MOST_ENTRIES) if line.strip()]
        for at, entry in usable.items()
        if "\n" in entry.text.strip()
    }
    if not cells:
        return
    check_size(sum(map(len, cells.values())) // 10)
    example = quote(" / ".join(next(iter(cells.values()))))
    is_usual = len(cells) * 2 > len(usable)
    hinted = any(entry.hint for entry in entries)
    if is_usual and not hinted and median(map(len, cells.values())) >= _LINES_OF_A_LIST:
        reading.warn(f"Each line of a cell like {example} is a term. --literal joins the lines.")
        entries[:] = [
            entry._replace(text=text)
            for at, entry in enumerate(entries)
            for text in cells.get(at, [entry.text])
        ]
        check_size(len(entries))
    elif is_usual and len(cells) > 1:
        reading.warn(f"Only the first line of {example} is the term. --literal joins the lines.")
        for at, (first, *rest) in cells.items():
            hint = entries[at].hint if hinted or reading.options.hint else " ".join(rest)
            entries[at] = entries[at]._replace(text=first, hint=hint)
    else:
        reading.warn(f"The lines of a cell like {example} were joined into one term.")


def _skip_labels(entries: list[Entry]) -> None:
    """Marks a text that follows most terms, like "Example", as no term."""
    counts = Counter(entry.text for entry in entries if not (entry.problem or entry.literal))
    terms = list(counts.values()).count(1)
    if terms < 3 or next(iter(counts.values())) > 2:
        return
    for at, entry in enumerate(entries):
        if counts[entry.text] >= max(3, 0.6 * terms) and not entry.problem:
            entries[at] = entry._replace(problem="a label of most terms (--literal keeps it)")


def _skip_remarks(reading: Reading) -> None:
    """Finds the few sentences among short terms. Where the terms have hints, they are remarks."""
    usable = {at: e for at, e in enumerate(reading.entries) if not (e.problem or e.literal)}
    found = {
        at: e
        for at, e in usable.items()
        if e.text[-1:] == "." and _SENTENCE.fullmatch(e.text[:500])
    }
    if not 0 < len(found) < 0.75 * len(usable):
        return
    paired = sum(bool(entry.hint) for entry in usable.values()) * 2 > len(usable)
    for at, entry in found.items():
        if paired and not entry.hint:
            reading.entries[at] = entry._replace(problem="a remark beside the list")
    if not paired:
        example = quote(next(iter(found.values())).text)
        reading.warn(
            f"Some terms are sentences ({len(found):,}), like {example}. Delete any remarks."
        )


def repair_entries(reading: Reading) -> None:
    if not reading.options.literal:
        _split_cells(reading)
        _skip_labels(reading.entries)
        _skip_remarks(reading)
