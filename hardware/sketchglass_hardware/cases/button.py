"""A printed cap in a wall, over a push switch in a holder. Nothing is glued.

Drawn with the wall's inside at z = 0 and outside at +z; the holder stands on a floor at -y.
"""

from dataclasses import dataclass

from build123d import Location, Pos, Rot, SlotOverall, loft

from .. import dimensions as d
from .model import (
    AMBER,
    BLACK,
    METAL,
    Outline,
    Piece,
    Solid,
    arched,
    around,
    bevelled,
    box,
    printed,
    prism,
    rod,
)

WALL = 3.0
PROUD = 2.0  # of the wall
FLARE = 1.2  # keeps the cap from falling out
NUB = 0.7
SLACK = 0.2  # between the nub and the switch
HOLDER_WALL = 1.2
POCKET_WIDTH = d.SWITCH_SIDE + 1.2  # the legs leave by these two sides
POCKET_HEIGHT = d.SWITCH_SIDE + 0.4
SWITCH_BASE = -SLACK - d.SWITCH_HEIGHT


def _flared(narrow: Outline, wide: Outline, bottom: float, top: float) -> Solid:
    knee = NUB + 0.2
    cone = loft([Pos(0, 0, knee) * wide, Pos(0, 0, knee + FLARE) * narrow])
    return prism(wide, (bottom, knee)) + cone + prism(narrow, (knee + FLARE, top))


@dataclass(frozen=True)
class Button:
    width: float
    height: float
    place: Location

    def hole(self) -> Solid:
        sizes = [(self.width + 2 * g, self.height + 2 * g) for g in (d.GAP, d.GAP + FLARE)]
        narrow, wide = (arched(around(0, w), around(0, h), h / 2) for w, h in sizes)
        return self.place * _flared(narrow, wide, -0.1, WALL + 1)

    def cap(self, name: str, file: str) -> Piece:
        narrow, wide = (SlotOverall(self.width + 2 * g, self.height + 2 * g) for g in (0, FLARE))
        cap = bevelled(_flared(narrow, wide, NUB, WALL + PROUD), 0.8)
        cap += rod((0, 0, 0), (0, 0, 1), 8, NUB)
        return printed(name, self.place * cap, AMBER, Rot(180, 0, 0) * self.place.inverse(), file)

    def holder(self, floor: float) -> Solid:
        """A tube with two ribs across its far end, starting `floor` below the middle."""
        end, top = SWITCH_BASE - 2.4, POCKET_HEIGHT / 2 + HOLDER_WALL
        width = around(0, POCKET_WIDTH + 2 * HOLDER_WALL)
        tube = box(width, (-floor, top), (end, -d.GAP))
        tube -= box(around(0, POCKET_WIDTH), around(0, POCKET_HEIGHT), (end, 0))
        # The switch's pegs go between the ribs. On a rib they would hold it pressed.
        height = around(0, POCKET_HEIGHT)
        ribs = [box((side * 1.5, side * 3.9), height, (end, SWITCH_BASE)) for side in (-1, 1)]
        return self.place * (tube + ribs)

    def switch(self, name: str) -> Piece:
        side, shoulder = around(0, d.SWITCH_SIDE), SWITCH_BASE + 3.6
        bodies = [
            (box(side, side, (SWITCH_BASE, shoulder)), METAL),
            (rod((0, 0, shoulder), (0, 0, 1), 7, -SLACK - shoulder), BLACK),
        ]
        for y in around(0, d.SWITCH_PEGS):
            bodies.append((rod((0, y, SWITCH_BASE), (0, 0, -1), 1.8, 1.6), BLACK))
        for x in around(0, d.SWITCH_SIDE + 0.4):
            for y in (-2.5, 2.5):
                leg = box(around(x, 0.4), around(y, 1), (SWITCH_BASE - 3.5, SWITCH_BASE + 1))
                bodies.append((leg, METAL))
        return Piece(name, [(self.place * solid, colour) for solid, colour in bodies])
