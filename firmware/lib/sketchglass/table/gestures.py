"""Tells a turn-over and a shake from picking the unit up. Readings are in milli-g."""

POLL_MS = 40

_STANDING = 850
_STEADY_MS = 200
_TURN_MS = 2500  # a slower change of ends is somebody handling the unit
_JOLT = 800
_SHAKE_JOLTS = 5
_JOLT_GAP_MS = 250
_AFTER_SHAKE_MS = 700


class Gestures:
    def __init__(self) -> None:
        self.upside_down = False
        self._last: tuple[int, int, int] | None = None
        self._stood_at = -_TURN_MS  # when it last stood on its present end
        self._other_end_since: int | None = None
        self._jolts = 0
        self._jolted_at = 0

    def feed(self, gravity: "tuple[int, int, int] | None", now: int) -> str:
        """Returns "shake", "turn", "flip" (it changed ends, but was not turned over) or ""."""
        last, self._last = self._last, gravity
        if gravity is None or last is None:
            return ""
        x, y, z = gravity
        if abs(x - last[0]) + abs(y - last[1]) + abs(z - last[2]) > _JOLT:
            self._other_end_since = None
            return self._jolt(now)
        down = -y if self.upside_down else y
        if down > _STANDING:
            self._stood_at = now
        if down > -_STANDING:
            self._other_end_since = None
        elif self._other_end_since is None:
            self._other_end_since = now
        elif now - self._other_end_since >= _STEADY_MS:
            self.upside_down = not self.upside_down
            return "turn" if now - self._stood_at < _TURN_MS else "flip"
        return ""

    def _jolt(self, now: int) -> str:
        # One shake is one roll, however long it goes on.
        gap = _AFTER_SHAKE_MS if self._jolts >= _SHAKE_JOLTS else _JOLT_GAP_MS
        self._jolts = self._jolts + 1 if now - self._jolted_at <= gap else 1
        self._jolted_at = now
        return "shake" if self._jolts == _SHAKE_JOLTS else ""
