"""The die that tumbles across the LCD. Its result is given to it: this only shows the roll.

Its path is a straight line that slows to a stop, folded back at the tray's edges. How it is turned
follows from how far it is from the middle, so it always ends there with the result on top.
"""

from math import cos, pi, sin

from bitmaptools import blit
from displayio import Bitmap

from micropython import const
from sketchglass.gfx.inks import panel_value
from sketchglass.table.lcd.outline import Outline
from sketchglass.table.lcd.theme import CREAM, GLASS, NIGHT
from sketchglass.table.pips import pips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.gfx.frame import Frame

FRAME_MS = 40
SIZE = const(168)  # at rest

_HALF = const(37)  # of its edge, while it rolls
_REACH = const(60)  # from its middle to a corner
_SLOW_MS, _GROW_MS = const(1150), const(200)
_PIP = const(18)  # more than the radius of the largest
_BAND = const(48)  # rows that are sent together
_SHADES = (0x8F8AA8, 0xA6A0B6, 0xBDB6C3, 0xD2CACE, 0xE4DBD8, 0xF3EADF, 0xFFF6E5)
_PIPS = [pips(face) for face in range(7)]


def _folded(way: float, room: int) -> float:
    """The die's position after travelling `way` from the middle, bouncing off edges `room` away."""
    return abs((way - room) % (4 * room) - 2 * room) - room


def _refreshed(way: float, room: float) -> float:
    """A distance that gives the same position as `way`, with at least one crossing still to go."""
    return way if abs(way) >= 2 * room else way + 4 * room * (1 if way > 0 else -1)


class RollingDie:
    def __init__(self, frame: "Frame") -> None:
        self._frame = frame
        self._outline = Outline()
        self._pip = Bitmap(2 * _PIP, 2 * _PIP, 65536)
        self._shades = [panel_value(rgb) for rgb in _SHADES]
        self.placed = self.rolling = False
        self.face = self._throws = 1
        self._x = self._y = self._room_x = self._room_y = 0
        self._box = (0, 0, 0, 0)  # left, top, right and bottom of what was last drawn
        self._way_x = self._way_y = self._spin = 0.0  # what is left to go, once it is let go
        self._let_go_at: int | None = None
        self._edges = 0

    def place(self, x: int, y: int, width: int, height: int) -> None:
        """Paints the tray, and the die unless it is rolling."""
        self._frame.rounded(x, y, width, height, 14, GLASS, NIGHT)
        self._x, self._y = x + width // 2, y + height // 2
        self._room_x, self._room_y = width // 2 - _REACH, height // 2 - _REACH
        self.placed, self._box = True, (self._x, self._y, self._x, self._y)
        if not self.rolling:
            self._rest()

    def throw(self) -> None:
        self._throws = self._throws * 5 + self.face & 255
        self.rolling, self._let_go_at = True, None

    def step(self, now: int, shaken: bool, meanwhile: "Callable[[], object]") -> bool:
        """Paints and sends one frame, calling `meanwhile` now and then. True if it hit an edge."""
        room_x, room_y, edges = self._room_x, self._room_y, self._edges
        if self._let_go_at is None:
            # A whole number of crossings, so that it starts from the middle as well.
            throws, self._let_go_at = self._throws, now - FRAME_MS
            self._way_x = room_x * (4 if throws & 1 else -4)
            self._way_y = room_y * (2 if throws & 2 else -2) * (1 + (throws >> 2 & 1))
            self._spin = (2.6 if throws & 8 else -2.6) + throws % 7 * 0.2
        age = now - self._let_go_at
        left = max(0, 1 - age / _SLOW_MS) ** 2
        if shaken and left:
            # It is thrown again from where it is. A whole crossing and back changes nothing.
            self._way_x = _refreshed(self._way_x * left, room_x)
            self._way_y = _refreshed(self._way_y * left, room_y)
            self._spin = _refreshed(self._spin * left, pi / 2)
            self._let_go_at, left = now, 1
        old = self._box
        self._frame.fill(old[0], old[1], old[2] - old[0], old[3] - old[1], GLASS)
        if left:
            way_x, way_y = self._way_x * left, self._way_y * left
            self._edges = int(
                (way_x + room_x) // (2 * room_x) + 9 * ((way_y + room_y) // (2 * room_y))
            )
            x, y = _folded(way_x, room_x), _folded(way_y, room_y)
            self._cube(int(x), int(y), x / 42, y / 42, self._spin * left, meanwhile)
        elif age < _SLOW_MS + _GROW_MS:
            grown = (age - _SLOW_MS) / _GROW_MS
            half = _HALF + (SIZE // 2 - _HALF) * grown * (2 - grown)
            self._side(self._x, self._y, half, 0, 0, half, self.face, 6)
            reach = int(half) + 2
            self._box = (self._x - reach, self._y - reach, self._x + reach, self._y + reach)
        else:
            self.rolling = False
            self._rest()
        new = self._box
        start, end, bottom = min(old[0], new[0]), max(old[2], new[2]), max(old[3], new[3])
        for top in range(min(old[1], new[1]), bottom, _BAND):
            meanwhile()
            self._frame.send(start, top, end, min(bottom, top + _BAND))
        return edges != self._edges

    def _rest(self) -> None:
        frame, x, y, half = self._frame, self._x, self._y, SIZE // 2
        frame.rounded(x - half, y - half, SIZE, SIZE, SIZE // 6, CREAM, GLASS)
        for column, row in _PIPS[self.face]:
            frame.disc(x + column * half // 2, y + row * half // 2, SIZE // 11, NIGHT, CREAM)
        self._box = (x - half, y - half, x + half, y + half)

    def _cube(
        self,
        x: int,
        y: int,
        roll: float,
        pitch: float,
        spin: float,
        meanwhile: "Callable[[], object]",
    ) -> None:
        """Paints the cube from above, rolled to the right, then downwards, and then spun."""
        x, y, outline, face = x + self._x, y + self._y, self._outline, self.face
        sin_r, cos_r, sin_p, cos_p = sin(roll), cos(roll), sin(pitch), cos(pitch)
        sin_s, cos_s = sin(spin) * _HALF, cos(spin) * _HALF
        axes = [
            (a * cos_s - b * sin_s, a * sin_s + b * cos_s, height)
            for a, b, height in (
                (cos_r, -sin_r * sin_p, -sin_r * cos_p),
                (0, cos_p, -sin_p),
                (sin_r, cos_r * sin_p, cos_r * cos_p),
            )
        ]
        for axis in axes:
            outline.add(0.76 * axis[0], 0.76 * axis[1])
        outline.add_rounded(_HALF, 0, 0, _HALF, 0, 0.24)
        wide, high = outline.trace() + 2, outline.half_height + 2
        outline.fill(self._frame.bitmap, x, y, self._shades[1])
        self._box = (x - wide, y - high, x + wide, y + high)
        # Opposite faces add up to 7.
        pair = min(face, 7 - face)
        for at in range(3):
            across, down, height = axes[at]
            number = face if at == 2 else (pair + at) % 3 + 1
            if height < 0:
                across, down, height, number = -across, -down, -height, 7 - number
            if height > 0.22:
                meanwhile()
                one, two = axes[at - 2], axes[at - 1]
                light = 1.7 + 4.6 * height - (across + 2 * down) / _HALF
                self._side(
                    x + int(0.93 * across), y + int(0.93 * down),
                    0.9 * one[0], 0.9 * one[1], 0.9 * two[0], 0.9 * two[1],
                    number, max(0, min(6, int(light))),
                )  # fmt: skip

    def _side(
        self, x: int, y: int, ax: float, ay: float, bx: float, by: float, face: int, shade: int
    ) -> None:
        """Paints one face. (ax, ay) and (bx, by) lead from its middle to two of its edges."""
        outline, bitmap, pip = self._outline, self._frame.bitmap, self._pip
        outline.add_rounded(ax, ay, bx, by, 0.67, 0.33)
        outline.trace()
        outline.fill(bitmap, x, y, self._shades[shade])
        # One pip is painted, and then stamped.
        outline.add_rounded(ax, ay, bx, by, 0, 0.19)
        wide, high = outline.trace() + 1, outline.half_height
        pip.fill(0)
        outline.fill(pip, wide, high, self._frame.inks.values[NIGHT])
        for column, row in _PIPS[face]:
            left = x - wide + int((column * ax + row * bx) / 2)
            top = y - high + int((column * ay + row * by) / 2)
            blit(bitmap, pip, left, top, 0, 0, 2 * wide, 2 * high, skip_source_index=0)  # type: ignore[call-arg]
