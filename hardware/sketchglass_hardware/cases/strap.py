"""The elastic strap of either pad, and the slot and bar that each of its ends needs."""

import math

from build123d import Axis, fillet

from .. import dimensions as d
from .model import AMBER, Piece, Solid, around, box, rod

SLOT_WIDTH = d.STRAP_WIDTH + 2
SLOT_GAP = d.STRAP_THICKNESS + 1.9  # the hook tab has to pass too
BAR = 2.2
# Its direction along y, where its slot starts, and the z of its bar's front edge.
Lug = tuple[int, float, float]


def _end(side: int, wall: float, front: float, rear: float) -> Solid:
    """Up through the slot, round the bar, and back along the outside."""
    inner, outer = wall + side * (SLOT_GAP - 0.1), wall + side * (SLOT_GAP + BAR + 0.1)
    width, thick = around(0, d.STRAP_WIDTH), d.STRAP_THICKNESS
    end = box(width, (inner - side * thick, outer + side * thick), (rear - 14, front + 0.1 + thick))
    end = fillet(end.edges().filter_by(Axis.X).group_by(Axis.Z)[-1], thick)
    return end - box(width, (inner, outer), (rear - 1, front + 0.1))


def strap(lugs: tuple[Lug, Lug], rear: float) -> Piece:
    """`rear` is the z at which the case ends towards the head."""
    start, radius = rear - 12, 70.0
    low, high = sorted(wall for _, wall, _ in lugs)
    half = (high - low) / 2 + SLOT_GAP + BAR / 2
    middle = (-d.STRAP_WIDTH / 2, (low + high) / 2, start - math.sqrt(radius**2 - half**2))
    loop = rod(middle, (1, 0, 0), 2 * radius + d.STRAP_THICKNESS, d.STRAP_WIDTH)
    loop -= rod(middle, (1, 0, 0), 2 * radius - d.STRAP_THICKNESS, d.STRAP_WIDTH)
    loop -= box((-50, 50), (-99, 99), (start, 99))
    return Piece("strap", [(_end(*lug, rear), AMBER) for lug in lugs] + [(loop, AMBER)])
