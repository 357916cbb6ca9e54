"""The screens in the renders, as the firmware draws them on the simulator."""

from functools import cache

from PIL import Image

from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.eink_hands import EinkHands
from sketchglass_host.demo.hands import LcdHands
from sketchglass_host.demo.party import Party
from sketchglass_host.demo.script import Script
from sketchglass_host.sim import World


@cache
def pad() -> Image.Image:
    """A finished drawing, with time left."""
    sketches = [sketch for sketch in own_sketches() if sketch.word == "sailboat"]
    with World() as world:
        party = Party(world.boot(), Script("forehead", 4, 1), sketches)
        assert world.pad is not None
        picture = world.pad.screen()
        while party.table.app.view.screen != "verdict":
            if party.table.app.view.screen == "clock":
                picture = world.pad.screen()
            party.step()
        return picture


@cache
def hourglass(kind: str) -> Image.Image:
    with World(table=kind, pad=False) as world:
        table = world.boot().table
        assert table is not None
        while table.app.evening.ends_at is None:
            world.run(2000)
            (EinkHands if kind == "eink" else LcdHands)(world, False).perform(("timer", 60))
            world.run(500)
        world.run(table.app.evening.ends_at - table.app.now - 36_500)
        return table.screen()
