"""What reporting to a PC costs a table unit, modelled: `python tools/bench_party.py [lcd|eink]`."""

import sys

import numpy as np

from sketchglass.rules.forehead import ATTEMPT_MS
from sketchglass_host.bench.listener import Listener
from sketchglass_host.bench.table import TableMeter
from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.party import Party
from sketchglass_host.demo.script import Script
from sketchglass_host.sim import World

WORDS = 4
SEED = 1


def watch_ink(world: World, pc: Listener, delays_ms: list[float]) -> None:
    """From the moment that the unit has new ink until the PC has it."""
    assert world.table is not None
    app, since_ms = world.table.app, 0.0

    def look() -> None:
        nonlocal since_ms
        behind = pc.reports.drawing.size < app.desk.drawing.size
        if since_ms and not behind:
            delays_ms.append(world.now_ms - since_ms)
        since_ms = (since_ms or world.now_ms) if behind else 0
        world.after(1, look)

    look()


def play(kind: str, pc_does: str) -> dict[str, object]:
    with World(seed=SEED, table=kind) as world:
        unit, script = world.boot().table, Script("forehead", 4, SEED)
        assert unit is not None
        delays_ms: list[float] = []
        if pc_does != "absent":
            pc = Listener(world, unit)
            world.run_until(lambda: pc.reports.view)
            pc.reading = pc_does == "reading"
            if pc.reading:
                watch_ink(world, pc, delays_ms)
        party, meter = Party(world, script, own_sketches()), TableMeter(2000, ATTEMPT_MS)
        unit.watch(meter)
        while len(script.terms) < WORDS:
            party.step()
    figures = {
        "press to pixels, median (ms)": np.median(meter.answers_us or [0]) / 1000,
        "press to pixels, worst (ms)": max(meter.answers_us, default=0) / 1000,
        "sand frames a second": 1e6 * meter.frames / meter.running_us,
        "longest gap in the sand (ms)": meter.longest_gap_us / 1000,
        "end signal's error, worst (ms)": max(map(abs, meter.end_errors_us), default=0) / 1000,
        "ink to PC, median (ms)": np.median(delays_ms or [0]),
        "ink to PC, worst (ms)": max(delays_ms, default=0),
    }
    return {name: round(float(figure), 1) for name, figure in figures.items() if figure}


if __name__ == "__main__":
    for pc_does in ("absent", "reading", "stalled"):
        print(f"PC {pc_does}: {play((sys.argv[1:] or ['lcd'])[0], pc_does)}", flush=True)
