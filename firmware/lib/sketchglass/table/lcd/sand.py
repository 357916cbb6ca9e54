"""The hourglass. Where the sand lies is a function of the time left, and of nothing else."""

import math

import bitmaptools
import displayio

from sketchglass.gfx.surface import Surface
from sketchglass.table.lcd.theme import GLASS, LINE, MUTED, NIGHT, SAND, SAND_DARK, SAND_LIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.gfx.frame import Frame

WIDTH, HEIGHT = 176, 336
FRAME_MS = 45

_CAP = 14
_ROWS = HEIGHT // 2 - _CAP  # in each bulb
_MIDDLE = WIDTH // 2
_WALL = 4
_NECK = 3
_WIDEST = 72
_FULL = 122  # rows of sand in the top bulb at the start
_FUNNEL = 12  # rows
_FUNNEL_SLOPE = 4  # pixels outwards for each row
_PILE_SLOPE = 2
_GRAIN_ROWS = 32
_STREAM_ROWS = 48  # after which the stream's pattern repeats
_FALL_MS_PER_ROW = 5


def _half_width(row: int) -> float:
    """Of the bulb's inside, `row` rows from the neck."""
    along = row / _ROWS
    if along < 0.7:
        return _NECK + (_WIDEST - _NECK) * math.pow(math.sin(along / 0.7 * math.pi / 2), 1.35)
    return _WIDEST - 14 * math.pow((along - 0.7) / 0.3, 2.5)


def _speckled(width: int, height: int, inks: "tuple[int, ...]") -> displayio.Bitmap:
    bitmap = displayio.Bitmap(width, height, 256)
    state = 7
    for place in range(width * height):
        state = state * 75 % 65537
        bitmap[place] = inks[state % len(inks)]
    return bitmap


class Sand:
    def __init__(self, frame: "Frame") -> None:
        self._frame = frame
        self._halves = [int(_half_width(row)) for row in range(_ROWS)]
        self._glass = self._blow_glass()
        self._grains = _speckled(WIDTH, _GRAIN_ROWS, (SAND,) * 9 + (SAND_DARK, SAND_LIGHT))
        falling = _speckled(4, _STREAM_ROWS, (SAND, SAND, SAND_LIGHT, GLASS, GLASS))
        self._stream = displayio.Bitmap(4, _ROWS + _STREAM_ROWS, 256)
        for top in range(0, self._stream.height, _STREAM_ROWS):
            bitmaptools.blit(self._stream, falling, 0, top)
        # How much sand lies below each level of the top bulb, and under each height of the pile.
        self._above = [
            sum(self._halves[:level])
            - sum(max(0, self._hollow(row, level)) for row in range(max(0, level - _FUNNEL), level))
            for level in range(_FULL + 1)
        ]
        self._below = [0]
        while self._below[-1] < self._above[-1]:
            height = len(self._below)
            self._below.append(sum(self._pile_half(up, height) for up in range(height)))
        self.placed = False
        self._x = self._neck_y = self._level = self._height = 0

    def place(self, x: int, y: int, left_ms: int, total_ms: int) -> None:
        """Paints the whole hourglass."""
        self._frame.paste(self._glass, x, y)
        self.placed, self._x, self._neck_y = True, x + _MIDDLE, y + HEIGHT // 2
        self._level, self._height = self._levels(left_ms, total_ms, _FULL, 0)
        self._paint_top(0, self._level)
        self._paint_pile(0)

    def flow(self, left_ms: int, total_ms: int) -> None:
        """One frame: the stream, and at most one of the two heaps, to keep the frame short."""
        level, height = self._levels(left_ms, total_ms, self._level, self._height)
        if self._level - level > height - self._height:
            highest, self._level = self._level, level
            self._send(*self._paint_top(max(0, level - _FUNNEL), highest))
        elif height != self._height:
            settled = max(0, self._height - _WIDEST // _PILE_SLOPE)
            self._height = height
            self._send(*self._paint_pile(settled))
        fallen = (total_ms - left_ms) // _FALL_MS_PER_ROW
        rows = min(_ROWS - self._height, fallen)
        start = -fallen % _STREAM_ROWS
        x, y = self._x - 2, self._neck_y
        if rows > 0:
            bitmaptools.blit(
                self._frame.bitmap, self._stream, x, y, x1=0, y1=start, x2=4, y2=start + rows
            )
            self._frame.send(x, y, x + 4, y + rows)

    def _levels(self, left_ms: int, total_ms: int, level: int, height: int) -> "tuple[int, int]":
        """Searches on from levels that the sand has already reached."""
        left = self._above[-1] * (left_ms // 10) // (total_ms // 10)
        while level and self._above[level - 1] >= left:
            level -= 1
        while self._below[height] < self._above[-1] - left:
            height += 1
        return level, height

    def _pile_half(self, up: int, height: int) -> int:
        return min(self._halves[_ROWS - 1 - up], (height - up) * _PILE_SLOPE)

    def _hollow(self, row: int, level: int) -> int:
        """Half the width of the empty middle of a row in the top bulb."""
        if row >= level:
            return self._halves[row]
        funnel = min(_FUNNEL, _FULL - level, level // 2)
        return min(self._halves[row], (row + 1 - level + funnel) * _FUNNEL_SLOPE)

    def _paint_top(self, first: int, last: int) -> "tuple[int, int, int]":
        for row in range(first, last):
            half, y = self._halves[row], self._neck_y - 1 - row
            hollow = self._hollow(row, self._level)
            if hollow < half:
                self._lay(y, half)
            if hollow > 0:
                self._frame.fill(self._x - hollow, y, 2 * hollow, 1, GLASS)
        return self._neck_y - last, self._neck_y - first, max(self._halves[first:last] or [0])

    def _paint_pile(self, first: int) -> "tuple[int, int, int]":
        floor, widest = self._neck_y + _ROWS, 0
        for up in range(first, self._height):
            half = self._pile_half(up, self._height)
            widest = max(widest, half)
            self._lay(floor - 1 - up, half)
        return floor - self._height, floor - first, widest

    def _lay(self, y: int, half: int) -> None:
        row, left = y % _GRAIN_ROWS, _MIDDLE - half
        bitmap, x = self._frame.bitmap, self._x - half
        bitmaptools.blit(
            bitmap, self._grains, x, y, x1=left, y1=row, x2=left + 2 * half, y2=row + 1
        )

    def _send(self, top: int, bottom: int, half: int) -> None:
        self._frame.send(self._x - half, top, self._x + half, bottom)

    def _blow_glass(self) -> displayio.Bitmap:
        inks = self._frame.inks
        glass = Surface(WIDTH, HEIGHT, inks)
        edge = (NIGHT,) + inks.edge(MUTED, NIGHT)
        for row in range(_ROWS):
            inside = _half_width(row)
            # A slanted wall is wider, measured along a row.
            slope = _half_width(row + 1) - inside
            outside = inside + _WALL * 0.7 * (1 + slope * slope) ** 0.5
            half, wall = int(inside), int(outside)
            rim = edge[int((outside - wall) * 3)]
            for y in (HEIGHT // 2 - 1 - row, HEIGHT // 2 + row):
                for reach, ink in ((wall + 1, rim), (wall, MUTED), (half, GLASS)):
                    glass.fill(_MIDDLE - reach, y, 2 * reach, 1, ink)
        for y in (0, HEIGHT - _CAP):
            glass.rounded(6, y, WIDTH - 12, _CAP, _CAP // 2, LINE, NIGHT)
        return glass.bitmap
