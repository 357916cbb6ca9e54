"""A game's scoresheet: its scores, and what happened to each word. See docs/formats/room.md."""

import json
from collections import namedtuple

from sketchglass.store.album.picture import Picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

SHEET_PLACE = 15  # in place of an artist's, it marks a page of the scoresheet on the shelf
UNFINISHED = "…"  # in place of a word without a verdict, which Undo may bring back as a secret
WORDS_A_PAGE = 6  # these usually fit one slot

# One finished word. `guesser` is empty unless it was guessed. `ms` is how long it was drawn, or 0
# if that is unknown. For an All Play, `all_play` has each team's artist and whether it fouled.
# `pad_away` is true if the pad was missing, so that a drawing may come later, or be on paper.
Played = namedtuple(
    "Played", ("deal", "word", "hint", "artist", "guesser", "outcome", "ms", "all_play", "pad_away")
)


class SheetPage(Picture):
    """A page of the scoresheet. It is stored like a picture, with JSON in place of the drawing.

    Page 0 has the scores. The others have words, by the number of their deal.
    """

    def __init__(self, game: int, page: int) -> None:
        super().__init__(game, page | SHEET_PLACE << 16)
        self.facts: dict[str, Any] = {}
        self.events = b"{}"

    def pack(self) -> bytes:
        self.events = json.dumps(self.facts).encode()
        return super().pack()

    def fill_in(self, stored: Picture) -> None:
        """Adds what the stored page has and this one lacks."""
        facts = json.loads(stored.events)
        facts.update(self.facts)
        self.facts = facts


def words_of(pages: "Iterable[dict[str, Any]]") -> "list[Played]":
    """The words on these pages in order of play, without those whose verdict was taken back."""
    words = [
        Played(int(key), *(row + [(), ()])[:8])
        for page in pages
        for key, row in page.items()
        if key.isdigit()
    ]
    return sorted([word for word in words if word.outcome], key=lambda word: word.deal)
