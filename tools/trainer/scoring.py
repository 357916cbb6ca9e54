"""How well a model file does, in the firmware's own guesser."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sketchglass.guesser import words
from sketchglass_host.demo.strokes import Sketch, fitted
from sketchglass_host.guessing import calls, load_model, ranked
from trainer.corpus import Example
from trainer.ink import scribble
from trainer.second_tries import WAYS, second_try
from trainer.tracing import Floats

BLIND_SHIFT = 0.08
CLOCK_MS = 30_000
_SCRIBBLES = 100


def _sketch(word: str, strokes: Sequence[Floats], duration_ms: float = 10_000) -> Sketch:
    """Strokes without times are spread evenly over `duration_ms`."""
    if strokes[0].shape[1] < 3:
        counts = np.cumsum([len(stroke) for stroke in strokes])
        times = np.split(np.linspace(0, duration_ms, counts[-1]), counts[:-1])
        strokes = [np.column_stack(pair) for pair in zip(strokes, times, strict=True)]
    return fitted(word, [list(map(tuple, stroke.tolist())) for stroke in strokes])


def _blind(strokes: Sequence[Floats], rng: np.random.Generator) -> list[Floats]:
    size = np.ptp(np.concatenate(strokes)[:, :2], axis=0).max()
    shifted = [stroke.copy() for stroke in strokes]
    for stroke in shifted:
        stroke[:, :2] += rng.normal(0, BLIND_SHIFT * size, 2)
    return shifted


def _first_part(sketch: Sketch, share: float) -> Sketch:
    left, strokes = max(1, round(share * sum(map(len, sketch.strokes)))), []
    for stroke in sketch.strokes:
        if left > 0:
            strokes.append(stroke[:left])
        left -= len(stroke)
    return Sketch(sketch.word, strokes)


def _second_tries(examples: Sequence[Example]) -> dict[str, list[Sketch]]:
    """Each drawing beside another that is scribbled out, in each way; then blind, in all ways."""
    rng = np.random.default_rng(2)

    def retried(example: Example, way: str, blind: bool = False) -> Sketch:
        bad, good = examples[int(rng.integers(len(examples)))].strokes, example.strokes
        bad, good = (_blind(each, rng) if blind else each for each in (bad, good))
        return _sketch(example.word, second_try(bad, good, way, rng))

    tries = {f"Second try, {way}": [retried(each, way) for each in examples] for way in WAYS}
    mixed = [retried(each, WAYS[at % len(WAYS)], True) for at, each in enumerate(examples)]
    return tries | {"Second try, blind": mixed}


def report(path: Path, examples: Sequence[Example], squiggles: Sequence[Example]) -> list[str]:
    model, rng = load_model(path), np.random.default_rng(1)
    number = {words.name(word): word for word in range(words.COUNT)}
    seen = [_sketch(example.word, example.strokes) for example in examples]
    blind = [_sketch(example.word, _blind(example.strokes, rng)) for example in examples]
    lines = [f"{len(examples)} drawings of {len({example.word for example in examples})} words"]
    retried = _second_tries(examples)
    for title, sketches in (
        ("As drawn", seen),
        ("Blind", blind),
        ("First two thirds", [_first_part(sketch, 2 / 3) for sketch in seen]),
        *retried.items(),
    ):
        places = np.array([ranked(model, sketch).index(number[sketch.word]) for sketch in sketches])
        lines.append(f"{title}: {np.mean(places < 1):.1%} first, {np.mean(places < 5):.1%} in five")
    won = [any(word == number[s.word] for _, word in calls(model, s, CLOCK_MS)) for s in blind]
    lines.append(f"Blind, in a game: {np.mean(won):.1%} guessed in time")
    for title, sketches in (
        ("Made-up scribbles", [_sketch("", scribble(rng), CLOCK_MS) for _ in range(_SCRIBBLES)]),
        ("Players' squiggles", [_sketch("", example.strokes) for example in squiggles]),
    ):
        if sketches:
            # Every word is as likely to be the secret, so each call has the same chance to score.
            said = np.mean([len(list(calls(model, sketch, CLOCK_MS))) for sketch in sketches])
            lines.append(f"{title} ({len(sketches)}), in a game: {said / words.COUNT:.1%} score")
    return lines
