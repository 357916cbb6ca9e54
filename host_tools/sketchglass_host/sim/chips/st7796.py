"""A model of the Waveshare's ST7796 LCD controller, which shares the HX8357's commands."""

import math

from ..clock import Clock
from ..probes import Probes
from .hx8357 import BLUE_FIRST, MIRROR_Y, SLEEP_OUT, Hx8357

COMMAND_AFTER_RESET_US, WAKE_AFTER_RESET_US = 5000, 120_000


class St7796(Hx8357):
    """The ST7796. It has no select line, so it ignores SPI until it is reset after the bus is set
    up.

    Set `needs_restart` for a panel that stays black until the processor has started twice.
    """

    glass_madctl = MIRROR_Y | BLUE_FIRST
    glass_inverts = True

    def __init__(self, clock: Clock, probes: Probes, landscape: bool) -> None:
        self.needs_restart = self.cold = self._held = False
        self._reset_at = math.inf
        super().__init__(clock, probes, landscape)

    def lose_step(self) -> None:
        self._reset_at = math.inf

    def hold_in_reset(self, held: bool) -> None:
        if held != self._held:
            self._held = held
            self._reset_at = math.inf if held or self.cold else self._clock.now
            self._reset()

    def command(self, code: int) -> None:
        needed_us = WAKE_AFTER_RESET_US if code == SLEEP_OUT else COMMAND_AFTER_RESET_US
        super().command(code if self._clock.now - self._reset_at >= needed_us - 1 else 0)
