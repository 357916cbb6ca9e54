"""A model of the FT5336 touch controller.

It scans at a fixed rate and holds only the last report.
"""

from collections.abc import Callable

from ..clock import Clock
from ..probes import Point, Press, Probes, TouchRead, TouchReady
from .i2c_chip import I2cChip

WIDTH, HEIGHT = 320, 480
MAX_FINGERS = 5
COUNT, FIRST_POINT, POINT_SIZE = 0x02, 0x03, 6
CONTACT = 0x80


class Ft5336(I2cChip):
    ids = 0x11, 0x79
    most_fingers = MAX_FINGERS

    def __init__(
        self, clock: Clock, probes: Probes, period_us: float, to_raw: Callable[[Point], Point]
    ) -> None:
        self._clock, self._probes = clock, probes
        self._period_us = period_us
        self._to_raw = to_raw
        self._registers = bytearray(256)
        self._registers[0xA3], self._registers[0xA8] = self.ids
        self._pointer = 0
        self.reads = 0  # of reports, each counted once
        self._fingers: tuple[Point, ...] = ()
        self._reported: tuple[Point, ...] = ()
        self._unread_since: float | None = None
        self._scan_due = False
        self._store(())

    def set_fingers(self, points: tuple[Point, ...]) -> None:
        if points and not self._fingers:
            self._probes.emit(Press(self._clock.now))
        self._fingers = points[: self.most_fingers]
        if not self._scan_due:
            self._scan_due = True
            self._clock.at((self._clock.now // self._period_us + 1) * self._period_us, self._scan)

    def _scan(self) -> None:
        self._scan_due = False
        if self._fingers != self._reported:
            self._reported = self._fingers
            self._store(self._fingers)
            self._unread_since = self._clock.now
            self._probes.emit(TouchReady(self._clock.now, self._fingers))

    def _store(self, points: tuple[Point, ...]) -> None:
        report = bytearray([len(points)])
        for finger, point in enumerate(points):
            x, y = self._to_raw(point)
            report += bytes([CONTACT | x >> 8, x & 255, finger << 4 | y >> 8, y & 255, 0, 0])
        size = 1 + MAX_FINGERS * POINT_SIZE
        self._registers[COUNT : COUNT + size] = report.ljust(size, b"\xff")

    def write(self, data: bytes, stop: bool) -> bool:
        if data:
            self._pointer = data[0]
            if len(data) > 1 and (data[0] == 0 or 0x80 <= data[0] < 0xA0):
                self._registers[data[0]] = data[1]
        return True

    def read(self, count: int) -> bytes:
        start = self._pointer
        if self._unread_since is not None and start <= FIRST_POINT:
            needed = FIRST_POINT + 4 if self._reported else COUNT + 1
            if start + count >= needed:
                self._probes.emit(TouchRead(self._clock.now, self._unread_since, self._reported))
                self._unread_since = None
                self.reads += 1
        return bytes(self._registers[start : start + count]).ljust(count, b"\0")


class Ft6336(Ft5336):
    ids = 0x64, 0x11
    most_fingers = 2
