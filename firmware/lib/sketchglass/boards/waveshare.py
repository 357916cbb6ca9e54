"""The Waveshare ESP32-S3-Touch-LCD-3.5, which is all of the pad's hardware.

Its PWR and BOOT keys both count as the button, so that the artist can find either by touch.
"""

import time

import busio
import displayio
from busdisplay import BusDisplay
from fourwire import FourWire

from sketchglass.boards import power
from sketchglass.boards.identity import pin
from sketchglass.boards.power_key import PowerKey
from sketchglass.boards.touch_lcd import TouchLcdBoard
from sketchglass.chips.axp2101 import PowerChip
from sketchglass.chips.touch import Touch

_OFF_HOLD_MS = 8000  # well past the hold that pairs, and 2 s before the power chip acts by itself

_OUTPUTS, _DIRECTIONS = 0x01, 0x03  # of the TCA9554 expander
_PANEL_RUNS, _AMPLIFIER = 0x02, 0x80
# For the ST7796: a command, the number of its bytes (with 0x80 if a delay follows), the bytes.
_PANEL_SETUP = (
    b"\x11\x80\x78"  # wake
    b"\x3a\x01\x05"  # 16 bits a pixel
    b"\xf0\x01\xc3\xf0\x01\x96"  # unlock the manufacturer's settings
    b"\xb4\x01\x01\xb7\x01\xc6"
    b"\xc0\x02\x80\x45\xc1\x01\x13\xc2\x01\xa7\xc5\x01\x0a"
    b"\xe8\x08\x40\x8a\x00\x00\x29\x19\xa5\x33"
    b"\xe0\x0e\xd0\x08\x0f\x06\x06\x33\x30\x33\x47\x17\x13\x13\x2b\x31"
    b"\xe1\x0e\xd0\x0a\x11\x0b\x09\x07\x2f\x33\x47\x38\x15\x16\x2c\x32"
    b"\xf0\x01\x3c\xf0\x81\x69\x78"  # and lock them
    b"\x21\x00"  # this panel shows colours inverted
    b"\x29\x00"
)


class WaveshareBoard(TouchLcdBoard):
    backlight_hz = 5000
    upright_madctl = 0x28

    def __init__(self) -> None:
        super().__init__()
        self._key = PowerKey(self.bus)
        self._expander = self.description.address("expander")
        self.gauge = PowerChip(self, self.description.address("gauge"))
        self._key.look(self.now())
        self._open_panel()
        self.touch = Touch(self, self.description.address("touch"))
        self.turn(False)

    def _open_panel(self) -> None:
        displayio.release_displays()
        self.panel = FourWire(
            busio.SPI(pin("display_clock"), pin("display_data")),
            command=pin("display_command"),
            chip_select=None,
            baudrate=self.settings.spi_hz,
        )
        # The panel is always selected, so a stray edge from setting up the bus would shift every
        # later byte. It is reset after the bus has been used once.
        self.panel.send(0, b"")
        if self.settings.cold_restart:
            power.reset_if_cold()
        try:
            self._set_outputs(_PANEL_RUNS | _AMPLIFIER, 0)
            self.bus.write(self._expander, _DIRECTIONS, 0xFF ^ _PANEL_RUNS ^ _AMPLIFIER)
            time.sleep(0.1)
            self._set_outputs(_PANEL_RUNS, _PANEL_RUNS)
            time.sleep(0.12)
        except OSError:
            pass  # the panel may work without, and the self-test names the expander
        self.display = BusDisplay(
            self.panel, _PANEL_SETUP, width=self.width, height=self.height, auto_refresh=False
        )

    def _set_outputs(self, mask: int, value: int) -> None:
        self.bus.change(self._expander, _OUTPUTS, mask, value)

    def amplifier(self, on: bool) -> None:
        self._set_outputs(_AMPLIFIER, _AMPLIFIER if on else 0)

    def battery(self) -> "tuple[int, int] | None":
        return self.gauge.read()

    def wait(self, deadline: int) -> None:
        key = self._key
        while True:
            now = self.now()
            if now >= key.due:
                key.look(now)
                if key.down_since is not None and now - key.down_since >= self._off_hold_ms():
                    key.down_since = None
                    self._switch_off()
            if key.events and self._key_event_waits():
                deadline = now
            if deadline <= key.due or self._events:
                super().wait(deadline)
                return
            super().wait(key.due)

    def _off_hold_ms(self) -> int:
        return _OFF_HOLD_MS

    def _key_event_waits(self) -> bool:
        return True

    def next_button(self) -> "tuple[int, bool, int] | None":
        while self._key.events and self._key_event_waits():
            pressed, when = self._key.events.pop(0)
            if pressed != bool(self._down):
                self._down ^= 1
                return 0, pressed, when
        return super().next_button()

    def drop_buttons(self) -> None:
        super().drop_buttons()
        self._key.look(self.now())
        self._key.events.clear()

    def held_buttons(self) -> "list[int]":
        return super().held_buttons() or ([0] if self._key.down else [])

    def _switch_off(self) -> None:
        self.backlight(0)
        if self.before_off is not None:
            self.before_off()
        self.sleep()

    def power_down(self) -> None:
        """Switches the board off, since in sleep every other chip would stay powered.

        PWR starts it.
        """
        key = self._key
        limit = self.now() + _OFF_HOLD_MS
        while key.down and self.now() < limit:  # a key still down might start it again at once
            key.events.clear()
            super().wait(key.due)
            key.look(self.now())
        key.switch_off()
        super().power_down()
