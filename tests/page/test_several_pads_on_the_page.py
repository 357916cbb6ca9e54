"""The simulator's page with more than one pad."""

from contextlib import closing
from functools import partial

from sketchglass_host.demo.artist import ink_pixels
from sketchglass_host.sim import World
from support.page import Served


def test_the_pad_in_hand_is_the_one_that_is_drawn_on_and_erased(visit):
    with closing(Served(make_world=partial(World, pads=2))) as sim:
        page = visit(sim.url)

        def inked():
            return [ink_pixels(pad) > 300 for pad in sim.world.pads]

        for number, expected in ((1, [True, False]), (2, [True, True])):
            page.get_by_role("button", name=f"Pad {number}").click()
            box = page.locator("#pad canvas:visible").bounding_box()
            page.mouse.move(box["x"] + 50, box["y"] + 50)
            page.mouse.down()
            page.mouse.move(box["x"] + 150, box["y"] + 120, steps=12)
            page.mouse.up()
            sim.until(lambda: inked() == expected)  # noqa: B023
        page.keyboard.press("e")
        sim.until(lambda: inked() == [True, False])
