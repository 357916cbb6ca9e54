"""Estimates a unit's current from the state of its pins and parts. No current has been measured."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from sketchglass.boards.descriptions import describe
from sketchglass_host.sim.probes import Change, Event, Transmit

USABLE_SHARE = 0.85  # of a battery's rated capacity


@dataclass(frozen=True)
class Currents:
    """Each part's current, in mA from the battery. Sources: docs/maintainers/performance.md."""

    cell_mah: float
    idle: float
    busy: float
    listening: float  # on top of the processor
    transmitting: float  # on top of both
    panel: float  # the LCD and its touch chip; the e-ink panel while it refreshes
    chips: float  # accelerometer, EEPROM, gauge
    tone: float
    backlight: float = 0  # at full duty
    amplifier: float = 0
    light: float = 0  # each, when powered
    light_colour: float = 0  # each colour of each, at full


# The ESP32-S3's datasheet, at 240 MHz, gives 32.9 and 51.2 mA with every peripheral's clock off
# and these with all on.
FEATHER = Currents(1200, 47.6, 65.9, 60, 250, panel=20, chips=1, tone=5, backlight=175)
MAGTAG = Currents(
    420, 30, 50, 38, 240, panel=8, chips=1, tone=100, amplifier=4, light=1, light_colour=12
)
# Nothing is published about its backlight, so it is given the wing's.
WAVESHARE = replace(FEATHER, chips=10, tone=100, amplifier=4)
_BOARDS = {"feather": FEATHER, "magtag": MAGTAG, "waveshare": WAVESHARE}
_PARTS = {
    "cpu": "processor",
    "radio": "radio",
    "backlight": "backlight",
    "panel": "panel",
    "tone": "sound",
    "amplifier": "sound",
    "lights": "lights",
}


class CurrentMeter:
    """Adds up a unit's current from when it is passed to `Unit.watch`."""

    def __init__(self, kind: str, board: str | None = None) -> None:
        unit = describe(kind, board)
        self._currents = replace(_BOARDS[unit.key], cell_mah=unit.cell_mah)
        self._began_us: float | None = None
        self._drawing: dict[str, tuple[float, float]] = {}  # mA, and since when
        self._charge: Counter[str] = Counter()  # mA times µs

    def __call__(self, event: Event) -> None:
        if isinstance(event, Change) and event.name in _PARTS:
            now, name, value = event
            if self._began_us is None:
                self._began_us = now
            milliamps, since = self._drawing.get(name, (0, now))
            self._charge[name] += round(milliamps * (now - since))
            self._drawing[name] = self._milliamps(name, value), now
        elif isinstance(event, Transmit):
            self._charge["radio"] += round(self._currents.transmitting * event.air_us)

    def _milliamps(self, name: str, value: Any) -> float:
        currents = self._currents
        if name == "cpu":
            return currents.idle if value == "idle" else currents.busy
        if name == "backlight":
            return float(currents.backlight * value)
        if name == "lights":
            lit = (currents.light + currents.light_colour * sum(rgb) / 255 for rgb in value or ())
            return float(sum(lit))
        return float(getattr(currents, "listening" if name == "radio" else name) * bool(value))

    def mean_milliamps(self, now_us: float) -> dict[str, float]:
        """The mean current of each part of the unit so far, in mA."""
        assert self._began_us is not None
        parts = dict.fromkeys(_PARTS.values(), 0.0) | {"chips": self._currents.chips}
        for name, (milliamps, since) in self._drawing.items():
            charge = self._charge[name] + milliamps * (now_us - since)
            parts[_PARTS[name]] += charge / (now_us - self._began_us)
        return parts

    def hours(self, now_us: float) -> float:
        return self._currents.cell_mah * USABLE_SHARE / sum(self.mean_milliamps(now_us).values())
