"""The round brush, as one ready-made picture for each short step it can take.

A step then costs one blit, and as each picture is cropped to the pixels that the step adds, the
panel is sent little that it already shows.
"""

import bitmaptools
import displayio

from sketchglass.pad.colours import INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    Stamp = tuple[displayio.Bitmap, int, int, int, int]  # left, top, right, bottom; inclusive

RADIUS = 4
REACH = 8  # the longest step, along either axis
SIDE = 2 * REACH + 1
_HALF_WIDTHS = (2, 3, 4, 4, 4, 4, 4, 3, 2)


def make_stamp(dx: int, dy: int) -> "Stamp":
    """The bitmap that one brush step adds, relative to its start.

    A step of (0, 0) is a whole dot.
    """
    spans: "dict[int, tuple[int, int]]" = {}
    steps = max(abs(dx), abs(dy), 1)
    for step in range(steps + 1):
        x = (2 * dx * step + steps) // (2 * steps)
        y = (2 * dy * step + steps) // (2 * steps) - RADIUS
        for half in _HALF_WIDTHS:
            first, last = spans.get(y) or (x, x)
            spans[y] = (min(first, x - half), max(last, x + half))
            y += 1

    fresh = {}
    for y, (first, last) in spans.items():
        if (dx or dy) and abs(y) <= RADIUS:
            half = _HALF_WIDTHS[y + RADIUS]
            if first == -half:
                first = half + 1
            elif last == half:
                last = -half - 1
        if first <= last:
            fresh[y] = (first, last)

    left = min(span[0] for span in fresh.values())
    right = max(span[1] for span in fresh.values())
    top, bottom = min(fresh), max(fresh)
    bitmap = displayio.Bitmap(right - left + 1, bottom - top + 1, INK + 1)
    for y, (first, last) in fresh.items():
        bitmaptools.fill_region(bitmap, first - left, y - top, last - left + 1, y - top + 1, INK)
    return bitmap, left, top, right, bottom
