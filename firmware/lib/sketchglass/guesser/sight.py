"""Turns a drawing into the network's input: a coarse grid of ink in each of four directions.

The grid is centred on the ink and scaled to it, so size and position make no difference.
"""

from math import sqrt

from ulab import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from sketchglass.guesser.trail import Trail

PIECES = 112  # of equal length, that the ink is cut into
SIDE = 14
DIRECTIONS = 4
SPAN = 2.0  # from the centre to the edge, in standard deviations
BLUR = 1.2  # cells
FLATTEST = 0.03  # keeps a straight line from being stretched without end
_ROWS_A_SLICE = 5


def look(trail: "Trail", first: int = 0) -> "Generator[None, None, np.ndarray]":
    """Computes the input grid for the points from `first` on, yielding between steps.

    Each row of the result is a row of the grid, with each cell's four directions side by side.
    """
    lengths = trail.column(0)
    piece = (lengths[-1] - lengths[first]) / PIECES
    ends = np.arange(PIECES + 1, dtype=np.float) * piece + lengths[first]
    middles = ends[:-1] + piece / 2
    sampled = []
    for number in range(1, 5):
        sampled.append(np.interp(middles if number < 3 else ends, lengths, trail.column(number)))
        yield
    x, y, right, down = sampled
    dx, dy = right[1:] - right[:-1], down[1:] - down[:-1]
    weights = np.sqrt(dx * dx + dy * dy) + 1e-6
    weights = weights / np.sum(weights)
    x, y = x - np.dot(x, weights), y - np.dot(y, weights)
    wide, high = np.dot(x * x, weights), np.dot(y * y, weights)
    yield

    # A long thing is squeezed only half way to a square, so that it stays long.
    spread = (wide + high) / 2 + 1e-6
    zoom = (SIDE - 1) / 2 / SPAN
    zoom_x = zoom / sqrt(sqrt((wide + FLATTEST * spread) * spread))
    zoom_y = zoom / sqrt(sqrt((high + FLATTEST * spread) * spread))
    dx, dy = dx * zoom_x, dy * zoom_y
    length = np.sqrt(dx * dx + dy * dy) + 1e-6
    level, slanted = (dx * dx - dy * dy) / length, dx * dy * 2 / length
    yield
    columns = _shares(x * zoom_x)
    yield
    rows = _shares(y * zoom_y)

    grid = np.zeros((SIDE, SIDE * DIRECTIONS))
    for direction, amount in enumerate((level, slanted, -level, -slanted)):
        yield
        inked = (columns * np.maximum(amount, 0.0)).T
        for top in range(0, SIDE, _ROWS_A_SLICE):
            yield
            band = np.dot(rows[top : top + _ROWS_A_SLICE], inked)
            grid[top : top + _ROWS_A_SLICE, direction::DIRECTIONS] = np.sqrt(band)
    return grid


def _shares(places: "np.ndarray") -> "np.ndarray":
    """For each piece of ink, its weight on each row or column of the grid."""
    lines = (np.arange(SIDE, dtype=np.float) / BLUR).reshape((SIDE, 1))
    places = np.clip(places + (SIDE - 1) / 2, 0.0, SIDE - 1.0) / BLUR
    return np.maximum(1.0 - abs(places - lines), 0.0)
