"""Times a table unit's responses, sand and end signal from its display bus and speaker pin."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from sketchglass.table.speaker import END_HZ, START_HZ
from sketchglass_host.sim.probes import Area, Change, DisplayWrite, Event, Pass, Press

_SECOND_US = 1_000_000
_MOVING_US = 300_000  # a screen that changed so recently is taken to be moving by itself
_STAGE_ROWS = 60, 420  # sand, seconds and replay stay between these, either way up
# The columns of the hourglass and a pixel of its stream: upright, and upside down.
_HOURGLASSES = ((8, 184, 96, 232), (136, 312, 223, 247))


def _shows_stream(area: Area, hourglasses: Sequence[Area]) -> bool:
    left, top, right, bottom = area
    return any(
        first <= left <= x < right <= last and top <= y < bottom
        for first, last, x, y in hourglasses
    )


def fewest_in_a_second(frames_us: Sequence[float], end_us: float) -> int | None:
    """The lowest frame count in any one second. None if the frames span less than a second."""
    counts = (
        bisect_right(frames_us, at + _SECOND_US) - place
        for place, at in enumerate(frames_us, 1)
        if at + _SECOND_US <= end_us
    )
    return min(counts, default=None)


class TableMeter:
    """Pass it to `Unit.watch`. It takes a clock to run from a start tone to an end tone or a press.

    Set `length_ms` to what the clocks should last. `pass_us` is not used.
    """

    def __init__(
        self, pass_us: float, length_ms: int, hourglasses: Sequence[Area] = _HOURGLASSES
    ) -> None:
        self.length_ms, self._hourglasses = length_ms, hourglasses
        self.answers_us: list[float] = []
        self.end_errors_us: list[float] = []
        self.pauses_us: list[float] = []  # from the end of each clock to the start of the next
        self.first_frames_us: list[float] = []  # from the start tone
        self.frames_in_a_second: list[int] = []  # the fewest, for each clock
        self.frames = 0
        self.running_us = self.longest_frame_us = self.longest_gap_us = 0.0
        self.ended_us: float | None = None
        self._started_us: float | None = None
        self._frames_us: list[float] = []
        self._presses: list[tuple[float, bool]] = []  # when, and whether the screen was moving
        self._changed_us = -float(_MOVING_US)
        self._pass_began_us = 0.0

    @property
    def clock_runs(self) -> bool:
        return self._started_us is not None

    def __call__(self, event: Event) -> None:
        if isinstance(event, Change):
            if event.name == "cpu" and event.value == "busy":
                self._pass_began_us = event.time_us
            elif event.name == "tone":
                self._tone(event.value, event.time_us)
        elif isinstance(event, DisplayWrite):
            self._write(event)
        elif isinstance(event, Pass):
            self._pass_began_us = event.time_us
        elif isinstance(event, Press):
            self._presses.append((event.time_us, event.time_us - self._changed_us < _MOVING_US))
            self._stop(event.time_us)

    def _tone(self, hz: object, now_us: float) -> None:
        if hz == START_HZ:
            self._stop(now_us)
            if self.ended_us is not None:
                self.pauses_us.append(now_us - self.ended_us)
            self._started_us = now_us
        elif hz == END_HZ and self._started_us is not None:
            self.end_errors_us.append(now_us - self._started_us - 1000 * self.length_ms)
            self._stop(now_us)

    def _stop(self, now_us: float) -> None:
        if self._started_us is None:
            return
        frames = self._frames_us
        self.frames += len(frames)
        self.running_us += now_us - self._started_us
        if frames:
            self.first_frames_us.append(frames[0] - self._started_us)
            self.longest_gap_us = max(self.longest_gap_us, *(b - a for a, b in pairwise(frames)), 0)
        if (fewest := fewest_in_a_second(frames, now_us)) is not None:
            self.frames_in_a_second.append(fewest)
        self._started_us, self._frames_us, self.ended_us = None, [], now_us

    def _write(self, event: DisplayWrite) -> None:
        if self._started_us is not None:
            self.longest_frame_us = max(self.longest_frame_us, event.time_us - self._pass_began_us)
        if not event.changed:
            return
        self._changed_us = event.time_us
        if self._started_us is not None and _shows_stream(event.area, self._hourglasses):
            self._frames_us.append(event.time_us)
        if self._presses:
            off_stage = event.area[1] < _STAGE_ROWS[0] or event.area[3] > _STAGE_ROWS[1]
            answered = [
                (at, moving)
                for at, moving in self._presses
                if at < event.start_us and (off_stage or not moving)
            ]
            self.answers_us += [event.time_us - at for at, _ in answered]
            self._presses = [press for press in self._presses if press not in answered]
