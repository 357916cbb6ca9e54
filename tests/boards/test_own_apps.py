"""An app of the builder's own runs in place of the game, as it did on each release."""

import numpy as np
import pytest

from sketchglass_host import drive
from sketchglass_host.sim import World

SQUARE = """
import displayio

class TableApp:
    def __init__(self, board):
        self.display, self.shown = board.display, False
        palette = displayio.Palette(2)
        palette[0], palette[1] = 0xFFFFFF, 0
        bitmap = displayio.Bitmap(37, 16, 2)
        bitmap[1, 2] = 1
        group = displayio.Group(scale=8)
        group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
        board.display.root_group = group

    def step(self, now):
        if not (self.shown or self.display.busy or self.display.time_to_refresh):
            self.display.refresh()
            self.shown = True
        return now + 50
"""


def world_with(kind, app):
    files = drive.drive_files(kind) | {"lib/sketchglass/table/app.py": app}
    return World(table=kind, pad=False, files={"table": files})


@pytest.mark.parametrize("kind", ["lcd", "eink"])
def test_an_app_needs_only_a_step(kind):
    app = "class TableApp:\n def __init__(s, board): pass\n def step(s, now): return now + 50\n"
    with world_with(kind, app) as world:
        world.run(15_000)
        assert "Sketchglass is running" in world.table.console_text
        assert not world.table.errors


def test_the_eink_display_shows_a_root_group_as_circuitpythons_own_does():
    with world_with("eink", SQUARE) as world:
        world.run(20_000)
        assert not world.table.errors
        black = np.array(world.table.screen().convert("L")) < 128
        assert black[16:24, 8:16].all() and black.sum() == 64
