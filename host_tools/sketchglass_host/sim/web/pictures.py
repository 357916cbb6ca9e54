"""Finds what changed between two pictures of a screen."""

import io
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]  # rows, columns, RGB

# Changes closer than this share a rectangle: each one costs the browser a decode.
JOIN_ROWS = 16


class Patch(NamedTuple):
    x: int
    y: int
    png: bytes


def patches(before: Pixels | None, after: Pixels) -> list[Patch]:
    """The rectangles that turn `before` into `after`; all of it if there is no `before`."""
    if before is after:
        return []
    if before is None:
        return [Patch(0, 0, _png(after))]
    changed = (before != after).reshape(len(after), -1)
    rows = np.flatnonzero(changed.any(axis=1))
    if not rows.size:
        return []
    found = []
    for band in np.split(rows, np.flatnonzero(np.diff(rows) > JOIN_ROWS) + 1):
        top, bottom = int(band[0]), int(band[-1]) + 1
        columns = np.flatnonzero(changed[top:bottom].any(axis=0)) // 3
        left, right = int(columns[0]), int(columns[-1]) + 1
        found.append(Patch(left, top, _png(after[top:bottom, left:right])))
    return found


def _png(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()
