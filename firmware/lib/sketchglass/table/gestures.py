"""Reads gestures and the direction of gravity from the accelerometer. Readings are in milli-g."""

from math import atan2

from micropython import const

POLL_MS = 40

_FLAT = const(250)  # with less than this along the screen, it leans back by more than 75 degrees
_STEEP = const(700)
_LEVEL = const(50)  # the sensor's own offset, which must not tilt the sand
_STEADY_MS = const(110)
_SIDE_MS = const(320)  # longer than a turn-over takes to pass that way
_TIPPED_MS = const(1500)
_TURN_MS = const(2500)  # a slower change of ends is somebody handling the unit
_MOVED = const(200)
_JOLT = const(800)
_SHAKE_JOLTS = const(5)
_JOLT_GAP_MS = const(250)
_AFTER_SHAKE_MS = const(700)


class Gestures:
    """Tells a turn-over, a shake and laying the unit on its side from merely picking it up."""

    def __init__(self) -> None:
        self.upside_down = False
        self.tilt = 0.0  # of the picture, in radians clockwise; 0 while it lies on its back
        self.on_side = False
        self.moved = False  # noticeably, by the last reading
        self.rolled = False  # it has passed over its side since it last stood or lay flat
        self._last: tuple[int, int, int] | None = None
        self._resting: tuple[int, int, int] | None = None  # the reading when it last moved
        self._stood_at = -_TURN_MS  # when it last stood on its present end
        self._other_end_since = self._side_since = self._flat_since = 0
        self._jolts = 0
        self._jolted_at = 0

    def shaking(self, now: int) -> bool:
        return self._jolts >= _SHAKE_JOLTS and now - self._jolted_at <= _JOLT_GAP_MS

    def feed(self, gravity: "tuple[int, int, int] | None", now: int) -> str:
        """Takes a reading, and returns the gesture that it completes, or "".

        The gestures are "shake", "turn", "flip" (it changed ends, but slowly), "side" (it was laid
        on its side) and "stand" (it was taken off its side, without changing ends).
        """
        last, self._last = self._last, gravity
        if gravity is None or last is None:
            self._other_end_since = self._side_since = now
            self.tilt, self.moved = 0.0, False
            return ""
        x, y, z = gravity
        resting = self._resting or gravity
        self.moved = abs(x - resting[0]) + abs(y - resting[1]) + abs(z - resting[2]) > _MOVED
        self._resting = gravity if self.moved else resting
        if abs(x - last[0]) + abs(y - last[1]) + abs(z - last[2]) > _JOLT:
            self._other_end_since = self._side_since = now
            return self._jolt(now)
        if self.upside_down:
            x, y = -x, -y
        across = abs(x)
        flat = x * x + y * y < _FLAT * _FLAT
        self.tilt = 0.0 if flat or (across < _LEVEL and y > 0) else atan2(-x, y)
        if not flat:
            self._flat_since = now
            if y > across:
                self._stood_at, self.rolled = now, False
            elif across > abs(y):
                self.rolled = True
        elif now - self._flat_since > _SIDE_MS:
            self.rolled = False
        if flat or -y < 2 * across:
            self._other_end_since = now
        else:
            # Tipping it a little past flat, as in passing it on, is no turn-over.
            turned = self.rolled or -y > _STEEP
            if now - self._other_end_since > (_STEADY_MS if turned else _TIPPED_MS):
                return self._change_ends(turned and now - self._stood_at < _TURN_MS, now)
        # It is on its side from 68 degrees, and stays so down to 56.
        if self.on_side:
            changing = flat or 3 * y > 2 * across
        else:
            changing = not flat and 2 * across > 5 * abs(y)
        if not changing:
            self._side_since = now
        elif now - self._side_since >= _SIDE_MS:
            self.on_side, self._side_since = not self.on_side, now
            return "side" if self.on_side else "stand"
        return ""

    def _change_ends(self, quickly: bool, now: int) -> str:
        self.upside_down, self.on_side = not self.upside_down, False
        self.tilt += -3.1416 if self.tilt > 0 else 3.1416
        self._other_end_since = now
        return "turn" if quickly else "flip"

    def _jolt(self, now: int) -> str:
        # One shake is one roll, however long it goes on.
        gap = _AFTER_SHAKE_MS if self._jolts >= _SHAKE_JOLTS else _JOLT_GAP_MS
        self._jolts = self._jolts + 1 if now - self._jolted_at <= gap else 1
        self._jolted_at = now
        return "shake" if self._jolts == _SHAKE_JOLTS else ""
