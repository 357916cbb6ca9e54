"""Every kind of report, through a port that takes a few bytes at a time."""

import json

from sketchglass.play.countdown import Countdown
from sketchglass.play.kit import Kit
from sketchglass.play.view import Race, Standing, View
from sketchglass.store.album import Picture
from sketchglass.store.drawing import DOWN, MOVE, Drawing
from sketchglass.table.reporter import Reporter


class NarrowPort:
    connected = True
    heard = b""

    def write(self, data):
        self.heard += data[:50]
        return len(data[:50])


def check_reports(_):
    port, kit, drawing = NarrowPort(), Kit([], bytes), Drawing()
    for step in range(128):
        drawing.add(MOVE if step else DOWN, step, step, 16 * step)
    view = View("winner", 'Zoë "Z"\n\\ wins')
    view.standings = [Standing(0, "Zoë", 3, 0, True)]
    view.race = Race(("P", "AP"), "P", "", [], [])
    view.clock = Countdown(30000)
    view.clock.start(0)
    kit.status.pictures = [Picture(0, 0), Picture(0, 1)]
    kit.status.pictures[0].take(drawing)
    kit.status.pictures[1].events = drawing.read(0, 30)
    reporter = Reporter(port, kit)
    for now in range(200):
        reporter.step(view, drawing, now, True)
    lines = port.heard.decode().split("\n")
    assert lines.count("~done") == 2
    for line in lines:
        yield sorted(json.loads(line[6:]).items()) if line.startswith("~view") else line
