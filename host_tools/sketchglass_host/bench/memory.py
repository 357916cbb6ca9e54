"""Watches a unit's modelled heap."""

from collections.abc import Callable

from sketchglass_host.sim import Unit
from sketchglass_host.sim.probes import Collection, Event, Pass

_COUNT_EVERY_US = 4_000_000  # counting takes the PC about 20 ms


class HeapMeter:
    """Records the most live memory, and how often garbage is collected while a clock runs."""

    def __init__(self, unit: Unit, clock_runs: Callable[[], bool]) -> None:
        self.peak_bytes = self.collections_on_clock = 0
        self._hardware, self._clock_runs = unit.hardware, clock_runs
        self._count_at_us = self.longest_collection_us = 0.0

    def __call__(self, event: Event) -> None:
        if isinstance(event, Collection):
            self.collections_on_clock += self._clock_runs()
            self.longest_collection_us = max(self.longest_collection_us, event.duration_us)
            self._count_at_us = 0
        elif isinstance(event, Pass) and event.time_us >= self._count_at_us and self._hardware.mcu:
            self._count_at_us = event.time_us + _COUNT_EVERY_US
            self.peak_bytes = max(self.peak_bytes, self._hardware.mcu.heap.count())
