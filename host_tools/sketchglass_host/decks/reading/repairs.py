"""Corrects the entries of a list in any format, by patterns that most of them share."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from sketchglass_host.decks.reading.base import (
    MOST_ENTRIES,
    NO_LABELS,
    Entry,
    Reading,
    check_size,
    cite,
)
from sketchglass_host.decks.reading.vocabulary import group_labels

_LINES_OF_A_LIST = 4
_IN_BRACKETS = re.compile(r"(?P<term>.*\S) *[(\[](?P<label>[^()\[\]]+)[)\]]")
_WITH_LABEL = (
    _IN_BRACKETS,
    re.compile(r"(?P<label>[^:=]{1,30})[:=] *(?P<term>\S.*)"),
    re.compile(r"(?P<term>.*\S) *[:=] *(?P<label>[^:=]{1,30})"),
)
_MAY_HAVE_LABEL = re.compile(r"[:=]|[)\]]$")
_CARD_NUMBER = re.compile(r"(card|karte) #?\d+", re.IGNORECASE)
_SENTENCE = re.compile(r"(\S+ +){3,}[^\sA-Z]+\.")


def _usable(reading: Reading) -> dict[int, Entry]:
    """The entries that may be corrected, by their index."""
    return {at: e for at, e in enumerate(reading.entries) if not (e.problem or e.literal)}


def _split_cells(reading: Reading) -> None:
    """Handles cells of several lines: a term above its hint, a whole list, or a wrapped term."""
    entries = reading.entries
    usable = _usable(reading)
    cells = {
        at: [line for line in entry.text.split("\n", MOST_ENTRIES) if line.strip()]
        for at, entry in usable.items()
        if "\n" in entry.text.strip()
    }
    if not cells:
        return
    check_size(sum(map(len, cells.values())) // 10)
    joined = [entries[at]._replace(text=" / ".join(lines)) for at, lines in cells.items()]
    example = cite(joined[:1])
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
        reading.warn(f"Several lines were joined into one term: {cite(joined)}.")


def _split_labels(reading: Reading) -> None:
    """Splits "owl (easy)", "P: owl" or "faro (lighthouse)", but only if most terms are like it."""
    usable = _usable(reading)
    likely = {
        at: e for at, e in usable.items() if len(e.text) < 200 and _MAY_HAVE_LABEL.search(e.text)
    }
    for pattern in _WITH_LABEL:
        found = {at: m for at, entry in likely.items() if (m := pattern.fullmatch(entry.text))}
        meanings = zip(found, group_labels([m["label"] for m in found.values()]), strict=True)
        known = {at: labels for at, labels in meanings if labels != NO_LABELS}
        if len(known) > max(1, len(usable) / 2):
            reading.note("labels beside the terms")
            for at, entry in usable.items():
                if at in known:
                    labels = known[at].over(entry.labels)
                    reading.entries[at] = entry._replace(text=found[at]["term"], labels=labels)
                elif _CARD_NUMBER.fullmatch(entry.text):
                    reading.entries[at] = entry._replace(problem="a heading (--literal keeps it)")
            return
    found = {
        at: m for at, e in likely.items() if not e.hint and (m := _IN_BRACKETS.fullmatch(e.text))
    }
    if len(found) >= max(3, 0.75 * len(usable)):
        example = cite([usable[min(found)]])
        reading.warn(f"The brackets in terms like {example} are hints. --literal keeps them.")
        for at, match in found.items():
            hint = "" if reading.options.hint == "none" else match["label"]
            reading.entries[at] = usable[at]._replace(text=match["term"], hint=hint)


def _skip_recurring(reading: Reading) -> None:
    """Skips a text that follows nearly every term, like "Example"."""
    usable = _usable(reading)
    texts = [entry.text for entry in usable.values()]
    counts = Counter(texts)
    terms = list(counts.values()).count(1)
    if terms < 3 or counts[texts[0]] > 2:
        return
    in_a_row = {text for text, following in pairwise(texts) if text == following}
    for at, entry in usable.items():
        if counts[entry.text] >= max(3, 0.75 * terms) and entry.text not in in_a_row:
            problem = "a label of most terms (--literal keeps it)"
            reading.entries[at] = entry._replace(problem=problem)


def _skip_remarks(reading: Reading) -> None:
    """Skips sentences without a hint among terms with one. Other likely remarks get a warning."""
    usable = _usable(reading)
    sentences = {
        at for at, e in usable.items() if e.text[-1] == "." and _SENTENCE.fullmatch(e.text[:500])
    }
    doubtful = sentences if len(sentences) < 0.75 * len(usable) else set()
    hinted = [entry.labels.theme for entry in usable.values() if entry.hint]
    if len(hinted) * 2 > len(usable):
        bare = {at for at, entry in usable.items() if not entry.hint}
        for at in doubtful & bare:
            reading.entries[at] = usable[at]._replace(problem="a remark beside the list")
        themes = set(hinted)
        doubtful = {at for at in bare - doubtful if usable[at].labels.theme not in themes}
    if doubtful:
        reading.warn(f"These terms may be remarks: {cite([usable[n] for n in sorted(doubtful)])}.")


def _skip_struck_out(reading: Reading) -> None:
    for at, entry in _usable(reading).items():
        if re.fullmatch("~~[^~]+~~", entry.text):
            reading.entries[at] = entry._replace(text=entry.text[2:-2], problem="struck out")


def repair_entries(reading: Reading) -> None:
    if not reading.options.literal:
        _skip_struck_out(reading)
        _split_cells(reading)
        _split_labels(reading)
        _skip_recurring(reading)
        _skip_remarks(reading)
