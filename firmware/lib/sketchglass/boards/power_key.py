"""The Waveshare's PWR key.

The I/O expander gives its level, and the power chip latches its edges.
"""

import time

from sketchglass.boards.identity import THIS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.boards.bus import Bus

POLL_MS = 20
_SHORTEST_PRESS_MS = 40  # a longer gap between two looks may hide a whole press
_RETRY_MS = 3000
_INPUTS, _PRESSED = b"\x00", 0x40  # of the expander
_COMMON, _OFF = 0x10, 0x01  # of the power chip, as is the next
_EDGES, _DOWN_AND_UP = 0x49, 0x03


class PowerKey:
    """Polls the PWR key.

    `events` collects (pressed, when). A press from before the start is ignored.
    """

    def __init__(self, bus: "Bus") -> None:
        self.events: "list[tuple[bool, int]]" = []
        self.down_since: "int | None" = None
        self.due = self._looked_at = 0
        self._bus = bus
        self._expander, self._chip = THIS.address("expander"), THIS.address("gauge")
        self._device: "Any" = None
        self._inputs = bytearray(1)
        self.down = True  # until it is seen to be up

    def pressed(self) -> bool:
        """Whether the key is down now. May raise OSError."""
        if self._device is None:  # found anew, since on a jammed bus a read blocks for seconds
            self._device = self._bus.device(self._expander)
        with self._device as device:
            device.write_then_readinto(_INPUTS, self._inputs)
        return self._inputs[0] & _PRESSED != 0

    def look(self, now: int) -> None:
        self.due = now + POLL_MS
        try:
            down = self.pressed()
        except OSError:
            self._device, down = None, False
            if not self._bus.answers(self._expander):
                self.due = now + _RETRY_MS
        if down != self.down:
            self.down, self.down_since = down, now if down else None
            self.events.append((down, now))
            self._take_edges()
        elif not down and now - self._looked_at > _SHORTEST_PRESS_MS and self._take_edges():
            self.events += [(True, now), (False, now)]
        self._looked_at = now

    def _take_edges(self) -> bool:
        """Whether the key has gone down and up since this was last asked."""
        try:
            edges = self._bus.read(self._chip, _EDGES) & _DOWN_AND_UP
            if edges:
                self._bus.write(self._chip, _EDGES, edges)
        except OSError:
            return False
        return edges == _DOWN_AND_UP

    def switch_off(self) -> None:
        """Cuts the board's power. It returns only if the power chip does not obey."""
        try:
            self._bus.change(self._chip, _COMMON, _OFF, _OFF)
            time.sleep(1)
        except OSError:
            pass
