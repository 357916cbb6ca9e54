"""The pad: a shell printed on its face, and a curved back printed on its edge.

As it is worn, +x is up and the USB end (+y) is on the onlooker's left.
"""

import math

from build123d import (
    Axis,
    Cone,
    Location,
    Plane,
    Polygon,
    Pos,
    Rot,
    chamfer,
    extrude,
    fillet,
)

from .. import dimensions as d
from . import bought, button, wing_mount
from .model import (
    AMBER,
    FOAM_GREY,
    INDIGO,
    M25,
    ON_BASE,
    Outline,
    Piece,
    Screw,
    Solid,
    Span,
    Unit,
    along_y,
    arched,
    around,
    bevelled,
    box,
    drilled,
    placed,
    point,
    printed,
    prism,
    rod,
    rounded,
    slab,
)
from .strap import BAR, SLOT_GAP, SLOT_WIDTH, strap

WALL = 1.2
BACK_WALL = 1.2
CELL_FLOOR = 0.8  # more wall, between the cell and the head
SLEEVE_WALL = 0.8
RIM = 1.6
FACE = wing_mount.INSIDE_FACE + RIM
HALF_HEIGHT = (d.WING_HOLES_X + d.WING_EAR) / 2 + 0.6  # inside
BACK_HALF_HEIGHT = HALF_HEIGHT - d.GAP
POCKET_WIDTH = d.CELL_WIDTH + 2 * d.CELL_PLAY
# The cell rests on two rails, so that its room to swell is also a gap towards the head.
RAILS = CELL_FLOOR + d.CELL_SWELL
POCKET_TOP = RAILS + d.CELL_THICKNESS + 0.3
SLEEVE_TOP = POCKET_TOP + SLEEVE_WALL
# Inside. The switch end makes room for the cell beside the Feather.
ENDS = (bought.USB_END - d.FEATHER_LENGTH - POCKET_WIDTH - 3.4, bought.USB_END + 1.6)
MIDDLE = sum(ENDS) / 2
BACK_DEPTH = max(18.0, d.CELL_SOCKET_HEIGHT + 0.8 - bought.FEATHER_FACE)
INNER_RADIUS = d.FOREHEAD_RADIUS + BACK_WALL
HEAD_Z = -BACK_DEPTH - INNER_RADIUS
REAR = HEAD_Z + math.sqrt(d.FOREHEAD_RADIUS**2 - (ENDS[1] - MIDDLE + WALL) ** 2)

SLIDER_Z = -d.WING_PARTS - 2.4, -d.WING_PARTS - 0.2
SLIDER_WIDTH = 7.0
# The USB opening runs through one bar, so the strap covers it. The other stays behind the slider.
LUGS = (
    (1, ENDS[1] + WALL, wing_mount.USB_OPENING_Z[1] + 3.2),
    (-1, ENDS[0] - WALL, SLIDER_Z[0] - 4.6 - SLOT_GAP - BAR),
)
BOSS = 5.4

ERASE = button.Button(
    22,
    10,
    Plane(
        (HALF_HEIGHT, d.PICTURE_Y, button.POCKET_HEIGHT / 2 - BACK_DEPTH + 0.1),
        x_dir=(0, 1, 0),
        z_dir=(1, 0, 0),
    ).location,
)


def _on_back(angle: float) -> Location:
    """A place on the inside of the back, `angle` degrees from its middle towards the switch."""
    return Pos(0, MIDDLE, HEAD_Z) * Rot(angle, 0, 0) * Pos(0, 0, INNER_RADIUS)


def _sleeve_angle() -> float:
    """The angle at which the cell sleeve's far corner just clears the shell."""
    out, along = INNER_RADIUS + SLEEVE_TOP, POCKET_WIDTH / 2 + SLEEVE_WALL
    reach = MIDDLE - ENDS[0] - d.GAP - 0.1
    return math.degrees(math.asin(reach / math.hypot(out, along)) - math.atan2(along, out))


SLEEVE = _on_back(_sleeve_angle())
BOSS_PLACES = (_on_back(-18), SLEEVE * Pos(0, -9, SLEEVE_TOP))


def _head(radius: float) -> Solid:
    return rod((-60, MIDDLE, HEAD_Z), (1, 0, 0), 2 * radius, 120)


def _cavity(inset: float) -> Outline:
    """Corners are cut at 45 degrees, which the back can follow while printed on its edge."""
    x, low, high = HALF_HEIGHT - inset, ENDS[0] + inset, ENDS[1] - inset
    plain = Polygon((-x, low), (x, low), (x, high), (-x, high), align=None)
    return chamfer(plain.vertices(), 2.8 - 0.59 * inset)


def _across(profile: list[Span], width: float) -> Solid:
    """A (y, z) profile drawn out along x."""
    outline = Plane.YZ.offset(-width / 2) * Polygon(*profile, align=None)
    return extrude(outline, width, (1, 0, 0))


def _lug(side: int, wall: float, front: float) -> Solid:
    out, rear = SLOT_GAP + BAR, REAR + 1.5
    tip = wall + side * out
    lug = _across([(wall, front + out), (tip, front), (tip, rear), (wall, rear)], SLOT_WIDTH + 6)
    lug = fillet(lug.edges().filter_by(Axis.X).group_by(Axis.Z)[0].sort_by(Axis.Y)[side > 0], 1.8)
    across = around(0, SLOT_WIDTH)
    slot = box(across, (wall, wall + side * SLOT_GAP), (REAR, FACE))
    return lug - slot - box(across, (wall, tip), (front, FACE))


def _outline() -> Outline:
    """With a brow, thick enough to hold the erase button."""
    top, brow = HALF_HEIGHT + WALL, HALF_HEIGHT + button.WALL
    plain = rounded((-top, top), (ENDS[0] - WALL, ENDS[1] + WALL), 5.5)
    (a, b), (c, e) = around(d.PICTURE_Y, ERASE.width + 20), around(d.PICTURE_Y, ERASE.width + 7)
    outline = plain + Polygon((top, a), (brow, c), (brow, e), (top, b), align=None)
    return fillet([v for v in outline.vertices() if v.X > 0 and a - 1 < v.Y < b + 1], 10)


def _marks() -> list[Solid]:
    """A notch in the rim at the middle of each side of the picture."""
    middles: list[Span] = [(x, d.PICTURE_Y) for x in wing_mount.WINDOW_X]
    middles += [(0, y) for y in wing_mount.WINDOW_Y]
    notch = Cone(1.8, 1.8 + RIM, RIM, align=ON_BASE)
    return [Pos(x, y, wing_mount.INSIDE_FACE) * notch for x, y in middles]


def _screw_holes() -> list[Solid]:
    """These lie level as the shell prints, so each gets a roof."""
    size = around(0, M25.clearance + 0.1)
    hole = prism(arched(size, size, M25.clearance / 2), (0, WALL))
    level = [screw for screw in _screws() if screw.through == "shell"]
    return [Plane(s.seat, x_dir=(0, s.direction[0], 0), z_dir=s.direction) * hole for s in level]


def _openings() -> list[Solid]:
    """For the USB plug, the on/off slider, and a paper clip to press reset."""
    slot = around(d.POWER_SWITCH_X, SLIDER_WIDTH + d.POWER_TRAVEL + 1.2)
    pinhole = [around(sum(span) / 2, 2.2) for span in (bought.RESET_X, bought.RESET_Z)]
    return [
        wing_mount.usb_opening(),
        wing_mount.switch_end_opening(slot, (SLIDER_Z[0] - 0.5, SLIDER_Z[1] + 0.5), 0.4),
        wing_mount.switch_end_opening(pinhole[0], pinhole[1], 1),
    ]


def _slider() -> Solid:
    """Brings the on/off switch out through the wall. Its post keeps it on the switch's knob."""
    x, y, _ = bought.POWER_SWITCH
    slider = slab(around(x, SLIDER_WIDTH), (ENDS[0] - WALL - 3, y + 6.5), SLIDER_Z, 2)
    slider += box(around(x, 4), (y + 2.5, y + 5.5), (REAR, SLIDER_Z[0]))
    knob = d.POWER_KNOB + 2 * d.GAP
    sleeve = SLEEVE * box((-50, 50), (-50, 50), (-50, SLEEVE_TOP + d.GAP))
    return slider - box(around(x, knob), around(y, knob), SLIDER_Z) - sleeve


def _shell() -> Solid:
    shell = bevelled(prism(_outline(), (REAR - 1, FACE)), 0.9) - _head(d.FOREHEAD_RADIUS)
    # No sharp edge towards the head.
    shell = fillet(shell.faces().sort_by(Axis.Z)[0].edges(), 0.7)
    shell -= prism(_cavity(0), (REAR - 1, wing_mount.INSIDE_FACE))
    posts = [post & prism(_cavity(0), (0, FACE)) for post in wing_mount.posts()]
    shell += posts + [_lug(*lug) for lug in LUGS]
    shell -= [wing_mount.window(FACE), ERASE.hole(), *_openings(), *_screw_holes()]
    return shell - _marks()


def _bosses() -> list[Solid]:
    """For a screw from above and one from below. The second prints last, so it has a ramp."""
    end, length = BACK_HALF_HEIGHT, M25.length + 0.5
    ramped = [(-end, -0.6), (length + BOSS + 0.6 - end, -0.6), (length - end, BOSS), (-end, BOSS)]
    plain = box((end - length, end), around(0, BOSS), (-0.6, BOSS))
    return [along_y(Polygon(*ramped, align=None), around(0, BOSS)), plain]


def _back() -> Solid:
    end, sides = BACK_HALF_HEIGHT, around(0, POCKET_WIDTH + 2 * SLEEVE_WALL)
    sleeve = SLEEVE * box((-end, end), sides, (-3, SLEEVE_TOP))
    back = _head(INNER_RADIUS) + sleeve + ERASE.holder(button.POCKET_HEIGHT / 2 + 0.9)
    back += [place * boss for place in BOSS_PLACES for boss in _bosses()]
    back = (back & prism(_cavity(d.GAP), (REAR - 1, 0))) - _head(d.FOREHEAD_RADIUS)
    pocket = SLEEVE * box((-end - 1, end - 1.4), around(0, POCKET_WIDTH), (RAILS, POCKET_TOP))
    pocket += SLEEVE * box((-end - 1, end - 1.4), around(0, d.CELL_WIDTH - 2), (CELL_FLOOR, RAILS))
    pocket &= prism(_cavity(d.GAP + 0.8), (REAR, 0)) + box((-50, 0), ENDS, (REAR, 0))
    leads = SLEEVE * box((-end - 1, 5 - end), (0, sides[1] + 1), (RAILS + 1, POCKET_TOP))
    return back - pocket - leads


def _screws() -> list[Screw]:
    return wing_mount.screws() + [
        Screw(M25, point(at, side * (HALF_HEIGHT + WALL), 0, 2.5), (-side, 0, 0), "shell", "back")
        for at in BOSS_PLACES
        for side in (-1, 1)
    ]


def build() -> Unit:
    screws = _screws()
    ring = _head(d.FOREHEAD_RADIUS - 0.05) - _head(d.FOREHEAD_RADIUS - d.FOAM)
    foam = ring & prism(rounded((-25, 25), around(MIDDLE, 80), 8), (REAR - 9, 0))
    cell = bought.cell(d.CELL_LENGTH, d.CELL_WIDTH, d.CELL_THICKNESS)
    pieces = [
        printed("shell", drilled("shell", _shell(), screws), INDIGO, Rot(180, 0, 0), "pad-shell"),
        printed("back", drilled("back", _back(), screws), INDIGO, Rot(0, 90, 0), "pad-back"),
        ERASE.cap("erase button", "pad-button"),
        printed("on/off slider", _slider(), AMBER, Rot(180, 0, 0), "pad-slider"),
        ERASE.switch("switch"),
        bought.wing(),
        bought.feather(),
        placed(cell, SLEEVE * Pos(0, 0, RAILS + 0.02)),
        Piece("foam", [(foam, FOAM_GREY)]),
        strap(LUGS, REAR),
    ]
    (bottom, top), z = around(0, d.PICTURE_WIDTH), bought.GLASS_FACE
    right, left = around(d.PICTURE_Y, d.PICTURE_LENGTH)
    swollen = around(0, d.CELL_LENGTH - 4), around(0, d.CELL_WIDTH - 2)
    room = wing_mount.room()
    room["swollen cell"] = SLEEVE * box(*swollen, (CELL_FLOOR + 0.02, RAILS))
    return Unit(pieces, screws, ((top, left, z), (top, right, z), (bottom, left, z)), room)
