"""The black-and-white bitmap of the e-ink display, with methods that draw its common elements."""

import bitmaptools

from sketchglass.gfx.inks import FIRST, TwoInks
from sketchglass.gfx.surface import Surface
from sketchglass.table.pips import pips
from sketchglass.table.sketcher import Sketcher
from sketchglass.text import codes, fit, icons, shorten, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    import displayio

    from sketchglass.play.kit import Kit
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.contents import Fonts
    from sketchglass.table.eink.buttons import Button, Row
    from sketchglass.text import Font

WIDTH, HEIGHT = 296, 128
LEFT, RIGHT = 4, 292
TOP, BOTTOM = 20, 93  # between the heading and the buttons
LINE = 15  # small text, set close
WHITE, LIGHT, DARK, BLACK = range(FIRST, FIRST + 4)
_KEY = WIDTH // 4
_DABS = 60
# Half of a bulb's width, row by row from the neck outwards.
_BULB = bytes(
    (2, 2, 3, 4, 5, 7, 8, 9, 10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 21, 22, 23, 23, 24, 24)
    + (25,) * 5
    + (26,) * 10
)
_FULL = sum(_BULB[:34])


def _last_stop(text: str) -> int:
    """Where the second-to-last sentence ends. The full stop in "2. Versuch" does not count."""
    return max(text.rfind(end, 4) for end in (". ", "? ", "! ", "\n"))


class EinkSheet(Surface):
    """The e-ink bitmap.

    It calls `meanwhile` between drawing steps, so that a tune keeps playing.
    """

    def __init__(
        self, fonts: "Fonts", kit: "Kit", canvas: "displayio.Bitmap | None" = None
    ) -> None:
        super().__init__(WIDTH, HEIGHT, TwoInks((0xFFFFFF, 0xAAAAAA, 0x555555, 0)), canvas)
        self.fonts = fonts
        self.kit = kit
        self.with_pad = True
        self.meanwhile: Callable[[], object] = lambda: None
        values = self.inks.values
        self._dots = memoryview(bytes((values[BLACK], values[WHITE])) * (WIDTH // 2 + 1))

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        """Fills a rectangle. Greys are drawn as a pattern of dots."""
        if ink == WHITE or ink == BLACK:  # noqa: SIM109
            super().fill(x, y, width, height, ink)
            return
        for row in range(y, y + height):
            first = x + row & 1
            self.rows[row][x : x + width] = self._dots[first : first + width]

    def line(
        self,
        text: str,
        x: int,
        y: int,
        width: int,
        align: int = 0,
        ground: int = WHITE,
        font: "Font | None" = None,
    ) -> int:
        """Draws one line of text, and returns its width. `align` is 0, 1 or 2: left, centre or
        right.

        Text that is a little too wide is set tighter before any is cut off.
        """
        font = font or self.fonts.small
        self.meanwhile()
        stretched = width + len(text) * 2 // 3
        text = shorten(text, font, stretched if font.width(text) <= stretched else width)
        letters = codes(text)
        natural = font.measure(letters)
        taken = min(width, natural)
        over, gaps = natural - taken, max(1, len(letters) - 1)
        ink = WHITE if ground >= DARK else BLACK
        x += (width - taken) * align // 2
        if not over:
            self.letters(letters, font, x, y, ink, ground)
        for at in range(len(letters) if over else 0):
            shift = over * at // gaps
            x = self.letters(letters[at : at + 1], font, x - shift, y, ink, ground) + shift
        return taken

    def note(
        self, text: str, x: int, y: int, width: int, align: int = 0, bottom: int = BOTTOM
    ) -> None:
        """Draws small wrapped text. If it is too long, whole sentences are left off its end."""
        font, room = self.fonts.small, max(0, (bottom - y - 1) // LINE)
        lines = wrap(text, font, width)
        while len(lines) > room and _last_stop(text) > 0:
            text = text[: _last_stop(text) + 1].rstrip("\n")
            lines = wrap(text, font, width)
        if len(lines) > room > 0:
            lines[room - 1 :] = [" ".join(lines[room - 1 :])]
        for at, line in enumerate(lines[:room]):
            self.line(line, x, y + at * LINE, width, align)

    def height_of(self, text: str, width: int) -> int:
        return len(wrap(text, self.fonts.small, width)) * LINE if text else 0

    def large(self, text: str, x: int, y: int, width: int, height: int, split: bool = True) -> bool:
        """Draws centred text in the largest font that fits.

        If none does, draws nothing and returns False.
        """
        fonts = self.fonts
        fitted = fit(text, (fonts.title, fonts.body, fonts.small), width, height, True, split)
        if fitted is not None:
            self.centred(fitted[1], fitted[0], x + width // 2, y + height // 2, BLACK, WHITE)
        return fitted is not None

    def heading(
        self, title: str, caption: str = "", x: int = 0, right: int = WIDTH, status: bool = True
    ) -> None:
        """Draws the black title bar. The caption is left out if there is no room for it."""
        self.fill(x, 0, right - x, TOP - 2, BLACK)
        right = self.status(BLACK) if status and right == WIDTH else right - LEFT
        x += LEFT
        x += self.line(title, x, 0, right - x, 0, BLACK) + 8
        if self.fonts.small.width(caption) <= right - x:
            self.line(caption, x, 0, right - x, 2, BLACK)

    def status(self, ground: int) -> int:
        """Draws the battery and pad icons at the top right.

        Returns the x where the free space ends.
        """
        status, x = self.kit.status, RIGHT
        if status.battery is not None:
            x = self._battery(x, status.battery, ground)
        if status.paired and self.with_pad:
            if status.connected and status.pad_battery is not None:
                x = self._battery(x - 4, status.pad_battery, ground)
            x -= 17
            self.line(icons.PAD if status.connected else icons.NO_LINK, x, 0, 16, 0, ground)
        return x - 6

    def _battery(self, right: int, percent: int, ground: int) -> int:
        ink, x = WHITE if ground == BLACK else BLACK, right - 18
        self.fill(x, 4, 16, 10, ink)
        self.fill(x + 16, 7, 2, 4, ink)
        self.fill(x + 1, 5, 14, 8, ground)
        self.fill(x + 2, 6, (percent * 12 + 99) // 100, 6, ink)
        return x - 1

    def plate(self, x: int, y: int, width: int, height: int, radius: int, ink: int) -> None:
        """Draws a rounded rectangle with a black outline."""
        self.rounded(x, y, width, height, radius, BLACK, WHITE)
        self.rounded(x + 1, y + 1, width - 2, height - 2, radius - 1, ink, BLACK)

    def badge(self, number: "int | str", x: int, y: int, ink: int = BLACK) -> None:
        """Draws a seat's number or a choice's letter, 17 wide, beside small text at `y`."""
        self.rounded(x, y + 2, 17, 14, 3, ink, WHITE if ink == BLACK else BLACK)
        self.line(number if isinstance(number, str) else str(number + 1), x + 1, y, 15, 1, ink)

    def die(self, face: int, x: int, y: int, size: int) -> None:
        radius = max(2, size // 10)
        self.rounded(x, y, size, size, max(2, size // 6), BLACK, WHITE)
        for column, row in pips(face):
            middle_x, middle_y = (
                x + size // 2 + column * (size * 2 // 7),
                y + size // 2 + row * (size * 2 // 7),
            )
            if size < 20:
                self.fill(middle_x - 1, middle_y - 1, 2, 2, WHITE)
            else:
                self.disc(middle_x, middle_y, radius, WHITE, BLACK)

    def rule(self, x: int, y: int, to_x: int, to_y: int) -> None:
        bitmaptools.draw_line(self.bitmap, x, y, to_x, to_y, self.inks.values[BLACK])

    def hourglass(self, x: int, left: int, total: int, flowing: bool = False) -> None:
        """Draws the hourglass, 60 pixels wide.

        The area of sand is proportional to the time left.
        """
        middle, rows, dots = x + 30, self.rows, self._dots
        black, white = self.solid(BLACK), self.solid(WHITE)
        above, below = _FULL * left // total, _FULL * (total - left) // total
        for row in range(80):
            if row < 40:
                half, y, sand = _BULB[row], 45 - row, above
                above -= half
            else:
                half, y, sand = _BULB[79 - row], 125 - row, below
                below -= half
            line, first = rows[y], y + half & 1
            line[middle - half - 2 : middle + half + 2] = black[: 2 * half + 4]
            line[middle - half : middle + half] = (dots if sand > 0 else white)[
                first : first + 2 * half
            ]
        if flowing and left < total:
            for y in range(45 + left // 1000 % 2 * 3, 82, 6):
                self.fill(middle - 1, y, 2, 3, BLACK)
        for y in (1, 86):
            self.rounded(x - 1, y, 62, 5, 2, BLACK, WHITE)

    def picture(self, drawing: "Drawing", height: int, x: int = 0, y: int = 0) -> int:
        """Draws a framed drawing, by default in the top right corner. Returns its left edge."""
        width = height * 3 // 2
        x = x or WIDTH - width
        self.plate(x, y, width, height, 4, WHITE)
        sketcher = Sketcher(self, (x + 3, y + 2, width - 6, height - 4), drawing, BLACK, WHITE)
        sketcher.position = drawing.visible_start()
        while sketcher.step(_DABS):
            self.meanwhile()
        return x

    def keys(self, row: "Row", main: "Button | None") -> None:
        """Draws the four button labels as tabs along the lower edge, above the real buttons."""
        for index, button in enumerate(row):
            if button is not None and row.index(button) == index:
                self._key(button, index * _KEY, row.count(button) * _KEY, button == main)

    def _key(self, button: "Button", x: int, width: int, main: bool) -> None:
        ground, y = BLACK if main else WHITE, BOTTOM + 2
        self.plate(x + 1, y, width - 2, 40, 5, ground)
        x, width, sign, body = x + 2, width - 4, button.sign, self.fonts.body
        if isinstance(sign, tuple):
            self._seats(sign, x, y, width, main)
            if len(sign) > 1:
                return
        elif not sign:
            self.line(button.label, x, y - 1, width, 1, ground, self.fonts.title)
            return
        elif len(sign) == 1 and body.width(button.label) + 30 <= width > _KEY:
            self.line(f"{sign} {button.label}", x, y + 5, width, 1, ground, body)
            return
        else:
            self.line(sign, x, y, width, 1, ground)
        self.line(button.label, x, y + LINE, width, 1, ground)

    def _seats(self, seats: "tuple[int, ...]", x: int, y: int, width: int, main: bool) -> None:
        if 1 < len(seats) <= 3:
            y += 8
        for first in range(0, len(seats), 3):
            few = seats[first : first + 3]
            for at, seat in enumerate(few):
                left = x + (width + 3) // 2 - 10 * len(few) + 20 * at
                self.badge(seat, left, y + first // 3 * LINE, WHITE if main else BLACK)
