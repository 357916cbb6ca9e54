"""A card's hint, theme and picture. One that cannot be used is left off, and the term stays."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from sketchglass.store.deck import MOST_GROUPS
from sketchglass_host.decks import fonts, pictures
from sketchglass_host.decks.marks import tidy
from sketchglass_host.decks.reading.base import Entry, quote, some
from sketchglass_host.decks.terms import LONGEST_HINT, LONGEST_THEME, Term
from sketchglass_host.errors import UserError

# A thousand images would take most of a unit's free room.
MOST_IMAGES = 1000


class Extras:
    """Prepares the hints, themes and pictures of one deck, and collects warnings about them."""

    def __init__(self, font: fonts.Glyphs | None, folder: Path, glyphs: set[str]) -> None:
        """Adds to `glyphs` the characters that `font` must bring."""
        self._font, self._folder, self._glyphs = font, folder, glyphs
        self._remarks: dict[str, list[str]] = defaultdict(list)
        self._pictures: dict[str, bytes] = {"": b""}
        self._images = 0
        self._where = ""  # of the entry in hand
        self._theme = cache(lambda name: self._text(name, "Themes", LONGEST_THEME) or None)

    def of(self, entry: Entry) -> dict[str, Any]:
        """The entry's hint, theme and picture, as keyword arguments for its Term."""
        if not (entry.hint or entry.labels.theme or entry.picture):
            return {}
        self._where = entry.where
        hint = self._text(entry.hint, "Hints", LONGEST_HINT) if entry.hint != entry.text else ""
        if entry.picture not in self._pictures:
            self._pictures[entry.picture] = self._picture(entry.picture.strip())
        theme = self._theme(entry.labels.theme or "")
        return {"hint": hint, "theme": theme, "picture": self._pictures[entry.picture]}

    def report(self, warn: Callable[[str], None]) -> None:
        for what, examples in self._remarks.items():
            warn(f"{what} ({len(examples):,}), such as {examples[0]}.")

    def _remark(self, what: str, text: str, why: str = "") -> None:
        self._remarks[what].append(f"{quote(text)} ({self._where}){why}")

    def _text(self, raw: str, kind: str, longest: int) -> str:
        text = tidy(raw[: 10 * longest])
        if len(text) > longest:
            self._remark(f"{kind} were shortened to {longest} characters", text)
            short = textwrap.shorten(text, longest, placeholder="…")
            text = short if len(short) > longest / 2 else text[: longest - 1] + "…"
        missing = fonts.missing_glyphs(text)
        if missing and (problem := fonts.glyph_problem(missing, self._font)):
            self._remark(f"{kind} were left out", text, f": {problem}")
            return ""
        self._glyphs.update(missing)
        return text

    def _picture(self, cell: str) -> bytes:
        try:
            if "." in cell or "," in cell:
                self._images += 1
                if self._images > MOST_IMAGES:
                    raise UserError(f"A deck holds at most {MOST_IMAGES:,} images. Split the list.")
                return pictures.file_picture(cell, self._folder)
            if picture := pictures.emoji_picture(cell[:20]):
                return picture
            raise pictures.PictureError("is no image file, and no emoji that the kit can draw")
        except pictures.PictureError as error:
            self._remark("Pictures were left out", cell, f", which {error}")
            return b""


def with_fitting_themes(terms: list[Term], warn: Callable[[str], None]) -> list[Term]:
    """Drops a theme that every term has, and the smallest ones if a unit cannot hold them all."""
    sizes = Counter(term.theme for term in terms)
    if not any(sizes):
        return terms
    spellings: dict[str, str] = {}
    names = {name: spellings.setdefault(name.lower(), name) for name in sizes if name}
    labels = {(*term[1:3], names.get(term.theme or "")) for term in terms}
    largest = Counter(names[term.theme] for term in terms if term.theme).most_common()
    kept = [name for name, size in largest[:MOST_GROUPS] if size < len(terms)]
    while len({(c, d, theme if theme in kept else None) for c, d, theme in labels}) > MOST_GROUPS:
        kept.pop()
    if dropped := [quote(name) for name, size in largest[len(kept) :] if size < len(terms)]:
        warn(f"The smallest themes were left out, and their terms kept: {some(dropped)}.")
    chosen = {name: names[name] for name in names if names[name] in kept}
    return [
        term
        if (theme := chosen.get(term.theme or "")) == term.theme
        else term._replace(theme=theme)
        for term in terms
    ]
