"""The e-ink table unit: a sloping stand with the cell and EEPROM inside, and a frame on top.

Drawn square to the MagTag; `ON_TABLE` tilts it as it stands and prints.
"""

from build123d import Pos, Rot, SlotOverall

from .. import dimensions as d
from . import bought
from .bought import DOWN, MAGTAG_HOLES, UP
from .model import (
    AMBER,
    INDIGO,
    M2,
    Outline,
    Screw,
    Solid,
    Unit,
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

TILT = 25.0
WALL = 2.4
FRAME = 1.6
UNDER_FRAME = d.BOARD + d.MAGTAG_FRONT_PARTS + d.GAP
HALF_WIDTH = d.MAGTAG_WIDTH / 2 + 1.2  # inside
TOP = d.MAGTAG_HEIGHT / 2 + 0.6
CHIN = -d.MAGTAG_HEIGHT / 2 - 7.5  # the STEMMA QT plug sticks out below the board
FLOOR = -d.CELL_SOCKET_HEIGHT - 1
BAY_FLOOR = FLOOR - d.SMALL_CELL_THICKNESS - d.CELL_SWELL
CELL = Pos(-3, -6, BAY_FLOOR)
EEPROM = Pos(-3, 17.6, BAY_FLOOR + 1.5)
ON_TABLE = Pos(0, 0, 10 - BAY_FLOOR) * Rot(TILT, 0, 0)


def _outline() -> Outline:
    return rounded(around(0, 2 * (HALF_WIDTH + WALL)), (CHIN - WALL, TOP + WALL), 6)


def _switch_notch() -> Solid:
    return slab(around(d.MAGTAG_SWITCH_X + 1.5, 13), (TOP - 1, TOP + 9), (-7, 9), 2)


def _stand() -> Solid:
    above_table = ON_TABLE.inverse() * box((-99, 99), (-99, 99), (0, 99))
    stand = prism(_outline(), (-70, UNDER_FRAME)) & above_table
    stand -= slab(around(0, 2 * HALF_WIDTH), (CHIN, TOP), (FLOOR, 9), 3.6)
    height = -FLOOR - d.MAGTAG_NUT_HEIGHT
    stand += [rod((x, y, FLOOR), UP, 6.4, height) for x, y in MAGTAG_HOLES]
    bay = around(0, d.SMALL_CELL_LENGTH + 4), around(0, d.SMALL_CELL_WIDTH + 2 * d.CELL_PLAY)
    beside_eeprom = around(0, d.BREAKOUT_LENGTH + 22), around(0, d.BREAKOUT_WIDTH + 0.8)
    right_wall = HALF_WIDTH - 1, HALF_WIDTH + 9
    return stand - [
        CELL * slab(*bay, (0, 12), 1),
        EEPROM * slab(*beside_eeprom, (0, 12), 2),
        box((-28, -24), (-12, 14), (FLOOR - 3, 0)),  # a channel for the cable
        # USB, reset and boot, and the way out for the speaker's sound.
        box(right_wall, (d.MAGTAG_USB_Y - d.USB_PLUG_WIDTH / 2 - 1, 17), (FLOOR + 0.5, 9)),
        _switch_notch(),
    ]


def _frame() -> Solid:
    face = UNDER_FRAME + FRAME
    picture_x = around(d.MAGTAG_PICTURE_X, d.MAGTAG_PICTURE_WIDTH + 3)
    outline = _outline() - rounded(picture_x, around(-0.4, d.MAGTAG_PICTURE_HEIGHT + 3), 2)
    outline -= [Pos(x, d.MAGTAG_BUTTON_Y - 1.2) * SlotOverall(14, 11) for x in d.MAGTAG_BUTTONS_X]
    outline -= [Pos(x, d.MAGTAG_LIGHT_Y - 1.8) * SlotOverall(10, 5) for x in d.MAGTAG_LIGHTS_X]
    frame = bevelled(prism(outline, (UNDER_FRAME, face)), 0.7)
    frame += [rod((x, y, d.BOARD), UP, 5.4, UNDER_FRAME - d.BOARD) for x, y in MAGTAG_HOLES]
    return frame - _switch_notch()


def build() -> Unit:
    face = UNDER_FRAME + FRAME
    screws = [Screw(M2, (x, y, face), DOWN, "frame", "stand") for x, y in MAGTAG_HOLES]
    screws += [
        Screw(M2, point(EEPROM, x, y, d.BOARD), DOWN, "EEPROM", "stand")
        for x, y in bought.BREAKOUT_HOLES
        if y > 0
    ]
    size = d.SMALL_CELL_LENGTH, d.SMALL_CELL_WIDTH, d.SMALL_CELL_THICKNESS
    pieces = [
        printed("stand", drilled("stand", _stand(), screws), INDIGO, ON_TABLE, "eink-stand"),
        printed("frame", drilled("frame", _frame(), screws), AMBER, Rot(180, 0, 0), "eink-frame"),
        bought.magtag(),
        placed(bought.cell(*size), CELL),
        placed(bought.breakout("EEPROM", (-1,)), EEPROM),
    ]
    plug = around(d.MAGTAG_USB_Y, d.USB_PLUG_WIDTH), around(-d.USB_HEIGHT / 2, d.USB_PLUG_HEIGHT)
    swollen = around(0, size[0]), around(0, size[1]), (size[2], size[2] + d.CELL_SWELL)
    at_switch = around(d.MAGTAG_SWITCH_X, 8), (TOP + 0.6, TOP + 20), (-6, 6)
    room = {
        "USB plug": box((d.MAGTAG_WIDTH / 2 + 1, 80), *plug),
        "fingertip at the switch": box(*at_switch),
        "swollen cell": CELL * box(*swollen),
    }
    left, right = around(d.MAGTAG_PICTURE_X, d.MAGTAG_PICTURE_WIDTH)
    (bottom, top), z = around(-0.4, d.MAGTAG_PICTURE_HEIGHT), d.BOARD + 1.4
    return Unit(pieces, screws, ((left, top, z), (right, top, z), (left, bottom, z)), room)
