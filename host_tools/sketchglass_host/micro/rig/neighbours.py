"""A stand-in for the other unit: only the firmware's end of the radio link."""

from sketchglass.link.pad import PadLink
from sketchglass.link.table import TableLink
from sketchglass.store import pairing
from sketchglass.store.drawing import DOWN, MOVE

from .air import KEY, NEIGHBOUR_MAC, NEIGHBOUR_PAIRING, UNIT_MAC, NeighbourRadio
from .unit import unit

_REPORT_MS = 12


def scribble(step: int) -> "tuple[int, int]":
    """The position at this step of a finger that crosses the pad at about 5 pixels a report."""
    return 40 + abs(step * 5 % 800 - 400), 40 + abs(step * 3 % 480 - 240)


def pair() -> None:
    unit.writable = True
    pairing.save(pairing.PATH, NEIGHBOUR_MAC, KEY)
    pairing.save(NEIGHBOUR_PAIRING, UNIT_MAC, KEY)


class Table:
    def __init__(self) -> None:
        self.link = TableLink(NeighbourRadio(), NEIGHBOUR_PAIRING, unit.random)
        self.link.want_radio(True)
        self._due = 0
        unit.neighbour = self._step

    def _step(self, now: int) -> None:
        if now >= self._due:
            self._due = self.link.step(now)


class Pad:
    """A fake pad that draws whenever it is unlocked."""

    def __init__(self) -> None:
        self.link = PadLink(NeighbourRadio(), NEIGHBOUR_PAIRING, unit.random)
        self.link.battery = (3900, 70)
        self._due = self._report_at = self._reports = 0
        unit.neighbour = self._step

    def _step(self, now: int) -> None:
        link = self.link
        if link.mode == "draw" and now >= self._report_at:
            self._report_at = now + _REPORT_MS
            x, y = scribble(self._reports)
            link.drawing.add(MOVE if self._reports % 50 else DOWN, x, y, now)
            self._reports += 1
        if now >= self._due:
            self._due = link.step(now)
