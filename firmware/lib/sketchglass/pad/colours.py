"""The pad's colours, as indexes into the one palette that all its layers share."""

from sketchglass.gfx.inks import FIRST, Inks
from sketchglass.store.drawing import INK_RGB, PAPER_RGB

CLEAR = 0
PAPER, AMBER, TEAL, RED, INK, SLATE, GREY, WHITE, BROWN = range(FIRST, FIRST + 9)
_GROUNDS = (PAPER_RGB, 0xF5A623, 0x14666B, 0xCC3D2E)
_OTHERS = (INK_RGB, 0x4A5568, 0x766D5E, 0xFFFFFF, 0x422400)


def make_inks() -> Inks:
    inks = Inks(_GROUNDS + _OTHERS, len(_GROUNDS))
    inks.palette.make_transparent(CLEAR)
    return inks
