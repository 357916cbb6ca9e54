"""A game of Forehead for ten who scribble all the time. It prints four numbers for each word."""

import gc
import sys
import time

from . import life, neighbours
from .hands import ready, started, tap_action, until
from .unit import unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .unit import Script


class Stopwatch:
    """Times each pass of the main loop, including any garbage collection in it."""

    def __init__(self) -> None:
        self.longest = self.total = self._began = 0
        unit.on_wake, unit.on_sleep = self._begin, self._end
        self._begin()

    def _begin(self) -> None:
        self._began = time.ticks_us()  # type: ignore[attr-defined]

    def _end(self) -> None:
        taken = time.ticks_us() - self._began  # type: ignore[attr-defined]
        self.longest, self.total = max(self.longest, taken), self.total + taken


def _word() -> "Script":
    yield from tap_action("peek", None, 900)
    yield from tap_action("start")
    yield from until(lambda: unit.app.view.screen == "verdict", "the buzzer", 40000)
    yield from ready()
    guesser = unit.app.view.choices[0]
    yield from tap_action(guesser.id, guesser.arg)
    yield 1000
    yield from until(lambda: unit.app.pad_sync.gallery.saved, "the drawing to be stored")


def _game(count: int) -> "Script":
    neighbours.Pad()
    yield from started()
    gc.threshold(-1)  # type: ignore[attr-defined]
    yield from tap_action("forehead")
    yield from tap_action("players", 10)
    yield from tap_action("begin")
    words: list[tuple[int, ...]] = []
    while len(words) < count and unit.app.view.screen != "winner":
        watch = Stopwatch()
        yield from _word()
        gc.collect()
        live = gc.mem_alloc()  # type: ignore[attr-defined]
        words.append((unit.app.pad_sync.drawing.size, live, watch.longest, watch.total))
        while unit.app.view.screen not in ("read", "winner"):
            yield from tap_action("next")
            yield from ready()
    assert not unit.errors, unit.errors[0]
    print([list(word) for word in words])


def main() -> None:
    # CircuitPython collects after every import, which keeps the heap in one piece for the frame.
    gc.threshold(32768)  # type: ignore[attr-defined]
    neighbours.pair()
    life.run(_game(int(sys.argv[3])))
