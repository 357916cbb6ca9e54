"""A cache of glyphs and discs in their final colours, bounded in bytes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    Stamp = tuple[int, int, int, displayio.Bitmap | None]  # advance, left, top, picture

_MOST_BYTES = 220_000  # about what the screens of a game of ten players use
_SPARE_BYTES = 20_000  # freed at once, so that it need not sort its styles for every new stamp
_OVERHEAD_BYTES = 112  # a stamp's tuple, its Bitmap object and its entry in a dict


class Style:
    """The stamps of one font, or one disc, in one pair of colours."""

    def __init__(self) -> None:
        self.stamps: dict[int, Stamp] = {}
        self.size = self.used_at = 0


class Stamps:
    """When it is full, the style that has gone unused for longest is dropped."""

    def __init__(self, pixel_bytes: int) -> None:
        self._pixel_bytes = pixel_bytes
        self._styles: dict[object, Style] = {}
        self._size = self._uses = 0

    def style(self, key: object) -> Style:
        style = self._styles.get(key)
        if style is None:
            style = self._styles[key] = Style()
        style.used_at = self._uses = self._uses + 1
        return style

    def add(self, style: Style, code: int, stamp: "Stamp") -> None:
        """`style` must be the one that was asked for last."""
        picture, size = stamp[3], _OVERHEAD_BYTES
        if picture is not None:
            size += picture.width * picture.height * self._pixel_bytes
        style.stamps[code] = stamp
        style.size += size
        self._size += size
        if self._size > _MOST_BYTES:
            self.shrink(_MOST_BYTES - _SPARE_BYTES)

    def shrink(self, size: int) -> None:
        """Drops styles until it takes at most `size` bytes, or only the newest is left."""
        styles = self._styles
        for key in sorted(styles, key=lambda key: styles[key].used_at)[:-1]:
            if self._size > size:
                self._size -= styles.pop(key).size
