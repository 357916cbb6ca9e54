"""Runs the firmware's own guesser on a PC, over the simulator's ulab."""

import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from sketchglass.guesser import words
from sketchglass.store.drawing import DOWN, LIMIT, MOVE, Drawing
from sketchglass_host.demo.strokes import Sketch
from sketchglass_host.errors import UserError
from sketchglass_host.sim.standins import ulab

if TYPE_CHECKING:
    from sketchglass.guesser.model import Model
    from sketchglass.guesser.trail import Trail

MODEL_PATH = Path(words.__file__).with_name("model.sgm")


def provide_ulab() -> None:
    """Makes `sketchglass.guesser` importable outside the simulator."""
    package: Any = ModuleType("ulab")
    package.numpy = ModuleType("ulab.numpy")
    vars(package.numpy).update(ulab.NUMPY)
    sys.modules.setdefault("ulab", package)


def load_model(path: Path = MODEL_PATH) -> "Model":
    provide_ulab()
    from sketchglass.guesser.model import Model, ModelError

    try:
        return Model(str(path))
    except ModelError as error:
        raise UserError(f"{path}: {error}. Install sketchglass again, or train it again.") from None


def touches(sketch: Sketch) -> list[tuple[int, int, int, int]]:
    """The sketch as touch events (kind, x, y, ms), thinned out if a Drawing cannot hold all."""
    every = 1 + sum(map(len, sketch.strokes)) * 4 // LIMIT
    return [
        (MOVE if place else DOWN, round(x), round(y), round(ms))
        for stroke in sketch.strokes
        for place, (x, y, ms) in enumerate(stroke[::every])
    ]


def finished(slices: Iterator[None]) -> Any:
    """Runs a generator that works in slices to its end, and returns its result."""
    while True:
        try:
            next(slices)
        except StopIteration as end:
            return end.value


def trail_of(sketch: Sketch) -> "Trail":
    from sketchglass.guesser.trail import Trail

    drawing, trail = Drawing(), Trail()
    for touch in touches(sketch):
        drawing.add(*touch)
    finished(trail.follow(drawing))
    return trail


def ranked(model: "Model", sketch: Sketch) -> list[int]:
    """Every word's number, the likeliest first."""
    chances = finished(model.chances(trail_of(sketch)))
    return sorted(range(words.COUNT), key=lambda word: -chances[word])


def calls(model: "Model", sketch: Sketch, duration_ms: int) -> Iterator[tuple[int, int]]:
    """The time and word of each guess called out during the sketch, if computing took no time."""
    from sketchglass.guesser.caller import Caller

    caller, drawing, waiting = Caller(model), Drawing(), touches(sketch)[::-1]
    said: list[int] = []
    now = 0
    while now < duration_ms:
        while waiting and waiting[-1][3] <= now:
            drawing.add(*waiting.pop())
        word = caller.work(drawing, said, now)
        if word is not None:
            said.append(word)
            yield now, word
        now = max(now, caller.due)
