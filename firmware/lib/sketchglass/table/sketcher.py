"""Puts a pad drawing on a surface, scaled down, a few strokes at a time."""

import displayio
from bitmaptools import blit

from sketchglass.store.drawing import DOWN, HEIGHT, INK_WIDTH, MOVE, RESTORE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sketchglass.gfx.inks import Inks
    from sketchglass.gfx.surface import Surface
    from sketchglass.store.drawing import Drawing

    Box = tuple[int, int, int, int]

_LONGEST_PAUSE_MS = 400
_ALL = 1 << 28


def _round_brush(size: int, ink: int, inks: "Inks") -> displayio.Bitmap:
    brush = displayio.Bitmap(size, size, inks.value_count)
    for y in range(size):
        for x in range(size):
            if (2 * x + 1 - size) ** 2 + (2 * y + 1 - size) ** 2 <= size * size:
                brush[x, y] = inks.values[ink]
    return brush


class Sketcher:
    """Draws a drawing into `box` (x, y, width, height), which is already filled with `paper`."""

    def __init__(
        self, surface: "Surface", box: "Box", drawing: "Drawing", ink: int, paper: int
    ) -> None:
        self.drawing = drawing
        self.revision = drawing.revision
        self.position = 0  # of the next event in the drawing
        self._surface = surface
        self._box = box
        self._paper = paper
        self._size = max(2, (INK_WIDTH * box[2] + WIDTH // 2) // WIDTH)
        self._brush = _round_brush(self._size, ink, surface.inks)
        self._x = self._y = 0
        self._restored: Iterator[tuple[int, int, int, int, int]] | None = None

    def step(self, dabs: int = 1, pause_ms: int = _ALL) -> "tuple[int, Box] | None":
        """Draws events until it has made about `dabs` brush marks, or covered `pause_ms` of
        drawing.

        Returns the artist's time for them and the changed area, or None if no event is new.
        """
        drawing, restored = self.drawing, self._restored
        if restored is None and self.position >= drawing.size:
            return None
        bitmap, brush, size = self._surface.bitmap, self._brush, self._size
        box_x, box_y, width, height = self._box
        width, height = width - size, height - size
        spacing, paused = size // 2, 0
        from_x, from_y = self._x, self._y
        left = top = _ALL
        right = bottom = 0
        for position, kind, x, y, pause in restored or drawing.events(self.position):
            if restored is None:
                self.position = position
                paused += pause if pause < _LONGEST_PAUSE_MS else _LONGEST_PAUSE_MS
            if kind > MOVE:
                if restored is None:
                    return self._wipe(kind)
                continue
            x = box_x + x * width // WIDTH
            y = box_y + y * height // HEIGHT
            if kind == DOWN:
                from_x, from_y = x, y
            run, rise = x - from_x, y - from_y
            if run or rise or kind == DOWN:
                count = max(run, -run, rise, -rise) // spacing + 1
                for dab in range(1, count + 1):
                    at_x, at_y = from_x + run * dab // count, from_y + rise * dab // count
                    blit(bitmap, brush, at_x, at_y, skip_source_index=0)
                dabs -= count - 1
            left, right = min(left, x, from_x), max(right, x, from_x)
            top, bottom = min(top, y, from_y), max(bottom, y, from_y)
            from_x, from_y = x, y
            dabs -= 1
            if dabs <= 0 or paused >= pause_ms:
                break
        else:
            self._restored = None
        self._x, self._y = from_x, from_y
        if left > right:
            return paused, (0, 0, 0, 0)
        return paused, (left, top, right - left + size, bottom - top + size)

    def _wipe(self, kind: int) -> "tuple[int, Box]":
        self._surface.fill(*self._box, self._paper)
        if kind == RESTORE:
            end = self.position
            self._restored = self.drawing.events(self.drawing.visible_start(end), end)
        return _LONGEST_PAUSE_MS, self._box


class Sketchers:
    """Replays several drawings at once, a step of each in turn. It stands for `drawing`."""

    def __init__(self, drawing: "Drawing", sketchers: "list[Sketcher]") -> None:
        self.drawing, self.revision = drawing, drawing.revision
        self._sketchers = sketchers

    def step(self, dabs: int, pause_ms: int) -> "tuple[int, Box] | None":
        sketchers = self._sketchers
        for _ in range(len(sketchers)):
            sketchers.append(sketchers.pop(0))
            step = sketchers[0].step(dabs, pause_ms)
            if step:
                return step[0] // len(sketchers), step[1]
        return None
