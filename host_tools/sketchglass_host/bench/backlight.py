"""Checks that the benchmark's battery life does not come from dimming the picture."""

from sketchglass.battery import PAD_BRIGHTNESS
from sketchglass_host.sim import Unit
from sketchglass_host.sim.probes import Change, DisplayWrite, Event

LEAST_DUTY = 0.5
# In percent, as each unit is when new. Hours are given for these.
BRIGHTNESS = {"lcd": round(100 * LEAST_DUTY), "pad": PAD_BRIGHTNESS}
_BEAT_US = 200_000


class BacklightMeter:
    """Adds up the time in which a picture is shown at less than the stated brightness.

    The dark part of a flash, straight after full light, does not count.
    """

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._duty = self._least = BRIGHTNESS.get(unit.kind, 0) / 100
        self._dim_since: float | None = None
        self._flashing = False
        self._total_us = 0.0

    def __call__(self, event: Event) -> None:
        if isinstance(event, Change) and event.name == "backlight":
            self._close(event.time_us)
            assert isinstance(event.value, float)
            self._flashing, self._duty = self._duty == 1, event.value
            self._look(event.time_us)
        elif isinstance(event, DisplayWrite) and self._duty < self._least and not self._flashing:
            self._close(event.time_us)
            self._look(event.time_us)

    def dim_ms(self, now_us: float) -> float:
        self._close(now_us)
        self._look(now_us)
        return self._total_us / 1000

    def _look(self, now_us: float) -> None:
        if self._duty < self._least:
            pixels = self._unit.pixels()
            if (pixels != pixels[0, 0]).any():
                self._dim_since = now_us

    def _close(self, now_us: float) -> None:
        since, self._dim_since = self._dim_since, None
        if since is not None and not (self._flashing and now_us - since <= _BEAT_US):
            self._total_us += now_us - since
