"""Makes phones into pads: runs the firmware's own pad link for each, over the unit's console.

Nothing here does input or output, or reads a clock. `now` is any monotonic time in milliseconds.
docs/formats/reports.md has the lines.
"""

import base64
import os
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from sketchglass.link.pad import PadLink
from sketchglass.link.wire import FROM_UNIT, TO_UNIT
from sketchglass.store import pairing
from sketchglass.store.drawing import DOWN, ERASE, HEIGHT, MOVE, RESTORE, WIDTH, Drawing

_SILENT_MS = 2500  # the unit reports every second, so a longer silence means that it has stopped
_LONGEST_LINE = 1024
_MOST_WAITING = 32
_LONGEST_PAUSE_MS = 1536


def line(payload: bytes) -> bytes:
    """A line for the unit's console that is harmless at its prompt.

    It is a comment even if "press any key" takes the first byte, and it has no carriage return.
    """
    return TO_UNIT + base64.b64encode(payload) + b"\n"


class _Lines:
    """Takes the radio's place in a phone's pad link: packets become lines for the console."""

    mac = b""

    def __init__(self, address: bytes) -> None:
        self.address = address
        self.received: deque[bytes] = deque(maxlen=_MOST_WAITING)
        self.unsent = b""

    def send(self, data: bytes) -> None:
        self.unsent += line(self.address + data)

    def receive(self) -> tuple[bytes, bytes] | None:
        return (self.address, self.received.popleft()) if self.received else None

    def _ignore(self, *_: Any, **__: Any) -> None:
        pass

    on = off = set_peer = forget_peer = broadcast = _ignore


class PhonePad:
    """One phone's pad. `place` is its index in the view's `artists`; `mode` is a `PadState`'s."""

    def __init__(self, place: int) -> None:
        self.lines = _Lines(bytes([place]))
        self._link = PadLink(self.lines, pairing.Fixed(self.lines.address), os.urandom)
        self._pen_ms = 0  # the last point's time: the sum of the pauses that the phone sent
        self._stroke: tuple[Drawing, int] | None = None  # where the last point ended
        self._saw_a_deal = False

    mode = property(lambda self: self._link.mode)
    running = property(lambda self: self._link.running)
    total_ms = property(lambda self: self._link.total_ms)
    initial = property(lambda self: self._link.caption[0])
    text = property(
        lambda self: self._link.caption[1], doc="The answer, a guess, or why it is locked."
    )
    changes = property(lambda self: self._link.changes, doc="Counts changes to what is shown.")

    @property
    def drawing(self) -> Drawing:
        return self._link.drawing

    def left_ms(self, now: int) -> int:
        return self._link.left_ms(now)

    def takes_ink(self, now: int) -> bool:
        return self.mode == "draw" and self.left_ms(now) > 0

    def add(self, points: Iterable[tuple[int, int, int, int]], now: int) -> None:
        """Draws points, each: whether it starts a stroke, x, y, and ms since the point before."""
        if self.takes_ink(now):
            self._record(points)

    def add_late(self, points: Iterable[tuple[int, int, int, int]]) -> None:
        """Draws points that were made for this word, but arrive after its clock has stopped."""
        if self.mode not in ("free", "ready"):
            self._record(points)

    @property
    def missed_the_start(self) -> bool:
        """Whether the drawing is blank and the word began before this program started."""
        return self.mode not in ("free", "ready") and not (self._saw_a_deal or self.drawing.size)

    def take_back(self, points: Iterable[tuple[int, int, int, int]]) -> None:
        """Restores a drawing that was lost in a restart, from the phone's own copy."""
        if self.missed_the_start:
            self._record(points)

    def _record(self, points: Iterable[tuple[int, int, int, int]]) -> None:
        drawing = self.drawing
        for starts, x, y, pause_ms in points:
            joined = not starts and self._stroke == (drawing, drawing.size)
            self._pen_ms += _within(pause_ms, _LONGEST_PAUSE_MS)
            x, y = _within(x, WIDTH - 1), _within(y, HEIGHT - 1)
            drawing.add(MOVE if joined else DOWN, x, y, self._pen_ms)
            self._stroke = (drawing, drawing.size)

    def erase(self, now: int) -> None:
        """Erases the drawing. That also works once the clock has stopped, as it may arrive late."""
        if self.mode not in ("free", "ready") and self.drawing.has_ink:
            self.drawing.add(ERASE, 0, 0, self._pen_ms)

    def restore(self, now: int) -> None:
        if self.mode not in ("free", "ready") and self.drawing.can_restore:
            self.drawing.add(RESTORE, 0, 0, self._pen_ms)

    def step(self, now: int) -> bytes:
        """Returns the lines to send."""
        self._link.wake()
        self._link.step(now, now - 100)  # claims a recent touch, so that the link stays awake
        self._saw_a_deal |= self.mode == "ready"
        unsent, self.lines.unsent = self.lines.unsent, b""
        return unsent


class PhonePads:
    """One `PhonePad` for each artist of the word in play. `seats` are those with a phone."""

    def __init__(self) -> None:
        self.seats: set[int] = set()
        self._pads = [PhonePad(place) for place in range(pairing.MOST_PADS)]
        self._artists: list[int] = []
        self._heard_at: int | None = None
        self._partial = b""

    def of_seat(self, seat: int) -> PhonePad | None:
        """That seat's pad, if it has a phone and draws the present word."""
        draws = seat in self.seats and seat in self._artists
        return self._pads[self._artists.index(seat)] if draws else None

    def take(self, data: bytes, now: int) -> None:
        """Reads bytes from the console."""
        *lines, rest = (self._partial + data).split(b"\n")
        self._partial = rest[-_LONGEST_LINE:]
        for text in lines:
            if text.startswith(b"~"):
                self._heard_at = now
            if text.startswith(FROM_UNIT):
                with suppress(ValueError, IndexError):
                    payload = base64.b64decode(text[len(FROM_UNIT) :], validate=True)
                    self._pads[payload[0]].lines.received.append(payload[1:])

    def step(self, view: Mapping[str, Any], now: int) -> bytes:
        """Returns what to write to the console. `view` is the latest in the unit's reports."""
        self._artists = [artist[0] for artist in view.get("artists", ())][: len(self._pads)]
        silent = self._heard_at is None or now - self._heard_at > _SILENT_MS
        if silent or not self.seats or "artists" not in view:
            return b""
        # The first link runs even without an artist, so that the unit knows there are phones.
        return b"".join(pad.step(now) for pad in self._pads[: len(self._artists) or 1])


def _within(number: int, most: int) -> int:
    return max(0, min(int(number), most))
