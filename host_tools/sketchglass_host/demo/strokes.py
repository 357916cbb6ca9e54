"""Recorded drawings, scaled to the pad."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

from sketchglass.store.drawing import HEIGHT, WIDTH
from sketchglass_host.errors import UserError

MARGIN = 10
MOST_BYTES = 20 * 1024 * 1024

Point = tuple[float, float, float]  # x, y, and ms since the drawing began
Stroke = list[Point]


@dataclass(frozen=True)
class Sketch:
    word: str
    strokes: list[Stroke]


def fitted(word: str, strokes: list[Stroke], margin: int = MARGIN) -> Sketch:
    """As large as the pad allows, centred, and starting at time 0."""
    xs, ys, times = zip(*(point for stroke in strokes for point in stroke), strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    scale = min((WIDTH - 2 * margin) / (width or 1), (HEIGHT - 2 * margin) / (height or 1))
    left = (WIDTH - width * scale) / 2 - min(xs) * scale
    top = (HEIGHT - height * scale) / 2 - min(ys) * scale
    start = min(times)
    return Sketch(
        word,
        [[(left + x * scale, top + y * scale, t - start) for x, y, t in line] for line in strokes],
    )


def _stroke(columns: list[list[float]], start_ms: float) -> Stroke:
    """Without its third column, the times, a stroke is drawn at a steady pace."""
    xs, ys, *timed = columns
    times = timed[0] if timed else [start_ms + 60 * place for place in range(len(xs))]
    points = [(float(x), float(y), float(t)) for x, y, t in zip(xs, ys, times, strict=True)]
    if not points or not all(math.isfinite(value) for point in points for value in point):
        raise ValueError("a stroke needs finite points")
    return points


def read_sketches(path: Path) -> list[Sketch]:
    """One drawing a line: {"word": ..., "drawing": [[xs, ys, milliseconds], ...]}."""
    if path.stat().st_size > MOST_BYTES:
        raise UserError(f"{path} is larger than 20 MB. Keep only its first lines.")
    sketches = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
            strokes: list[Stroke] = []
            for columns in entry["drawing"]:
                strokes.append(_stroke(columns, strokes[-1][-1][2] + 300 if strokes else 0))
            sketches.append(fitted(str(entry.get("word", "")), strokes))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise UserError(
                f"{path}, line {number}, is not a drawing. Each line should read "
                '{"word": "cat", "drawing": [[xs, ys, milliseconds], ...]}.'
            ) from error
    if not sketches:
        raise UserError(f"{path} holds no drawings.")
    return sketches
