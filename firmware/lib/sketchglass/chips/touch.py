"""FocalTech's touch controllers. The FT5336 and the FT6336 report fingers alike."""

from sketchglass.chips import Chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.boards.base import Board
    from sketchglass.boards.settings import Axes

PANEL_SIZE = (320, 480)  # the touch screen reports in portrait, however the picture is rotated

_STATUS_REGISTER = b"\x02"
_MAX_FINGERS = 5
_FINGER_BYTES = 6
_OVERSHOOT = 16  # a reading up to this far off the screen is clamped; any further is noise
_NOTHING: "list[tuple[int, int]]" = []


class Touch(Chip):
    name = "touch"

    def __init__(self, board: "Board", address: int) -> None:
        self._status = bytearray(5)
        self._reported = -1  # the last single position, which is read several times
        self._points = _NOTHING
        super().__init__(board, address)

    def connect(self) -> None:
        self._device: "Any" = self.board.bus.device(self.address)

    def orient(self, screen_axes: "Axes") -> None:
        """Sets how touch coordinates map to pixels.

        `screen_axes` gives the display's axes in touch axes.
        """
        self.screen_axes = screen_axes
        mapping: "list[int]" = []
        for glass_axis, sign in screen_axes:
            raw_axis, raw_sign = self.board.settings.touch_axes[glass_axis]
            mapping += [raw_axis, sign * raw_sign, PANEL_SIZE[glass_axis] - 1]
        self._swapped, self._x_sign, self._x_last, _, self._y_sign, self._y_last = mapping
        self._points = _NOTHING

    def raw(self) -> "list[tuple[int, int]]":
        """The fingers' positions as the chip reports them, before rotation. May raise OSError."""
        data = bytearray(1 + _MAX_FINGERS * _FINGER_BYTES)
        with self._device as device:
            device.write_then_readinto(_STATUS_REGISTER, data)
        fingers = data[0] & 15
        return [
            ((data[at] & 15) << 8 | data[at + 1], (data[at + 2] & 15) << 8 | data[at + 3])
            for at in range(1, 1 + fingers * _FINGER_BYTES, _FINGER_BYTES)
            if fingers <= _MAX_FINGERS
        ]

    def read(self) -> "list[tuple[int, int]]":
        """The fingers' positions in screen pixels.

        After a bad reading, it repeats the previous one.
        """
        if not self.working and not self.reconnect():
            return _NOTHING
        status = self._status
        try:
            with self._device as device:  # one finger needs only five bytes
                device.write_then_readinto(_STATUS_REGISTER, status)
            fingers = status[0] & 15
            if fingers == 1:
                x, y = (status[1] & 15) << 8 | status[2], (status[3] & 15) << 8 | status[4]
                if x << 12 | y != self._reported or len(self._points) != 1:
                    self._reported = x << 12 | y
                    point = self._place(x, y)
                    if point and (len(self._points) != 1 or point != self._points[0]):
                        self._points = [point]
            elif 1 < fingers <= _MAX_FINGERS:
                self._points, self._reported = self._several() or self._points, -1
            else:
                self._points = _NOTHING
            self.succeeded()
        except OSError as error:
            self.missed(error)
            if not self.working:
                self._points = _NOTHING
        return self._points

    def _several(self) -> "list[tuple[int, int]]":
        """Reads several fingers.

        It is separate from `read`, because a comprehension allocates memory.
        """
        placed = [self._place(x, y) for x, y in self.raw()]
        return [point for point in placed if point]

    def _place(self, x: int, y: int) -> "tuple[int, int] | None":
        if not x and not y:  # what the chip reports when it has no position yet
            return None
        if self._swapped:
            x, y = y, x
        x_last, y_last = self._x_last, self._y_last
        if x > x_last + _OVERSHOOT or y > y_last + _OVERSHOOT:
            return None
        x, y = min(x, x_last), min(y, y_last)
        return (x if self._x_sign > 0 else x_last - x, y if self._y_sign > 0 else y_last - y)
