"""The sizes that the cases are built from, in millimetres.

A plain number is from the maker's board file for that very part, or is our own choice. A
`MeasureFirst` is from a similar part or is an estimate: check it before you print.

Positions are seen from the screen's side, from the middle of the board, with the wing's USB end or
the MagTag's lights at the top.
"""

from typing import Self


class MeasureFirst(float):
    """A size that nobody has checked on the real part. `what` reads "Part: which size"."""

    what: str
    source: str

    def __new__(cls, value: float, what: str, source: str) -> Self:
        size = super().__new__(cls, value)
        size.what, size.source = what, source
        return size


SIMILAR = "resistive wing's board file"
ESTIMATE = "estimate"
PHOTO = "maker's photo"
LISTED = "third-party parts list"
QUOTED = "maker's drawing, as others quote it"
SISTER = "photo of a sister board in this case"

# Printing
BED = 180.0
GAP = 0.3  # between parts that slide into each other
PLA_GRAMS_PER_MM3 = 1.24e-3
PLA_USD_PER_GRAM = 0.02
BOARD = 1.6  # thickness of every circuit board

# The wing
WING_LENGTH = MeasureFirst(85.34, "Wing: length of the board", SIMILAR)
WING_WIDTH = MeasureFirst(55.88, "Wing: width without the four ears", SIMILAR)
WING_HOLES_X = MeasureFirst(60.96, "Wing: between hole centres, across", SIMILAR)
WING_HOLES_Y = MeasureFirst(80.26, "Wing: between hole centres, along", SIMILAR)
WING_HOLE = MeasureFirst(3.0, "Wing: hole diameter", SIMILAR)
WING_EAR = MeasureFirst(5.08, "Wing: width of an ear", SIMILAR)
WING_PARTS = MeasureFirst(4.0, "Wing: tallest part on the back, sockets aside", ESTIMATE)
GLASS_WIDTH = MeasureFirst(54.6, "Glass: width", SIMILAR)
GLASS_LENGTH = MeasureFirst(84.9, "Glass: length", SIMILAR)
GLASS_HEIGHT = MeasureFirst(5.0, "Glass: its face above the front of the board", ESTIMATE)
PICTURE_WIDTH = MeasureFirst(48.96, "Lit area: width", SIMILAR)
PICTURE_LENGTH = MeasureFirst(72.82, "Lit area: length", SIMILAR)
PICTURE_Y = MeasureFirst(2.95, "Lit area: its middle, from the board's towards USB", SIMILAR)
POWER_SWITCH_X = MeasureFirst(10.16, "On/off switch: right of the middle, USB end up", SIMILAR)
POWER_SWITCH_IN = MeasureFirst(3.81, "On/off switch: its middle from the board's end", SIMILAR)
POWER_KNOB = MeasureFirst(1.5, "On/off switch: width of its knob", ESTIMATE)
POWER_KNOB_HEIGHT = MeasureFirst(2.0, "On/off switch: height of its knob", ESTIMATE)
POWER_TRAVEL = MeasureFirst(2.0, "On/off switch: how far its knob slides", ESTIMATE)

# The Feather, plugged into the wing
FEATHER_LENGTH = 50.8
FEATHER_WIDTH = 22.86
FEATHER_STACK = MeasureFirst(10.0, "Feather: from its underside to the wing's back", ESTIMATE)
CELL_SOCKET_HEIGHT = MeasureFirst(5.6, "Battery socket: height above its board", ESTIMATE)
USB_HEIGHT = 3.3
USB_PLUG_WIDTH = MeasureFirst(12.5, "Your USB-C plug: width of the moulding", ESTIMATE)
USB_PLUG_HEIGHT = MeasureFirst(7.0, "Your USB-C plug: thickness of the moulding", ESTIMATE)

# Cells
CELL_LENGTH = MeasureFirst(62.0, "1200 mAh battery: length", LISTED)
CELL_WIDTH = MeasureFirst(34.0, "1200 mAh battery: width", LISTED)
CELL_THICKNESS = MeasureFirst(5.0, "1200 mAh battery: thickness", LISTED)
LARGE_CELL_LENGTH = MeasureFirst(63.0, "2500 mAh battery: length", LISTED)
LARGE_CELL_WIDTH = MeasureFirst(50.5, "2500 mAh battery: width", LISTED)
LARGE_CELL_THICKNESS = MeasureFirst(8.1, "2500 mAh battery: thickness", LISTED)
SMALL_CELL_LENGTH = MeasureFirst(36.0, "420 mAh battery: length", ESTIMATE)
SMALL_CELL_WIDTH = MeasureFirst(25.0, "420 mAh battery: width", ESTIMATE)
SMALL_CELL_THICKNESS = MeasureFirst(5.5, "420 mAh battery: thickness", ESTIMATE)
CELL_SWELL = 1.5  # free room over a cell's face
CELL_PLAY = 0.5  # free room at each of its edges

# Small parts
SWITCH_SIDE = 12.0
SWITCH_HEIGHT = MeasureFirst(6.0, "Push switch: base to the top of its knob", LISTED)
SWITCH_PEGS = MeasureFirst(9.0, "Push switch: between the two pegs under it", ESTIMATE)
PIEZO_DIAMETER = MeasureFirst(30.0, "Piezo: diameter", LISTED)
PIEZO_HEIGHT = MeasureFirst(7.0, "Piezo: height", ESTIMATE)
PIEZO_EARS = MeasureFirst(41.0, "Piezo: across its mounting ears", ESTIMATE)
BREAKOUT_LENGTH = 25.4
BREAKOUT_WIDTH = 17.78
BREAKOUT_HOLES_X = 20.32
BREAKOUT_HOLES_Y = 12.7
BREAKOUT_HOLE = 2.5

# The MagTag
MAGTAG_WIDTH = 80.01
MAGTAG_HEIGHT = 53.34
MAGTAG_HOLES_X = 72.39
MAGTAG_HOLES_Y = 45.72
MAGTAG_BUTTON_Y = -22.86
MAGTAG_LIGHT_Y = 23.0
MAGTAG_BUTTONS_X = (-24.77, -8.26, 8.26, 24.77)
MAGTAG_LIGHTS_X = (-24.77, -8.26, 8.26, 24.13)
MAGTAG_SWITCH_X = -27.3
MAGTAG_USB_Y = -13.97
MAGTAG_NUT_HEIGHT = MeasureFirst(3.0, "MagTag: height of the nuts on its back", ESTIMATE)
MAGTAG_FRONT_PARTS = MeasureFirst(2.0, "MagTag: height of panel and lights", ESTIMATE)
MAGTAG_PICTURE_X = MeasureFirst(2.8, "MagTag: picture's middle, right of the board's", PHOTO)
MAGTAG_PICTURE_WIDTH = MeasureFirst(67.0, "MagTag: picture's width", PHOTO)
MAGTAG_PICTURE_HEIGHT = MeasureFirst(29.0, "MagTag: picture's height", PHOTO)

# The Waveshare board in its case, without its feet. Heights are from its back.
WS_LENGTH = MeasureFirst(95.11, "Waveshare: length of the front", QUOTED)
WS_WIDTH = MeasureFirst(63.67, "Waveshare: width of the front", QUOTED)
WS_DEPTH = MeasureFirst(13.5, "Waveshare: thickness without feet", QUOTED)
WS_BACK_LENGTH = MeasureFirst(83.2, "Waveshare: length of the back", QUOTED)
WS_BACK_WIDTH = MeasureFirst(59.5, "Waveshare: width of the back", QUOTED)
WS_HOLES_X = MeasureFirst(48.5, "Waveshare: between the feet's centres, across", QUOTED)
WS_HOLES_Y = MeasureFirst(72.0, "Waveshare: between the feet's centres, along", QUOTED)
WS_RESET_Y = MeasureFirst(16.5, "Waveshare: RESET, from the middle away from USB", SISTER)
WS_KEY_PITCH = MeasureFirst(8.6, "Waveshare: from one key's middle to the next", SISTER)
WS_KEY_WIDTH = MeasureFirst(4.8, "Waveshare: length of a key", SISTER)
WS_KEY_PROUD = MeasureFirst(1.3, "Waveshare: how far a key stands out", SISTER)
WS_KEY_Z = MeasureFirst(5.0, "Waveshare: the keys' middle above the back", SISTER)
WS_USB_Z = MeasureFirst(5.4, "Waveshare: the USB port's middle above the back", SISTER)
WS_PICTURE_LENGTH = 73.44

# The head
FOREHEAD_RADIUS = 110.0
FOAM = 3.0
STRAP_WIDTH = 25.0
STRAP_THICKNESS = MeasureFirst(1.4, "Your elastic: thickness", ESTIMATE)
