"""The benchmark's scripts. Each prints a list with a number for every pass."""

import gc
import sys
import time

from sketchglass.link.messages import PadState

from . import life, neighbours
from .chips import glass
from .hands import started, tap_action, until
from .unit import unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .unit import Script

WINDOW_MS = 10000
_REPORT_MS = 12
_PASSES_PER_COLLECTION = 100


class Meter:
    """Measures each pass of the main loop, from waking to the next sleep.

    Counting the heap takes far longer than a pass, so a run measures either time or bytes.
    """

    def __init__(self) -> None:
        self.event = False
        self._read = getattr(*{"us": (time, "ticks_us"), "bytes": (gc, "mem_alloc")}[sys.argv[3]])
        self._passes: list[int] = []  # each cost, times two, plus one for an event
        self._before = 0
        gc.disable()
        unit.on_wake, unit.on_sleep = self._begin, self._end

    def _begin(self) -> None:
        if len(self._passes) % _PASSES_PER_COLLECTION == 0:
            gc.collect()
        self._before = self._read()

    def _end(self) -> None:
        cost = self._read() - self._before
        self._passes.append(2 * cost + self.event)
        self.event = False

    def report(self) -> None:
        gc.enable()
        print(self._passes)


def _drawing() -> "Script":
    link = neighbours.Table().link
    yield from started()
    link.show(PadState("ready", 1, 30000, 30000), unit.now)
    yield 8000  # as in a game, the brush is made ready while the word is read
    link.show(PadState("draw", 1, 30000, 30000, True), unit.now)
    yield from until(lambda: unit.app.link.mode == "draw", "the clock")
    yield 200
    meter, reports = Meter(), WINDOW_MS // _REPORT_MS
    begun = unit.now
    for step in range(reports):
        glass.touch(neighbours.scribble(step))
        meter.event = True
        yield begun + (step + 1) * _REPORT_MS - unit.now
    assert unit.app.link.drawing.size == 3 * reports and link.drawing.size > 2 * reports
    meter.report()


def _sand() -> "Script":
    neighbours.Pad()
    yield from started()
    for action in ("forehead", "begin", "peek", "start"):
        yield from tap_action(action, None, 500)
    yield 1500
    sand = __import__("sketchglass.table.lcd.sand", None, None, ("Sand",)).Sand
    advance = sand.advance

    def noting_advance(self: object, share: float, tilt: float, running: bool, late: bool) -> None:
        meter.event = True
        advance(self, share, tilt, running, late)

    sand.advance = noting_advance
    meter = Meter()
    yield WINDOW_MS
    assert unit.app.view.screen == "clock" and unit.app.pad_sync.drawing.size
    meter.report()


def main() -> None:
    neighbours.pair()
    life.run(_drawing() if unit.kind == "pad" else _sand())
