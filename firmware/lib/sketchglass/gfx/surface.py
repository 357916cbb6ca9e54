"""Draws text and shapes on a bitmap. Everything is clipped, since the board raises otherwise.

bitmaptools works a pixel at a time, and copying a whole row costs as much as 30 pixels. So wide
shapes are copied row by row into `rows`.
"""

from io import BytesIO

import displayio
from bitmaptools import blit, fill_region, readinto, replace_color

from micropython import const
from sketchglass.text import codes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.gfx.inks import Inks
    from sketchglass.gfx.stamps import Stamp
    from sketchglass.text import Font

_WIDE = const(30)
_DISCS: "dict[int, bytes]" = {}  # by radius


class _Span:
    """`SPAN[a:b]` gives a slice object to reuse for many rows. The boards cannot call `slice()`."""

    def __getitem__(self, span: slice) -> slice:
        return span


SPAN = _Span()


def rows_of(bitmap: displayio.Bitmap) -> "list[memoryview]":
    """A memoryview of each row, since assigning to part of a view also moves all after it."""
    whole, width = memoryview(bitmap), bitmap.width  # type: ignore[arg-type]
    stride = len(whole) // bitmap.height
    return [whole[start : start + width] for start in range(0, len(whole), stride)]


class Surface:
    def __init__(
        self, width: int, height: int, inks: "Inks", bitmap: "displayio.Bitmap | None" = None
    ) -> None:
        self.width = width
        self.height = height
        self.inks = inks
        self.bitmap = (
            displayio.Bitmap(width, height, inks.value_count) if bitmap is None else bitmap
        )
        self.rows = rows_of(self.bitmap)
        self._solids: dict[int, memoryview] = {}

    def solid(self, ink: int) -> memoryview:
        """A whole row of one ink, to copy from."""
        if ink not in self._solids:
            row = displayio.Bitmap(self.width, 1, self.inks.value_count)
            row.fill(self.inks.values[ink])
            self._solids[ink] = rows_of(row)[0]
        return self._solids[ink]

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        right, bottom = x + width, y + height
        if x < 0 or y < 0 or right > self.width or bottom > self.height:
            x, y = max(x, 0), max(y, 0)
            right, bottom = min(right, self.width), min(bottom, self.height)
        if x >= right or y >= bottom:
            return
        if right - x < _WIDE or bottom - y < 3:
            fill_region(self.bitmap, x, y, right, bottom, self.inks.values[ink])
            return
        rows, span = self.rows, SPAN[x:right]
        solid = self.solid(ink)[span]
        for row in range(y, bottom):
            rows[row][span] = solid
        self.bitmap.dirty(x, y, right, bottom)

    def paste(self, source: displayio.Bitmap, x: int, y: int) -> None:
        """Copies a bitmap to (x, y), treating its zeros as transparent."""
        self._paste_part(source, x, y, 0, 0, source.width, source.height)

    def disc(self, x: int, y: int, radius: int, ink: int, ground: int) -> None:
        size = 2 * radius
        self._paste_part(self._disc(radius, ink, ground), x - radius, y - radius, 0, 0, size, size)

    def rounded(
        self, x: int, y: int, width: int, height: int, radius: int, ink: int, ground: int
    ) -> None:
        size, disc, paste = 2 * radius, self._disc(radius, ink, ground), self._paste_part
        right = x + width - radius
        bottom = y + height - radius
        self.fill(x + radius, y, width - size, radius, ink)
        self.fill(x, y + radius, width, height - size, ink)
        self.fill(x + radius, bottom, width - size, radius, ink)
        paste(disc, x, y, 0, 0, radius, radius)
        paste(disc, right, y, radius, 0, size, radius)
        paste(disc, x, bottom, 0, radius, radius, size)
        paste(disc, right, bottom, radius, radius, size, size)

    def text(self, text: str, font: "Font", x: int, y: int, ink: int, ground: int) -> int:
        """Draws one line of text with its top left corner at (x, y).

        Returns the x where it ends.
        """
        return self.letters(codes(text), font, x, y, ink, ground)

    def letters(
        self, letters: "Sequence[int]", font: "Font", x: int, y: int, ink: int, ground: int
    ) -> int:
        """Like `text`, for code points."""
        style = self.inks.stamps.style((font, ink << 8 | ground))
        stamps, bitmap = style.stamps, self.bitmap
        # A line that starts inside needs no clipping but what `blit` does by itself.
        limit = self.width if x >= 0 and 0 <= y <= self.height - font.height else x
        for code in letters:
            if code not in stamps:
                self.inks.stamps.add(style, code, self._stamp(font, code, ink, ground))
            advance, left, top, stamp = stamps[code]
            if stamp is not None:
                if x + left < limit:
                    blit(bitmap, stamp, x + left, y + top, skip_source_index=0)
                else:
                    self.paste(stamp, x + left, y + top)
            x += advance
        return x

    def centred(
        self, lines: "list[str]", font: "Font", x: int, y: int, ink: int, ground: int
    ) -> "tuple[int, int, int, int]":
        """Draws lines of text centred on (x, y). Returns the box that they take."""
        height, widest = len(lines) * font.height, 0
        top = y = y - height // 2
        for line in lines:
            letters = codes(line)
            width = font.measure(letters)
            if width > widest:
                widest = width
            self.letters(letters, font, x - width // 2, y, ink, ground)
            y += font.height
        return x - widest // 2, top, widest, height

    def line_art(
        self, data: bytes, width: int, bits: int, x: int, y: int, scale: int, ink: int, ground: int
    ) -> None:
        """Draws a picture of 1 or 2 bits a pixel, packed like a glyph, at `scale` times its size.

        It must lie inside the surface, on an area already filled with `ground`: empty bytes are
        skipped.
        """
        values, each = self.inks.values, 8 // bits
        edge = self.inks.edge(ink, ground) if bits == 2 else ()
        shades, mask = (values[ground],) + edge + (values[ink],), (1 << bits) - 1
        stride, span, end = (width + each - 1) // each, each * scale, x + width * scale
        pieces: dict[int, memoryview] = {}
        rows, at = self.rows, -1
        for byte in data:
            at += 1  # noqa: SIM113 (enumerate allocates)
            if byte:
                if byte not in pieces:
                    strip = displayio.Bitmap(span, 1, self.inks.value_count)
                    for place in range(each):
                        shade = shades[byte >> place * bits & mask]
                        fill_region(strip, place * scale, 0, (place + 1) * scale, 1, shade)
                    pieces[byte] = memoryview(strip)[:span]  # type: ignore[arg-type]
                left, top = x + at % stride * span, y + at // stride * scale
                piece, right = pieces[byte], left + span
                if right > end:
                    piece, right = piece[: end - left], end
                for row in range(top, top + scale):
                    rows[row][left:right] = piece
        self.bitmap.dirty(x, y, end, y + len(data) // stride * scale)

    def _paste_part(
        self, source: displayio.Bitmap, x: int, y: int, left: int, top: int, right: int, bottom: int
    ) -> None:
        if x < 0:
            left, x = left - x, 0
        if y < 0:
            top, y = top - y, 0
        if left < right and top < bottom and x < self.width and y < self.height:
            blit(
                self.bitmap, source, x, y, x1=left, y1=top, x2=right, y2=bottom, skip_source_index=0
            )

    def _stamp(self, font: "Font", code: int, ink: int, ground: int) -> "Stamp":
        glyph = font.find(code) or font.glyph("?")
        if glyph is None:
            return (0, 0, 0, None)
        bitmap = None
        if glyph[3] and glyph[4]:
            bitmap = displayio.Bitmap(glyph[3], glyph[4], self.inks.value_count)
            font.read_into(glyph, bitmap, readinto)
            self._colour(bitmap, ink, ground)
        return (glyph[0], glyph[1], glyph[2], bitmap)

    def _colour(self, bitmap: displayio.Bitmap, ink: int, ground: int) -> None:
        """Recolours a bitmap of coverage values from 0 to 3 as `ink` on `ground`."""
        faint, strong = self.inks.edge(ink, ground)
        replace_color(bitmap, 1, faint)
        replace_color(bitmap, 2, strong)
        replace_color(bitmap, 3, self.inks.values[ink])

    def _disc(self, radius: int, ink: int, ground: int) -> displayio.Bitmap:
        inks = self.inks
        style = inks.stamps.style(radius << 16 | ink << 8 | ground)
        if not style.stamps:
            if radius not in _DISCS:
                _DISCS[radius] = _disc_picture(radius)
            disc = displayio.Bitmap(2 * radius, 2 * radius, inks.value_count)
            readinto(disc, BytesIO(_DISCS[radius]), 2)
            self._colour(disc, ink, ground)
            inks.stamps.add(style, 0, (0, 0, 0, disc))
        return style.stamps[0][3]  # type: ignore[return-value]


def _disc_picture(radius: int) -> bytes:
    """Packed like a glyph. It walks along the edge of one quarter, and mirrors that."""
    last, rows = 2 * radius - 1, []
    solid = radius  # the first column that is wholly inked
    for row in range(radius):
        rise, column, pixels = radius - row - 0.5, solid - 1, 0
        while column >= 0:
            run = radius - column - 0.5
            level = int((radius + 0.5 - (run * run + rise * rise) ** 0.5) * 3 + 0.5)
            if level <= 0:
                break
            if level >= 3:
                solid = column
            else:
                pixels |= level << 2 * column | level << 2 * (last - column)
            column -= 1
        pixels |= (1 << 4 * (radius - solid)) - 1 << 2 * solid
        rows.append(pixels.to_bytes((radius + 1) // 2, "little"))
    return b"".join(rows + rows[::-1])
