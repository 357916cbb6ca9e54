"""Makes a deck of a word list: reads it, checks its terms and packs them."""

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sketchglass.store.deck import MAGIC, SUFFIX, DeckError
from sketchglass_host.decks.checks import Skipped, check_entries, size_warnings
from sketchglass_host.decks.doubts import (
    refuse_losses,
    refuse_misreading,
    refuse_program,
    warn_of_odd_terms,
)
from sketchglass_host.decks.font_search import find_font
from sketchglass_host.decks.fonts import ExtraFont, Glyphs, StoredGlyphs, missing_glyphs, term_fonts
from sketchglass_host.decks.marks import tidy
from sketchglass_host.decks.pictures import picture_cell
from sketchglass_host.decks.reading import read_list
from sketchglass_host.decks.reading.base import (
    MOST_BYTES,
    Entry,
    Labels,
    Options,
    Reading,
    quote,
    too_large,
)
from sketchglass_host.decks.reading.repairs import repair_entries
from sketchglass_host.decks.shipped import builtin_deck
from sketchglass_host.decks.terms import Term, initial_of, language_by_articles
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.decks.writer import build_deck
from sketchglass_host.errors import UserError

LONGEST_NAME = 40
_LANGUAGE_NAMES = {"en": "English", "de": "German", "fr": "French", "es": "Spanish"}


@dataclass(frozen=True)
class Built:
    """A finished deck file, and the report of how it was made."""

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
        if builtin := builtin_deck(str(path)):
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
    """Opens a deck file, and gives it another name or language if asked to."""
    try:
        _, editions, fonts = unpack_deck(data)
    except DeckError as error:
        raise UserError(
            f"The deck file is damaged ({error}). Build it again from its list."
        ) from None
    stored = next((edition for edition in editions if edition.language == language), editions[0])
    name = _given_name(name) if name is not None else _printable_name(stored.name)
    terms = list(stored.terms)
    if language:
        terms = [term._replace(initial=initial_of(term.text, language)) for term in terms]
    language = language or stored.language
    if (name, language) != (stored.name, stored.language):
        data = build_deck(name, terms, language, fonts)
    warnings = size_warnings(terms) + _name_warnings(name, fonts)
    return Built(data, name, language, terms, [], warnings, "Sketchglass deck file", fonts)


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """Pauses the garbage collector, which would keep scanning a long list's many small objects."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _read(data: bytes, suffix: str, options: Options) -> Reading:
    reading = Reading(options)
    read_list(data, suffix, reading)
    repair_entries(reading)
    refuse_misreading(reading)
    return reading


@_garbage_collection_paused()
def build_from_file(
    path: Path | str,
    name: str | None = None,
    language: str | None = None,
    font: Path | str | None = None,
    **overrides: Any,
) -> Built:
    """Makes a deck of a list, a deck file or a built-in deck's name. See Options for the rest."""
    path = Path(path)
    language = None if language is None else _language(language)
    data = _read_bytes(path)
    if path.suffix.lower() == SUFFIX or re.match(MAGIC + rb"[\x01-\x08]", data):
        return read_deck(data, name, language)

    options, suffix = Options(language=language, **overrides), path.suffix.lower()
    if not options.literal:
        refuse_program(data)
    reading = _read(data, suffix, options)
    warn_of_odd_terms(reading, lambda sign: _read(data, suffix, replace(options, separator=sign)))
    wants_hints = (reading.options.hint or "none").lower() != "none"
    if wants_hints and reading.entries and not any(entry.hint for entry in reading.entries):
        raise UserError("The list has no column of hints. Give --separator to split them off.")
    language = language or _language_of(reading)
    reading.notes.append(f"language {_LANGUAGE_NAMES.get(language, language)}")
    if name is None:
        name = _printable_name(reading.name or path.stem)[:LONGEST_NAME].strip() or "Deck"
    return _build(reading, name, language, ExtraFont(Path(font)) if font else None, path.parent)


def _language_of(reading: Reading) -> str:
    if reading.language:
        return _language(reading.language)
    texts = [entry.text for entry in reading.entries]
    # Only the languages that capitalise i as İ have these letters.
    if sum("ı" in text or "İ" in text for text in texts) * 20 > len(texts):
        return "tr"
    return language_by_articles(texts) or "en"


def _texts(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if not entry.problem:
            yield from (entry.text, entry.hint, entry.labels.theme or "")


def _build(
    reading: Reading, name: str, language: str, font: Glyphs | None, folder: Path = Path()
) -> Built:
    name, options = _given_name(name), reading.options
    if font is None and (font := find_font([name, *_texts(reading.entries)], language)):
        reading.notes.append(f"letters from {font.name}")
    terms, skipped, fonts = check_entries(
        reading.entries, language, font, options.literal, name, folder, reading.warn
    )
    guess = next((warning for warning in reading.warnings if "--encoding" in warning), "")
    refuse_losses(len(terms), skipped, options.partial, guess)
    warnings = reading.warnings + size_warnings(terms) + _name_warnings(name, fonts)
    if len(skipped) > len(terms):
        warnings.append(
            f"Most entries were skipped: {len(skipped):,} of {len(skipped) + len(terms):,}."
        )
    data = build_deck(name, terms, language, fonts)
    return Built(data, name, language, terms, skipped, warnings, "; ".join(reading.notes), fonts)


def build_from_terms(name: str, texts: Iterable[str], language: str = "en") -> Built:
    """Makes a deck with one term for each text, which may have an emoji. Skips unusable ones."""
    reading = Reading(Options(partial=True), notes=["single terms"])
    for number, text in enumerate(texts, 1):
        reading.add(f"term {number}", text)
    return _build(reading, name, _language(language), None)


def rebuild(built: Built, terms: Iterable[Term]) -> Built:
    """The same deck with these terms. Refuses if any of them cannot be used."""
    reading = Reading(Options(partial=True), notes=[built.read_as])
    for number, term in enumerate(terms, 1):
        labels = Labels(term.category, term.difficulty, term.all_play, term.theme)
        picture = picture_cell(term.picture)
        reading.entries.append(
            Entry(f"term {number}", term.text, labels, "", True, term.hint, picture)
        )
    own = StoredGlyphs(built.fonts)
    enough = all(map(own.has, missing_glyphs("".join(_texts(reading.entries)))))
    font = None if enough else find_font([built.name, *_texts(reading.entries)], built.language)
    rebuilt = _build(reading, built.name, built.language, font or own)
    if rebuilt.skipped:
        _, text, reason = rebuilt.skipped[0]
        raise UserError(f"{quote(text)} cannot be used: {reason}. The deck is unchanged.")
    return rebuilt
