"""The list of games. Each is a module here, imported when it is chosen."""

from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.setup import GameSetup


class Game:
    """`id` names its module, its action and its texts. `save_code` never changes."""

    def __init__(self, id: str, save_code: int, icon: str) -> None:
        self.id = id
        self.save_code = save_code
        self.icon = icon

    def load(self) -> "type[GameSetup]":
        module = __import__("sketchglass.games." + self.id, None, None, ("SETUP",))
        setup: type[GameSetup] = module.SETUP
        return setup


GAMES = (
    Game("forehead", 1, icons.HEAD),
    Game("teams", 2, icons.TEAM),
    Game("glass", 3, icons.SPARK),
)


def find_game(id_or_code: "str | int") -> Game:
    for game in GAMES:
        if id_or_code in (game.id, game.save_code):
            return game
    raise ValueError("unknown game")
