"""Puts a pad drawing on a surface, scaled down, a few strokes at a time."""

import displayio

from sketchglass.store.drawing import DOWN, ERASE, HEIGHT, INK_WIDTH, MOVE, RESTORE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sketchglass.gfx.surface import Surface
    from sketchglass.store.drawing import Drawing

    Box = tuple[int, int, int, int]

_LONGEST_PAUSE_MS = 400


def _round_brush(size: int, ink: int) -> displayio.Bitmap:
    brush = displayio.Bitmap(size, size, 256)
    for y in range(size):
        for x in range(size):
            if (2 * x + 1 - size) ** 2 + (2 * y + 1 - size) ** 2 <= size * size:
                brush[x, y] = ink
    return brush


class Sketcher:
    """`box` is (x, y, width, height) and already filled with `paper`."""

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
        self._brush = _round_brush(self._size, ink)
        self._x = self._y = 0
        self._steps: Iterator[tuple[int, Box]] | None = None

    def step(self) -> "tuple[int, Box] | None":
        """Draws one more event. Returns the pause it came after and what changed, if any is new."""
        if self._steps is None and self.position < self.drawing.size:
            self._steps = self._draw_events()
        for step in self._steps or ():
            return step
        self._steps = None
        return None

    def _draw_events(self) -> "Iterator[tuple[int, Box]]":
        drawing = self.drawing
        for position, kind, x, y, pause in drawing.events(self.position):
            self.position = position
            if kind in (DOWN, MOVE):
                yield min(pause, _LONGEST_PAUSE_MS), self._stroke(kind, x, y)
            elif kind in (ERASE, RESTORE):
                self._surface.fill(*self._box, self._paper)
                yield _LONGEST_PAUSE_MS, self._box
            if kind == RESTORE:
                for _, again, x, y, _ in drawing.events(drawing.visible_start(position), position):
                    if again in (DOWN, MOVE):
                        yield 0, self._stroke(again, x, y)

    def _stroke(self, kind: int, x: int, y: int) -> "Box":
        left, top, width, height = self._box
        size = self._size
        x, y = left + x * (width - size) // WIDTH, top + y * (height - size) // HEIGHT
        from_x, from_y = (x, y) if kind == DOWN else (self._x, self._y)
        run, rise = x - from_x, y - from_y
        dabs = max(abs(run), abs(rise)) // max(1, size // 2) + 1
        for dab in range(1, dabs + 1):
            self._surface.paste(
                self._brush, from_x + run * dab // dabs, from_y + rise * dab // dabs
            )
        self._x, self._y = x, y
        return min(x, from_x), min(y, from_y), abs(run) + size, abs(rise) + size
