"""Reads the hardware options in settings.toml. A bad value is reported, and the default is used."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Container

    Axes = list[tuple[int, int]]  # for each of our axes: the chip's axis, and 1 or -1

TOUCH_AXES = "SKETCHGLASS_TOUCH_AXES"
MOTION_AXES = "SKETCHGLASS_MOTION_AXES"
ROTATION = "SKETCHGLASS_ROTATION"
SPI_MHZ = "SKETCHGLASS_SPI_MHZ"
I2C_KHZ = "SKETCHGLASS_I2C_KHZ"
RADIO_DBM = "SKETCHGLASS_RADIO_DBM"
EINK_REFRESH = "SKETCHGLASS_EINK_REFRESH"
COLD_RESTART = "SKETCHGLASS_COLD_RESTART"


def parse_axes(text: str, count: int) -> "Axes":
    """Parses an axis mapping such as "+y -x" into (axis, sign) pairs."""
    axes = []
    sign = 1
    for letter in text.lower():
        if letter == "-":
            sign = -1
        elif letter not in "+, ":
            axes.append(("xyz".index(letter), sign))
            sign = 1
    if sorted(axis for axis, _ in axes) != list(range(count)):
        raise ValueError(text)
    return axes


def format_axes(axes: "Axes") -> str:
    return " ".join(("+" if sign > 0 else "-") + "xyz"[axis] for axis, sign in axes)


class Corrections:
    def __init__(self) -> None:
        self.ignored: "list[str]" = []
        self.rotation = self._number(ROTATION, 0, (0, 180))
        self.spi_mhz = self._number(SPI_MHZ, 20, range(4, 41))
        # The chip divides 80 MHz. Asked for anything else, CircuitPython 10.2 runs faster than
        # that, and sets the bus up anew for every transfer.
        self.spi_hz = 80000000 // -(-80 // self.spi_mhz)
        self.i2c_khz = self._number(I2C_KHZ, 400, range(50, 401))
        self.radio_dbm = self._number(RADIO_DBM, 13, range(2, 21))
        self.eink_refresh = self._word(EINK_REFRESH, ("auto", "fast", "full", "stock"))
        self.cold_restart = self._number(COLD_RESTART, 0, (0, 1))
        self.touch_axes = self._axes(TOUCH_AXES, 2)
        self.motion_axes = self._axes(MOTION_AXES, 3)

    def rotated(self, axes: "Axes") -> "Axes":
        """The axis mapping after the `rotation` setting is applied. Applying it twice undoes it."""
        turn = -1 if self.rotation else 1
        return [(axis, sign * turn) for axis, sign in axes[:2]] + axes[2:]

    def _number(self, key: str, default: int, allowed: "Container[int]") -> int:
        try:
            value = int(os.getenv(key, str(default)))
            if value in allowed:
                return value
        except (ValueError, OSError):
            pass
        self.ignored.append(key)
        return default

    def _word(self, key: str, allowed: "tuple[str, ...]") -> str:
        try:
            value = str(os.getenv(key, allowed[0])).lower()
            if value in allowed:
                return value
        except (ValueError, OSError):
            pass
        self.ignored.append(key)
        return allowed[0]

    def _axes(self, key: str, count: int) -> "Axes":
        default = "xyz"[:count]
        try:
            return parse_axes(os.getenv(key, default), count)
        except (ValueError, OSError):
            self.ignored.append(key)
            return parse_axes(default, count)
