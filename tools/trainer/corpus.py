"""Reads a folder of Quick, Draw! data and splits it by word and index."""

import gzip
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sketchglass_host.errors import UserError
from trainer.tracing import Floats, trace

TEST = range(5)
VALIDATION = range(5, 11)


@dataclass(frozen=True)
class Example:
    word: str
    index: int
    strokes: list[Floats]  # rows of x, y and, if recorded, ms
    traced: bool = False


def recorded(folder: Path, words: Sequence[str], most: int) -> list[Example]:
    """From every .ndjson or .ndjson.gz file. Without an `index`, a drawing's place counts."""
    found: dict[tuple[str, int], Example] = {}
    counts: Counter[str] = Counter()
    for path in sorted([*folder.glob("*.ndjson"), *folder.glob("*.ndjson.gz")]):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                if not line.strip():
                    continue
                try:
                    entry = json.loads(line)
                    word = entry["word"]
                    index = int(entry.get("index", counts[word]))
                    counts[word] += 1
                    if word in words and index < most:
                        found[word, index] = Example(word, index, _strokes(entry["drawing"]))
                    elif path.name.split(".")[0].endswith(word):
                        break  # the data set's own files hold one word each, and are huge
                except (ValueError, TypeError, KeyError) as error:
                    raise UserError(f"{path}, line {number}, is not a drawing.") from error
    return [found[key] for key in sorted(found)]


def _strokes(drawing: list[list[list[float]]]) -> list[Floats]:
    strokes = [np.array(columns, np.float32).T for columns in drawing]
    if not all(s.ndim == 2 and len(s) and s.shape[1] in (2, 3) for s in strokes):
        raise ValueError("a stroke is xs, ys and perhaps times")
    if not math.isfinite(np.concatenate(strokes).sum()):
        raise ValueError("a stroke needs finite points")
    return strokes


def to_learn(
    folder: Path, words: Sequence[str], wanted: range, have: list[Example]
) -> list[Example]:
    """A drawing has one index in both kinds of file, so none outside `wanted` gets in."""
    return [e for e in have if e.index in wanted] + _traced(folder, words, wanted, have)


def _traced(
    folder: Path, words: Sequence[str], wanted: range, have: list[Example]
) -> list[Example]:
    """From bitmaps.npz, if it is there: `words`, and `images` by word, index, row and column."""
    if not (folder / "bitmaps.npz").exists():
        return []
    with np.load(folder / "bitmaps.npz") as file:
        images = dict(zip(file["words"].tolist(), file["images"], strict=True))
    taken = {(example.word, example.index) for example in have}
    keys = [
        (word, index)
        for word in words
        for index in range(len(images.get(word, ())))
        if index in wanted and (word, index) not in taken
    ]

    def examples() -> Iterator[Example]:
        for first in range(0, len(keys), 1000):
            batch = keys[first : first + 1000]
            strokes = trace(np.array([images[word][index] for word, index in batch]))
            yield from (Example(*k, s, True) for k, s in zip(batch, strokes, strict=True) if s)

    return list(examples())
