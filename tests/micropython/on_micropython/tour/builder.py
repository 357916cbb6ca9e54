"""A builder who follows the self-test: on a sound unit, and on one with everything wrong."""

from rig import chips, neighbours
from rig.hands import press, skip, started, tap
from rig.screen import grids, plain_text
from rig.unit import Ended, unit

from tour.controls import do, look
from tour.moves import read, restart, shown, write


def switch_on_holding():
    unit.set_button(0, True)
    unit.strike = Ended("POWER_ON")
    yield 3500
    unit.set_button(0, False)
    yield from shown("Let go")
    assert unit.drive_visible
    yield 4500 if unit.kind == "eink" else 100
    yield from press()


def follow(sound):
    """Returns the heading of the result. If not `sound`, says no and taps the wrong corners."""
    heading = ""
    for _ in range(1000):
        yield 400
        text = plain_text()
        if unit.app:
            return heading
        if unit.kind == "eink" and unit.display.busy:
            continue
        yield 100
        if text.startswith("Buttons"):
            for button in range(4 if unit.kind == "eink" else 1):
                yield from press(button)
        elif "Yes: press" in text:
            yield from press(ms=60 if sound else 1200)
        elif text.startswith("Motion"):
            up = 1000 if sound else -1000
            chips.motion.feel(*((0, up, 0) if "Stand" in text else (0, 0, 1000)))
            yield from press()
            yield 500
        elif "yellow square" in text:
            x, y = grids()[-1].x + 12, grids()[-1].y + 12
            yield from tap(x if sound else unit.display.width - x, y)
        elif text.startswith("Touch rate") and sound:
            for step in range(200):
                chips.glass.touch((50 + step, 100))
                yield 12
            chips.glass.touch()
        elif text.startswith("Touch rate"):
            yield from skip(30000)
        elif text.startswith("Self-test:"):
            heading = text
            yield from press()
    raise RuntimeError("the self-test is stuck at: " + plain_text())


def tour():
    neighbours.Table() if unit.kind == "pad" else neighbours.Pad()
    if unit.kind == "pad":
        yield from switch_on_holding()
    else:
        yield from do("settings")
        yield from do("self_test")
        yield from look("question")
        yield from do("self_test")
        yield from shown("Self-test")
    heading = yield from follow(True)
    assert heading.startswith("Self-test: passed"), heading

    settings = read("/settings.toml")
    write("/settings.toml", settings.replace(b"= 20", b"= 99").replace(b"+x +y +z", b"+x +x"))
    unit.neighbour = None
    chips.eeprom.protected = chips.old_gauge.plugged = True
    chips.eeprom.data[-1] = 0
    chips.motion.feel(0, 1000, 0)
    yield from switch_on_holding()
    heading = yield from follow(False)
    assert heading.startswith("Self-test: FAILED"), heading
    write("/settings.toml", settings)
    chips.eeprom.protected = chips.old_gauge.plugged = False

    chips.bus.jammed = True
    yield from switch_on_holding()
    while not plain_text().startswith("Self-test: FAILED"):
        yield from skip(2000)
    chips.bus.jammed = False
    yield from restart()
    yield from started()
