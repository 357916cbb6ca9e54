"""Takes a deck file apart again, with the firmware's own reader."""

import io
from typing import NamedTuple

from sketchglass.store.deck import Deck
from sketchglass.text import TERM_FONTS
from sketchglass_host.decks.terms import Term
from sketchglass_host.decks.writer import Edition


class Unpacked(NamedTuple):
    deck: Deck
    editions: list[Edition]
    fonts: dict[str, bytes]


def _edition(deck: Deck, language: str) -> Edition:
    deck.speak(language)
    themes = [None, *deck.themes]
    terms = [
        Term(
            term.text,
            term.category,
            term.difficulty,
            term.all_play,
            term.initial,
            hint=term.hint,
            theme=themes[theme],
            picture=term.picture,
        )
        for (_, _, start, count), theme in zip(deck.groups, deck.group_themes, strict=True)
        for term in map(deck.term, range(start, start + count))
    ]
    return Edition(deck.name, deck.language, terms)


def unpack_deck(data: bytes) -> Unpacked:
    """Reads every term and glyph of a deck file. Raises DeckError if it is damaged."""
    deck = Deck(io.BytesIO(data))
    deck.verify()
    editions = [_edition(deck, names[1]) for names in deck.editions]
    used = {c for names in deck.editions for c in "".join(names)}
    used.update(*(f"{t.text}{t.initial}{t.hint}" for edition in editions for t in edition.terms))
    extra = {size: deck.extra_font(size) for size in TERM_FONTS}
    fonts = {size: font.subset("".join(used)) for size, font in extra.items() if font}
    return Unpacked(deck, editions, fonts)
