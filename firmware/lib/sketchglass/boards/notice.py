"""Plain text in CircuitPython's built-in font, which works whatever is on the drive."""

import bitmaptools
import displayio
import terminalio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Sequence

    from sketchglass.boards.base import Board

BACKLIGHT_PERCENT = 50
NIGHT, SAND = 0x14162B, 0xFFC44D


def palette(*colours: int) -> displayio.Palette:
    inks = displayio.Palette(len(colours))
    for index, colour in enumerate(colours):
        inks[index] = colour
    return inks


def ground(display: "Any", colour: int) -> displayio.Group:
    blank = displayio.Bitmap(display.width // 8, display.height // 8, 1)
    group = displayio.Group(scale=8)
    group.append(displayio.TileGrid(blank, pixel_shader=palette(colour)))
    return group


def wrap(paragraphs: "Sequence[str]", columns: int) -> "list[str]":
    lines = []
    for text in paragraphs:
        while len(text) > columns:
            cut = text.rfind(" ", 1, columns + 1)
            lines.append(text[: cut if cut > 0 else columns])
            text = text[cut + 1 if cut > 0 else columns :]
        lines.append(text)
    return lines


class TextPage:
    """A heading and some lines of ASCII. Further shapes may be appended to `group`."""

    def __init__(self, display: "Any", eink: bool) -> None:
        self._display = display
        scale, margin = (1, 4) if eink else (2, 10)
        width, height = terminalio.FONT.get_bounding_box()[:2]
        self.columns = (display.width - 2 * margin) // (width * scale)
        self.rows = (display.height - 2 * margin) // (height * scale) - 1

        paper, ink, accent = (0xFFFFFF, 0, 0) if eink else (NIGHT, 0xFFFFFF, SAND)
        self.group = displayio.Group()
        text = displayio.Group(scale=scale, x=margin, y=margin)
        self._tiles = [
            terminalio.FONT.get_glyph(code).tile_index  # type: ignore[attr-defined]
            for code in range(32, 127)
        ]
        self._grids = []
        heading = (ink, paper) if eink else (paper, accent)
        for colours, rows, y in ((heading, 1, 0), ((paper, ink), self.rows, height + 2)):
            grid = displayio.TileGrid(
                terminalio.FONT.bitmap,
                pixel_shader=palette(*colours),
                width=self.columns,
                height=rows,
                tile_width=width,
                tile_height=height,
                y=y,
            )
            self._grids.append(grid)
            text.append(grid)
        self.group.append(ground(display, paper))
        self.group.append(text)

    def write(self, heading: str, paragraphs: "Sequence[str]") -> None:
        self._print(self._grids[0], [heading])
        self._print(self._grids[1], wrap(paragraphs, self.columns))
        if self._display.root_group is not self.group:
            self._display.root_group = self.group

    def _print(self, grid: displayio.TileGrid, lines: "list[str]") -> None:
        for row in range(grid.height):
            line = lines[row] if row < len(lines) else ""
            for column in range(self.columns):
                code = ord(line[column]) if column < len(line) else 32
                tile = self._tiles[(code if 32 <= code < 127 else ord("?")) - 32]
                if grid[column, row] != tile:
                    grid[column, row] = tile


class Notice(TextPage):
    """A page of plain text that shows itself on the board's display."""

    def __init__(self, board: "Board") -> None:
        board.wake_panel()
        super().__init__(board.display, board.kind == "eink")
        self._board = board

    def show(self, heading: str, paragraphs: "Sequence[str]") -> None:
        self.write(heading, paragraphs)
        self.refresh()
        self._board.backlight(BACKLIGHT_PERCENT)

    def refresh(self, full: bool = True) -> None:
        """Shows the page. On e-ink it waits for the refresh; `full` is False to try a fast one."""
        panel = self._board.display
        if self._board.kind != "eink":
            panel.refresh()
            return
        panel.wait()
        self._paint(panel.canvas)
        panel.show(full, "", self._board.now)
        panel.wait()

    def _paint(self, canvas: displayio.Bitmap) -> None:
        """Draws the text on an e-ink canvas.

        Odd values are white there, so it comes out white on black.
        """
        font = terminalio.FONT
        width, height = font.get_bounding_box()[:2]
        across, y = font.bitmap.width // width, 4
        canvas.fill(0)
        for grid in self._grids:
            for row in range(grid.height):
                for column in range(self.columns):
                    tile = grid[column, row]
                    if tile != self._tiles[0]:
                        left, top = tile % across * width, tile // across * height
                        bitmaptools.blit(
                            canvas,
                            font.bitmap,
                            4 + column * width,
                            y + row * height,
                            x1=left,
                            y1=top,
                            x2=left + width,
                            y2=top + height,
                        )
            y += height + 2
        for old, new in ((1, 2), (0, 1)):
            bitmaptools.replace_color(canvas, old, new)
        bitmaptools.fill_region(canvas, 4, height + 4, canvas.width - 4, height + 5, 0)
