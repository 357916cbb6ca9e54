"""The LCD table unit: a waisted shell that stands on either end, with a button in each.

Whichever button is underneath hangs clear of the table, between the feet.
"""

import math

from build123d import Plane, Polyline, Pos, Rot, ThreePointArc, fillet, make_face

from .. import dimensions as d
from . import bought, button, wing_mount
from .bought import UP
from .model import (
    AMBER,
    INDIGO,
    M25,
    Outline,
    Screw,
    Solid,
    Unit,
    along_y,
    arched,
    around,
    bevelled,
    box,
    corners,
    drilled,
    placed,
    point,
    printed,
    prism,
    rod,
    rounded,
    slab,
)

FACE = wing_mount.INSIDE_FACE + 2.2
MIDDLE = d.PICTURE_Y  # so that the unit looks the same both ways up
HALF_WIDTH = (d.WING_HOLES_X + d.WING_EAR) / 2 + 2.5  # inside
HALF_LENGTH = bought.USB_END + MIDDLE + 0.7  # inside
FOOT = button.PROUD + 1.5
FLARE = 9.0
BUTTON_Z = wing_mount.USB_OPENING_Z[0] - 12
FLOOR = BUTTON_Z - 11.5  # the inside of the back
BACK = 2.0
CELL_SIZE = d.LARGE_CELL_LENGTH, d.LARGE_CELL_WIDTH, d.LARGE_CELL_THICKNESS
TRAY = d.LARGE_CELL_THICKNESS + d.CELL_SWELL + 1
POST = TRAY + 0.6  # the breakouts reach over the cell

ON_FLOOR = Pos(0, MIDDLE, FLOOR)
TRAY_WALL = 1.2
CELL = ON_FLOOR * Pos(d.LARGE_CELL_WIDTH / 2 + 2 + d.GAP - HALF_WIDTH, 0, 0) * Rot(0, 0, -90)
# On the side wall, where it is thinnest.
PIEZO = ON_FLOOR * Pos(HALF_WIDTH, 0, d.PIEZO_DIAMETER / 2 + 3) * Rot(0, -90, 0)
POSTS_X = HALF_WIDTH - d.PIEZO_HEIGHT - 4
EEPROM = ON_FLOOR * Pos(POSTS_X - d.BREAKOUT_HOLES_Y / 2, 5, POST) * Rot(0, 0, 90)
# Chip towards the screen and its Y arrow towards USB, which is what the firmware expects.
ACCELEROMETER = ON_FLOOR * Pos(POSTS_X - d.BREAKOUT_HOLES_X / 2, -27, POST)
BUTTONS = {
    name: button.Button(
        36,
        16,
        Plane(
            (0, MIDDLE + side * HALF_LENGTH, BUTTON_Z), x_dir=(-side, 0, 0), z_dir=(0, side, 0)
        ).location,
    )
    for name, side in (("top", 1), ("bottom", -1))
}


def _outline() -> Outline:
    waist, end = HALF_WIDTH + 2.4, HALF_LENGTH + button.WALL
    x, y = waist + FLARE, end + FOOT
    top = Polyline((x, y), (33, y), (26, end), (-26, end), (-33, y), (-x, y))
    half = top + ThreePointArc((-x, y), (-waist, 0), (-x, -y))
    outline = make_face(half + Rot(0, 0, 180) * half)
    return Pos(0, MIDDLE) * fillet(outline.vertices(), 4.5)


def _shell() -> Solid:
    shell = bevelled(prism(_outline(), (FLOOR, FACE)), 1.8)
    inside = around(0, 2 * HALF_WIDTH), around(MIDDLE, 2 * HALF_LENGTH)
    shell -= slab(*inside, (FLOOR, wing_mount.INSIDE_FACE), 2)
    shell += wing_mount.posts()
    holes = [each.hole() for each in BUTTONS.values()]
    beside_switch = d.POWER_SWITCH_X - 10, d.POWER_SWITCH_X + 13
    holes += [wing_mount.usb_opening(), wing_mount.switch_end_opening(beside_switch, (-10, 0.8), 3)]
    return shell - [wing_mount.window(FACE), *holes, *_sound_holes()]


def _sound_holes() -> list[Solid]:
    spots = [(0.0, 0.0)]
    for radius, count in ((4.6, 6), (9.2, 12)):
        turns = [math.tau * n / count for n in range(count)]
        spots += [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]
    # They lie level as the shell prints, so each gets a roof.
    hole = Rot(0, 0, -90) * prism(arched(around(0, 2.6), around(0, 2.6), 1.29), (-FLARE, 1))
    return [PIEZO * Pos(x, y) * hole for x, y in spots]


def _back(screws: list[Screw]) -> Solid:
    back = bevelled(prism(_outline(), (FLOOR - BACK, FLOOR)), 1.0, top=False)
    length, width = (side + 2 * d.CELL_PLAY for side in CELL_SIZE[:2])
    height = (0, TRAY)
    tray = box(around(0, length + 2 * TRAY_WALL), around(0, width + 2 * TRAY_WALL), height)
    tray -= box(around(0, length), around(0, width), height)
    tray -= box((-length, 0), around(0, width - 8), (2, height[1]))  # for the leads
    back += [CELL * tray] + [each.holder(BUTTON_Z - FLOOR) for each in BUTTONS.values()]
    back += [rod((*s.seat[:2], FLOOR), UP, 5.4, POST) for s in screws if s.into == "back"]
    return back


def _screws() -> list[Screw]:
    screws = wing_mount.screws()
    for x, y in corners(2 * HALF_WIDTH + 8.6, 2 * HALF_LENGTH - 2):
        screws.append(Screw(M25, (x, MIDDLE + y, FLOOR - BACK), UP, "back", "shell"))
    # Each breakout is held by the two holes that lie beside the cell.
    held = [("EEPROM", EEPROM, x, y) for x, y in bought.BREAKOUT_HOLES if y < 0]
    held += [("accelerometer", ACCELEROMETER, x, y) for x, y in bought.BREAKOUT_HOLES if x > 0]
    return screws + [
        Screw(M25, point(place, x, y, d.BOARD), bought.DOWN, name, "back")
        for name, place, x, y in held
    ]


def build() -> Unit:
    screws = _screws()
    pieces = [
        printed("shell", drilled("shell", _shell(), screws), INDIGO, Rot(180, 0, 0), "lcd-shell"),
        printed("back", drilled("back", _back(screws), screws), AMBER, Rot(0, 0, 0), "lcd-back"),
        bought.wing(),
        bought.feather(),
        placed(bought.cell(*CELL_SIZE), CELL),
        placed(bought.piezo(), PIEZO),
        placed(bought.breakout("EEPROM", (-1, 1)), EEPROM),
        placed(bought.breakout("accelerometer", (-1,)), ACCELEROMETER),
    ]
    for name, each in BUTTONS.items():
        pieces += [each.cap(f"{name} button", "lcd-button"), each.switch(f"{name} switch")]
    room = wing_mount.room()
    length, width, thickness = CELL_SIZE
    over_cell = thickness, thickness + d.CELL_SWELL
    room["swollen cell"] = CELL * box(around(0, length), around(0, width), over_cell)
    room |= {f"plug at {pin}": bought.spare_socket(pin) for pin in ("3V", "GND", "SDA", "SCL")}
    fingertip = rounded(around(d.POWER_SWITCH_X, 15), (-9.5, -0.5), 4)
    room["fingertip at the switch"] = along_y(fingertip, (-bought.USB_END - 25, -bought.USB_END))
    (left, right), z = around(0, d.PICTURE_WIDTH), bought.GLASS_FACE
    bottom, top = around(MIDDLE, d.PICTURE_LENGTH)
    return Unit(pieces, screws, ((left, top, z), (right, top, z), (left, bottom, z)), room)
