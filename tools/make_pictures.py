"""Makes the pictures of the README and the player's guide from the demo."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from make_film import make_film
from PIL import Image, ImageOps

from sketchglass_host.decks import build_deck
from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.film import Film
from sketchglass_host.demo.hands import LcdHands
from sketchglass_host.demo.party import Party
from sketchglass_host.demo.script import Script
from sketchglass_host.sim import World

IMAGES = Path(__file__).parent.parent / "docs" / "images"
GAP = 12
SEED = 6


class Album(Film):
    """Keeps the first picture of each screen, unit by unit."""

    def __init__(self, world: World, folder: Path) -> None:
        super().__init__(world, folder)
        self.table: dict[str, Image.Image] = {}
        self.pad: dict[str, Image.Image] = {}

    def keep_still(self, name: str, picture: Image.Image) -> None:
        table, pad = self._world.table, self._world.pad
        assert table is not None
        view = table.app.view
        if view.attempt == 2 or view.all_play:
            name += " again" if view.attempt == 2 else " all"
        self.table.setdefault(name, table.screen())
        if pad:
            self.pad.setdefault(name, pad.screen())


def sheet(pictures: dict[str, Image.Image], names: list[str], across: int, file: str) -> None:
    framed = [ImageOps.expand(pictures[name], 2, "#8A8FB5") for name in names]
    width, height = framed[0].width + GAP, framed[0].height + GAP
    rows = -(-len(framed) // across)
    page = Image.new("RGBA", (across * width - GAP, rows * height - GAP))
    for place, picture in enumerate(framed):
        page.paste(picture, (place % across * width, place // across * height))
    page.save(IMAGES / file, optimize=True)


def play(
    table: str, game: str, people: int, enough: Callable[[Album], bool], draws: bool = False
) -> Album:
    """If it `draws`, there is a pad, and the deck has only the words that the demo can draw."""
    sketches = own_sketches()
    doodles = {"doodles.sgd": build_deck("Doodles", [sketch.word for sketch in sketches])}
    with (
        tempfile.TemporaryDirectory() as scratch,
        World(SEED, table, pad=draws, decks=doodles if draws else None) as world,
    ):
        album, script = Album(world, Path(scratch)), Script(game, people, SEED)
        party = Party(world, script, sketches, result_ms=6000)
        while not enough(album):
            if party.step():
                break
    return album


def showing(names: list[str]) -> Callable[[Album], bool]:
    return lambda album: all(name in album.table for name in names)


def tools() -> None:
    with World(SEED, pad=False) as world:
        table, pictures = world.boot().table, {}
        assert table is not None
        hands = LcdHands(world, gestures=False)
        world.run(1000)
        for name, move, ms in (
            ("upright", partial(hands.tap, ("timer", 30)), 9000),
            ("tilted", partial(table.tilt, 30), 3000),
            ("die", partial(hands.tap, ("die", None)), 3000),
            ("rolling", partial(hands.tap, ("roll", None)), 500),
        ):
            move()
            world.run(ms)
            # A pass that has begun to send a frame finishes it first.
            began = table.app.now
            world.run_until(lambda: table.app.now != began, 1000, 1)  # noqa: B023
            pictures[name] = table.screen()
    sheet(pictures, ["upright", "tilted", "rolling", "die"], 4, "tools.png")


def main() -> None:
    make_film(IMAGES / "demo.gif")
    tools()
    start = ["home", "setup"]
    sheet(play("lcd", "forehead", 4, showing(start)).table, start, 2, "lcd-start.png")
    term = ["read", "word", "clock", "verdict", "result", "scores"]
    album = play("lcd", "forehead", 4, showing([*term, "clock again"]), draws=True)
    sheet(album.table, term, 3, "lcd-forehead.png")
    sheet(album.pad, ["clock", "clock again", "result"], 3, "pad.png")

    teams = ["opening", "read all", "move"]
    sheet(play("lcd", "teams", 12, showing(teams)).table, teams, 3, "lcd-teams.png")

    term = ["home", "setup", "word", "clock", "verdict", "result"]
    screens = play("eink", "forehead", 4, showing(term), draws=True).table
    screens["setup"] = play("eink", "forehead", 4, showing(start)).table["setup"]
    screens |= {
        n: p for n, p in play("eink", "teams", 12, showing(teams[::2])).table.items() if n in teams
    }
    sheet(screens, [*term, *teams[::2]], 2, "eink.png")


if __name__ == "__main__":
    main()
