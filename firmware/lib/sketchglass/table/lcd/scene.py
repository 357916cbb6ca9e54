"""Keeps the glass in step with a list of widgets, painting and sending only what differs.

A widget is a tuple: (paint, x, y, width, height, *what it shows). Widgets do not overlap.
"""

from sketchglass.table.lcd.theme import HEIGHT, NIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.gfx.frame import Frame
    from sketchglass.table.lcd.pen import Pen

    Widget = tuple[Any, ...]

_PAINT_PIXELS = 16000  # painting takes time too, so a pass does no more than about this


def _height_order(widget: "Widget") -> int:
    top: int = widget[2]
    return -top


class Scene:
    def __init__(self, frame: "Frame", pen: "Pen") -> None:
        self._frame = frame
        self._pen = pen
        self._painted: set[Widget] = set()
        self._waiting: list[Widget] = []  # the topmost last
        self._gone: list[Widget] = []  # still to be cleared, in the same order

    @property
    def settled(self) -> bool:
        return not self._waiting and not self._gone and self._frame.clean

    def show(self, widgets: "list[Widget]") -> "set[Widget]":
        """Returns the widgets that are gone."""
        gone = self._painted - set(widgets)
        self._painted -= gone
        self._gone.extend(gone)
        self._gone.sort(key=_height_order)
        self._waiting = [widget for widget in widgets if widget not in self._painted]
        self._waiting.sort(key=_height_order)
        return gone

    def step(self) -> None:
        frame, waiting, gone = self._frame, self._waiting, self._gone
        pixels = 0
        while (waiting or gone) and pixels < _PAINT_PIXELS:
            # Whatever may lie under the next widget is cleared first.
            if gone and (not waiting or gone[-1][2] < waiting[-1][2] + waiting[-1][4]):
                x, y, width, height = gone.pop()[1:5]
                frame.fill(x, y, width, height, NIGHT)
            else:
                widget = waiting.pop()
                x, y, width, height = widget[1:5]
                widget[0](self._pen, *widget[1:])
                self._painted.add(widget)
            frame.changed(x, y, width, height)
            pixels += width * height
        frame.send_band(min(waiting[-1][2] if waiting else HEIGHT, gone[-1][2] if gone else HEIGHT))
