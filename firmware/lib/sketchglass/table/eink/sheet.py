"""The panel's picture in four greys, and the pieces that its screens are made of."""

import bitmaptools

from sketchglass.gfx.inks import FIRST, Inks
from sketchglass.gfx.surface import Surface
from sketchglass.table.pips import pips
from sketchglass.table.sketcher import Sketcher
from sketchglass.text import fit, icons, shorten, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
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


class Sheet(Surface):
    def __init__(self, fonts: "Fonts", kit: "Kit") -> None:
        super().__init__(WIDTH, HEIGHT, Inks((0xFFFFFF, 0xAAAAAA, 0x555555, 0), 4))
        self.fonts = fonts
        self.kit = kit
        self.with_pad = True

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
        """`align` is 0, 1 or 2 for left, centre or right. Returns the width taken.

        Text that is a little too wide is set tighter before any is cut off.
        """
        font = font or self.fonts.small
        stretched = width + len(text) * 2 // 3
        text = shorten(text, font, stretched if font.width(text) <= stretched else width)
        natural = font.width(text)
        taken = min(width, natural)
        over, gaps = natural - taken, max(1, len(text) - 1)
        ink = WHITE if ground >= DARK else BLACK
        x += (width - taken) * align // 2
        for at, letter in enumerate(text):
            shift = over * at // gaps
            x = self.text(letter, font, x - shift, y, ink, ground) + shift
        return taken

    def note(
        self, text: str, x: int, y: int, width: int, align: int = 0, bottom: int = BOTTOM
    ) -> None:
        """As many lines of small text as fit."""
        font = self.fonts.small
        lines = wrap(text, font, width)
        room = max(0, (bottom - y - 1) // LINE)
        for at, line in enumerate(lines[:room]):
            line += "…" if at == room - 1 and len(lines) > room else ""
            left = x + (width - font.width(line)) * align // 2
            self.text(line, font, left, y + at * LINE, BLACK, WHITE)

    def height_of(self, text: str, width: int) -> int:
        return len(wrap(text, self.fonts.small, width)) * LINE if text else 0

    def large(self, text: str, x: int, y: int, width: int, height: int) -> bool:
        """Centred, and as large as fits. Draws nothing if the whole text does not fit."""
        fonts = self.fonts
        fitted = fit(text, (fonts.title, fonts.body, fonts.small), width, height)
        if fitted is not None:
            self.centred(fitted[1], fitted[0], x + width // 2, y + height // 2, BLACK, WHITE)
        return fitted is not None

    def heading(
        self, title: str, caption: str = "", x: int = 0, right: int = WIDTH, status: bool = True
    ) -> None:
        """A black band. The caption is left out if there is no room for it."""
        self.fill(x, 0, right - x, TOP - 2, BLACK)
        right = self.status(BLACK) if status and right == WIDTH else right - LEFT
        x += LEFT
        x += self.line(title, x, 0, right - x, 0, BLACK) + 8
        if self.fonts.small.width(caption) <= right - x:
            self.line(caption, x, 0, right - x, 2, BLACK)

    def status(self, ground: int) -> int:
        """Both batteries and the link. Returns where the room on their left ends."""
        status, x = self.kit.status, RIGHT
        if status.battery is not None:
            x = self._cell(x, status.battery, ground)
        if status.paired and self.with_pad:
            if status.connected and status.pad_battery is not None:
                x = self._cell(x - 4, status.pad_battery, ground)
            x -= 17
            self.line(icons.PAD if status.connected else icons.NO_LINK, x, 0, 16, 0, ground)
        return x - 6

    def _cell(self, right: int, percent: int, ground: int) -> int:
        ink, x = WHITE if ground == BLACK else BLACK, right - 18
        self.fill(x, 4, 16, 10, ink)
        self.fill(x + 16, 7, 2, 4, ink)
        self.fill(x + 1, 5, 14, 8, ground)
        self.fill(x + 2, 6, (percent * 12 + 99) // 100, 6, ink)
        return x - 1

    def plate(self, x: int, y: int, width: int, height: int, radius: int, ink: int) -> None:
        """Outlined in black."""
        self.rounded(x, y, width, height, radius, BLACK, WHITE)
        self.rounded(x + 1, y + 1, width - 2, height - 2, radius - 1, ink, BLACK)

    def badge(self, number: int, x: int, y: int, ink: int = BLACK) -> None:
        """A seat or a team, 17 wide, for a line of small text at `y`."""
        self.rounded(x, y + 2, 17, 14, 3, ink, WHITE if ink == BLACK else BLACK)
        self.line(str(number + 1), x + 1, y, 15, 1, ink)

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
        bitmaptools.draw_line(self.bitmap, x, y, to_x, to_y, BLACK)

    def hourglass(self, x: int, left: int, total: int, flowing: bool = False) -> None:
        """60 wide and as high as the room above the buttons. The sand's area is the time."""
        middle = x + 30
        # Half of a bulb's width, row by row from the neck outwards.
        bulb = [2 + int(24 * (1 - (1 - min(1, row / 30)) ** 2) ** 1.3) for row in range(40)]
        full = sum(bulb[:34])
        above, below = full * left // total, full * (total - left) // total
        for row in range(40):
            for y, half, sand in ((45 - row, bulb[row], above), (85 - row, bulb[39 - row], below)):
                self.fill(middle - half - 2, y, 2 * half + 4, 1, BLACK)
                self.fill(middle - half, y, 2 * half, 1, DARK if sand > 0 else WHITE)
            above, below = above - bulb[row], below - bulb[39 - row]
        if flowing and left < total:
            self.fill(middle - 1, 45, 2, 40, DARK)
        for y in (1, 86):
            self.rounded(x - 1, y, 62, 5, 2, BLACK, WHITE)

    def picture(self, drawing: "Drawing", height: int) -> int:
        """In the top right corner. Returns its left edge."""
        width = height * 3 // 2
        x = WIDTH - width
        self.plate(x, 0, width, height, 4, WHITE)
        sketcher = Sketcher(self, (x + 3, 2, width - 6, height - 4), drawing, BLACK, WHITE)
        sketcher.position = drawing.visible_start()
        while sketcher.step():
            pass
        return x

    def keys(self, row: "Row", main: "Button | None") -> None:
        """Tabs that run off the lower edge, towards their buttons."""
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
