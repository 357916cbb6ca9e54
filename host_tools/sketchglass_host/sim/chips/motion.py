"""How hands move a table unit, as the acceleration that a sensor inside it feels."""

import math
import random

from ..clock import Clock

TURN_US, LIFT_US, SHAKE_US = 600_000, 500_000, 800_000
SHAKE_HZ, SHAKE_G = 5, 1.8
LIFT_G = 0.35
READING_TILT = math.radians(40)
NOISE_G, TREMOR_G = 0.006, 0.03


class _Move:
    """A value that eases from where it is to a target."""

    def __init__(self, clock: Clock, duration_us: float) -> None:
        self._clock, self._duration_us = clock, duration_us
        self._origin = self.target = 0.0
        self._start = -math.inf

    def go(self, target: float) -> None:
        if target != self.target:
            self._origin, self.target, self._start = self.value(), target, self._clock.now

    def _progress(self) -> float:
        return min(1.0, (self._clock.now - self._start) / self._duration_us)

    def value(self) -> float:
        eased = (1 - math.cos(math.pi * self._progress())) / 2
        return self._origin + (self.target - self._origin) * eased

    def push(self) -> float:
        """From 1 to -1: speeding up, then slowing down."""
        direction = math.copysign(1, self.target - self._origin)
        return direction * math.sin(2 * math.pi * self._progress())


class Motion:
    """Axes: x to the right, y to the top of the upright unit, z out of its screen."""

    def __init__(self, clock: Clock, noise: random.Random, lean_degrees: float) -> None:
        self.upside_down = False
        self._clock, self._noise = clock, noise
        self._lean = math.radians(lean_degrees)
        self._turn = _Move(clock, TURN_US)
        self._lift = _Move(clock, LIFT_US)
        self._shaken_at = -math.inf

    def turn_over(self) -> None:
        self.upside_down = not self.upside_down
        self._turn.go(math.pi if self.upside_down else 0)

    def hold(self, held: bool) -> None:
        self._lift.go(float(held))

    def shake(self) -> None:
        self._shaken_at = self._clock.now

    def acceleration(self) -> tuple[float, float, float]:
        """In g."""
        lifted = self._lift.value()
        up = 1 + LIFT_G * (self._lift.push() + self._turn.push() / 2)
        sideways = 0.0
        shaken_for = self._clock.now - self._shaken_at
        if shaken_for < SHAKE_US:
            swing = SHAKE_G * math.sin(2 * math.pi * SHAKE_HZ * shaken_for / 1e6)
            sideways, up = 0.8 * swing, up + 0.6 * swing
        tilt, turn = self._lean + READING_TILT * lifted, self._turn.value()
        along, out = up * math.cos(tilt), up * math.sin(tilt)
        spread, gauss = NOISE_G + TREMOR_G * lifted, self._noise.gauss
        return (
            gauss(along * math.sin(turn) + sideways * math.cos(turn), spread),
            gauss(along * math.cos(turn) - sideways * math.sin(turn), spread),
            gauss(out, spread),
        )
