"""Drawing on one bitmap. Everything is clipped to it, since the board raises otherwise."""

import bitmaptools
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.gfx.inks import Inks
    from sketchglass.text import Font

    Stamp = tuple[int, int, int, displayio.Bitmap | None]

_MAX_STAMPS = 600


class Surface:
    def __init__(self, width: int, height: int, inks: "Inks") -> None:
        self.width = width
        self.height = height
        self.inks = inks
        self.bitmap = displayio.Bitmap(width, height, 256)
        self._stamps: dict[tuple[Font, str, int], Stamp] = {}
        self._discs: dict[int, displayio.Bitmap] = {}

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        if left < right and top < bottom:
            bitmaptools.fill_region(self.bitmap, left, top, right, bottom, ink)

    def paste(self, source: displayio.Bitmap, x: int, y: int) -> None:
        """Copies all of `source` but its zeros."""
        self._paste_part(source, x, y, 0, 0, source.width, source.height)

    def disc(self, x: int, y: int, radius: int, ink: int, ground: int) -> None:
        self.paste(self._disc(radius, ink, ground), x - radius, y - radius)

    def rounded(
        self, x: int, y: int, width: int, height: int, radius: int, ink: int, ground: int
    ) -> None:
        self.fill(x + radius, y, width - 2 * radius, height, ink)
        self.fill(x, y + radius, radius, height - 2 * radius, ink)
        self.fill(x + width - radius, y + radius, radius, height - 2 * radius, ink)
        disc = self._disc(radius, ink, ground)
        for left, corner_x in ((0, x), (radius, x + width - radius)):
            for top, corner_y in ((0, y), (radius, y + height - radius)):
                self._paste_part(disc, corner_x, corner_y, left, top, radius, radius)

    def text(self, text: str, font: "Font", x: int, y: int, ink: int, ground: int) -> int:
        """One line with its top left corner at (x, y). Returns where it ends."""
        for letter in text:
            key = (font, letter, ink << 8 | ground)
            advance, left, top, bitmap = self._stamps.get(key) or self._stamp(key, ink, ground)
            if bitmap is not None:
                self.paste(bitmap, x + left, y + top)
            x += advance
        return x

    def centred(
        self, lines: "list[str]", font: "Font", x: int, y: int, ink: int, ground: int
    ) -> None:
        """A block of lines with its middle at (x, y)."""
        y -= len(lines) * font.height // 2
        for line in lines:
            self.text(line, font, x - font.width(line) // 2, y, ink, ground)
            y += font.height

    def _paste_part(
        self, source: displayio.Bitmap, x: int, y: int, left: int, top: int, width: int, height: int
    ) -> None:
        right, bottom = left + width, top + height
        if x < 0:
            left, x = left - x, 0
        if y < 0:
            top, y = top - y, 0
        if left < right and top < bottom and x < self.width and y < self.height:
            bitmaptools.blit(
                self.bitmap, source, x, y, x1=left, y1=top, x2=right, y2=bottom, skip_source_index=0
            )

    def _stamp(self, key: "tuple[Font, str, int]", ink: int, ground: int) -> "Stamp":
        font = key[0]
        glyph = font.glyph(key[1]) or font.glyph("?")
        if glyph is None:
            return (0, 0, 0, None)
        bitmap = None
        if glyph[3] and glyph[4]:
            bitmap = displayio.Bitmap(glyph[3], glyph[4], 256)
            font.read_into(glyph, bitmap, bitmaptools.readinto)
            faint, strong = self.inks.edge(ink, ground)
            for level, shade in ((1, faint), (2, strong), (3, ink)):
                bitmaptools.replace_color(bitmap, level, shade)
        if len(self._stamps) >= _MAX_STAMPS:
            self._stamps.clear()
        stamp = self._stamps[key] = (glyph[0], glyph[1], glyph[2], bitmap)
        return stamp

    def _disc(self, radius: int, ink: int, ground: int) -> displayio.Bitmap:
        key = radius << 16 | ink << 8 | ground
        if key not in self._discs:
            self._discs[key] = _make_disc(radius, (0,) + self.inks.edge(ink, ground) + (ink,))
        return self._discs[key]


def _make_disc(radius: int, shades: "tuple[int, ...]") -> displayio.Bitmap:
    size = 2 * radius
    disc = displayio.Bitmap(size, size, 256)
    for row in range(radius):
        rise = radius - row - 0.5
        for column in range(radius):
            run = radius - column - 0.5
            level = int((radius + 0.5 - (run * run + rise * rise) ** 0.5) * 3 + 0.5)
            if level > 0:
                # Fills inwards, so the next column's stronger shade covers all but the edge.
                for y in (row, size - 1 - row):
                    shade = shades[min(level, 3)]
                    bitmaptools.fill_region(disc, column, y, size - column, y + 1, shade)
                if level >= 3:
                    break
    return disc
