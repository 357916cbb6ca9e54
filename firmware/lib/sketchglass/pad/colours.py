"""The pad's colours, as indexes into the one palette that all its layers share."""

from sketchglass.gfx.inks import FIRST, Inks
from sketchglass.store.drawing import INK_RGB, PAPER_RGB

CLEAR = 0
PAPER, AMBER, TEAL, RED, INK, SLATE, GREY, WHITE = range(FIRST, FIRST + 8)


def make_inks() -> Inks:
    colours = (PAPER_RGB, 0xF5A623, 0x14666B, 0xCC3D2E, INK_RGB, 0x4A5568, 0x857C6C, 0xFFFFFF)
    inks = Inks(colours, 4)
    inks.palette.make_transparent(CLEAR)
    return inks
