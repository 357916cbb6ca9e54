"""Runs a World in real time, so that people can play with it."""

import asyncio
import math
import threading
import time
from collections.abc import Callable

from sketchglass_host.sim import Unit, World
from sketchglass_host.sim.web.hands import Hands
from sketchglass_host.sim.web.overlays import language_of
from sketchglass_host.sim.web.pictures import Pixels

TICK_S = 0.008
LONGEST_SLICE_MS = 40
# Time lost beyond this (a busy or suspended PC) is forgotten instead of raced through.
CATCH_UP_MS = 500


class Prop:
    """One unit as the page uses it: its queued input and a cached copy of its screen."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.hands = Hands(unit)
        self._frame = unit.frame
        self._pixels = unit.pixels().copy()

    def pixels(self) -> Pixels:
        if self.unit.frame != self._frame:
            self._frame, self._pixels = self.unit.frame, self.unit.pixels().copy()
        return self._pixels


class Stage:
    """Keeps a World's virtual time in step with the wall clock, and plays queued input on it."""

    def __init__(self, world: World, wall_s: Callable[[], float] = time.perf_counter) -> None:
        self.world = world
        self._wall_s = wall_s
        self.props = {unit.name: Prop(unit) for unit in world.units}
        self._language = "en"

    @property
    def language(self) -> str:
        """The table unit's language. While the unit is off or asleep, the last one it had."""
        if self.world.table:
            self._language = language_of(self.world.table) or self._language
        return self._language

    def advance(self, ms: float) -> None:
        end = self.world.now_ms + ms
        while (now := self.world.now_ms) < end:
            due = min(prop.hands.step(now) for prop in self.props.values())
            self.world.run(max(1, math.ceil(min(due, end) - now)))

    async def keep_time(self, each_pass: Callable[[], object], stop: threading.Event) -> None:
        """Runs the World until `stop` is set, calling `each_pass` before each slice of time."""
        origin = 1000 * self._wall_s() - self.world.now_ms
        while not stop.is_set():
            each_pass()
            behind = 1000 * self._wall_s() - origin - self.world.now_ms
            # USB work can run ahead of the clock; the units must not freeze to make up for it.
            origin += behind - min(max(behind, -LONGEST_SLICE_MS), CATCH_UP_MS)
            self.advance(min(behind, LONGEST_SLICE_MS))
            await asyncio.sleep(0 if behind > LONGEST_SLICE_MS else TICK_S)
