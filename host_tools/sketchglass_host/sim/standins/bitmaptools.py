"""bitmaptools, with the board's argument checks and dirty areas."""

from typing import Any

import numpy as np

from ..costs import rates
from ..machine.errors import in_range, integer
from ..probes import Area
from .base import offer
from .bitmap import Bitmap, charge_pixels, view_of


def _bitmap(bitmap: object, name: str) -> Bitmap:
    if not isinstance(bitmap, Bitmap):
        raise TypeError(f"{name} must be of type Bitmap, not {type(bitmap).__name__}")
    return bitmap


def _region(bitmap: Bitmap, x1: int, y1: int, x2: int | None, y2: int | None) -> Area:
    width, height = bitmap._width, bitmap._height
    left = in_range(x1, 0, width, "x1")
    right = width if x2 is None else in_range(x2, left, width, "x2")
    top = in_range(y1, 0, height, "y1")
    return left, top, right, height if y2 is None else in_range(y2, top, height, "y2")


def _check_value(bitmap: Bitmap, value: int) -> None:
    if not 0 <= integer(value) < 1 << bitmap._bits:
        raise ValueError("out of range of target")


def fill_region(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    _check_value(_bitmap(dest_bitmap, "dest_bitmap"), value)
    x1, y1, x2, y2 = _region(dest_bitmap, x1, y1, x2, y2)
    dest_bitmap._mark(x1, y1, x2, y2)
    dest_bitmap._values[y1:y2, x1:x2] = value
    charge_pixels((x2 - x1) * (y2 - y1), rates.FILLED_PIXEL)


def replace_color(bitmap: Bitmap, old_color: int, new_color: int) -> None:
    """Replaces one value with another.

    As on the board, it does not mark the bitmap for redrawing.
    """
    values = _bitmap(bitmap, "bitmap")._values
    if not all(0 <= integer(colour) < 1 << bitmap._bits for colour in (old_color, new_color)):
        raise ValueError("color out of range")
    bitmap._mark(0, 0, 0, 0)
    values[values == old_color] = new_color
    charge_pixels(values.size, rates.REPLACED_PIXEL)


def draw_line(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    _check_value(_bitmap(dest_bitmap, "dest_bitmap"), value)
    width, height, values = dest_bitmap._width, dest_bitmap._height, dest_bitmap._values
    left, right = max(0, min(integer(x1), integer(x2))), min(width, max(x1, x2) + 1)
    top, bottom = max(0, min(integer(y1), integer(y2))), min(height, max(y1, y2) + 1)
    if left >= right or top >= bottom:
        return
    dest_bitmap._mark(left, top, right, bottom)
    if abs(y2 - y1) > abs(x2 - x1):
        x1, y1, x2, y2, width, height, values = y1, x1, y2, x2, height, width, values.T
    if x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    run, rise, step = x2 - x1, abs(y2 - y1), 1 if y1 < y2 else -1
    y, error = y1, run // 2
    for x in range(x1, x2 + 1):
        if 0 <= x < width and 0 <= y < height:
            values[y, x] = value
        error -= rise
        if error < 0:
            y, error = y + step, error + run
    charge_pixels(run + 1, rates.LINE_PIXEL)


def blit(
    dest_bitmap: Bitmap,
    source_bitmap: Bitmap,
    x: int,
    y: int,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    *,
    skip_source_index: int | None = None,
    skip_dest_index: int | None = None,
) -> None:
    in_range(x, 0, _bitmap(dest_bitmap, "dest_bitmap")._width, "x")
    in_range(y, 0, dest_bitmap._height, "y")
    x1, y1, x2, y2 = _region(_bitmap(source_bitmap, "source_bitmap"), x1, y1, x2, y2)
    if dest_bitmap._bits < source_bitmap._bits:
        raise ValueError("source palette too large")
    target = dest_bitmap._values[y : y + y2 - y1, x : x + x2 - x1]
    height, width = target.shape
    dest_bitmap._mark(x, y, x + width, y + height)
    source = source_bitmap._values[y1 : y1 + height, x1 : x1 + width]
    wanted: Any = None if skip_source_index is None else source != skip_source_index
    if skip_dest_index is not None:
        wanted = (target != skip_dest_index) & (True if wanted is None else wanted)
    if wanted is None:
        target[:] = source
    else:
        np.copyto(target, source, where=wanted)
    # A pixel that is skipped is read but not written. A glyph skips most of its box.
    written = target.size if wanted is None else int(np.count_nonzero(wanted))
    charge_pixels(written, rates.BLIT_PIXEL)
    charge_pixels(target.size - written, rates.SKIPPED_PIXEL)
    if skip_dest_index is not None:  # each pixel of the destination is read as well
        charge_pixels(target.size, rates.SKIPPED_PIXEL)


def arrayblit(
    bitmap: Bitmap,
    data: Any,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    skip_index: int | None = None,
) -> None:
    view = view_of(data)
    x1, y1, x2, y2 = _region(_bitmap(bitmap, "bitmap"), x1, y1, x2, y2)
    target = bitmap._values[y1:y2, x1:x2]
    if len(view) < target.size:
        raise IndexError("index out of range")
    source = np.frombuffer(view, f"<u{view.itemsize}", target.size).reshape(target.shape)
    bitmap._mark(x1, y1, x2, y2)
    masked = source.astype(target.dtype) & (1 << bitmap._bits) - 1
    np.copyto(target, masked, where=True if skip_index is None else source != skip_index)
    charge_pixels(target.size, rates.ARRAY_PIXEL)


def readinto(
    bitmap: Bitmap,
    file: Any,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
    swap_bytes_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    height, width = _bitmap(bitmap, "bitmap")._values.shape
    if element_size not in (1, 2, 4):
        raise ValueError(f"invalid element_size {element_size}, must be, 1, 2, or 4")
    if bits_per_pixel not in (1, 2, 4, 8, 16):
        raise ValueError(f"invalid bits_per_pixel {bits_per_pixel}, must be, 1, 2, 4, 8 or 16")
    row_bytes = -(-width * bits_per_pixel // (8 * element_size)) * element_size
    bitmap._mark(0, 0, width, height)
    data = file.read(row_bytes * height)
    if len(data) < row_bytes * height:
        raise EOFError
    if not data:
        return
    elements = np.frombuffer(data, f"<u{element_size}")
    if swap_bytes_in_element:
        elements = elements.byteswap()
    rows: Any = elements.view("<u2" if bits_per_pixel == 16 else np.uint8).reshape(height, -1)
    if bits_per_pixel < 8:
        shifts = np.arange(0, 8, bits_per_pixel, dtype=np.uint8)[
            :: -1 if reverse_pixels_in_element else 1
        ]
        rows = (rows[:, :, None] >> shifts & (1 << bits_per_pixel) - 1).reshape(height, -1)
    values = rows[:: -1 if reverse_rows else 1, :width].astype(bitmap._values.dtype)
    bitmap._values[:] = values & (1 << bitmap._bits) - 1
    charge_pixels(width * height, rates.READ_PIXEL)


offer("bitmaptools", fill_region, replace_color, draw_line, blit, arrayblit, readinto)
