"""Decides, entry by entry, what goes into a deck and why the rest does not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sketchglass.rules.teams import CATEGORIES
from sketchglass.text import TERM_BOX, Font, fit
from sketchglass.text.direction import display_order, is_right_to_left, starts_right
from sketchglass_host.decks import fonts
from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import Entry, Labels, too_many
from sketchglass_host.decks.terms import LONGEST_TERM, MOST_TERMS, Term, duplicate_key, initial_of

# Soft hyphens, zero-width spaces, direction marks and variation selectors, as pasted from the web.
_INVISIBLE = re.compile(
    "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]"
)
_TRIANGLE = re.compile(f"^[>{vocabulary.TRIANGLES}] ?(?=.)|(?<=.) ?[{vocabulary.TRIANGLES}]$")
_HASH_LEVEL = re.compile(r"(?<=.) ?#(\w+)$")
_UNMIRROR = str.maketrans(")]}>»›", "([{<«‹")

TERMS_FOR_A_GAME = 32
TERMS_FOR_A_CATEGORY = 10


class Skipped(NamedTuple):
    where: str
    text: str
    reason: str


def tidy(text: str) -> str:
    """Changes nothing that a reader would see."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    # Millions of words on one line are too long anyway, and must not fill the memory first.
    return " ".join(text.split(maxsplit=1000))


def _take_marks(text: str, labels: Labels) -> tuple[str, Labels]:
    """Takes the marks off ">ladle" and "ladle#h"."""
    if (
        "#" in text
        and (match := _HASH_LEVEL.search(text))
        and (level := vocabulary.difficulty(match[1]))
    ):
        text, labels = text[: match.start()], labels._replace(difficulty=level)
    if (text[:1] == ">" or not text.isascii()) and _TRIANGLE.search(text):
        text, labels = _TRIANGLE.sub("", text), labels._replace(marked=True)
    return text, labels


def is_ordered_rightly(line: str, right: bool) -> bool:
    """Does the units' short algorithm agree with a full one? That one mirrors no brackets."""
    from bidi import get_display

    expected: str = get_display(line, base_dir="R" if right else "L")
    return display_order(line, right).translate(_UNMIRROR) == expected.translate(_UNMIRROR)


def _glyph_problem(missing: str, font: fonts.ExtraFont | None) -> str:
    # A script's name says more than one of its vowel marks would.
    if reasons := sorted(filter(None, map(fonts.why_never_shown, missing)), key=len):
        return reasons[0]
    lacking = [character for character in missing if not (font and font.has(character))]
    if not lacking:
        return ""
    advice = f"not in {font.path.name}" if font else "add it with --font"
    return f"no glyph for {' '.join(lacking[:5])} ({fonts.script_name(lacking[0])}): {advice}"


def _layout_problem(text: str, shown_in: Sequence[Font]) -> str:
    if blank := [c for c in text if not all(font.has(c) for font in shown_in)]:
        return f"no glyph for {blank[0]}: the font leaves it blank"
    fitted = fit(text, shown_in, *TERM_BOX, order=False)
    if fitted is None:
        return "too long for the screen in this font"
    if any(map(is_right_to_left, text)):
        from bidi import get_base_level

        right = starts_right(text)
        if right != bool(get_base_level(text)) or not all(
            is_ordered_rightly(line, right) for line in [text, *fitted[1]]
        ):
            return "this mix of Hebrew and left-to-right text cannot be shown correctly"
    return ""


class Checked(NamedTuple):
    terms: list[Term]
    skipped: list[Skipped]
    fonts: dict[str, bytes]


def check_entries(
    entries: Iterable[Entry], language: str, font: fonts.ExtraFont | None, literal: bool, name: str
) -> Checked:
    """The fonts that come back also cover what they can of the deck's `name`."""
    results: list[tuple[str, Term, str]] = []
    first_places: dict[str, str] = {}
    extra = {c for c in fonts.missing_glyphs(name) if not _glyph_problem(c, font)}
    for where, raw, labels, problem, exact in entries:
        text = tidy(raw)
        if not (literal or exact or problem or len(text) > 2 * LONGEST_TERM):
            text, labels = _take_marks(text, labels)
        if not text and not problem:
            continue
        if not problem and len(text) > LONGEST_TERM:
            problem = f"too long: {len(text)} characters, and {LONGEST_TERM} fit"
        initial = "" if problem else initial_of(text, language)
        missing = (
            "" if problem or (text.isascii() and text.isprintable()) else fonts.missing_glyphs(text)
        )
        if missing:
            problem = _glyph_problem(missing, font)
        if not problem and (same := duplicate_key(text, language)) in first_places:
            problem = f"duplicate of {first_places[same]}"
        if not problem:
            first_places[same] = where
            if len(first_places) > MOST_TERMS:
                raise too_many()
            if (capital := fonts.missing_glyphs(initial)) and _glyph_problem(capital, font):
                initial, capital = next(filter(str.isalnum, text)), ""  # the font has no capital
            extra.update(missing + capital)
        results.append((where, Term(text, *labels, initial), problem))

    files = font.subset(sorted(extra)) if font and extra else {}
    shown_in = fonts.term_fonts(files)
    checked = Checked([], [], files)
    for where, term, problem in results:
        # Any 60 characters of the shipped fonts fit, so only the others need laying out.
        if not problem and files and not extra.isdisjoint(term.text):
            problem = _layout_problem(term.text, shown_in)
        if problem:
            checked.skipped.append(Skipped(where, term.text, problem))
        else:
            checked.terms.append(term)
    return checked


def size_warnings(terms: Sequence[Term]) -> list[str]:
    warnings = []
    if len(terms) < TERMS_FOR_A_GAME:
        warnings.append(
            f"The deck is too small for a game without repeats: it has {len(terms)} "
            f"term{'s' * (len(terms) != 1)}, and four players need {TERMS_FOR_A_GAME} for Forehead."
        )
    counts = Counter(term.category for term in terms)
    thin = [f"{c} has {counts[c]}" for c in CATEGORIES if counts[c] < TERMS_FOR_A_CATEGORY]
    if thin and set(counts) != {None}:
        warnings.append(
            f"Some categories are too small for a game of Teams, which needs about "
            f"{TERMS_FOR_A_CATEGORY} terms in each: {', '.join(thin)}."
        )
    return warnings
