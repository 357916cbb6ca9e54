"""Measures the delay from a touch report to its pixels on the display's bus."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from sketchglass.boards.descriptions import describe
from sketchglass.store.drawing import HEIGHT, INK_RGB, INK_WIDTH, WIDTH
from sketchglass_host.sim.probes import BusTransfer, DisplayWrite, Event, Point, Press, TouchReady

INK_565 = INK_RGB >> 8 & 0xF800 | INK_RGB >> 5 & 0x07E0 | INK_RGB >> 3 & 0x001F
_RADIUS = INK_WIDTH // 2
_ALONG = np.arange(-_RADIUS, _RADIUS + 1) ** 2
_BRUSH = _ALONG[:, None] + _ALONG <= (INK_WIDTH / 2) ** 2


@dataclass
class _Stroke:
    waiting: list[tuple[float, Point]] = field(default_factory=list)
    shown: bool = False


class InkMeter:
    """Measures ink latency on a pad that starts blank.

    A touch sample has arrived when the whole round brush is inked at its place, or at the place of
    a later sample of its stroke. A sample whose place is inked already is left out.
    """

    def __init__(self) -> None:
        self.latencies_us: list[float] = []
        self.samples_missed = self.strokes = self.strokes_lost = 0
        self.wire_bytes = self.inked_pixels = 0
        self.erases_us: list[float] = []
        self.touch_gaps_us: list[float] = []  # between two reads, during an erase
        self.changed_us = 0.0  # when ink last came or went
        self._ink = np.zeros((HEIGHT, WIDTH), bool)
        self._strokes: list[_Stroke] = []
        self._unfinished: list[_Stroke] = []
        self._touching = self._erasing = False
        self._bytes = 0
        self._pressed_us = 0.0
        self._reads_us: list[float] = []

    @property
    def blank(self) -> bool:
        return not self._ink.any()

    def __call__(self, event: Event) -> None:
        if isinstance(event, DisplayWrite):
            self._write(event)
        elif isinstance(event, TouchReady):
            self._sample(event)
        elif isinstance(event, Press):
            self._pressed_us, self._reads_us = event.time_us, []
        elif (
            self._erasing
            and isinstance(event, BusTransfer)
            and event.address == describe("pad").address("touch")
        ):
            self._reads_us.append(event.time_us)

    def end_drawing(self) -> None:
        """Call when the ink has settled, and then press the erase button."""
        self.wire_bytes += self._bytes
        self.inked_pixels += int(self._ink.sum())
        self.strokes += len(self._strokes)
        self.strokes_lost += sum(bool(s.waiting) and not s.shown for s in self._strokes)
        self.samples_missed += sum(len(stroke.waiting) for stroke in self._strokes)
        self._strokes, self._unfinished, self._erasing = [], [], True

    def end_erase(self) -> None:
        """Call a while after the panel has become blank."""
        if self.changed_us > self._pressed_us:
            self.erases_us.append(self.changed_us - self._pressed_us)
            moments = pairwise([self._pressed_us, *self._reads_us])
            self.touch_gaps_us += [b - a for a, b in moments if a < self.changed_us]
        self._erasing, self._bytes = False, 0

    def _sample(self, event: TouchReady) -> None:
        if event.points and not self._touching:
            self._strokes.append(_Stroke())
            self._unfinished = [s for s in self._unfinished if s.waiting] + self._strokes[-1:]
        self._touching = bool(event.points)
        if event.points and not self._inked(event.points[0]):
            self._strokes[-1].waiting.append((event.time_us, event.points[0]))

    def _inked(self, point: Point) -> bool:
        left, top = point[0] - _RADIUS, point[1] - _RADIUS
        return bool(self._ink[top : top + INK_WIDTH, left : left + INK_WIDTH][_BRUSH].all())

    def _write(self, event: DisplayWrite) -> None:
        self._bytes += event.wire_bytes
        left, top, right, bottom = event.area
        ink = event.pixels == INK_565
        if (ink == self._ink[top:bottom, left:right]).all():
            return
        self._ink[top:bottom, left:right] = ink
        self.changed_us = event.time_us
        for stroke in self._unfinished:
            for count in range(len(stroke.waiting), 0, -1):
                x, y = stroke.waiting[count - 1][1]
                near = left - _RADIUS <= x < right + _RADIUS
                if near and top - _RADIUS <= y < bottom + _RADIUS and self._inked((x, y)):
                    self.latencies_us += [event.time_us - at for at, _ in stroke.waiting[:count]]
                    del stroke.waiting[:count]
                    stroke.shown = True
                    break
