"""Gives ink that was drawn during a radio outage to the word whose clock was running."""

import struct

from sketchglass.link.messages import SPAN, SPAN_BYTES
from sketchglass.link.sheets import NO_SHEET, Sheet
from sketchglass.store.drawing import MOVE, Drawing

_MARK_MS = 200
_MOST_MARKS = 1200  # four minutes of unbroken drawing
_FRESH_MS = 500
_MOST_ASKS = 8  # an older table unit sends no clocks, nor does one on which none has run


def _part_of(ink: Drawing, start: int, end: int) -> Drawing:
    events, part = bytearray(ink.read(start, end - start)), Drawing()
    if events and events[0] >> 6 == MOVE:
        events[0] &= 0x3F  # a stroke that was under way begins here
    part.write(0, bytes(events))
    return part


class OfflineInk:
    """Notes when ink was added while the table unit was silent."""

    def __init__(self) -> None:
        self.spans: "list[tuple[int, int, int, int]]" = []  # sheet, their size, start, stop
        self._times: "list[int]" = []
        self._sizes: "list[int]" = []  # of the drawing, just before each of those times
        self._size = self._asks = self._fresh_until = 0

    def watch(self, size: int, now: int, silent: bool) -> None:
        """Notes the size of the drawing under the finger. Call it often."""
        times = self._times
        if size < self._size:
            self.forget()
        elif silent and size > self._size and not (times and now - times[-1] < _MARK_MS):
            if len(times) == _MOST_MARKS:
                del times[0], self._sizes[0]
            times.append(now)
            self._sizes.append(self._size)
        self._size = size

    @property
    def waiting(self) -> bool:
        return bool(self._times)

    def asks_again(self, now: int) -> bool:
        """Whether to pass over a state, because the clocks that go before it were not heard."""
        self._asks += 1
        return self.waiting and now >= self._fresh_until and self._asks <= _MOST_ASKS

    def forget(self) -> None:
        self._asks = 0
        self._times.clear()
        self._sizes.clear()
        self.spans.clear()

    def take_clocks(self, data: bytes, now: int) -> None:
        self.spans.clear()
        self._fresh_until = now + _FRESH_MS
        for at in range(0, len(data) - SPAN_BYTES + 1, SPAN_BYTES):
            sheet_id, size, started, stopped = struct.unpack_from(SPAN, data, at)
            self.spans.append((sheet_id, size, now - started, now - stopped))

    def may_spoil(self, sheet: Sheet, next_id: int) -> bool:
        """Whether later words' ink may be in this sheet, and no clock says where it begins."""
        words = [span[0] & 0xFFFF for span in self.spans] + [next_id & 0xFFFF]
        return self.waiting and sheet.number not in words

    def share_out(
        self, ink: Drawing, sheets: "list[Sheet]", next_id: int, restarted: bool
    ) -> "list[Sheet]":
        """Splits the ink among the words by when it was drawn.

        It corrects the first of `sheets`, and returns new ones for the words that the pad missed.
        If the table unit has `restarted`, it no longer knows when the present word began.
        """
        made: list[Sheet] = []
        present, end, continued = sheets[0], ink.size, False
        for sheet_id, their_size, started, stopped in self.spans:
            if stopped < self._times[0]:
                break
            end = self._size_at(stopped, end)
            start = self._size_at(started, end)
            if sheet_id in (present.id, present.number):
                if start and not (present.drawing.size or restarted):  # a doodle before the start
                    present.drawing = _part_of(ink, start, end)
                    return made
                continued = True
                break
            # What the table unit has from before this pad restarted is fetched only for `next_id`.
            known = any(sheet_id in (sheet.id, sheet.number) for sheet in sheets)
            if start < end and not known and (sheet_id == next_id or not their_size):
                made.append(Sheet(sheet_id))
                made[-1].drawing = _part_of(ink, start, end)
            end = start
        # The pad's own clock may have let later words' strokes into the present drawing.
        size = present.drawing.size
        changed = end < size or (continued and end > size)
        if changed and present.id != NO_SHEET and ink.read(0, size) == present.drawing.read():
            present.drawing = ink.copy(end)
        return made

    def _size_at(self, time: int, most: int) -> int:
        for at, marked in enumerate(self._times):
            if marked > time:
                return min(self._sizes[at], most)
        return most
