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


class Scene:
    def __init__(self, frame: "Frame", pen: "Pen") -> None:
        self._frame = frame
        self._pen = pen
        self._painted: set[Widget] = set()
        self._waiting: list[Widget] = []  # the topmost last

    @property
    def settled(self) -> bool:
        return not self._waiting and self._frame.clean

    def show(self, widgets: "list[Widget]") -> "set[Widget]":
        """Returns the widgets that are gone."""
        gone = self._painted - set(widgets)
        for widget in gone:
            self._painted.remove(widget)
            self._clear(widget)
        self._waiting = [widget for widget in widgets if widget not in self._painted]
        self._waiting.sort(key=lambda widget: -widget[2])
        return gone

    def step(self) -> None:
        waiting = self._waiting
        pixels = 0
        while waiting and pixels < _PAINT_PIXELS:
            widget = waiting.pop()
            self._clear(widget)
            widget[0](self._pen, *widget[1:])
            self._painted.add(widget)
            pixels += widget[3] * widget[4]
        self._frame.send_band(waiting[-1][2] if waiting else HEIGHT)

    def _clear(self, widget: "Widget") -> None:
        x, y, width, height = widget[1:5]
        self._frame.fill(x, y, width, height, NIGHT)
        self._frame.changed(x, y, width, height)
