"""A World whose virtual time follows the wall clock."""

import asyncio
import math
import threading
import time
from collections.abc import Callable

from sketchglass_host.sim import Unit, World
from sketchglass_host.sim.web.hands import Hands
from sketchglass_host.sim.web.pictures import Pixels

TICK_S = 0.008
LONGEST_SLICE_MS = 40
# Time lost beyond this (a busy or suspended PC) is forgotten instead of raced through.
CATCH_UP_MS = 500


class Prop:
    """One unit on the stage, with the hands on it and its latest picture."""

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
    def __init__(self, world: World, wall_s: Callable[[], float] = time.perf_counter) -> None:
        self.world = world
        self._wall_s = wall_s
        self.props = {unit.name: Prop(unit) for unit in world.units}
        self._language = "en"

    @property
    def language(self) -> str:
        """The table unit's, or the one that it had before it was switched off or fell asleep."""
        if self.world.table and (evening := getattr(self.world.table.app, "evening", None)):
            self._language = evening.kit.language
        return self._language

    def advance(self, ms: float) -> None:
        end = self.world.now_ms + ms
        while (now := self.world.now_ms) < end:
            due = min(prop.hands.step(now) for prop in self.props.values())
            self.world.run(max(1, math.ceil(min(due, end) - now)))

    async def keep_time(self, each_pass: Callable[[], object], stop: threading.Event) -> None:
        origin = 1000 * self._wall_s() - self.world.now_ms
        while not stop.is_set():
            each_pass()
            behind = 1000 * self._wall_s() - origin - self.world.now_ms
            # USB work can run ahead of the clock; the units must not freeze to make up for it.
            origin += behind - min(max(behind, -LONGEST_SLICE_MS), CATCH_UP_MS)
            self.advance(min(behind, LONGEST_SLICE_MS))
            await asyncio.sleep(0 if behind > LONGEST_SLICE_MS else TICK_S)
