"""A scripted artist who draws on a simulated pad, and checks on what its display shows."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sketchglass.store.drawing import INK_RGB
from sketchglass_host.demo.strokes import Sketch
from sketchglass_host.sim import Unit, World

# Recordings from a mouse have strokes and gaps of no length, which no finger makes.
SHORTEST_TOUCH_MS = 40
SHORTEST_LIFT_MS = 60
_BADGE_ROWS = slice(12, 88)
_BADGE_PIXELS = 2000
_LETTER_PIXELS = 100


def touches(sketch: Sketch) -> Iterator[tuple[float, list[tuple[float, float]]]]:
    """A sketch as timed touch positions.

    An empty list of points means that the finger is lifted.
    """
    free_at = 0.0
    for stroke in sketch.strokes:
        delay = max(0.0, free_at - stroke[0][2])
        moment = 0.0
        for x, y, ms in stroke:
            moment = max(moment, ms + delay)
            yield moment, [(x, y)]
        lifted = max(moment + 16, stroke[0][2] + delay + SHORTEST_TOUCH_MS)
        yield lifted, []
        free_at = lifted + SHORTEST_LIFT_MS


class Artist:
    def __init__(self, world: World, pad: Unit) -> None:
        self._world = world
        self._pad = pad
        self._moves: Iterator[tuple[float, list[tuple[float, float]]]] | None = None

    def draw(self, sketch: Sketch, delay_ms: float) -> None:
        self._moves = touches(sketch)
        self._schedule(self._moves, self._world.now_ms + delay_ms)

    def stop(self) -> None:
        if self._moves is not None:
            self._moves = None
            self._pad.touch([])

    def _schedule(
        self, moves: Iterator[tuple[float, list[tuple[float, float]]]], began_ms: float
    ) -> None:
        move = next(moves, None)
        if move is None:
            return

        def make() -> None:
            if moves is self._moves:
                self._pad.touch(move[1])
                self._schedule(moves, began_ms)

        self._world.at(max(self._world.now_ms, began_ms + move[0]), make)


def near(pixels: NDArray[np.uint8], rgb: int) -> NDArray[np.bool_]:
    """Which pixels have that colour, as closely as the panel's 16 bits allow."""
    close = np.abs(pixels.astype(int) - list(rgb.to_bytes(3))) <= 8
    return np.asarray(close.all(axis=-1))


def ink_pixels(pad: Unit) -> int:
    return int(near(pad.pixels(), INK_RGB).sum())


def shows_initial(pad: Unit) -> bool:
    """Whether the pad shows the first-letter hint: an amber badge with a brown letter."""
    red, green, blue = np.moveaxis(pad.pixels()[_BADGE_ROWS].astype(int), -1, 0)
    amber = (red > 220) & (green > 140) & (green < 190) & (blue < 70)
    brown = (red > 50) & (red < 90) & (blue < 12)
    return bool(amber.sum() > _BADGE_PIXELS and brown.sum() > _LETTER_PIXELS)
