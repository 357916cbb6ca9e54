"""Plays a browser's input on a unit at a pace that a real hand could manage.

A click can be over between two touch samples, and a mouse can cross the screen in one event, which
the pad would rightly ignore as an impossible jump. So input is queued and stretched, never dropped.
"""

import math
from collections import deque
from collections.abc import Hashable, Iterator

from sketchglass_host.sim import Unit

Point = tuple[int, int]
Gesture = Iterator[float]  # yields the milliseconds to wait before it goes on

FINGERS = 5  # the touch chip reports nothing at all beyond this
PIXELS_PER_MS = 3
STEP_MS = 4
SETTLE_MS = 24
UNREAD_LIMIT_MS = 400
BUTTON_MS = 50
# Moves are replayed slightly faster than they were made, so that a backlog always drains.
CATCH_UP = 0.8
LONGEST_GAP_MS = 20
BACKLOG_LIMIT = 2000


class Hands:
    """The queue of touches and button presses for one unit. An `owner` is one browser tab."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._queue: deque[Gesture] = deque()
        self._due = 0.0
        self._on_screen: dict[Hashable, Point] = {}
        self._reads_before = 0
        # These two already count what is still queued.
        self._fingers: dict[tuple[Hashable, int], float] = {}
        self._buttons: set[tuple[Hashable, int]] = set()

    def touch(self, owner: Hashable, finger: int, point: Point, browser_ms: float) -> None:
        key = (owner, finger)
        if len(self._queue) >= BACKLOG_LIMIT:
            return
        if key in self._fingers:
            gap = min(max(browser_ms - self._fingers[key], 0), LONGEST_GAP_MS)
            self._queue.append(self._slide(key, point, gap * CATCH_UP / len(self._fingers)))
        elif len(self._fingers) < FINGERS:
            self._queue.append(self._land(key, point))
        else:
            return
        self._fingers[key] = browser_ms

    def lift(self, owner: Hashable, finger: int) -> None:
        if self._fingers.pop((owner, finger), None) is not None:
            self._queue.append(self._leave((owner, finger)))

    def press(self, owner: Hashable, button: int) -> None:
        if len(self._queue) >= BACKLOG_LIMIT:
            return
        if not self._held(button):
            self._queue.append(self._push(button, down=True))
        self._buttons.add((owner, button))

    def release(self, owner: Hashable, button: int) -> None:
        if (owner, button) in self._buttons:
            self._buttons.remove((owner, button))
            if not self._held(button):
                self._queue.append(self._push(button, down=False))

    def let_go(self, owner: Hashable) -> None:
        for _, finger in list(self._fingers):
            self.lift(owner, finger)
        for _, button in list(self._buttons):
            self.release(owner, button)

    def step(self, now_ms: float) -> float:
        """Plays the input that is due, and returns the time of the next, in milliseconds."""
        while self._queue and self._due < now_ms + 1:
            wait = next(self._queue[0], None)
            if wait is None:
                self._queue.popleft()
            else:
                self._due = max(self._due, now_ms) + wait
        return self._due if self._queue else math.inf

    def _held(self, button: int) -> bool:
        return any(held == button for _, held in self._buttons)

    def _push(self, button: int, down: bool) -> Gesture:
        (self._unit.press if down else self._unit.release)(button)
        yield BUTTON_MS

    def _land(self, key: Hashable, point: Point) -> Gesture:
        self._move(key, point)
        yield from self._until_read()

    def _slide(self, key: Hashable, end: Point, at_least_ms: float) -> Gesture:
        start = self._on_screen[key]
        duration = max(math.dist(start, end) / PIXELS_PER_MS, at_least_ms)
        steps = max(1, math.ceil(duration / STEP_MS))
        for step in range(1, steps + 1):
            x, y = (round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True))
            if (x, y) != self._on_screen[key]:
                self._move(key, (x, y))
            yield duration / steps

    def _leave(self, key: Hashable) -> Gesture:
        yield from self._until_read()
        self._move(key, None)
        yield from self._until_read()

    def _move(self, key: Hashable, point: Point | None) -> None:
        if point:
            self._on_screen[key] = point
        else:
            del self._on_screen[key]
        self._reads_before = self._unit.touch_reads
        self._unit.touch(list(self._on_screen.values()))

    def _until_read(self) -> Gesture:
        """Keeps the fingers still until the chip has sampled them and the firmware has asked."""
        yield SETTLE_MS
        unit = self._unit
        for _ in range(UNREAD_LIMIT_MS // STEP_MS):
            if unit.touch_reads != self._reads_before or not _feels(unit):
                return
            yield STEP_MS


def _feels(unit: Unit) -> bool:
    return unit.status == "running" and "touch" not in unit.unplugged
