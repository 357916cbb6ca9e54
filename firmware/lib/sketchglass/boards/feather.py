"""A Feather ESP32-S3 under the 3.5" touch wing. That is all of the pad."""

import board
import displayio
from adafruit_ft5336 import Adafruit_FT5336  # type: ignore[import-untyped]
from adafruit_hx8357 import HX8357  # type: ignore[import-untyped]
from fourwire import FourWire

from sketchglass.boards.gauge import Gauge
from sketchglass.boards.glass import GlassBoard
from sketchglass.boards.identity import pin
from sketchglass.boards.touch import Touch


class WingTouch(Touch):
    def connect(self) -> None:
        # The driver refuses any chip but the FT5336.
        self._device = Adafruit_FT5336(self.board.bus.reach(self.address), self.address).i2c_device


class FeatherBoard(GlassBoard):
    backlight_hz = 20000
    upright_madctl = 0xA0

    def __init__(self) -> None:
        super().__init__()
        # The gauge takes its first estimate now, while the load on the cell is light.
        self.gauge = Gauge(self, self.description.address("gauge"))
        displayio.release_displays()
        self.panel = FourWire(
            board.SPI(),
            command=pin("display_command"),
            chip_select=pin("display_select"),
            baudrate=self.settings.spi_hz,
        )
        self.display = HX8357(self.panel, width=self.width, height=self.height, auto_refresh=False)
        self.touch = WingTouch(self, self.description.address("touch"))
        self.turn(False)

    def battery(self) -> "tuple[int, int] | None":
        return self.gauge.read()
