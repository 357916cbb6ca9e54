"""Every kind of report, through a port that takes a few bytes at a time, and phones' commands."""

import json

from cases.moves import begun
from sketchglass.link.wire import Wire
from sketchglass.play.countdown import Countdown
from sketchglass.play.kit import Kit
from sketchglass.play.view import Race, Standing, View
from sketchglass.store.album import Picture
from sketchglass.store.drawing import DOWN, MOVE, Drawing
from sketchglass.table.remote import Remote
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


class NoNames:
    def path(self, name):
        return "/nowhere" + name


def check_commands_for_phones(_):
    table, wire = begun("teams", people=4, teams=2), Wire(None)
    table.save()
    remote = Remote(NoNames(), table.evening, wire)

    def obey(*commands):
        for command in commands:
            wire.on_command(command.encode())
            remote.step(table.now)
            table.save()
        facts = remote.facts(table.view)
        return [facts[name] for name in sorted(facts)]

    yield obey('["names",0,["Zoë","Bo","Cy","Di","Ed"]]', '["seats",[null,null,null,null,0]]')
    yield obey('["nam', '["later"]', '["playing",[0,1,2,3,4]]', '["count",9]', '["continue"]')
    match = table.evening.match
    assert match.team_seats == [[0, 2, 4], [1, 3]] and table.kit.player(0) == "Zoë"
    for seat in match.reader_seats():
        yield obey(f'["hold",{seat}]', f'["release",{seat}]')
    assert json.loads(wire.unsent[0][8:])["text"] == match.term.text
    obey(f'["act",{seat},"start"]', f'["act",{seat},"stop"]')
    assert table.view.screen == "clock"
