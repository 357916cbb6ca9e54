"""Decides when the pad dims, sleeps, or stops because its battery is empty."""

from sketchglass.battery import EMPTY_READINGS, PAD_BRIGHTNESS, is_empty, is_low

BRIGHT = PAD_BRIGHTNESS
BLANK = 12  # a blank, locked sheet has nothing to show
DIMMED = 6

DIM_MS = 120000
SLEEP_MS = 300000
SLEEP_IN_GAME_MS = 900000


class Power:
    def __init__(self, now: int) -> None:
        self.used_at = now
        self.brightness = BRIGHT
        self.low = False
        self._empty_readings = 0

    @property
    def empty(self) -> bool:
        return self._empty_readings >= EMPTY_READINGS

    def take_reading(self, battery: "tuple[int, int] | None", on_usb: bool) -> None:
        if on_usb:
            self.low = False
            self._empty_readings = 0
            return
        self.low = is_low(battery, self.low)
        if is_empty(battery):
            self._empty_readings += 1
        elif not self.empty:
            self._empty_readings = 0

    def is_dimmed(self, now: int) -> bool:
        return now - self.used_at >= DIM_MS

    def is_sleepy(self, now: int, in_game: bool) -> bool:
        return now - self.used_at >= (SLEEP_IN_GAME_MS if in_game else SLEEP_MS)

    def backlight(self, now: int, blank: bool) -> int:
        return DIMMED if self.is_dimmed(now) else BLANK if blank else self.brightness
