"""Synthetic second tries: a bad attempt, a generated scribble over it, and a drawing beside it."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from trainer.tracing import Floats

# The guesser's thresholds were chosen with the first four. The others are only for measuring.
WAYS = ("zigzag", "loops", "cross", "hatching", "wandering", "spiral", "struck through")

Line = NDArray[np.complex128]


def second_try(
    bad: Sequence[Floats], good: Sequence[Floats], way: str, rng: np.random.Generator
) -> list[Floats]:
    """Half or more of `bad`'s strokes, crossed out, then `good` at 70 to 130% of their size.

    It is to the left or right, or now and then below. The two may overlap a little.
    """
    first = _unit(bad[: max(1, round(len(bad) * rng.uniform(0.5, 1)))])
    size = np.maximum(_extent(first), 0.3)
    for line in _scribble(way, rng):
        line = line + (rng.normal(0, 0.012, len(line)) + 1j * rng.normal(0, 0.012, len(line)))
        first.append(line.real * size[0] + 1j * line.imag * size[1])
    zoom = rng.uniform(0.7, 1.3)
    second = [line * zoom for line in _unit(good)]
    apart = (_extent(first) + _extent(second)) / 2 + rng.uniform(-0.1, 0.3)
    slip = rng.normal(0, 0.15)
    places = (apart[0] + 1j * slip, -apart[0] + 1j * slip, slip + 1j * apart[1])
    place = places[rng.choice(3, p=(0.6, 0.25, 0.15))]
    lines = first + [line + place for line in second]
    return [200 * np.array([line.real, line.imag], np.float32).T for line in lines]


def _extent(lines: Sequence[Line]) -> NDArray[np.float64]:
    points = np.concatenate(lines)
    return np.array([np.ptp(points.real), np.ptp(points.imag)])


def _unit(strokes: Sequence[Floats]) -> list[Line]:
    """Centred on 0, with a longer side of 1."""
    points = np.concatenate(strokes)[:, :2]
    middle, size = (points.min(0) + points.max(0)) / 2, max(np.ptp(points, axis=0).max(), 1)
    return [((stroke[:, :2] - middle) / size) @ np.array([1, 1j]) for stroke in strokes]


def _scribble(way: str, rng: np.random.Generator) -> list[Line]:
    """Strokes that roughly cover the square from -0.5 to 0.5."""

    def through(*corners: complex) -> Line:
        spots = np.array(corners) + rng.normal(0, 0.06, (len(corners), 2)) @ np.array([1, 1j])
        steps = np.linspace(0, len(spots) - 1, 10 * len(spots))
        return np.asarray(np.interp(steps, range(len(spots)), spots))

    passes = int(rng.integers(5, 16))
    along, beat = np.linspace(-0.45, 0.45, passes), np.linspace(0, 1, 14 * passes)
    spin = np.exp(2j * np.pi * beat * (passes // 2 + 1))
    ways: dict[str, Callable[[], list[Line]]] = {
        "zigzag": lambda: [through(*(x + 0.5j * (-1) ** n for n, x in enumerate(along)))],
        "loops": lambda: [np.asarray(0.5 * (beat - 0.5) + 0.25 * spin.real + 0.5j * spin.imag)],
        "cross": lambda: [through(-0.5 - 0.5j, 0.5 + 0.5j), through(0.5 - 0.5j, -0.5 + 0.5j)],
        "hatching": lambda: [through(x + 0.1 - 0.5j, x - 0.1 + 0.5j) for x in along],
        "wandering": lambda: [through(*(rng.uniform(-0.5, 0.5, (2 * passes, 2)) @ [1, 1j]))],
        "spiral": lambda: [(0.55 - 0.5 * beat) * spin],
        "struck through": lambda: [through(-0.55 + y, 0.55 + y) for y in (-0.1j, 0.1j)],
    }
    lines = ways[way]()
    turn = 1j ** rng.integers(4) * np.exp(1j * rng.normal(0, 0.2))
    return [line * turn * rng.uniform(0.85, 1.1) for line in lines]
