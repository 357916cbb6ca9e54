"""Draws and erases recorded drawings on a pad, while a clock runs."""

import random
from collections.abc import Mapping, Sequence
from itertools import takewhile

from sketchglass.rules.forehead import ATTEMPT_MS
from sketchglass_host.bench.contenders import program
from sketchglass_host.bench.ink import InkMeter
from sketchglass_host.demo.artist import touches
from sketchglass_host.demo.strokes import Sketch
from sketchglass_host.drive import drive_files
from sketchglass_host.errors import UserError
from sketchglass_host.sim import Assumptions, Unit, World

BOOT_MS = 8000  # for a baseline, which has no app to wait for
LONGEST_DRAWING_MS = 2 * ATTEMPT_MS
_QUIET_MS = 300
_PRESS_MS = 250  # long enough for the slowest poll, and no hold
_SPARE_MS = 5000


def check_alive(world: World) -> None:
    for unit in world.units:
        if unit.errors:
            raise UserError(f"The program on the {unit.name} crashed:\n{unit.errors[0]}")


def trace(world: World, pad: Unit, sketch: Sketch, most_ms: float = LONGEST_DRAWING_MS) -> None:
    began_ms = world.now_ms
    for moment, points in takewhile(lambda move: move[0] <= most_ms, touches(sketch)):
        world.run(max(0, began_ms + moment - world.now_ms))
        pad.touch(points)
    pad.touch([])


def measure_ink(
    sketches: Sequence[Sketch],
    assumptions: Assumptions,
    pad_files: Mapping[str, bytes] | None = None,
    board: str | None = None,
) -> InkMeter:
    """Measures how fast ink appears on a pad.

    `pad_files` is a program to run instead of the firmware.
    """
    if pad_files is None:
        dealer = drive_files("lcd") | {"code.py": program("dealer")}
        world = World(assumptions=assumptions, files={"table": dealer}, pad_board=board)
    else:
        world = World(table=None, assumptions=assumptions, files={"pad": pad_files})
    with world:
        pad, table, meter, phases = world.pad, world.table, InkMeter(), random.Random(0)
        assert pad is not None
        world.run(BOOT_MS)
        if table:
            world.run_until(lambda: pad.app and "orders" in table.globals, 10 * BOOT_MS, 100)
        for number, sketch in enumerate(sketches, 1):
            if table:
                length_ms = min(max(at for at, _ in touches(sketch)), LONGEST_DRAWING_MS)
                _start_clock(world, number, max(ATTEMPT_MS, round(length_ms) + _SPARE_MS))
            if number == 1:
                pad.watch(meter)
            world.run(phases.uniform(0, 100))
            trace(world, pad, sketch)
            _await_quiet(world, meter)
            meter.end_drawing()
            world.run(phases.uniform(0, 100))
            pad.press()
            world.run(_PRESS_MS)
            pad.release()
            _await_quiet(world, meter)
            check_alive(world)
            if not meter.blank:
                raise UserError(f"The pad did not erase drawing {number}. Please report this.")
            meter.end_erase()
        return meter


def _start_clock(world: World, number: int, length_ms: int) -> None:
    pad, table = world.pad, world.table
    assert pad and table
    table.globals["orders"].append((number, length_ms))
    world.run_until(lambda: not pad.app.link.running, _SPARE_MS)
    world.run_until(lambda: pad.app.link.running, _SPARE_MS)
    world.run(500)


def _await_quiet(world: World, meter: InkMeter) -> None:
    world.run(_QUIET_MS)
    while world.now_us - meter.changed_us < 1000 * _QUIET_MS:
        world.run(_QUIET_MS)
