"""People at an LCD table unit with several pads, and a PC that makes phones into pads."""

from sketchglass.rules.teams import CATEGORIES
from sketchglass_host.bench.listener import Listener
from sketchglass_host.decks import Term, build_deck
from sketchglass_host.phone_pads import PhonePads
from support.lcd import Lcd


def deck(all_play):
    terms = [Term(f"{kind} {n}", kind, "easy", all_play) for kind in CATEGORIES for n in range(9)]
    terms += [Term("marked", "AP", "easy", True)]  # or the unit would mark words by itself
    return {"own.sgd": build_deck("Own", terms)}


class Table(Lcd):
    def __init__(self, pads, all_play=True, **options):
        super().__init__(pad=True, pads=pads, decks=deck(all_play), **options)
        self.pads = self.world.pads

    @property
    def drawings(self):
        return [one.read() for one in self.app.pad_sync.drawings[: len(self.view.artists)]]

    def until(self, condition, timeout_ms=15_000):
        self.world.run_until(condition, timeout_ms, 20)

    def await_modes(self, *modes):
        self.until(lambda: tuple(pad.app and pad.app.link.mode for pad in self.pads) == modes)

    def start(self):
        while not self.view.find("start"):
            self.read()
        self.tap("start")

    def stroke(self, number, y=100):
        """Returns all that the pad then has."""
        pad = self.pads[number]
        self.run(200)
        for x in range(60, 200 + 40 * number, 10):
            pad.touch([(x, y + x // 4)])
            self.run(20)
        pad.touch([])
        self.run(300)
        return pad.app.link.drawing.read()


class Pc(Listener):
    def __init__(self, table, seats):
        self.phones, self.sent, self._taken = PhonePads(), b"", 0
        self.phones.seats = set(seats)
        super().__init__(table.world, table.unit)
        self._write()

    @property
    def now(self):
        return int(self._world.now_ms)

    def _write(self):
        if self.reading:
            self.phones.take(bytes(self.heard[self._taken :]), self.now)
            self._taken = len(self.heard)
            lines = self.phones.step(self.reports.view, self.now)
            self.sent += lines
            self._port.send(lines)
            self._world.after(20, self._write)

    def stroke(self, seat, points=20):
        pad = self.phones.of_seat(seat)
        self._world.run_until(lambda: pad.takes_ink(self.now))
        pad.add([(n == 0, 50 + 9 * n, 60 + 30 * seat, 16) for n in range(points)], self.now)
        return pad.drawing.read()
