"""displayio's Bitmap and Palette, and the rectangles that say what has to be redrawn."""

from typing import Any

import numpy as np
from greenlet import getcurrent
from numpy.typing import NDArray

from ..costs import rates
from ..machine.errors import in_range, integer
from ..machine.mcu import current
from ..probes import Area
from .base import buffer_bytes


def union(a: Area | None, b: Area | None) -> Area | None:
    if a is None or b is None:
        return a or b
    return (
        a[0] if a[0] < b[0] else b[0],
        a[1] if a[1] < b[1] else b[1],
        a[2] if a[2] > b[2] else b[2],
        a[3] if a[3] > b[3] else b[3],
    )


def overlap(a: Area, b: Area) -> Area | None:
    left, right = a[0] if a[0] > b[0] else b[0], a[2] if a[2] < b[2] else b[2]
    if left >= right:
        return None
    top, bottom = a[1] if a[1] > b[1] else b[1], a[3] if a[3] < b[3] else b[3]
    return (left, top, right, bottom) if top < bottom else None


def size_of(area: Area) -> int:
    return (area[2] - area[0]) * (area[3] - area[1])


def view_of(buffer: Any, /) -> memoryview:
    """The firmware's `memoryview`: before Python 3.12 a class cannot offer a buffer."""
    return buffer._buffer() if isinstance(buffer, Bitmap) else memoryview(buffer)


def charge_pixels(count: int, instructions_each: float) -> None:
    mcu = current()
    mcu.compute(count * instructions_each / rates.FILLED_PIXEL * mcu.assume.bitmap_pixel_us)


class Bitmap:
    __slots__ = ("_bits", "_dirty", "_height", "_read_only", "_rows", "_values", "_width")

    def __init__(self, width: int, height: int, value_count: int, /) -> None:
        self._width = in_range(width, 0, 32767, "width")
        self._height = in_range(height, 0, 32767, "height")
        in_range(value_count, 1, 65536, "value_count")
        self._bits = next(bits for bits in (1, 2, 4, 8, 16) if value_count <= 1 << bits)
        kind = np.uint16 if self._bits == 16 else np.uint8
        # Each row is padded to whole 32-bit words.
        self._rows = np.zeros((height, -(-width * self._bits // 32) * 32 // self._bits), kind)
        self._values: NDArray[Any] = self._rows[:, :width]
        self._dirty: Area | None = (0, 0, width, height)
        self._read_only = False
        if mcu := getattr(getcurrent(), "mcu", None):  # the PC makes bitmaps for previews too
            mcu.allocate(size := self._on_heap()[0])
            mcu.execute(size * rates.COPIED_BYTE)

    def _on_heap(self) -> tuple[int]:
        return (48 + self._rows.size * self._bits // 8,)

    def _buffer(self) -> memoryview:
        if self._bits == 1:  # a copy, so it can only be read; the first pixel is the highest bit
            return np.packbits(self._rows).data.toreadonly()
        if self._bits < 8:
            raise NotImplementedError("the buffer of a packed bitmap is not simulated")
        view = self._rows.reshape(-1).data
        return view.toreadonly() if self._read_only else view

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    @property
    def bits_per_value(self) -> int:
        return self._bits

    def _mark(self, left: int, top: int, right: int, bottom: int) -> None:
        if self._read_only:
            raise RuntimeError("Read-only")
        if left != right and top != bottom:
            merged = union((left, top, right, bottom), self._dirty)
            self._dirty = merged and overlap(merged, (0, 0, self._width, self._height))

    def _locate(self, index: Any) -> tuple[int, int]:
        if isinstance(index, slice):
            raise NotImplementedError("Slices not supported")
        if isinstance(index, int):
            if not 0 <= index < self._width * self._height:
                raise IndexError(f"index must be 0-{self._width * self._height - 1}")
            return divmod(index, self._width)
        x, y = index
        if not 0 <= integer(x) < self._width:
            raise IndexError(f"x must be 0-{self._width - 1}")
        if not 0 <= integer(y) < self._height:
            raise IndexError(f"y must be 0-{self._height - 1}")
        return y, x

    def __getitem__(self, index: Any) -> int:
        return int(self._values[self._locate(index)])

    def __setitem__(self, index: Any, value: int) -> None:
        y, x = self._locate(index)
        in_range(value, 0, (1 << self._bits) - 1, "value")
        self._mark(x, y, x + 1, y + 1)
        self._values[y, x] = value

    def fill(self, value: int, /) -> None:
        in_range(value, 0, (1 << self._bits) - 1, "value")
        self._mark(0, 0, self._width, self._height)
        self._rows.fill(value)
        charge_pixels(self._rows.size * self._bits // 8, rates.BITMAP_FILL_PIXEL)

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        left, right = sorted((integer(x1), self._width if x2 == -1 else integer(x2)))
        top, bottom = sorted((integer(y1), self._height if y2 == -1 else integer(y2)))
        self._mark(left, top, right, bottom)


class Palette:
    __slots__ = ("_changed", "_clear", "_colours", "_tables")

    def __init__(self, color_count: int, *, dither: bool = False) -> None:
        if dither:
            raise NotImplementedError("dithering is not simulated")
        self._colours = [0] * in_range(color_count, 1, 32767, "color_count")
        self._clear: set[int] = set()
        self._changed = False
        self._tables: dict[bool, tuple[NDArray[np.uint16], NDArray[np.bool_]]] = {}

    def __len__(self) -> int:
        return len(self._colours)

    def _locate(self, index: int) -> int:
        if not -len(self) <= integer(index) < len(self):
            raise IndexError("Palette index out of range")
        return index

    def __getitem__(self, index: int) -> int:
        return self._colours[self._locate(index)]

    def __setitem__(self, index: int, value: Any) -> None:
        if not isinstance(value, int):
            if not isinstance(value, tuple | list | bytes | bytearray):
                raise TypeError("color buffer must be a buffer, tuple, list, or int")
            data = bytes(value) if isinstance(value, tuple | list) else buffer_bytes(value)
            if len(data) not in (3, 4):
                raise ValueError("color buffer must be 3 bytes (RGB) or 4 bytes (RGB + pad byte)")
            value = int.from_bytes(data[:3])
        if not 0 <= value <= 0xFFFFFF:
            raise TypeError("color must be between 0x000000 and 0xffffff")
        if self[index] != value:
            self._colours[index] = value
            self._touch()

    def _touch(self) -> None:
        self._changed = True
        self._tables.clear()

    def make_transparent(self, palette_index: int, /) -> None:
        self._clear.add(in_range(palette_index, 0, len(self) - 1, "palette_index"))
        self._touch()

    def make_opaque(self, palette_index: int, /) -> None:
        self._clear.discard(in_range(palette_index, 0, len(self) - 1, "palette_index"))
        self._touch()

    def is_transparent(self, palette_index: int, /) -> bool:
        return in_range(palette_index, 0, len(self) - 1, "palette_index") in self._clear

    def _table(self, grey: bool) -> tuple[NDArray[np.uint16], NDArray[np.bool_]]:
        """Lookup tables of display value and opacity.

        An extra, transparent entry serves larger indices.
        """
        if grey not in self._tables:
            rgb = np.array([*self._colours, 0])
            red, green, blue = rgb >> 16, rgb >> 8 & 255, rgb & 255
            if grey:
                values = ((red * 19 + green * 182 + blue * 54) // 255 >> 6) * 85
            else:
                values = red >> 3 << 11 | green >> 2 << 5 | blue >> 3
            opaque = np.ones(len(rgb), bool)
            opaque[[*self._clear, -1]] = False
            self._tables[grey] = values.astype(np.uint16), opaque
        return self._tables[grey]
