"""The scripted artists' own drawings: model-written outlines, traced by an unsteady finger."""

import math
import random
from itertools import pairwise

from sketchglass_host.demo.strokes import Sketch, Stroke, fitted

Outline = list[tuple[float, float]]

_REPORT_MS = 16
_UNITS_PER_REPORT = 2.2
_LIFT_MS = 280


def _arc(x: float, y: float, rx: float, ry: float, start: float = 0, end: float = 370) -> Outline:
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


def _line(*numbers: float) -> Outline:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _spokes(x: float, y: float, inner: float, outer: float, count: int) -> list[Outline]:
    turns = [2 * math.pi * step / count for step in range(count)]
    return [[(x + r * math.cos(a), y + r * math.sin(a)) for r in (inner, outer)] for a in turns]


_OUTLINES: dict[str, list[Outline]] = {
    "cat": [
        _arc(50, 55, 34, 28),
        _line(22, 38, 20, 10, 42, 28),
        _line(58, 28, 80, 10, 78, 38),
        _line(38, 48, 38, 52),
        _line(62, 48, 62, 52),
        _line(41, 68, 46, 70, 50, 62, 54, 70, 59, 68),
        _line(30, 61, 2, 56),
        _line(30, 67, 4, 73),
        _line(70, 61, 98, 56),
        _line(70, 67, 96, 73),
    ],
    "house": [
        _line(20, 45, 20, 92, 84, 92, 84, 45),
        _line(8, 50, 52, 8, 96, 50),
        _line(30, 92, 30, 62, 46, 62, 46, 92),
        _line(58, 58, 74, 58, 74, 73, 58, 73, 58, 58),
        _line(70, 24, 70, 10, 80, 10, 80, 33),
    ],
    "sailboat": [
        _line(8, 68, 22, 86, 82, 86, 98, 68, 8, 68),
        _line(52, 68, 52, 2, 88, 58, 52, 58),
        _line(45, 14, 20, 58, 45, 58),
        [(x, 97 + 3 * math.sin(x / 4)) for x in range(-10, 116, 3)],
    ],
    "fish": [
        _arc(50, 50, 42, 24, 20, 340) + _line(118, 28, 118, 72, 89, 58),
        _line(26, 44, 27, 45),
        _arc(24, 50, 16, 18, -70, 70),
        _line(46, 26, 62, 10, 70, 29),
        _arc(0, 26, 5, 5),
    ],
    "sun": [
        _arc(50, 50, 26, 26),
        *_spokes(50, 50, 34, 50, 8),
        _arc(50, 52, 13, 12, 20, 160),
        _line(41, 42, 41, 44),
        _line(59, 42, 59, 44),
    ],
    "umbrella": [
        _arc(50, 48, 48, 42, 180, 360),
        [point for x in (82, 50, 18) for point in _arc(x, 48, 16, 8, 360, 180)],
        _line(50, 42) + _arc(41, 88, 9, 10, 0, 180),
    ],
    "snail": [
        [(48 + n / 2.4 * math.cos(n / 4), 44 + n / 2.4 * math.sin(n / 4)) for n in range(4, 82)],
        _line(20, 66, -4, 82, 92, 82, 108, 70, 110, 44, 96, 40, 90, 62, 76, 66),
        _line(98, 38, 92, 18),
        _line(108, 40, 118, 22),
    ],
    "bicycle": [
        _arc(20, 66, 22, 22),
        _arc(102, 66, 22, 22),
        _line(20, 66, 44, 30, 88, 30, 58, 66, 20, 66),
        _line(58, 66, 40, 18, 30, 18, 50, 18),
        _line(102, 66, 84, 14, 98, 10),
    ],
}


def _traced(outline: Outline, start_ms: float, rng: random.Random) -> Stroke:
    points = [outline[0]]
    for (x0, y0), (x1, y1) in pairwise(outline):
        reports = max(1, round(math.dist((x0, y0), (x1, y1)) / _UNITS_PER_REPORT))
        shares = [report / reports for report in range(1, reports + 1)]
        points += [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]
    # Drawing blind, each stroke starts a little off and wavers.
    off_x, off_y, phase = rng.uniform(-2, 2), rng.uniform(-2, 2), rng.uniform(0, 6)
    return [
        (
            x + off_x + math.sin(phase + place / 7),
            y + off_y + math.cos(phase + place / 9),
            start_ms + place * _REPORT_MS,
        )
        for place, (x, y) in enumerate(points)
    ]


def own_sketches() -> list[Sketch]:
    sketches = []
    for word, outlines in _OUTLINES.items():
        rng = random.Random(word)
        strokes: list[Stroke] = []
        for outline in outlines:
            strokes.append(_traced(outline, strokes[-1][-1][2] + _LIFT_MS if strokes else 0, rng))
        sketches.append(fitted(word, strokes, margin=34))
    return sketches
