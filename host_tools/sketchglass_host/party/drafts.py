"""Drafts: decks that the host is checking and correcting before they go to the unit."""

import base64
import dataclasses
import io
import itertools
import secrets
import tempfile
from collections.abc import Collection
from pathlib import Path, PureWindowsPath
from typing import Any

from sketchglass_host.decks import Built, Term, build_from_file, read_deck, rebuild
from sketchglass_host.decks.checks import size_warnings
from sketchglass_host.decks.preview import draw_cards, hardest_to_show
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.errors import UserError
from sketchglass_host.party.advice import for_page

# `font` is left out on purpose: a page must not name a file on this PC.
_OPTIONS = {"skip_rows": int, "header": bool, "literal": bool, "partial": bool} | dict.fromkeys(
    ("name", "language", "encoding", "separator", "column", "sheet", "hint"), str
)
_MOST_DRAFTS = 12  # for several tabs
_CARDS = 6
_MOST_SKIPS = 200


class DraftGoneError(UserError):
    """The draft was dropped, as by a restart. The page reads its list again."""


class Drafts:
    """The decks that pages have open, by number. A change makes a new draft."""

    def __init__(self) -> None:
        self._drafts: dict[int, tuple[Built, bytes | None]] = {}  # the least recently used first
        # A page that outlasts a restart must not find another list under its number.
        self._numbers = itertools.count(1 + secrets.randbelow(2**40))

    def __getitem__(self, number: int) -> Built:
        if number not in self._drafts:
            raise DraftGoneError("This list is no longer open. Paste, drop or open it again.")
        self._drafts[number] = self._drafts.pop(number)
        return self._drafts[number][0]

    def origin(self, number: int) -> bytes | None:
        """The deck file on the unit that a draft began as, or None if it began as a list."""
        return self._drafts[number][1]

    def read_list(self, file_name: str, data: bytes, options: dict[str, Any]) -> dict[str, Any]:
        for name, value in options.items():
            if type(value) is not _OPTIONS.get(name):
                raise UserError(f"{name!r} cannot be {value!r} for a list.")
        # The importer takes the deck's name and a hint of its format from the file's name.
        name = PureWindowsPath(file_name).name
        name = "".join(c if c.isprintable() and c not in '"*:<>?|' else " " for c in name)
        with tempfile.TemporaryDirectory(prefix="sketchglass-") as folder:
            path = Path(folder, name[-60:].strip(". ") or "Words")
            path.write_bytes(data)
            return self._offer(build_from_file(path, **options))

    def open_deck(self, data: bytes) -> dict[str, Any]:
        return self._offer(editable_deck(data), data)

    def mend(self, number: int, place: int, text: str) -> dict[str, Any]:
        """Corrects the term at one place. An empty text removes it."""
        terms = self[number].terms
        if not 0 <= place < len(terms):
            raise UserError("The list has no such term.")
        return self.revise(number, {terms[place].text: text})

    def revise(self, number: int, corrections: dict[str, str], name: str = "") -> dict[str, Any]:
        """A copy with terms corrected (old text to new; empty removes), and maybe a new name."""
        built = self[number]
        terms = [
            term._replace(text=corrections[term.text], initial=None)
            if term.text in corrections
            else term
            for term in built.terms
            if corrections.get(term.text, term.text).strip()
        ]
        if not terms:
            raise UserError("A deck needs at least one term.")
        if terms != built.terms or name not in ("", built.name):
            outdated = size_warnings(built.terms)
            about_reading = [warning for warning in built.warnings if warning not in outdated]
            built = rebuild(dataclasses.replace(built, name=name or built.name), terms)
            warnings = list(dict.fromkeys(about_reading + built.warnings))
            built = dataclasses.replace(built, warnings=warnings)
        latest = [text.strip() for text in corrections.values()][-1:]
        return self._offer(built, self.origin(number), latest)

    def _offer(
        self, built: Built, origin: bytes | None = None, first_cards: Collection[str] = ()
    ) -> dict[str, Any]:
        """Keeps the deck as a new draft, and describes it for the page."""
        number = next(self._numbers)
        self._drafts[number] = built, origin
        if len(self._drafts) > _MOST_DRAFTS:
            del self._drafts[next(iter(self._drafts))]
        first = [term for term in built.terms if term.text in first_cards]
        shown = first + [term for term in hardest_to_show(built.terms, _CARDS) if term not in first]
        warnings = [for_page(warning) for warning in built.warnings]
        skips = [(skip, *for_page(skip.reason)) for skip in built.skipped[:_MOST_SKIPS]]
        offers = [offered for _, offered in warnings] + [offered for _, _, offered in skips]
        buttons = [button for offered in offers for button in offered]
        return {
            "draft": number,
            "name": built.name,
            "readAs": for_page(built.read_as)[0],
            "terms": [term.text for term in built.terms],
            "skipped": [(skip.where, skip.text, reason) for skip, reason, _ in skips],
            "skips": len(built.skipped),
            "warnings": [text for text, _ in warnings],
            "buttons": list({button["label"]: button for button in buttons}.values()),
            "cards": [_card(built, term) for term in shown[:_CARDS]],
        }


def editable_deck(data: bytes) -> Built:
    built = read_deck(data)
    if len(unpack_deck(data).editions) > 1:
        raise UserError(f"{built.name!r} has several languages, and editing would keep one.")
    return built


def _card(built: Built, term: Term) -> dict[str, str]:
    png = io.BytesIO()
    draw_cards([term], built.fonts).save(png, "PNG")
    picture = base64.b64encode(png.getvalue()).decode()
    return {"text": term.text, "picture": f"data:image/png;base64,{picture}"}
