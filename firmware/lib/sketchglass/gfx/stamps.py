"""A cache of stamps: glyphs and quarter discs in their final colours, ready for `arrayblit`.

They lie in one ring buffer, where new stamps overwrite the oldest. As objects of their own they
would be scattered over the heap, and leave no gap for a drawing or for the guesser.
"""

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.text import Font

HEAD = 5  # numbers before a stamp's pixels
_SIDE = 300  # the ring holds its square in pixels: about what a game of ten players uses
_RING = _SIDE * _SIDE
_MOST_KEYS = 900
_MOST_STYLES = 500  # a style's number takes 9 bits of a key


class Stamps:
    """A stamp is its advance, left, top, width and height, and then its pixels."""

    def __init__(self, value_count: int) -> None:
        self._bitmap = displayio.Bitmap(_SIDE, _SIDE, value_count)
        self.ring = memoryview(self._bitmap)  # type: ignore[arg-type]
        # Positions count on from lap to lap. Those before `_oldest` have been overwritten.
        self._positions: dict[int, int] = {}
        self._end = self._oldest = 0
        self._fonts: dict[Font | None, int] = {}
        self._styles: dict[int, int] = {}

    def style(self, font: "Font | None", ink: int, ground: int) -> int:
        """A number for this font in these colours. A stamp's key is `code << 9 | style`."""
        fonts, styles = self._fonts, self._styles
        if len(self._positions) > _MOST_KEYS or len(styles) > _MOST_STYLES:
            self._forget_overwritten()
        if font not in fonts:
            fonts[font] = len(fonts)
        key = fonts[font] << 16 | ink << 8 | ground
        if key not in styles:
            styles[key] = len(styles)
        return styles[key]

    def find(self, key: int) -> int:
        """Where the stamp starts in `ring`, or -1."""
        position = self._positions.get(key, -1)
        return position % _RING if position >= self._oldest else -1

    def add(
        self, key: int, advance: int, left: int, top: int, picture: "displayio.Bitmap | None"
    ) -> int:
        """Returns where it starts. Its width includes the clear pixels that pad a bitmap's rows."""
        pixels = memoryview(picture) if picture is not None else self.ring[:0]  # type: ignore[arg-type]
        height = picture.height if picture is not None else 0
        ring, size, at = self.ring, HEAD + len(pixels), self._end % _RING
        if at + size > _RING:
            self._end, at = self._end + _RING - at, 0
        self._positions[key] = self._end
        self._end += size
        self._oldest = max(0, self._end - _RING)
        ring[at], ring[at + 1] = advance, left
        ring[at + 2], ring[at + 3] = top, height and len(pixels) // height
        ring[at + 4] = height
        ring[at + HEAD : at + size][:] = pixels
        return at

    def _forget_overwritten(self) -> None:
        positions, oldest = self._positions, self._oldest
        self._positions = {key: positions[key] for key in positions if positions[key] >= oldest}
        if len(self._positions) > _MOST_KEYS - 100 or len(self._styles) > _MOST_STYLES:
            for table in (self._positions, self._fonts, self._styles):
                table.clear()
