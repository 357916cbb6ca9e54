"""From a file to a deck: read, check, pack."""

import gc
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sketchglass.store.deck import MAGIC, SUFFIX, Deck, DeckError
from sketchglass.text import TERM_FONTS
from sketchglass_host.decks.checks import Skipped, check_entries, size_warnings, tidy
from sketchglass_host.decks.fonts import ExtraFont, term_fonts
from sketchglass_host.decks.reading import read_list
from sketchglass_host.decks.reading.base import MOST_BYTES, Options, Reading, quote, too_large
from sketchglass_host.decks.shipped import builtin_decks
from sketchglass_host.decks.terms import Term, initial_of
from sketchglass_host.decks.writer import build_deck
from sketchglass_host.errors import UserError

LONGEST_NAME = 40


@dataclass(frozen=True)
class Built:
    data: bytes
    name: str
    language: str
    terms: list[Term]  # in the file's order
    skipped: list[Skipped]
    warnings: list[str]
    read_as: str
    fonts: dict[str, bytes]  # the deck's own glyphs, by size


def _language(code: str) -> str:
    tag = code.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}", tag):
        raise UserError(
            f"{quote(code)} is no language code. Give --language one like en, de or tr."
        )
    return tag


def _printable_name(name: str) -> str:
    return tidy("".join(c if c.isprintable() else " " for c in tidy(name)))


def _given_name(name: str) -> str:
    name = _printable_name(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"Give --name 1 to {LONGEST_NAME} characters.")
    return name


def _name_warnings(name: str, fonts: dict[str, bytes]) -> list[str]:
    font = term_fonts(fonts)[-1]
    if missing := [character for character in dict.fromkeys(name) if not font.has(character)]:
        return [f"The unit cannot show {quote(''.join(missing))} in the deck's name. Use --name."]
    return []


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        if builtin := builtin_decks().get(str(path).lower().removesuffix(SUFFIX) + SUFFIX):
            return builtin
        raise UserError(
            f"There is no file {quote(str(path))}. Check its name and folder."
        ) from None
    except OSError as error:
        raise UserError(f"Cannot read {quote(str(path))}: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise too_large()
    return data


def read_deck(data: bytes, name: str | None = None, language: str | None = None) -> Built:
    """A deck file as it is, or with another name or language."""
    try:
        deck = Deck(io.BytesIO(data))
        deck.verify()
        stored = [deck.term(index) for index in range(deck.count)]
        name = _given_name(name) if name is not None else _printable_name(deck.name)
        used = "".join({c for term in stored for c in term.text + term.initial} | set(name))
        extra = {size: deck.extra_font(size) for size in TERM_FONTS}
        fonts = {size: font.subset(used) for size, font in extra.items() if font}
    except DeckError as error:
        raise UserError(
            f"The deck file is damaged ({error}). Build it again from its list."
        ) from None
    terms = [
        Term(
            t.text,
            t.category,
            t.difficulty,
            t.all_play,
            initial_of(t.text, language) if language else t.initial,
        )
        for t in stored
    ]
    language = language or deck.language
    if (name, language) != (deck.name, deck.language):
        data = build_deck(name, terms, language, fonts)
    warnings = size_warnings(terms) + _name_warnings(name, fonts)
    return Built(data, name, language, terms, [], warnings, "Sketchglass deck file", fonts)


def _nothing_kept(skipped: list[Skipped]) -> UserError:
    if not skipped:
        return UserError("The file is empty: there are no terms in it. Write one term a line.")
    commonest = Counter(entry.reason[:8] for entry in skipped).most_common(1)[0][0]
    example = next(entry for entry in skipped if entry.reason[:8] == commonest)
    several = " If it holds several terms, say what parts them with --separator."
    advice = several if example.reason.startswith("too long") else ""
    return UserError(
        f"No entry can be used. For example {example.where}, {quote(example.text)}: "
        f"{example.reason}.{advice}"
    )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A list is many small objects without cycles, which the collector would scan over and over."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def build_from_file(
    path: Path | str,
    name: str | None = None,
    language: str | None = None,
    font: Path | str | None = None,
    **overrides: Any,
) -> Built:
    """Takes a list, a deck file or a built-in deck's name. `overrides` are fields of Options."""
    path = Path(path)
    language = None if language is None else _language(language)
    data = _read_bytes(path)
    if path.suffix.lower() == SUFFIX or re.match(MAGIC + rb"[\x01-\x08]", data):
        return read_deck(data, name, language)

    reading = Reading(Options(language=language, **overrides))
    read_list(data, path.suffix.lower(), reading)
    if language is None and reading.language:
        language = _language(reading.language)
    if language is None:
        # Only the languages that capitalise i as İ have these letters.
        turkish = sum("ı" in entry.text or "İ" in entry.text for entry in reading.entries)
        language = "tr" if turkish * 20 > len(reading.entries) else "en"
    reading.notes.append(f"initials for language {language}")
    if name is None:
        name = _printable_name(reading.name or path.stem)[:LONGEST_NAME].strip() or "Deck"
    name = _given_name(name)

    extra = ExtraFont(Path(font)) if font else None
    terms, skipped, fonts = check_entries(
        reading.entries, language, extra, reading.options.literal, name
    )
    if not terms:
        raise _nothing_kept(skipped)
    warnings = reading.warnings + size_warnings(terms) + _name_warnings(name, fonts)
    if len(skipped) > len(terms):
        warnings.append(
            f"Most entries were skipped: {len(skipped):,} of {len(skipped) + len(terms):,}."
        )
    data = build_deck(name, terms, language, fonts)
    return Built(data, name, language, terms, skipped, warnings, "; ".join(reading.notes), fonts)
