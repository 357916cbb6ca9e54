"""The pad, with a table unit's end of the link for company."""

import io

from rig import chips, neighbours
from rig.air import air
from rig.chips import glass
from rig.hands import press, skip, started, until
from rig.system import runtime
from rig.unit import unit

from sketchglass.link.messages import PadState
from sketchglass.store.deck import Deck
from tour.moves import read, restart, wake


def stroke(reports=40, first=0):
    for step in range(first, first + reports):
        glass.touch(neighbours.scribble(step))
        yield 12
    glass.touch()
    yield 40


def contacts(*reports):
    for points in reports:
        glass.touch(*points)
        yield 12
    glass.touch()
    yield 60


def doodle():
    yield from stroke()
    yield from contacts([(1, 1)], [(2, 30)], [(150, 30)], [(3, 35)], [(100, 40)], [(190, 45)])
    yield from contacts([(50, 50)], *[[(400, 300)]] * 6)
    yield from contacts([(50, 50)], [(55, 50), (400, 300)], [(400, 300), (60, 55)], [(400, 300)])
    yield from contacts([(300, 200), (20, 20)], [(330, 200), (20, 20)], [(20, 20)], [(900, 20)])
    yield from contacts([(50, 50)], [(50, 50), (90, 50)], [(95, 50), (120, 50)], [(0, 319)])
    yield from press()
    assert not unit.app.pen.drawing.has_ink
    yield from stroke(10)
    yield from press()
    yield from press(ms=900)
    assert unit.app.pen.drawing.has_ink


def tell(link, mode, *fields, **named):
    link.show(PadState(mode, *fields, **named), unit.now)
    yield from until(lambda: unit.app.link.mode == mode, mode)
    yield 400


def agreed(link):
    yield from until(lambda: link.drawing.read() == unit.app.link.drawing.read(), "the strokes")
    assert link.drawing.has_ink


def words(link):
    yield from tell(link, "ready", 1, 30000, 30000)
    yield from tell(link, "draw", 1, 30000, 30000, True)
    air.loss_percent = 30
    yield from stroke(200)
    yield from doodle()
    yield from agreed(link)
    air.loss_percent = 0
    drawn = link.drawing.read()
    yield from restart()
    yield from until(lambda: unit.app.link.drawing.read() == drawn, "the drawing to come back")
    yield from tell(link, "draw", 1, 6000, 30000, True, "Ä", language="de")
    yield 6500
    yield from tell(link, "locked", 1, 0, 30000)
    yield from tell(link, "answer", 1, answer="Der große Äpfelbaum hinter dem Haus am See")
    yield from stroke()
    yield 4000
    extra = Deck(io.BytesIO(read("/foreign.sgd"))).extra_font("title")
    word = "熊猫 (שלום 1.5%) abc"
    yield from tell(link, "draw", 2, 30000, 30000, True, "熊", glyphs=extra.subset("熊"))
    yield from stroke()
    yield from tell(link, "answer", 2, answer=word, glyphs=extra.subset(word))
    yield from until(lambda: unit.app.link.caption[1] == word, "the answer")
    yield from tell(link, "answer", 2, answer="?", glyphs=b"no font")
    yield from tell(link, "locked", 1, 0, 30000)
    yield from tell(link, "ready", 1, 30000, 30000)
    yield from tell(link, "free")


def radio_faults(link):
    for fault in ("read", "send", "stall", "start"):
        yield from tell(link, "ready", 3, 30000, 30000)
        air.fault = fault
        yield 7000
        air.fault = ""
        yield from tell(link, "draw", 3, 30000, 30000, True)
        yield from stroke()
        yield from agreed(link)
    yield from tell(link, "free")


def pairing(link):
    yield from press(ms=5300)
    yield from press()
    yield from press(ms=5300)
    yield from skip(61000)
    yield 500
    link.start_pairing(unit.now)
    yield from press(ms=5300)
    yield from until(lambda: link.pairing == "done", "pairing")
    link.cancel_pairing()
    yield 5000


def faults_and_sleep():
    chips.glass.plugged = chips.gauge.plugged = False
    yield 7000
    assert sorted(unit.app._board.faults) == ["gauge", "touch"]
    chips.glass.plugged = chips.gauge.plugged = runtime.usb_connected = True
    yield 4000
    runtime.usb_connected = False
    yield from skip(125000)
    yield from press()
    yield from skip(301000)
    yield from wake()
    chips.charge(3450, 6)
    yield 3000
    chips.charge(3200, 0)
    yield from until(lambda: unit.status == "asleep", "sleep")
    chips.charge(3900, 70)
    yield from wake()


def tour():
    yield from started()
    yield from doodle()
    link = neighbours.Table().link
    yield from words(link)
    yield from radio_faults(link)
    yield from pairing(link)
    yield from faults_and_sleep()
