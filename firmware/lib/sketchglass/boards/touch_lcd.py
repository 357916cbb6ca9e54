"""What the boards with the 3.5" touch LCD share.

The pad is landscape, and a table unit portrait.
"""

import pwmio

from sketchglass.boards.base import Board
from sketchglass.boards.identity import pin
from sketchglass.chips.touch import PANEL_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourwire import FourWire

    from sketchglass.chips.touch import Touch

_SLEEP_IN = 0x10
_DISPLAY_OFF = 0x28
_MADCTL = 0x36  # the direction in which the panel lays down the pixels it is sent
_HALF_TURN = 0xC0


class TouchLcdBoard(Board):
    """A touch LCD board. A subclass opens `panel`, `display` and `touch`, then calls `turn`."""

    backlight_hz = 0
    upright_madctl = 0
    panel: "FourWire"
    touch: "Touch"

    def __init__(self) -> None:
        super().__init__()
        self.upright_axes = ((1, 1), (0, -1)) if self.kind == "pad" else ((0, 1), (1, 1))
        self.width, self.height = (PANEL_SIZE[axis] for axis, _ in self.upright_axes)
        self._backlight = pwmio.PWMOut(pin("backlight"), frequency=self.backlight_hz, duty_cycle=0)

    def touches(self) -> "list[tuple[int, int]]":
        """The fingers' positions. Do not change the list: it is reused until a finger moves."""
        return self.touch.read()

    def turn(self, upside_down: bool) -> None:
        """Sets the display's rotation for what is drawn from now on.

        The present picture stays as it is.
        """
        self.upside_down = upside_down
        turned = upside_down != (self.settings.rotation == 180)
        self.panel.send(_MADCTL, bytes((self.upright_madctl ^ (_HALF_TURN if turned else 0),)))
        self.touch.orient([(axis, -sign if turned else sign) for axis, sign in self.upright_axes])

    def backlight(self, percent: int) -> None:
        self._backlight.duty_cycle = (max(0, min(percent, 100)) * 65535 + 99) // 100

    def power_down(self) -> None:
        self.panel.send(_DISPLAY_OFF, b"")
        self.panel.send(_SLEEP_IN, b"")
        self._backlight.deinit()
