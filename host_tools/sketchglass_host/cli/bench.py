"""`sketchglass bench`."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sketchglass.store.pairing import MOST_PADS
from sketchglass_host.cli.board_options import board_option, pads_option
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.errors import UserError

if TYPE_CHECKING:
    from sketchglass_host.sim import Assumptions

PARTS = ("boot", "ink", "games", "micropython")
_PADS = "pads"  # measured only if asked for
_MOST_FACTOR = 4  # beyond this the scripted players' taps and patience are too short


def _assumptions(doubled: bool, halved: bool, changes: tuple[str, ...]) -> "Assumptions":
    from sketchglass_host.sim import Assumptions

    if doubled and halved:
        raise UserError("Give --doubled or --halved, not both.")
    assumed = Assumptions().scaled(0.5) if halved else Assumptions()
    if doubled:
        assumed = assumed.scaled(2)
    usual = asdict(Assumptions())
    for change in changes:
        name, _, text = change.partition("=")
        if name not in usual:
            raise UserError(f"There is no assumption {name!r}. Choose from {', '.join(usual)}.")
        least = 0 if name == "bitmap_pixel_us" else usual[name] / _MOST_FACTOR
        most = usual[name] * _MOST_FACTOR
        try:
            value = float(text)
        except ValueError:
            value = -1
        if not least <= value <= most:
            raise UserError(f"Give {name} a number from {least:.10g} to {most:.10g}, not {text!r}.")
        assumed = replace(assumed, **{name: value})
    return assumed


@click.command("bench")
@click.option(
    "--strokes",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Recorded drawings, one JSON object a line.",
)
@click.option(
    "--drawings",
    type=click.IntRange(1),
    default=120,
    show_default=True,
    help="Use at most so many of them.",
)
@click.option(
    "--only", type=click.Choice((*PARTS, _PADS)), multiple=True, help="Measure only this part."
)
@click.option("--quick", is_flag=True, help="Three drawings and three words, for a first look.")
@click.option("--no-baselines", is_flag=True, help="Measure only the firmware.")
@click.option("--doubled", is_flag=True, help="Double every assumed time.")
@click.option("--halved", is_flag=True, help="Halve every assumed time.")
@click.option("--assume", metavar="NAME=US", multiple=True, help="Change one, as in pass_us=4000.")
@board_option
@pads_option
@json_option
def command(
    strokes: Path | None,
    drawings: int,
    only: tuple[str, ...],
    quick: bool,
    no_baselines: bool,
    doubled: bool,
    halved: bool,
    assume: tuple[str, ...],
    as_json: bool,
    board: str | None = None,
    pads: int | None = None,
) -> None:
    """Measure speed and battery life on the simulator, beside two baselines.

    A whole run takes a few minutes. With --pads it also measures that many pads in use at once.
    """
    from sketchglass_host import micro
    from sketchglass_host.bench import contenders, figures, report
    from sketchglass_host.demo.doodles import own_sketches
    from sketchglass_host.demo.strokes import read_sketches

    assumptions, parts = _assumptions(doubled, halved, assume), only or PARTS
    sketches = read_sketches(strokes) if strokes else own_sketches()
    sketches = sketches[: min(drawings, 3) if quick else drawings]
    effort, workers = (figures.QUICK, 1) if quick else (figures.FULL, os.cpu_count() or 1)
    bench = figures.Bench(sketches, assumptions, effort, progress, board, min(workers, 4))
    result = bench.measure(contenders.FIRMWARE, parts)
    if pads or _PADS in parts:
        result[_PADS] = bench.measure_pads(pads or MOST_PADS)
    result["targets_missed"] = report.missed_targets(result)
    baselines = () if no_baselines else contenders.BASELINES
    result["baselines"] = {name: bench.measure(name, parts) for name in baselines}
    if "micropython" in parts:
        progress("firmware: on MicroPython")
        costs, reason = micro.measure(runs=1 if quick else 3)
        result |= {"micropython": asdict(costs) if costs else None, "micropython_note": reason}
    result |= {
        "board": board,
        "quick": quick,
        "drawings": len(sketches),
        "assumptions": asdict(assumptions),
    }
    if as_json:
        print_json(result)
    else:
        click.echo("\n".join(report.lines(result)))
