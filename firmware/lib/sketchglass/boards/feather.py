"""A Feather ESP32-S3 under the 3.5" touch wing. That is all of the pad."""

import board
import displayio
import pwmio
from adafruit_hx8357 import HX8357  # type: ignore[import-untyped]
from fourwire import FourWire

from sketchglass.boards.base import Board
from sketchglass.boards.gauge import Gauge
from sketchglass.boards.identity import pin
from sketchglass.boards.pins import PAD_ADDRESSES
from sketchglass.boards.touch import PANEL_SIZE, Touch

_SLEEP_IN = 0x10
_DISPLAY_OFF = 0x28
_MADCTL = 0x36  # the direction in which the panel lays down the pixels it is sent
_HALF_TURN = 0xC0
_BACKLIGHT_HZ = 20000


class FeatherBoard(Board):
    kind = "pad"
    # Landscape, as the driver sets the panel up.
    upright_madctl = 0xA0
    upright_axes = ((1, 1), (0, -1))

    def __init__(self) -> None:
        super().__init__()
        self._backlight = pwmio.PWMOut(pin("backlight"), frequency=_BACKLIGHT_HZ, duty_cycle=0)
        # The gauge takes its first estimate now, while the load on the cell is light.
        self.gauge = Gauge(self, PAD_ADDRESSES["gauge"])
        displayio.release_displays()
        self._panel = FourWire(
            board.SPI(),
            command=pin("display_command"),
            chip_select=pin("display_select"),
            baudrate=self.settings.spi_mhz * 1000000,
        )
        width, height = (PANEL_SIZE[axis] for axis, _ in self.upright_axes)
        self.display = HX8357(self._panel, width=width, height=height, auto_refresh=False)
        self.touch = Touch(self, PAD_ADDRESSES["touch"])
        self.turn(False)

    def touches(self) -> "list[tuple[int, int]]":
        """Do not change the list: it is handed out again until a finger moves."""
        return self.touch.read()

    def turn(self, upside_down: bool) -> None:
        """Applies to what is drawn from now on; the picture on the panel stays as it is."""
        turned = upside_down != (self.settings.rotation == 180)
        self._panel.send(_MADCTL, bytes((self.upright_madctl ^ (_HALF_TURN if turned else 0),)))
        self.touch.orient([(axis, -sign if turned else sign) for axis, sign in self.upright_axes])

    def backlight(self, percent: int) -> None:
        self._backlight.duty_cycle = (max(0, min(percent, 100)) * 65535 + 99) // 100

    def battery(self) -> "tuple[int, int] | None":
        return self.gauge.read()

    def power_down(self) -> None:
        self._panel.send(_DISPLAY_OFF, b"")
        self._panel.send(_SLEEP_IN, b"")
        self._backlight.deinit()
