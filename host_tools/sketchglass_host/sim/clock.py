"""Simulated time, in microseconds, and the queue of scheduled events."""

import itertools
from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

Timer = list[Any]  # [time, order, action]: a list, because the heap compares lists in C


class Clock:
    def __init__(self) -> None:
        self.now: float = 0
        # Nothing else happens before this time, so a unit may move `now` up to it by itself.
        self.quiet_until: float = 0
        self._timers: list[Timer] = []
        self._order = itertools.count()
        self._running = False

    def at(self, time: float, action: Callable[[], object]) -> Timer:
        timer = [time, next(self._order), action]
        heappush(self._timers, timer)
        if time < self.quiet_until:
            self.quiet_until = time
        return timer

    def after(self, delay: float, action: Callable[[], object]) -> Timer:
        return self.at(self.now + delay, action)

    @staticmethod
    def cancel(timer: Timer | None) -> None:
        if timer:
            timer[2] = None

    def run_to(self, end: float) -> None:
        if self._running:
            raise RuntimeError("time is already running: schedule the action with World.after")
        timers = self._timers
        self._running = True
        try:
            while timers and timers[0][0] <= end:
                time, _, action = heappop(timers)
                if action:
                    if time > self.now:
                        self.now = time
                    self.quiet_until = timers[0][0] if timers and timers[0][0] < end else end
                    action()
            self.now = max(self.now, end)
        finally:
            self._running = False
