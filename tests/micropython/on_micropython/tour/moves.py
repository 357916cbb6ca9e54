"""What the tours share."""

from rig.hands import started, until
from rig.screen import plain_text
from rig.unit import Ended, unit


def restart(reason="POWER_ON"):
    unit.strike = Ended(reason)
    yield from started()


def shown(text, patience_ms=60000):
    yield from until(lambda: text in plain_text(), text, patience_ms)


def write(path, data):
    unit.writable = True
    with open(path, "wb") as file:
        file.write(data)


def read(path):
    with open(path, "rb") as file:
        return file.read()


def wake():
    yield from until(lambda: unit.status == "asleep", "sleep", 60000)
    unit.set_button(0, True)
    yield 100
    unit.set_button(0, False)
    yield from started()
