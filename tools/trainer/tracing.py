"""Turns 28 x 28 bitmaps back into strokes, so that they can be bent and shifted like the others.

A pen starts on the darkest ink and follows it both ways, rubbing out what it passes. All the
bitmaps are traced at once.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]  # float32, but numpy's types lose track of that

_BORDER = 4
_MOST_STEPS = 330
_FAINTEST_START = 0.4
_FAINTEST_LINE = 0.22
_TURNS = np.radians([0, 12, -12, 25, -25, 40, -40, 60, -60, 85, -85, 110, -110, 135, -135])
_ANY_WAY = np.linspace(0, 2 * np.pi, len(_TURNS), endpoint=False)
_EASE = 0.78 + 0.22 * np.cos(_TURNS)
_NEAR = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
_STARTS, _FORWARDS, _BACKWARDS, _DONE = range(4)


def _ink(sheets: Floats, which: NDArray[np.intp], points: NDArray[Any]) -> Floats:
    """Bilinear samples; `points` has a row for each of `which`."""
    side = sheets.shape[1]
    x, y = (np.clip(part, 0, side - 1.01).astype(np.float32) for part in (points.real, points.imag))
    left, top = x.astype(np.int32), y.astype(np.int32)
    x, y = x - left.astype(np.float32), y - top.astype(np.float32)
    flat, at = sheets.ravel(), (which[:, None] * side + top) * side + left
    upper = flat[at] * (1 - x) + flat[at + 1] * x
    lower = flat[at + side] * (1 - x) + flat[at + side + 1] * x
    return np.asarray(upper * (1 - y) + lower * y)


def _rub_out(
    sheets: Floats,
    which: NDArray[np.intp],
    pen: NDArray[np.complex128],
    way: NDArray[np.complex128],
) -> None:
    """Takes off the ink of one step of a line that is a pixel wide."""
    last = sheets.shape[1] - 1
    x = np.clip(np.rint(pen.real).astype(int)[:, None] + _NEAR[:, 0], 0, last)
    y = np.clip(np.rint(pen.imag).astype(int)[:, None] + _NEAR[:, 1], 0, last)
    offset = (x + 1j * y - pen[:, None]) * way.conj()[:, None]
    taken = np.maximum(0, 1 - abs(offset.real)) * np.clip(1.35 - abs(offset.imag), 0, 1)
    sheets[which[:, None], y, x] = np.maximum(0, sheets[which[:, None], y, x] - taken)


def trace(bitmaps: NDArray[np.uint8]) -> list[list[Floats]]:
    """The strokes of each bitmap, longest first, each as rows of x and y."""
    whole = np.pad(bitmaps.astype(np.float32) / 255, ((0, 0), (_BORDER,) * 2, (_BORDER,) * 2))
    left = whole.copy()
    count, side = whole.shape[:2]
    state = np.full(count, _STARTS)
    pen, start = np.zeros(count, complex), np.zeros(count, complex)
    angle, first_angle = np.zeros(count), np.zeros(count)
    points = np.zeros((_MOST_STEPS, count), complex)
    kinds = np.full((_MOST_STEPS, count), _DONE)
    for step in range(_MOST_STEPS):
        fresh = np.flatnonzero(state == _STARTS)
        darkest = left[fresh].reshape(len(fresh), side * side).argmax(axis=1)
        pen[fresh] = darkest % side + 1j * (darkest // side)
        state[fresh[left[fresh, darkest // side, darkest % side] < _FAINTEST_START]] = _DONE
        live = np.flatnonzero(state != _DONE)
        starts = state[live] == _STARTS
        angles = np.where(starts[:, None], _ANY_WAY, angle[live, None] + _TURNS)
        ways = np.exp(1j * angles)
        near, far = pen[live, None] + 1.1 * ways, pen[live, None] + 2.1 * ways
        # Ink that is rubbed out still counts a little, so that a line can cross another.
        score = 0.5 * _ink(left, live, near) + 0.15 * _ink(whole, live, near)
        score += 0.35 * _ink(left, live, far) * np.minimum(1, 2.5 * _ink(whole, live, near))
        score *= np.where(starts[:, None], 1, _EASE).astype(np.float32)
        best = np.arange(len(live)), score.argmax(axis=1)
        goes = starts | (score[best] > _FAINTEST_LINE)

        moved, way, stays = live[goes], ways[best][goes], starts[goes]
        ahead = pen[moved] + np.where(stays, 0, way)
        sides = _ink(whole, moved, ahead[:, None] + 0.7j * way[:, None] * [-1, 0, 1])
        pen[moved] = ahead + 0.7j * way * (sides[:, 2] - sides[:, 0]) / (sides.sum(axis=1) + 0.1)
        angle[moved] = angles[best][goes]
        _rub_out(left, moved, pen[moved], way)
        points[step, moved], kinds[step, moved] = pen[moved], state[moved]

        begun, ended = live[starts], live[~goes]
        start[begun], first_angle[begun], state[begun] = pen[begun], angle[begun], _FORWARDS
        pen[ended], angle[ended] = start[ended], first_angle[ended] + np.pi
        state[ended] = np.where(state[ended] == _FORWARDS, _BACKWARDS, _STARTS)
    return [_strokes(points[:, at], kinds[:, at]) for at in range(count)]


def _strokes(points: NDArray[np.complex128], kinds: NDArray[np.int64]) -> list[Floats]:
    lines: list[list[complex]] = []
    for point, kind in zip(points.tolist(), kinds.tolist(), strict=True):
        if kind == _STARTS:
            lines.append([point])
        elif kind != _DONE:
            lines[-1].insert(len(lines[-1]) if kind == _FORWARDS else 0, point)
    strokes = []
    for line in sorted(lines, key=len, reverse=True):
        stroke = np.array(line, np.complex64)
        stroke[1:-1] = 0.6 * stroke[1:-1] + 0.2 * (stroke[:-2] + stroke[2:])
        strokes.append(stroke.view(np.float32).reshape(-1, 2))
    return strokes
