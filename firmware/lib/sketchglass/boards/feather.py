"""The Feather ESP32-S3 with the 3.5" touch FeatherWing, which is all of the pad's hardware."""

import time

import board
import displayio
from adafruit_ft5336 import Adafruit_FT5336  # type: ignore[import-untyped]
from adafruit_hx8357 import _INIT_SEQUENCE  # type: ignore[import-untyped]
from busdisplay import BusDisplay
from fourwire import FourWire

from sketchglass.boards.identity import pin
from sketchglass.boards.touch_lcd import TouchLcdBoard
from sketchglass.chips.gauge import Gauge
from sketchglass.chips.touch import Touch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_DELAY_FOLLOWS, _LONGEST_DELAY = 0x80, 255


class WingTouch(Touch):
    def connect(self) -> None:
        # The driver refuses any chip but the FT5336.
        self._device = Adafruit_FT5336(self.board.bus.reach(self.address), self.address).i2c_device


class FeatherBoard(TouchLcdBoard):
    backlight_hz = 20000
    upright_madctl = 0xA0

    def __init__(self) -> None:
        super().__init__()
        displayio.release_displays()
        self.panel = FourWire(
            board.SPI(),
            command=pin("display_command"),
            chip_select=pin("display_select"),
            baudrate=self.settings.spi_hz,
        )
        self.display = BusDisplay(
            self.panel, b"", width=self.width, height=self.height, auto_refresh=False
        )
        self._waking: Iterator[int] | None = self._wake()
        self._wake_at = 0
        self.wake_panel(False)
        # The gauge takes its first estimate now, while the load on the battery is light.
        self.gauge = Gauge(self, self.description.address("gauge"))
        self.touch = WingTouch(self, self.description.address("touch"))
        self.turn(False)
        self.wake_panel(False)

    def wake_panel(self, fully: bool = True) -> None:
        while self._waking and (fully or self.now() >= self._wake_at):
            time.sleep(max(0, self._wake_at - self.now()) / 1000)
            for pause_ms in self._waking:
                self._wake_at = self.now() + pause_ms
                break
            else:
                self._waking = None

    def _wake(self) -> "Iterator[int]":
        """Starts up the display.

        It yields the pauses (0.8 s in all), so the game can load meanwhile.
        """
        rest = _INIT_SEQUENCE
        while rest:
            size, pauses = rest[1] & ~_DELAY_FOLLOWS, rest[1] >> 7
            self.panel.send(rest[0], rest[2 : 2 + size])
            pause_ms, rest = rest[2 + size] if pauses else 0, rest[2 + size + pauses :]
            if pauses and rest:
                yield 500 if pause_ms == _LONGEST_DELAY else pause_ms
        self.turn(self.upside_down)

    def battery(self) -> "tuple[int, int] | None":
        return self.gauge.read()
