"""Stops an import that cannot be what was meant, or warns of its odd terms, and names the fix."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from statistics import median

from sketchglass_host.decks.checks import Skipped
from sketchglass_host.decks.reading.base import Ambiguous, Choice, Entry, Reading, cite, quote
from sketchglass_host.decks.reading.separators import separator_choices
from sketchglass_host.decks.terms import LONGEST_TERM
from sketchglass_host.errors import UserError

_SAMPLE = 500
_MOST_REREAD = 1000  # a longer list would take too long to read again for each piece of advice
_PROGRAM = re.compile(
    r"(module\.exports|export (default|const)|(const|let|var|val) \w+ ?[:=]|<\?php|#include"
    r"|(public|private|static) .*="
    r"|(\S+ )?[$\w.]+(: ?[\w\[\]]+)? ?(=|<-|:=) ?(\[|\{|\($|\([\x22']|c\(|array\())"
)
_NO_PROGRAM = (b"---", b"+++", b"PK", b'"', b"#separator")
_CODE = re.compile(r"""^[\[\]{}();,]+$|^[{\[(]? ?["'`].*["'`] ?[,;:)\]}]|\w ?[:=] ?["'\[{]""")
_MARKUP = re.compile(r"\*\*|__|~~|`.+`|\]\(|</?\w+[^<>]*>|&\w+;|\{\{|\[\[|\\\w+[{ ]|^[*_].+[*_]$")
_GAP = re.compile(r"(?<=\S)(\t|\s?(?:<?-+>|=>|→|↔|::|\|)\s?| [-–—=/~:] |: |=|:(?!\d))(?=\S)")
# What a term looks like when it may be more, or less, than a term. The first that fits counts.
# A group named "sign" is a separator that could split it.
_ODD_SHAPES = {
    "have markup in them": _MARKUP,
    "have a stray quote or bracket": re.compile(
        r'^[^"]*(?<!\d)"[^"]*$|[(\[][^)\]]*$|^[^(\[]*[)\]]'
    ),
    "may be questions": re.compile(r" .* .*\?$"),
    "may be a term and its hint": re.compile(r"\S(?P<sign>\t| [-–—=] |: | ?(?:-+>|=>|→|\|) ?)\S"),
    "have a remark in brackets": re.compile(r"[(\[].*[)\]]"),
    "may be several terms": re.compile(r"\S(?P<sign>[;，、]|,(?!\d{3})| / ) ?\S"),
}
_PLAIN = re.compile(r"[\w '’]*")
_WORDS_OF_A_REMARK = 5
_MOST_REMARKS = 5  # a list with more long terms has sayings or titles in it
_AS_THEY_ARE = Choice("Keep the terms as they are written", {"literal": True})
# How the reason for skipping an entry begins, and what to do about it.
_CURES = {
    "no glyph for": "Install a font with these letters, or name its file with --font.",
    "too long": "If a line holds more than one term, say what separates them with --separator.",
    "no term in this row": "Say where the terms are with --column.",
    "not stored as text": "Format the cells as text, and type them again.",
    "cannot be shown": "Write them in an alphabet whose letters stand side by side.",
}


def _is_a_program(line: str) -> Ambiguous:
    return Ambiguous(
        f"This looks like a program, with lines such as {quote(line)}. Save just the list, "
        "as JSON or with a term a line.",
        _AS_THEY_ARE,
    )


def refuse_program(data: bytes) -> None:
    """Refuses source code by its first lines, before a reader takes one of them for a title."""
    lines = [line.strip() for line in data[:4000].removeprefix(BOM_UTF8).splitlines()[:20]]
    # Front matter, a zip file and the fields of flash cards may hold code.
    for line in takewhile(lambda line: not line.startswith(_NO_PROGRAM), lines):
        if found := _PROGRAM.match(line.decode("ascii", "replace")):
            raise _is_a_program(found[0])


def _usable(reading: Reading) -> list[Entry]:
    return [entry for entry in reading.entries if not (entry.problem or entry.literal)]


def _splits_only(odd: list[Entry], before: Reading, after: Reading) -> bool:
    """Does the second reading split the odd entries, and leave all others as they were?"""
    others = {entry[1:] for entry in set(_usable(before)) - set(odd)}
    changed = {entry[1:] for entry in _usable(after)} ^ others
    return bool(changed) and all(
        any(text in entry.text and text != entry.text for entry in odd) for text, *_ in changed
    )


def warn_of_odd_terms(reading: Reading, reread: Callable[[str], Reading]) -> None:
    """Names the terms that are shaped unlike a plain term, in a list of any format.

    `reread` reads the list with a separator, which is advised only if that turns out to help.
    """
    entries = [e for e in _usable(reading) if len(e.text) <= LONGEST_TERM and "\n" not in e.text]
    if reading.options.literal or not entries:
        return
    long = max(_WORDS_OF_A_REMARK, 3 * median(len(entry.text.split()) for entry in entries))
    found: dict[tuple[str, str], list[Entry]] = {}
    remarks = []
    for entry in entries:
        shapes = {} if _PLAIN.fullmatch(entry.text) else _ODD_SHAPES
        for shape, pattern in shapes.items():
            if match := pattern.search(entry.text):
                found.setdefault((shape, match.groupdict().get("sign", "")), []).append(entry)
                break
        else:
            # A sentence with its full stop has had a warning already.
            if len(entry.text.split()) >= long and not entry.text.endswith("."):
                remarks.append(entry)
    if 0 < len(remarks) <= _MOST_REMARKS:
        found["are far longer than the rest", ""] = remarks
    themes = [entry.labels.theme for entry in entries]
    if len(themes) > 5 and len(set(themes)) == 2 and all(a != b for a, b in pairwise(themes)):
        found["alternate between two labels, so may be the sides of one card", ""] = entries[:2]
    for (shape, sign), odd in found.items():
        advice = "If that is not meant, correct the list."
        if sign and reading.options.separator is None and len(entries) <= _MOST_REREAD:
            with suppress(UserError):
                if _splits_only(odd, reading, reread(sign)):
                    name = "tab" if sign == "\t" else quote(sign)
                    advice = f"To split them, use --separator {name}."
        reading.warn(f"These terms {shape}: {cite(odd)}. {advice}")


def refuse_misreading(reading: Reading) -> None:
    """Refuses a list of any format whose terms look like code, markup, labels or two columns."""
    entries = [e for e in reading.entries[:_SAMPLE] if not (e.problem or e.literal)]
    texts = [entry.text.strip()[:200] for entry in entries]
    if reading.options.literal or not texts:
        return

    def many(found: Sequence[object]) -> bool:
        return len(found) >= max(3, len(texts) / 2)

    code = [text for text in texts[:20] if _PROGRAM.match(text)]
    if code or many(code := list(filter(_CODE.search, texts))):
        raise _is_a_program(code[0])
    if many(marked := list(filter(_MARKUP.search, texts))):
        raise Ambiguous(
            f"Many terms have markup in them, such as {quote(marked[0])}. Save the list as plain "
            "text or as Markdown (.md).",
            _AS_THEY_ARE,
        )
    in_columns = any(note.startswith("terms in column") for note in reading.notes)
    if in_columns and 10 <= 5 * len(set(texts)) <= len(texts) and not reading.options.column:
        raise Ambiguous(
            f"A few terms, such as {quote(texts[0])}, fill the whole column, as labels would.",
            *(Choice(f"The terms are in column {n}", {"column": n}) for n in "21"),
        )
    gaps = [match for match in map(_GAP.search, texts) if match]
    if gaps and reading.options.separator is None:
        sign = Counter(match[0] for match in gaps).most_common(1)[0][0]
        if many(paired := [match.string for match in gaps if match[0] == sign]):
            raise Ambiguous(
                f"Many terms look like two columns, such as {quote(paired[0])}.",
                *separator_choices(sign)[: any("a term a line" in note for note in reading.notes)],
                _AS_THEY_ARE,
            )


def refuse_losses(kept: int, skipped: Sequence[Skipped], partial: bool, advice: str = "") -> None:
    """Refuses a list that lost most of its terms, so that it does not replace a good deck."""
    if not (kept or skipped):
        raise UserError("The file is empty: there are no terms in it. Write one term a line.")
    losses = {cause: [entry for entry in skipped if cause in entry.reason] for cause in _CURES}
    cause, lost = max(reversed(losses.items()), key=lambda loss: len(loss[1]))
    example = (lost or skipped or [Skipped("", "", "")])[0]
    why = f"For example {example.where}, {quote(example.text)}: {example.reason}."
    cure = f" {_CURES[cause]}" * bool(lost) + f" {advice}" * bool(advice)
    if not kept:
        raise UserError(f"No entry can be used. {why}{cure}")
    if len(lost) > kept and not partial:
        raise Ambiguous(
            f"Most entries cannot be used: {len(lost):,} of {len(lost) + kept:,}. {why}{cure}",
            Choice(f"Make a deck of the other {kept:,}", {"partial": True}),
        )
