"""A model of the MagTag's e-ink panel: how waveforms change its pixels, and their ghosts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..clock import Clock, Timer
from ..probes import Change, Probes

WIDTH, HEIGHT = 296, 128
TO_BLACK, REST, TO_WHITE = -1, 0, 1
SWING_US = 280_000  # from black to white; a shorter drive leaves a grey
# How grey a pixel stays after a fast refresh has cleared it. These values are guesses.
FIRST_GHOST, GHOST_STEP, DARKEST_GHOST = 12, 2, 60
_KEPT_PICTURES = 1000

Grey = NDArray[np.uint8]
Waveform = Sequence[tuple[int, float]]  # a direction and its length in µs, and so on


class Refresh(NamedTuple):
    called_ms: float
    started_ms: float
    visible_ms: float  # when it is due to end; a power cut may come first
    pixels: Grey  # 0 is black and 255 white, without ghosts; empty after 1,000 more refreshes

    @property
    def fast(self) -> bool:
        """Whether this was a fast refresh, which does not flash and leaves ghosts."""
        return isinstance(self, FastRefresh)


class FastRefresh(Refresh):
    __slots__ = ()


def length_us(waveform: Waveform) -> float:
    return sum(length for _, length in waveform)


def _flashes(waveform: Waveform) -> bool:
    return all(
        sum(length for way, length in waveform if way == wanted) >= SWING_US
        for wanted in (TO_BLACK, TO_WHITE)
    )


def _outcomes(waveform: Waveform) -> Grey:
    """A table of the grey level that each grey level ends at under this waveform."""
    levels = np.arange(256.0)
    for direction, length in waveform:
        levels = np.clip(levels + direction * 255 * length / SWING_US, 0, 255)
    return levels.round().astype(np.uint8)


class Epaper:
    def __init__(self, clock: Clock, probes: Probes, busy_us: float) -> None:
        self.frame = 0
        self.refused = 0  # refreshes, commands and resets that came while it was busy
        self.refreshes: list[Refresh] = []
        self.ink = bytearray(b"\xff" * (WIDTH * HEIGHT))
        self.busy_until: float = 0
        self._grey = np.frombuffer(self.ink, np.uint8).reshape(HEIGHT, WIDTH)
        self._clock, self._probes, self._busy_us = clock, probes, busy_us
        self._end: Timer | None = None
        self._wipes = np.zeros((HEIGHT, WIDTH), int)  # of each pixel, since it last flashed

    @property
    def active(self) -> bool:
        return self._end is not None

    def picture(self) -> Grey:
        return np.repeat(self._grey[:, :, None], 3, axis=2)

    def start(self, pixels: Grey, called_us: float) -> None:
        """Starts CircuitPython's own kind of refresh, which flashes and has four greys."""
        self._wipes[:] = 0
        self._run(Refresh, pixels, pixels, called_us, self._busy_us)

    def drive(
        self, choices: Grey, waveforms: Sequence[Waveform], called_us: float, busy_us: float
    ) -> None:
        """Starts a refresh in which each pixel gets the waveform that `choices` selects for it."""
        before = np.where(self._grey >= 255 - DARKEST_GHOST, 255, self._grey)
        pixels = np.array([_outcomes(waveform) for waveform in waveforms])[choices, before]
        flashed = np.array([_flashes(waveform) for waveform in waveforms])[choices]
        self._wipes = np.where(flashed, 0, self._wipes + (pixels > before))
        ghost = np.minimum(FIRST_GHOST + GHOST_STEP * (self._wipes - 1), DARKEST_GHOST)
        seen = np.where(flashed | (pixels < before), pixels, self._grey)
        seen = np.where(~flashed & (pixels > before), np.minimum(pixels, 255 - ghost), seen)
        kind = Refresh if flashed.all() else FastRefresh
        self._run(kind, pixels, seen.astype(np.uint8), called_us, busy_us)

    def interrupt(self) -> None:
        """Cuts a refresh short. In this worst case for a secret, both pictures stay readable."""
        if self._end:
            self._clock.cancel(self._end)
            self._settle(self._grey // 2 + self.refreshes[-1].pixels // 2)

    def _run(
        self, kind: type[Refresh], pixels: Grey, seen: Grey, called_us: float, busy_us: float
    ) -> None:
        now, refreshes = self._clock.now, self.refreshes
        self.busy_until = now + busy_us
        refreshes.append(kind(called_us / 1000, now / 1000, self.busy_until / 1000, pixels))
        if len(refreshes) > _KEPT_PICTURES:  # a running hourglass adds one every second
            old = refreshes[-1 - _KEPT_PICTURES]
            refreshes[-1 - _KEPT_PICTURES] = old._replace(pixels=np.zeros((0, 0), np.uint8))
        self._end = self._clock.at(self.busy_until, lambda: self._settle(seen))
        self._probes.emit(Change(now, "panel", True))

    def _settle(self, pixels: Grey) -> None:
        self._end = None
        self._grey[:] = pixels
        self.frame += 1
        self._probes.emit(Change(self._clock.now, "panel", False))
