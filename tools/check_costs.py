"""Holds the simulator's cost model to the work that was counted on CircuitPython's interpreter.

    python tools/check_costs.py [--strokes FILE] [--profile]

The counts are of the firmware of one release, so this takes that release from the git history and
runs it on today's simulator. It fails if a figure lies outside its range.
"""

import argparse
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from pickle import loads
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from sketchglass_host.bench.drawing_run import trace
from sketchglass_host.bench.ink import InkMeter
from sketchglass_host.demo.artist import Artist
from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.hands import click
from sketchglass_host.demo.strokes import read_sketches
from sketchglass_host.sim import Profile, Unit, World
from sketchglass_host.sim.probes import DisplayWrite, Event, Pass, Press, TouchRead

_parser = argparse.ArgumentParser(description=__doc__)
_parser.add_argument("--strokes", type=Path, help="recorded drawings, as the counts were made with")
_parser.add_argument("--profile", action="store_true", help="say where the time goes")
OPTIONS = _parser.parse_args()
SKETCHES = read_sketches(OPTIONS.strokes) if OPTIONS.strokes else own_sketches()

RELEASE = "55a54da"
# In ms. Times are estimated from the counted instructions; no board was measured.
RANGES = {
    "Power-on to home: LCD": (11_000, 22_000),
    "Power-on to the panel's start: e-ink": (10_000, 21_000),
    "Power-on: pad": (5000, 9000),
    "Set-up screen": (900, 1800),
    "Word card": (700, 1300),
    "Who guessed": (700, 1500),
    "Teams board": (1000, 2300),
    "Clock's first screen": (650, 1400),
    "Its longest pass": (70, 160),
    "Sand frame, p99": (34, 69),
    "Pass with a touch sample": (1.3, 2.7),
    "Touch to ink, p99": (7, 12),
    "Laying out an e-ink screen": (450, 1000),  # given as 0.7 s, with no range
    "A collection on the LCD unit": (80, 120),
    "The verdict, once the gallery is full": (6000, 30_000),
}
Figures = Iterator[tuple[str, float]]
Files = dict[str, dict[str, bytes]]
_I2C_POWER = b"""import board, digitalio
if hasattr(board, "I2C_POWER"):
    digitalio.DigitalInOut(board.I2C_POWER).switch_to_output(True)
"""
_INSTALL = """
import pickle, sys
from sketchglass_host.drive import KINDS, drive_files
sys.stdout.buffer.write(pickle.dumps({kind: drive_files(kind) for kind in KINDS}))
"""


def released_files() -> Files:
    """Each kind's drive, as that release's own tool would write it."""
    command = ["git", "archive", RELEASE, "firmware", "host_tools"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        code = f"import sys; sys.path[:0] = ['firmware/lib', 'host_tools']{_INSTALL}"
        files: Files = loads(subprocess.check_output([sys.executable, "-c", code], cwd=folder))
    for kind in files.values():
        # The counts assume the display clock that the chip makes of that release's setting.
        kind["settings.toml"] = kind["settings.toml"].replace(b"SPI_MHZ = 24", b"SPI_MHZ = 20")
        # That release leaves the power of the I2C bus undriven, which the counts took to be on.
        kind["code.py"] = _I2C_POWER + kind["code.py"]
    return files


class Log:
    """A unit's passes, and what happened in each."""

    def __init__(self, unit: Unit) -> None:
        self.passes: list[tuple[float, float, set[type]]] = []
        self.pressed_us = 0.0
        self._seen: set[type] = set()
        unit.watch(self._note)

    def _note(self, event: Event) -> None:
        if isinstance(event, Pass):
            self.passes.append((event.start_us, event.time_us - event.start_us, self._seen))
            self._seen = set()
        elif isinstance(event, Press):
            self.pressed_us = event.time_us
        elif isinstance(event, DisplayWrite) or isinstance(event, TouchRead) and event.points:
            self._seen.add(type(event))

    def lengths_ms(self, since_us: float, *having: type) -> list[float]:
        return [us / 1000 for at, us, seen in self.passes if at >= since_us and seen >= {*having}]


class Table:
    """That release's LCD unit."""

    def __init__(self, world: World) -> None:
        assert world.table
        self.world, self.unit, self.log = world, world.table, Log(world.table)

    @property
    def app(self) -> Any:
        return self.unit.app

    def settle(self, screen: str) -> None:
        def done() -> Any:
            shown = self.app and self.app.screen
            return shown and shown._identity[0] == screen and shown.settled and shown._drawn

        self.world.run_until(done, 60_000, 2)

    def read(self) -> None:
        self.tap("peek", "read", 1500)
        self.world.run(3000)

    def tap(self, action: str, screen: str, hold_ms: int = 200) -> float:
        """From the finger's landing to the finished screen."""
        self.world.run(1600)
        x, y, width, height = next(t[2:] for t in self.app.screen.targets if t[0] == action)
        self.unit.touch([(x + width // 2, y + height // 2)])
        self.world.after(hold_ms, lambda: self.unit.touch([]))
        profiled(f"{action} to {screen}", self.unit, lambda: self.settle(screen))
        return self.world.now_ms - self.log.pressed_us / 1000


def profiled(title: str, unit: Unit, action: Callable[[], object]) -> None:
    if not OPTIONS.profile:
        action()
        return
    with Profile(unit) as profile:
        action()
    print(f"== {title}\n{profile.report(14)}\n")


def lcd_and_pad(files: Files) -> Figures:
    with World(seed=1, files={"table": files["lcd"], "pad": files["pad"]}) as world:
        table, pad = Table(world), world.pad
        assert pad
        profiled("pad's start", pad, lambda: world.run_until(lambda: pad.app, 60_000))
        yield "Power-on: pad", world.now_ms
        table.settle("home")
        yield "Power-on to home: LCD", world.now_ms
        yield "Set-up screen", table.tap("forehead", "setup")
        yield "Word card", table.tap("begin", "read")
        table.read()
        pad_log, began_us = Log(pad), world.now_us + 1_600_000
        yield "Clock's first screen", table.tap("start", "clock")
        yield "Its longest pass", max(table.log.lengths_ms(began_us))
        began_us = world.now_us
        for sketch in SKETCHES[:3]:
            Artist(world, pad).draw(sketch, 0)
            world.run(min(sketch.strokes[-1][-1][2] + 300, 8000))
        frames = table.log.lengths_ms(began_us, DisplayWrite)
        yield "Sand frame, p99", float(np.percentile(frames, 99))
        yield "Pass with a touch sample", median(pad_log.lengths_ms(began_us, TouchRead))
        yield "Who guessed", table.tap("stop", "verdict")
        for action, screen in ("guessed", "result"), ("menu", "menu"), ("home", "home"):
            table.tap(action, screen)
        for action, screen in ("teams", "setup"), ("begin", "opening"), ("next", "read"):
            table.tap(action, screen)
        table.read()
        table.tap("start", "clock")
        table.tap("stop", "verdict")
        table.tap("guessed", "result")
        yield "Teams board", table.tap("roll", "move")
        mcu = table.unit.hardware.mcu
        assert mcu
        mcu.heap.collect()
        yield "A collection on the LCD unit", mcu.heap.live * mcu.assume.collect_us / 1e9


def ink(files: Files) -> Figures:
    """On a pad without a table, which is then a plain drawing board."""
    with World(table=None, files={"pad": files["pad"]}) as world:
        pad, meter = world.boot().pad, InkMeter()
        assert pad
        world.run(3000)
        for sketch in SKETCHES[:40]:
            click(world, pad)
            world.run(1000)
            meter.end_erase()
            if sketch is SKETCHES[0]:
                pad.watch(meter)
            trace(world, pad, sketch)
            world.run(300)
            meter.end_drawing()
        yield "Touch to ink, p99", float(np.percentile(meter.latencies_us, 99)) / 1000


def eink(files: Files) -> Figures:
    with World(seed=1, table="eink", pad=False, files={"table": files["eink"]}) as world:
        unit = world.table
        assert unit
        log = Log(unit)
        profiled("e-ink's start", unit, lambda: world.run_until(lambda: unit.refreshes, 60_000))
        yield "Power-on to the panel's start: e-ink", world.now_ms
        layouts = []
        for _ in range(6):  # from the set-up to the first result
            world.run(8000)
            began_us = world.now_us
            unit.press(3)
            world.after(100, lambda: unit.release(3))
            profiled("e-ink screen", unit, lambda: world.run(3000))
            layouts.append(max(log.lengths_ms(began_us)))
        yield "Laying out an e-ink screen", max(layouts) - world.assumptions.epaper_call_us / 1000


_FULL_GALLERY = """
import math, time
from sketchglass.store import drawing, gallery
kept, longest_ms = gallery.Gallery(48 * 1024), 0
ballast = bytearray(600_000)  # what else the LCD unit holds
sketch = drawing.Drawing()
for n in range(30 * 50):
    x = 240 + 150 * math.sin(n / 23) + 40 * math.sin(n / 2.1)
    y = 160 + 100 * math.sin(n / 31) + 40 * math.cos(n / 2.3)
    sketch.add(drawing.MOVE if n % 40 else drawing.DOWN, int(x), int(y), 20 * n)
for number in range(20):
    began = time.monotonic_ns()
    kept.add(number, sketch, "word", "artist", "guesser")
    longest_ms = max(longest_ms, (time.monotonic_ns() - began) / 1e6)
done = True
"""


def full_gallery(files: Files) -> Figures:
    """A drawing of 30 s for each word, at 50 points a second."""
    drive = files["lcd"] | {"code.py": _FULL_GALLERY.encode() + b"time.sleep(1000)"}
    with World(pad=False, files={"table": drive}) as world:
        unit = world.table
        assert unit
        profiled("gallery", unit, lambda: world.run_until(lambda: "done" in unit.globals, 600_000))
        yield "The verdict, once the gallery is full", unit.globals["longest_ms"]


def main() -> int:
    files = released_files()
    figures = {
        name: ms for part in (lcd_and_pad, ink, eink, full_gallery) for name, ms in part(files)
    }
    print("| ms | Estimated from the counts | Modelled |\n|---|--:|--:|")
    outside = 0
    for name, (least, most) in RANGES.items():
        inside = least <= figures[name] <= most
        outside += not inside
        shown = f"{float(f'{figures[name]:.3g}'):,g}"
        print(f"| {name} | {least:,} to {most:,} | {shown if inside else f'**{shown}**'} |")
    return 1 if outside else 0


if __name__ == "__main__":
    sys.exit(main())
