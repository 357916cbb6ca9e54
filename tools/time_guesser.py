"""Models what guessing costs in the worst case: three clocks of drawing that are never guessed."""

from statistics import median

import click
import numpy as np

from sketchglass.guesser import words
from sketchglass.rules.glass import WORD_MS
from sketchglass_host.bench.ink import InkMeter
from sketchglass_host.bench.table import TableMeter
from sketchglass_host.demo.artist import Artist
from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.eink_hands import EinkHands
from sketchglass_host.demo.hands import LcdHands
from sketchglass_host.demo.script import Script
from sketchglass_host.sim import Profile, World

CLOCKS, SKETCHES_A_CLOCK = 3, 4


def measure(kind: str) -> dict[str, object]:
    sketches = iter(own_sketches(more=True))
    with World(seed=1, table=kind) as world:
        table, pad = world.boot().table, world.pad
        assert table is not None and pad is not None
        app, script = table.app, Script("glass", 1, 1)
        hands = (EinkHands if kind == "eink" else LcdHands)(world, gestures=False)
        sand, ink = TableMeter(world.assumptions.pass_us, WORD_MS), InkMeter()
        table.watch(sand)
        pad.watch(ink)
        thinking_us, spans = 0.0, {}
        for _ in range(CLOCKS):
            while not app.evening.ends_at:
                hands.perform(script.wish(app.view, app.now) or ("start", None))
            match = app.evening.match
            match.moment.word = words.COUNT + 1
            caller = match.words.caller
            with Profile(table) as profile:
                for _ in range(SKETCHES_A_CLOCK):
                    Artist(world, pad).draw(sketch := next(sketches), 300)
                    ends_ms = world.now_ms + sketch.strokes[-1][-1][2] + 1200
                    while world.now_ms < ends_ms:
                        world.run(20)
                        spans[caller.began_at] = caller.took_ms
            thinking_us += sum(
                time_us
                for stack, time_us in profile.times.items()
                if "guesser/caller.py:Caller.work" in stack and stack[0] != "[collection]"
            )
            world.run_until(lambda: not app.evening.ends_at, WORD_MS, 100)
            world.run(500)
    spans_ms = [took_ms for began_at, took_ms in spans.items() if began_at]
    return {
        "Processor time of a guess (ms)": round(thinking_us / 1000 / len(spans_ms)),
        "From its start to its end, median and longest (ms)": (median(spans_ms), max(spans_ms)),
        "End signal's error, worst (ms)": round(max(map(abs, sand.end_errors_us)) / 1000, 1),
        "Touch to ink, 99th percentile (ms)": round(np.percentile(ink.latencies_us, 99) / 1000, 1),
        "Sand frames in the worst second": min(sand.frames_in_a_second, default="no sand"),
        "Longest gap between them (ms)": round(sand.longest_gap_us / 1000),
    }


@click.command(help=__doc__)
@click.argument("table", type=click.Choice(["lcd", "eink"]))
def main(table: str) -> None:
    for name, value in measure(table).items():
        click.echo(f"{name}: {value}")


if __name__ == "__main__":
    main()
