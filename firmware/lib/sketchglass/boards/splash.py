"""Shows an hourglass on the LCD while the board compiles the app at start-up."""

import bitmaptools
import displayio

from sketchglass.boards.notice import BACKLIGHT_PERCENT, NIGHT, SAND, ground, palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board

_WIDTH, _BULB, _CAP = 112, 72, 8
_FRAME, _GLASS, _SAND = 1, 2, 3


def show_splash(board: "Board") -> None:
    height = 2 * (_BULB + _CAP)
    middle = _WIDTH // 2
    picture = displayio.Bitmap(_WIDTH, height, 4)

    def span(y: int, half: int, ink: int, rows: int = 1) -> None:
        bitmaptools.fill_region(picture, middle - half, y, middle + half, y + rows, ink)

    for row in range(_BULB):  # counted from the neck
        share = row / _BULB
        half = 3 + round(43 * min(1, share * (2.3 - 1.3 * share)))
        upper, lower = height // 2 - 1 - row, height // 2 + row
        for y in (upper, lower):
            span(y, half + 4, _FRAME)
        span(upper, half, _SAND if row < 40 else _GLASS)
        span(lower, half, _GLASS)
        span(lower, min(half, max(1, 2 * (row - 44))), _SAND)
    for y in (0, height - _CAP):
        span(y, middle, _FRAME, _CAP)

    board.wake_panel()
    display = board.display
    inks = palette(NIGHT, 0xFFF6E5, 0x2A2F57, SAND)
    x, y = display.width // 2 - middle, (display.height - height) // 2
    group = displayio.Group()
    group.append(ground(display, NIGHT))
    group.append(displayio.TileGrid(picture, pixel_shader=inks, x=x, y=y))
    display.root_group = group
    display.refresh()
    board.backlight(BACKLIGHT_PERCENT)
