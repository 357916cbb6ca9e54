"""The hourglass. Where the sand lies is a function of the time left, and of nothing else."""

import io

import displayio
from bitmaptools import blit, fill_region, readinto, replace_color

from micropython import const
from sketchglass.gfx.surface import SPAN, rows_of
from sketchglass.table.lcd import sand_shape as shape
from sketchglass.table.lcd.sand_shape import ABOVE, BELOW, FULL, FUNNEL, HALVES, ROWS
from sketchglass.table.lcd.theme import GLASS, LINE, MUTED, NIGHT, SAND, SAND_DARK, SAND_LIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sketchglass.gfx.frame import Frame

WIDTH, HEIGHT = shape.WIDTH, shape.HEIGHT
FRAME_MS = 45

_MIDDLE = WIDTH // 2
_FALL_MS_PER_ROW = const(5)
_ROWS_PER_SLICE = const(40)


def _spans(middle: int) -> "list[slice]":
    return [SPAN[middle - half : middle + half] for half in range(shape.WIDEST + 1)]


class Sand:
    def __init__(self, frame: "Frame") -> None:
        self._frame = frame
        self._grains = rows_of(self._speckled(WIDTH, shape.GRAINS))
        self._stream = self._speckled(4, shape.STREAM * (ROWS // len(shape.STREAM) + 2))
        self._stream_pixels = memoryview(self._stream)  # type: ignore[arg-type]
        self._grain_spans = self._row_spans = _spans(_MIDDLE)
        self.placed = False
        self._x = self._neck_y = self._level = self._height = 0

    def place(self, x: int, y: int, left_ms: int, total_ms: int) -> None:
        """Paints the whole hourglass."""
        for _ in self.placing(x, y, left_ms, total_ms):
            pass

    def placing(self, x: int, y: int, left_ms: int, total_ms: int) -> "Iterator[None]":
        """The same, a slice at a time."""
        if self._x != x + _MIDDLE:
            self._row_spans = _spans(x + _MIDDLE)
        self._x, self._neck_y = x + _MIDDLE, y + HEIGHT // 2
        for top in (y, y + HEIGHT - shape.CAP):
            self._frame.rounded(x + 6, top, WIDTH - 12, shape.CAP, shape.CAP // 2, LINE, NIGHT)
        for first in range(0, ROWS, _ROWS_PER_SLICE):
            self._blow_glass(first, min(ROWS, first + _ROWS_PER_SLICE))
            yield
        self._level, self._height = self._levels(left_ms, total_ms, FULL, 0)
        for row in range(self._level):
            self._lay(self._neck_y - 1 - row, HALVES[row])
        self._hollow_out(self._level)
        yield
        self._pile_up(0)
        self.placed = True

    def flow(self, left_ms: int, total_ms: int) -> None:
        """One frame: the stream, and at most one of the two heaps, to keep the frame short."""
        frame, x, y = self._frame, self._x, self._neck_y
        level, height = self._levels(left_ms, total_ms, self._level, self._height)
        if self._level - level > height - self._height:
            highest, self._level = self._level, level
            lowest = self._hollow_out(highest)
            half = max(HALVES[lowest:highest])
            frame.send(x - half, y - highest, x + half, y - lowest)
        elif height != self._height:
            before, self._height = self._height, height
            lowest, half = self._pile_up(before)
            frame.send(x - half, y + ROWS - height, x + half, y + ROWS - lowest)
        fallen = (total_ms - left_ms) // _FALL_MS_PER_ROW
        rows = min(ROWS - self._height, fallen)
        if rows > 0:
            start = -fallen % len(shape.STREAM)
            end = start + rows
            blit(frame.bitmap, self._stream, x - 2, y, x1=0, y1=start, x2=4, y2=end)
            frame.panel.show(x - 2, y, x + 2, y + rows, self._stream_pixels[4 * start : 4 * end])

    def _levels(self, left_ms: int, total_ms: int, level: int, height: int) -> "tuple[int, int]":
        """Searches on from levels that the sand has already reached."""
        left = ABOVE[-1] * (left_ms // 10) // (total_ms // 10)
        fallen = ABOVE[-1] - left
        while level and ABOVE[level - 1] >= left:
            level -= 1
        while BELOW[height] < fallen:
            height += 1
        return level, height

    def _hollow_out(self, highest: int) -> int:
        """Takes away the funnel, and the rows from there up to `highest`. Returns the lowest."""
        bitmap, glass = self._frame.bitmap, self._frame.inks.values[GLASS]
        level, x = self._level, self._x
        lowest = level - min(FUNNEL, FULL - level, level // 2)
        for row in range(lowest, highest):
            half, y = HALVES[row], self._neck_y - 1 - row
            if row < level:
                half = min(half, (row + 1 - lowest) * shape.FUNNEL_SLOPE)
            fill_region(bitmap, x - half, y, x + half, y + 1, glass)
        return lowest

    def _pile_up(self, before: int) -> "tuple[int, int]":
        """Grows the pile from the height `before`. Returns its lowest new row and half-width."""
        height, slope, floor = self._height, shape.PILE_SLOPE, self._neck_y + ROWS - 1
        lowest, widest = height, 0
        for up in range(max(0, before - shape.WIDEST // slope), height):
            wall, half = HALVES[ROWS - 1 - up], (height - up) * slope
            if (before - up) * slope < wall:
                half = half if half < wall else wall
                self._lay(floor - up, half)
                if not widest:
                    lowest = up
                if half > widest:
                    widest = half
        return lowest, widest

    def _lay(self, y: int, half: int) -> None:
        span = self._grain_spans[half]
        grains = self._grains[y % len(self._grains)][span]
        span = self._row_spans[half]
        self._frame.rows[y][span] = grains

    def _blow_glass(self, first: int, last: int) -> None:
        frame, x, neck_y = self._frame, self._x, self._neck_y
        rows, values = frame.rows, frame.inks.values
        rims = (values[NIGHT],) + frame.inks.edge(MUTED, NIGHT)
        walls, glass = frame.solid(MUTED), frame.solid(GLASS)
        for row in range(first, last):
            line, half, wall = rows[neck_y + row], HALVES[row], shape.WALLS[row]
            line[x - wall : x + wall] = walls[: 2 * wall]
            line[x - half : x + half] = glass[: 2 * half]
            left, right = x - wall - 1, x + wall + 1
            line[left] = line[right - 1] = rims[shape.RIMS[row]]
            rows[neck_y - 1 - row][left:right] = line[left:right]

    def _speckled(self, width: int, packed: bytes) -> displayio.Bitmap:
        inks = self._frame.inks
        bitmap = displayio.Bitmap(width, 4 * len(packed) // width, inks.value_count)
        readinto(bitmap, io.BytesIO(packed), 2)
        for kind, ink in enumerate((SAND, SAND_DARK, SAND_LIGHT, GLASS)):
            replace_color(bitmap, kind, inks.values[ink])
        return bitmap
