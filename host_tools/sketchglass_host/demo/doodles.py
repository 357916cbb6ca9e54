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


def _box(left: float, top: float, right: float, bottom: float) -> Outline:
    return _line(left, top, left, bottom, right, bottom, right, top, left, top)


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

# In Beat the Glass a drawing has to show its word, so the artists know some more.
_MORE_OUTLINES: dict[str, list[Outline]] = {
    "apple": [_arc(50, 58, 38, 36, 280, 620), _line(50, 28, 54, 2), _arc(68, 10, 13, 6)],
    "candle": [_box(38, 36, 62, 110), _line(50, 36, 50, 26), _arc(50, 14, 7, 14)],
    "car": [
        _line(14, 66, 0, 66, 0, 42, 26, 40, 38, 14, 84, 14, 96, 40, 124, 44, 124, 66, 110, 66),
        _line(40, 66, 84, 66),
        _arc(27, 68, 13, 13),
        _arc(97, 68, 13, 13),
    ],
    "chair": [_line(20, 0, 20, 100), _line(20, 55, 70, 55, 70, 100)],
    "clock": [_arc(50, 50, 48, 48), _line(50, 16, 50, 50, 74, 58)],
    "crown": [_line(10, 80, 0, 14, 28, 46, 52, 4, 76, 46, 104, 14, 94, 80, 10, 80)],
    "donut": [_arc(50, 50, 48, 46), _arc(50, 50, 15, 14)],
    "door": [_box(20, 0, 76, 100), _arc(64, 54, 4, 4)],
    "envelope": [_box(0, 0, 110, 66), _line(0, 0, 55, 38, 110, 0)],
    "eyeglasses": [
        _arc(22, 50, 22, 19),
        _arc(84, 50, 22, 19),
        _line(44, 46, 53, 41, 62, 46),
        _line(1, 44, 20, 8, 30, 12),
        _line(106, 46, 122, 8, 132, 12),
    ],
    "flower": [
        _arc(50, 34, 9, 9),
        *(_arc(x, y, 11, 11) for _, (x, y) in _spokes(50, 34, 0, 20, 6)),
        _line(50, 62, 50, 120),
        _arc(63, 96, 13, 5),
    ],
    "hourglass": [_line(20, 0, 80, 0, 54, 50, 80, 100, 20, 100, 46, 50, 20, 0)],
    "ice cream": [_line(26, 44, 50, 112, 74, 44, 26, 44), _arc(50, 30, 27, 27, 150, 390)],
    "ladder": [
        _line(30, 0, 28, 110),
        _line(70, 0, 72, 110),
        *(_line(30, y, 70, y) for y in range(14, 110, 21)),
    ],
    "lollipop": [_arc(50, 24, 24, 24), _line(50, 48, 50, 112)],
    "moon": [_arc(50, 50, 44, 48, 290, 70) + _arc(66, 50, 30, 44, 90, 270)],
    "mountain": [_line(0, 80, 36, 6, 62, 56, 84, 20, 120, 80)],
    "mug": [_box(10, 10, 70, 86), _arc(70, 46, 24, 22, -90, 90)],
    "mushroom": [
        _arc(50, 46, 48, 40, 180, 360) + _line(2, 46),
        _line(38, 46, 34, 96, 66, 96, 62, 46),
    ],
    "rainbow": [_arc(60, 60, radius, radius, 180, 360) for radius in (60, 46, 32)],
    "smiley face": [
        _arc(50, 50, 48, 48),
        _line(36, 28, 36, 42),
        _line(64, 28, 64, 42),
        _arc(50, 56, 28, 22, 10, 170),
    ],
    "snowman": [_arc(50, 92, 28, 26), _arc(50, 47, 21, 19), _arc(50, 14, 14, 14)],
    "stairs": [_line(0, 90, 0, 68, 26, 68, 26, 46, 52, 46, 52, 24, 78, 24, 78, 2, 104, 2)],
    "star": [_line(20, 96, 50, 0, 80, 96, 0, 36, 100, 36, 20, 96)],
    "table": [_box(0, 20, 110, 30), _line(12, 30, 12, 84), _line(98, 30, 98, 84)],
    "tent": [_line(0, 84, 55, 0, 110, 84, 0, 84), _line(40, 84, 55, 40, 70, 84)],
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


def own_sketches(more: bool = False) -> list[Sketch]:
    sketches = []
    for word, outlines in (_OUTLINES | _MORE_OUTLINES if more else _OUTLINES).items():
        rng = random.Random(word)
        strokes: list[Stroke] = []
        for outline in outlines:
            strokes.append(_traced(outline, strokes[-1][-1][2] + _LIFT_MS if strokes else 0, rng))
        sketches.append(fitted(word, strokes, margin=34))
    return sketches
