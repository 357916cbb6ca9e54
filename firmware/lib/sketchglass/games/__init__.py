"""The list of games. Each is a module in this package, imported when it is first needed."""

from sketchglass.loader import load
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.setup import GameSetup


class Game:
    """An entry in the list. `id` names the game's module, its action and its texts.

    `save_code` stands for the game in saves, so it must never change.
    """

    def __init__(self, id: str, save_code: int, icon: str) -> None:
        self.id = id
        self.save_code = save_code
        self.icon = icon

    def load(self) -> "type[GameSetup]":
        setup: type[GameSetup] = load("sketchglass.games." + self.id).SETUP
        return setup


GAMES = (
    Game("forehead", 1, icons.HEAD),
    Game("teams", 2, icons.TEAM),
    Game("glass", 3, icons.SPARK),
)
