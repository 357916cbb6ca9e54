"""The pad's colours, as indexes into the one palette that all its layers share."""

from sketchglass.gfx.inks import FIRST, Inks
from sketchglass.store.drawing import INK_RGB, PAPER_RGB

CLEAR = 0
PAPER, AMBER, TEAL, RED, INK, SLATE, GREY, WHITE, BROWN, FIRST_TEAM = range(FIRST, FIRST + 10)
_GROUNDS = (PAPER_RGB, 0xF5A623, 0x14666B, 0xCC3D2E)
_OTHERS = (INK_RGB, 0x4A5568, 0x766D5E, 0xFFFFFF, 0x422400)
TEAMS = (0xFF8573, 0x5AB8FF, 0x6EDC8C, 0xC79BFF, 0xFFA94D)  # as on the table unit


def make_inks() -> Inks:
    inks = Inks(_GROUNDS + _OTHERS + TEAMS, len(_GROUNDS))
    inks.palette.make_transparent(CLEAR)
    return inks
