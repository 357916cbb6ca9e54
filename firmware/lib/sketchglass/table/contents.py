"""What the table unit reads from its drive: decks, names and fonts."""

import json

from sketchglass.play.kit import Kit
from sketchglass.store.deck import open_decks
from sketchglass.text import TERM_FONTS, Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.store.deck import Deck


def _read_names(path: str) -> "list[list[str]]":
    """Players and teams. Names are optional, so a missing or broken file means none."""
    try:
        with open(path) as file:
            stored = json.load(file)
        return [
            [name if isinstance(name, str) else "" for name in stored.get(kind, ())]
            for kind in ("players", "teams")
        ]
    except (OSError, ValueError, TypeError, AttributeError):
        return [[], []]


def load_kit(board: "Board") -> Kit:
    decks, damaged = open_decks(board.path("/decks"))
    players, teams = _read_names(board.path("/names.json"))
    kit = Kit(decks, board.random, players, teams)
    kit.damaged_decks = damaged
    kit.status.has_backlight = board.kind == "lcd"
    return kit


class Fonts:
    """`title`, `body` and `small` include the extra glyphs of the deck given to `follow`."""

    def __init__(self, board: "Board") -> None:
        self._shipped = [self._open(board, name) for name in TERM_FONTS]
        self._deck: Deck | None = None
        self.title, self.body, self.small = self._shipped
        self.digits = self._open(board, "digits")
        self.extra_title: Font | None = None

    def follow(self, deck: "Deck | None") -> None:
        if deck is self._deck:
            return
        self._deck = deck
        try:
            extras = [deck.extra_font(name) if deck else None for name in TERM_FONTS]
        except (OSError, ValueError):
            extras = [None] * len(TERM_FONTS)  # the next deal finds the damage and names the deck
        self.extra_title = extras[0]
        self.title, self.body, self.small = (
            font.with_extra(extra) for font, extra in zip(self._shipped, extras)
        )

    @staticmethod
    def _open(board: "Board", name: str) -> Font:
        return Font(open(board.path(f"/fonts/{name}.sgf"), "rb"))
