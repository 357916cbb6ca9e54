"""Many drawings at once: cut into pieces, bent as a blind artist would, and put on the grid."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sketchglass_host.guessing import provide_ulab
from trainer.tracing import Floats

provide_ulab()

from sketchglass.guesser.sight import BLUR, DIRECTIONS, FLATTEST, PIECES, SIDE, SPAN  # noqa: E402

BLIND_SHARE = 0.6
MOST_SHIFT = 0.1  # of a stroke, as a standard deviation in drawing sizes
UNFINISHED_SHARE = 0.25
_MOST_STROKES = 16
_DOT = 1 / 75


class Pieces(NamedTuple):
    """A row for each drawing: each piece's middle and extent, in drawing sizes."""

    x: Floats
    y: Floats
    dx: Floats
    dy: Floats


def cut(strokes: Sequence[Floats]) -> tuple[Floats, NDArray[np.bool_]]:
    """One drawing's rows of `Pieces`, and which pieces begin a stroke."""
    size = max(float(np.ptp(np.concatenate(strokes)[:, :2], axis=0).max()), 1e-3)
    lines = [(stroke[:, 0] + 1j * stroke[:, 1]) / size for stroke in strokes]
    lines = [
        z if abs(z - z[0]).max() >= _DOT else z[0] + _DOT * np.array([0, 1 + 1j]) for z in lines
    ]
    points = np.concatenate(lines)
    owner = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    steps = np.diff(points, prepend=points[0]) * (np.diff(owner, prepend=0) == 0)
    lengths = np.cumsum(abs(steps) + 1e-6, dtype=float)
    ends = np.linspace(0, lengths[-1], PIECES + 1)
    middles = (ends[1:] + ends[:-1]) / 2
    place = np.interp(middles, lengths, points - points.mean())
    extent = np.diff(np.interp(ends, lengths, np.cumsum(steps)))
    rows = np.array([place.real, place.imag, extent.real, extent.imag], np.float32)
    return rows, np.diff(owner[np.searchsorted(lengths, middles)], prepend=0) > 0


def varied(pieces: Pieces, begins: NDArray[np.bool_], rng: np.random.Generator) -> Pieces:
    """Strokes miss each other, the end may be missing, and the whole is warped or mirrored."""
    x, y, dx, dy = pieces
    count = len(x)

    def normal(scale: float, columns: int = 1) -> Floats:
        return rng.standard_normal((count, columns), np.float32) * np.float32(scale)

    def uniform() -> Floats:
        return rng.random((count, 1), np.float32)

    stroke = np.minimum(np.cumsum(begins, axis=1), _MOST_STROKES - 1)
    stroke += np.arange(count)[:, None] * _MOST_STROKES
    miss = (uniform() < BLIND_SHARE) * np.sqrt(uniform()) * MOST_SHIFT + 0.008
    x, y = (part + (normal(1, _MOST_STROKES) * miss).ravel()[stroke] for part in (x, y))
    done = np.where(uniform() < UNFINISHED_SHARE, 0.5 + uniform() / 2, 1)
    dx, dy = (part * (np.arange(PIECES) < PIECES * done) for part in (dx, dy))
    for _ in range(2):
        across, down, push_x, push_y = normal(3), normal(3), normal(0.05), normal(0.05)
        phase = across * x + down * y + uniform() * (2 * np.pi)
        wave, slope = np.sin(phase), np.cos(phase) * (across * dx + down * dy)
        x, y, dx, dy = (
            x + push_x * wave,
            y + push_y * wave,
            dx + push_x * slope,
            dy + push_y * slope,
        )
    turn, stretch, mirror = normal(0.11), np.exp(normal(0.15)), np.sign(normal(1))
    a, b = stretch * mirror, (turn + normal(0.09)) * mirror
    c, d = normal(0.06) - turn, 1 / stretch
    return Pieces(a * x + b * y, c * x + d * y, a * dx + b * dy, c * dx + d * dy)


def grids(pieces: Pieces) -> Floats:
    """What `sketchglass.guesser.sight.look` gives for each drawing. A test holds them together."""
    x, y, dx, dy = pieces
    weights = np.sqrt(dx * dx + dy * dy) + 1e-9
    weights /= weights.sum(axis=1, keepdims=True)

    def mean(values: Floats) -> Floats:
        return np.asarray((values * weights).sum(axis=1, keepdims=True))

    def shares(places: Floats) -> Floats:
        lines = np.arange(SIDE, dtype=np.float32)[:, None] / BLUR
        away = (np.clip(places + (SIDE - 1) / 2, 0, SIDE - 1) / BLUR)[:, None] - lines
        return np.asarray(np.maximum(1 - np.abs(away, out=away), 0, out=away))

    x, y = x - mean(x), y - mean(y)
    wide, high = mean(x * x), mean(y * y)
    spread = (wide + high) / 2 + 1e-9
    zoom_x, zoom_y = (
        (SIDE - 1) / 2 / SPAN / ((part + FLATTEST * spread) * spread) ** 0.25
        for part in (wide, high)
    )
    dx, dy = dx * zoom_x, dy * zoom_y
    length = np.sqrt(dx * dx + dy * dy) + 1e-6
    level, slanted = (dx * dx - dy * dy) / length, 2 * dx * dy / length
    amounts = np.maximum(np.stack([level, slanted, -level, -slanted], axis=1), 0)
    inked = (shares(x * zoom_x)[:, :, None] * amounts[:, None]).reshape(len(x), -1, PIECES)
    grid = shares(y * zoom_y) @ inked.transpose(0, 2, 1)
    return np.asarray(np.sqrt(grid).reshape(-1, SIDE, SIDE, DIRECTIONS))


def scribble(rng: np.random.Generator) -> list[Floats]:
    """Aimless ink: wandering, looping or hatching, in one stroke or several."""
    strokes = []
    count, style = int(rng.choice([1, 1, 2, 4, 8])), rng.integers(4)
    for _ in range(count):
        turns = int(rng.integers(8, 50) / count**0.7) + 2
        beat = np.linspace(0, turns, 12 * turns)

        def through(every: float) -> NDArray[np.complex128]:
            knots = np.arange(0, turns + every, every)  # noqa: B023
            spots = rng.random(len(knots)) + 1j * rng.random(len(knots))
            return np.asarray(np.interp(beat, knots, spots))  # noqa: B023

        if style < 2:
            line = through(1)
            line = np.convolve(line, np.hanning(14) / 6.5, "valid") if style else line
        else:
            swing = np.exp(1j * np.pi * beat) if style == 2 else np.cos(np.pi * beat)
            reach = rng.uniform(0.1, 0.5) * np.exp(2j * np.pi * rng.random())
            line = through(rng.uniform(4, 16)) + swing * reach * (0.6 + through(2) * 0.6)
        strokes.append(np.array([line.real, line.imag], np.float32).T)
    return strokes
