"""Recorded drawings, scaled to the pad."""

import json
from dataclasses import dataclass
from pathlib import Path

from sketchglass.store.drawing import HEIGHT, WIDTH
from sketchglass_host.errors import UserError

MARGIN = 10
MOST_BYTES = 20 * 1024 * 1024
_LONGEST_LINE = 1_000_000
_MOST_POINTS = 2_000_000
_MOST_DRAWINGS = 100_000
_LARGEST_COORDINATE = 1_000_000
_LONGEST_MS = 3_600_000
_SMALLEST_SIZE = 1e-6  # anything narrower is a dot or a straight line

Point = tuple[float, float, float]  # x, y, and ms since the drawing began
Stroke = list[Point]


@dataclass(frozen=True)
class Sketch:
    word: str
    strokes: list[Stroke]


def fitted(word: str, strokes: list[Stroke], margin: int = MARGIN) -> Sketch:
    """The drawing made as large as the pad allows, centred, and starting at time 0."""
    xs, ys, times = zip(*(point for stroke in strokes for point in stroke), strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    across, down = (size if size > _SMALLEST_SIZE else 1 for size in (width, height))
    scale = min((WIDTH - 2 * margin) / across, (HEIGHT - 2 * margin) / down)
    left = (WIDTH - width * scale) / 2 - min(xs) * scale
    top = (HEIGHT - height * scale) / 2 - min(ys) * scale
    start = min(times)
    return Sketch(
        word,
        [[(left + x * scale, top + y * scale, t - start) for x, y, t in line] for line in strokes],
    )


def _stroke(columns: list[list[float]], start_ms: float) -> Stroke:
    """The points of [xs, ys, times]. Without the times, the stroke is drawn at a steady pace."""
    xs, ys, *timed = columns
    times = timed[0] if timed else [start_ms + 60 * place for place in range(len(xs))]
    points = [(float(x), float(y), float(t)) for x, y, t in zip(xs, ys, times, strict=True)]
    # Written so that "not a number" fails each comparison.
    if not points or not all(
        abs(value) <= _LARGEST_COORDINATE for x, y, _ in points for value in (x, y)
    ):
        raise ValueError("a stroke needs points within range")
    return points


def _sketch(line: bytes) -> Sketch:
    entry = json.loads(line)
    strokes: list[Stroke] = []
    for columns in entry["drawing"]:
        strokes.append(_stroke(columns, strokes[-1][-1][2] + 300 if strokes else 0))
    sketch = fitted(str(entry.get("word", "")), strokes)
    if not all(ms <= _LONGEST_MS for stroke in sketch.strokes for _, _, ms in stroke):
        raise ValueError("the drawing takes too long")
    return sketch


def read_sketches(path: Path) -> list[Sketch]:
    """Reads a file with one drawing a line: {"word": ..., "drawing": [[xs, ys, times], ...]}."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise UserError(f"{path} is larger than 20 MB. Keep only its first lines.")
    sketches, points = [], 0
    for number, line in enumerate(data.splitlines(), 1):
        if not line.strip():
            continue
        if len(line) > _LONGEST_LINE:
            raise UserError(
                f"{path}, line {number}, is over 1 MB. Give each drawing a line, or fewer points."
            )
        try:
            sketches.append(_sketch(line))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
            raise UserError(
                f"{path}, line {number}, is not a drawing. Each line should read "
                '{"word": "cat", "drawing": [[xs, ys, milliseconds], ...]}, with coordinates of '
                f"at most {_LARGEST_COORDINATE:,}, drawn within an hour."
            ) from error
        points += sum(map(len, sketches[-1].strokes))
        if points > _MOST_POINTS or len(sketches) > _MOST_DRAWINGS:
            raise UserError(
                f"{path} has over {_MOST_DRAWINGS:,} drawings or {_MOST_POINTS:,} points. "
                f"Keep only its first {number - 1:,} lines."
            )
    if not sketches:
        raise UserError(f"{path} holds no drawings.")
    return sketches
