"""Decks that the host is looking at, before they go to the unit."""

import base64
import io
import itertools
import tempfile
from pathlib import Path, PureWindowsPath
from typing import Any

from sketchglass_host.decks import Built, Term, build_from_file, read_deck, rebuild
from sketchglass_host.decks.preview import draw_cards, hardest_to_show
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.errors import UserError

# Not `font`: a page names no file on this PC.
_OPTIONS = {"skip_rows": int, "header": bool, "literal": bool, "partial": bool} | dict.fromkeys(
    ("name", "language", "encoding", "separator", "column", "sheet", "hint"), str
)
_MOST_DRAFTS = 8  # for several tabs
_CARDS = 6
_MOST_SKIPS = 200


class Drafts:
    def __init__(self) -> None:
        self._drafts: dict[int, Built] = {}
        self._numbers = itertools.count(1)

    def __getitem__(self, number: int) -> Built:
        if number not in self._drafts:
            raise UserError("This list is no longer open. Paste, drop or open it again.")
        return self._drafts[number]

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
        built = read_deck(data)
        if len(unpack_deck(data).editions) > 1:
            raise UserError(f"{built.name!r} has several languages, and mending would keep one.")
        return self._offer(built)

    def mend(self, number: int, place: int, text: str) -> dict[str, Any]:
        """An empty text takes the term out."""
        built = self[number]
        terms = list(built.terms)
        if not 0 <= place < len(terms):
            raise UserError("The list has no such term.")
        mended = [terms[place]._replace(text=text, initial=None)] if text.strip() else []
        terms[place : place + 1] = mended
        return self._offer(rebuild(built, terms), place if mended else None)

    def _offer(self, built: Built, first_card: int | None = None) -> dict[str, Any]:
        number = next(self._numbers)
        self._drafts[number] = built
        self._drafts.pop(number - _MOST_DRAFTS, None)
        first = [] if first_card is None else [built.terms[first_card]]
        shown = first + [term for term in hardest_to_show(built.terms, _CARDS) if term not in first]
        return {
            "draft": number,
            "name": built.name,
            "readAs": built.read_as,
            "terms": [term.text for term in built.terms],
            "skipped": built.skipped[:_MOST_SKIPS],
            "skips": len(built.skipped),
            "warnings": built.warnings,
            "cards": [_card(built, term) for term in shown[:_CARDS]],
        }


def _card(built: Built, term: Term) -> dict[str, str]:
    png = io.BytesIO()
    draw_cards([term], built.fonts).save(png, "PNG")
    picture = base64.b64encode(png.getvalue()).decode()
    return {"text": term.text, "picture": f"data:image/png;base64,{picture}"}
