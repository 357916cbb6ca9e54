"""The MagTag's e-ink panel, which takes seconds to change and needs no power to stay."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..clock import Clock, Timer
from ..probes import Change, Probes

WIDTH, HEIGHT = 296, 128


class Refresh(NamedTuple):
    called_ms: float
    started_ms: float
    visible_ms: float  # when it is due to end; a power cut may come first
    pixels: NDArray[np.uint8]  # grey: 0, 85, 170 or 255


class Epaper:
    def __init__(self, clock: Clock, probes: Probes, busy_us: float) -> None:
        self.frame = self.refused = 0
        self.refreshes: list[Refresh] = []
        self.ink = bytearray(b"\xff" * (WIDTH * HEIGHT))
        self.busy_until: float = 0
        self._grey = np.frombuffer(self.ink, np.uint8).reshape(HEIGHT, WIDTH)
        self._clock, self._probes, self._busy_us = clock, probes, busy_us
        self._end: Timer | None = None

    @property
    def active(self) -> bool:
        return self._end is not None

    def picture(self) -> NDArray[np.uint8]:
        return np.repeat(self._grey[:, :, None], 3, axis=2)

    def start(self, pixels: NDArray[np.uint8], called_us: float) -> None:
        now = self._clock.now
        self.busy_until = now + self._busy_us
        self.refreshes.append(Refresh(called_us / 1000, now / 1000, self.busy_until / 1000, pixels))
        self._end = self._clock.at(self.busy_until, lambda: self._settle(pixels))
        self._probes.emit(Change(now, "panel", True))

    def interrupt(self) -> None:
        """The worst case for a secret: both the old and the new picture can be read."""
        if self._end:
            self._clock.cancel(self._end)
            self._settle(self._grey // 2 + self.refreshes[-1].pixels // 2)

    def _settle(self, pixels: NDArray[np.uint8]) -> None:
        self._end = None
        self._grey[:] = pixels
        self.frame += 1
        self._probes.emit(Change(self._clock.now, "panel", False))
