"""The pad's drawing area. New ink is sent at once; wiping and repainting take many passes."""

import displayio
from bitmaptools import blit

from micropython import const
from sketchglass.gfx.frame import Panel
from sketchglass.gfx.inks import panel_value
from sketchglass.gfx.surface import Surface
from sketchglass.pad.brush import RADIUS, REACH, SIDE, make_stamp
from sketchglass.pad.colours import PAPER
from sketchglass.store.drawing import DOWN, HEIGHT, MOVE, PAPER_RGB, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from busdisplay import BusDisplay

    from sketchglass.gfx.inks import Inks
    from sketchglass.pad.brush import Stamp
    from sketchglass.store.drawing import Drawing

# Only tiles with ink are wiped. They are 16 px by 8, so that a row of them is one small integer.
_ACROSS = const(4)  # as shifts
_DOWN = const(3)
_ROWS = HEIGHT >> _DOWN
_COLUMNS = WIDTH >> _ACROSS
_UP_TO = tuple((2 << column) - 1 for column in range(_COLUMNS))
_FROM = tuple(_UP_TO[-1] >> column << column for column in range(_COLUMNS))
_TILES_PER_PASS = const(80)  # about 8 ms, modelled; then touch is read again
_RUN_TILES = const(3)  # what it costs to start a run of tiles
_EVENTS_PER_PASS = const(8)


def _add_box(masks: "list[int]", x: int, y: int, width: int, height: int) -> None:
    tiles = _FROM[max(0, x) >> _ACROSS] & _UP_TO[min(WIDTH, x + width) - 1 >> _ACROSS]
    for row in range(max(0, y) >> _DOWN, (min(HEIGHT, y + height) - 1 >> _DOWN) + 1):
        masks[row] |= tiles


class Canvas:
    """The drawing on the pad's display.

    Points must lie at least a brush's radius from the edges.
    """

    def __init__(self, display: "BusDisplay", inks: "Inks") -> None:
        self.surface = Surface(WIDTH, HEIGHT, inks)
        self._bitmap = self.surface.bitmap
        self._bitmap.fill(PAPER)
        self.layer = displayio.TileGrid(self._bitmap, pixel_shader=inks.palette)
        self.busy = False
        self._display = display
        self._panel = Panel(display)
        self._paper = memoryview(panel_value(PAPER_RGB).to_bytes(2, "little") * (WIDTH << _DOWN))
        self._inked = [0] * _ROWS
        self._covered = [0] * _ROWS  # tiles with an overlay on them
        self._stale = [0] * _ROWS  # tiles that still show an earlier picture
        self._wiped_rows = _ROWS
        self._repaint: "Iterator[None] | None" = None
        self._stamps: "list[Stamp | None]" = [None] * (SIDE * SIDE)
        self._prepared = 0

    def line(self, x: int, y: int, to_x: int, to_y: int) -> None:
        """Continues a stroke from (x, y) to (to_x, to_y). A line of no length is a dot."""
        # Short pieces, each sent alone, spare the panel the empty corners of a long diagonal.
        pieces = (max(abs(to_x - x), abs(to_y - y)) + REACH - 1) // REACH or 1
        inked = self._inked
        while pieces:
            dx = (to_x - x + (pieces >> 1)) // pieces
            dy = (to_y - y + (pieces >> 1)) // pieces
            index = (dy + REACH) * SIDE + dx + REACH
            bitmap, left, top, right, bottom = self._stamps[index] or self._make_stamp(index)
            tiles = _FROM[x + left >> _ACROSS] & _UP_TO[x + right >> _ACROSS]
            for row in range(y + top >> _DOWN, (y + bottom >> _DOWN) + 1):
                inked[row] |= tiles
            blit(self._bitmap, bitmap, x + left, y + top, skip_source_index=0)
            self._display.refresh()
            x += dx
            y += dy
            pieces -= 1

    def mark(self, x: int, y: int, width: int, height: int) -> None:
        """Marks an area that was drawn directly on `surface`, so that the next wipe clears it."""
        _add_box(self._inked, x, y, width, height)

    def cover(self, boxes: "list[tuple[int, int, int, int]]") -> None:
        """Sets the rectangles that overlays cover, where ink cannot go straight to the display."""
        self._covered = [0] * _ROWS
        for box in boxes:
            _add_box(self._covered, *box)

    def ink_under(self, x: int, y: int, width: int, height: int) -> int:
        """How many tiles of this rectangle have ink."""
        tiles = _FROM[x >> _ACROSS] & _UP_TO[x + width - 1 >> _ACROSS]
        rows = self._inked[y >> _DOWN : (y + height - 1 >> _DOWN) + 1]
        return sum(bin(row & tiles).count("1") for row in rows if row & tiles)

    def wipe(self) -> None:
        """Clears the bitmap at once. `step` then clears the display, tile by tile."""
        lines, paper, inked = self.surface.rows, self.surface.solid(PAPER), self._inked
        for row in range(_ROWS):
            if inked[row]:
                self._stale[row] |= inked[row]
                inked[row] = 0
                for y in range(row << _DOWN, row + 1 << _DOWN):
                    lines[y][:] = paper
        self._wiped_rows = 0
        self._repaint = None
        self.busy = True

    def paint(self, drawing: "Drawing") -> None:
        """Adds the drawing's visible strokes to what is on the display."""
        self._repaint = self._paint(drawing, drawing.visible_start(), drawing.size)
        self.busy = True

    def step(self) -> None:
        """Does a little of the pending wiping or repainting. Call it while `busy`."""
        budget = _TILES_PER_PASS
        while self._wiped_rows < _ROWS:
            if budget <= 0:
                return
            row = self._wiped_rows
            if self._stale[row]:
                budget -= self._wipe_row(row)
            self._wiped_rows += 1
        if self._repaint:
            for _ in self._repaint:
                return
        self._repaint = None
        self.busy = False

    def prepare(self) -> None:
        """Precomputes one more of the brush's bitmaps. Call it when there is nothing else to do."""
        if self._prepared < len(self._stamps):
            self._make_stamp(self._prepared)
            self._prepared += 1

    def _make_stamp(self, index: int) -> "Stamp":
        stamp = self._stamps[index] = make_stamp(index % SIDE - REACH, index // SIDE - REACH)
        return stamp

    def _wipe_row(self, row: int) -> int:
        """Clears one row of tiles on the display, and returns the work done, in tiles.

        Tiles without an overlay bypass displayio, which takes a third of the time.
        """
        tiles, self._stale[row] = self._stale[row], 0
        busy = self._inked[row] | self._covered[row]
        top, bottom = row << _DOWN, row + 1 << _DOWN
        cost = column = 0
        while tiles:
            while not tiles & 1:
                skip = 1 if tiles & 15 else 4
                tiles >>= skip
                column += skip
            first = column
            while tiles & 7:  # a short gap is quicker to send than to skip
                tiles >>= 1
                column += 1
            left, right = first << _ACROSS, column << _ACROSS
            if busy & _FROM[first] & _UP_TO[column - 1]:
                self._bitmap.dirty(left, top, right, bottom)
                self._display.refresh()
                cost += 2 * (column - first)
            else:
                self._panel.show(left, top, right, bottom, self._paper[: right - left << _DOWN + 1])
            cost += column - first + _RUN_TILES
        return cost

    def _paint(self, drawing: "Drawing", start: int, end: int) -> "Iterator[None]":
        last = None
        for position, kind, x, y, _ in drawing.events(start, end):
            if kind <= MOVE:
                x, y = inside(x, WIDTH), inside(y, HEIGHT)
                if kind == DOWN or last is None:
                    last = (x, y)
                self.line(last[0], last[1], x, y)
                last = (x, y)
            if position // 3 % _EVENTS_PER_PASS == 0:
                yield


def inside(value: int, size: int) -> int:
    return RADIUS if value < RADIUS else min(value, size - 1 - RADIUS)
