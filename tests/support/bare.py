"""A simulated board that runs a few lines of a test's own instead of the firmware."""

from textwrap import dedent

import pytest

from sketchglass_host import drive
from sketchglass_host.sim import World

WRITABLE = "import storage\nstorage.disable_usb_drive()\nstorage.remount('/', readonly=False)\n"
LCD = """
import board, displayio, fourwire, adafruit_hx8357
displayio.release_displays()
bus = fourwire.FourWire(board.SPI(), command=board.D10, chip_select=board.D9)
"""
I2C = """
import board, busio, digitalio, time
if hasattr(board, "I2C_POWER"):
    i2c_power = digitalio.DigitalInOut(board.I2C_POWER)
    i2c_power.switch_to_output(True)
i2c = busio.I2C(board.SCL, board.SDA, frequency=400_000)
"""
STAY = "\ndone = True\nimport time\nwhile True:\n    time.sleep(10)\n"
DRIVERS = {n: d for n, d in drive.drive_files("lcd").items() if n.startswith("lib/adafruit")}


def program(*parts):
    return "\n".join(map(dedent, parts)) + STAY


class Bare:
    def __init__(self):
        self.worlds = []

    def start(self, *parts, kind="lcd", files=None, **options):
        """The world and its one unit, just switched on."""
        role = "pad" if kind == "pad" else "table"
        drive_files = DRIVERS | {"code.py": program(*parts)} | (files or {})
        table = None if kind == "pad" else kind
        world = World(table=table, pad=kind == "pad", files={role: drive_files}, **options)
        self.worlds.append(world)
        return world, world.units[0]

    def run(self, *parts, **options):
        """The same, once the program has reached its last line."""
        world, unit = self.start(*parts, **options)
        reach(world, unit, "done")
        return world, unit

    def error(self, *parts, **options):
        """The last line of the traceback that the program ends with."""
        world, unit = self.start(*parts, **options)
        world.run_until(lambda: unit.errors or "done" in unit.globals, 200_000, step_ms=100)
        assert unit.errors, "the program raised nothing"
        return unit.errors[0].split("\n")[-1]


def reach(world, unit, name):
    """Runs until the program has set this global, and returns it."""
    errors = len(unit.errors)
    world.run_until(lambda: name in unit.globals or unit.errors[errors:], 200_000, step_ms=1)
    assert unit.errors[errors:] == []
    return unit.globals[name]


@pytest.fixture
def bare():
    boards = Bare()
    yield boards
    for world in boards.worlds:
        world.close()
