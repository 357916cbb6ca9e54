"""Cuts the power of the table unit, of pads, or of all, at random instants."""

import random

from sketchglass_host.sim import Unit, World

_OFF_MS = (100, 2000)


class Saboteur:
    """Makes `cuts` power cuts, spread over about `span_ms` from the call to `start`."""

    def __init__(self, world: World, cuts: int, span_ms: float, seed: int) -> None:
        self.made = 0
        self.done = cuts == 0
        self._world = world
        self._cuts = cuts
        self._mean_gap_ms = span_ms / max(cuts, 1)
        self._rng = random.Random(f"cuts {seed}")

    def start(self) -> None:
        self.done = self.made == self._cuts
        if not self.done:
            self._world.after(self._rng.uniform(0, 2 * self._mean_gap_ms), self._cut)

    def _cut(self) -> None:
        table, *others = units = self._world.units
        if len(others) > 1:
            others = self._rng.sample(others, self._rng.randint(1, len(others)))
        victims = self._rng.choice([[table], [table], others or [table], units])
        for unit in victims:
            unit.power_off()
        self.made += 1
        self._world.after(self._rng.uniform(*_OFF_MS), lambda: self._restore(victims))

    def _restore(self, victims: list[Unit]) -> None:
        for unit in victims:
            unit.power_on()
        self.start()
