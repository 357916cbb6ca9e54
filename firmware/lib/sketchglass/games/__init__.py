"""The list of games. Each is a module in this package, imported after the start."""

from sketchglass.loader import load, loading
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sketchglass.play.setup import GameSetup


class Game:
    """An entry in the list. `id` names the game's module, its action and its texts.

    `save_code` stands for the game in saves, so it must never change.
    `uses` names further modules that the game loads by itself.
    """

    def __init__(self, id: str, save_code: int, icon: str, uses: "tuple[str, ...]" = ()) -> None:
        self.id = id
        self.save_code = save_code
        self.icon = icon
        self._modules = ("sketchglass.games." + id,) + uses

    def load_ahead(self) -> "Iterator[None]":
        try:
            for name in self._modules:
                yield from loading(name)
        except (ImportError, MemoryError, OSError, ValueError):
            pass  # it is reported if somebody chooses the game

    def load(self) -> "type[GameSetup]":
        setup: type[GameSetup] = load(self._modules[0]).SETUP
        return setup


GAMES = (
    Game("forehead", 1, icons.HEAD),
    Game("teams", 2, icons.TEAM),
    Game("glass", 3, icons.SPARK, ("sketchglass.guesser.model", "sketchglass.guesser.caller")),
)
