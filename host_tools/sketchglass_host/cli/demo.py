"""`sketchglass demo`."""

from pathlib import Path
from typing import Any

import click

from sketchglass.rules import forehead, lineup
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.errors import UserError

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("demo")
@click.argument("game", type=click.Choice(["forehead", "teams"]))
@click.option("--players", default=4, show_default=True, help="How many people play.")
@click.option("--table", type=click.Choice(["lcd", "eink"]), default="lcd", show_default=True)
@click.option("--deck", type=_FILE, help="A word list or deck file to play with.")
@click.option("--strokes", type=_FILE, help="Recorded drawings, one JSON object a line.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same game.")
@click.option("--loss", type=click.FloatRange(0, 1), default=0.0, help="Share of packets lost.")
@click.option("--power-cuts", type=click.IntRange(0, 1000), default=0, help="At random instants.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the screens, game.gif and the gallery to this folder.",
)
@json_option
def command(
    game: str,
    players: int,
    table: str,
    deck: Path | None,
    strokes: Path | None,
    seed: int,
    loss: float,
    power_cuts: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Let scripted players play a whole game on the simulated units."""
    from sketchglass_host.decks import build_from_file
    from sketchglass_host.demo.doodles import own_sketches
    from sketchglass_host.demo.film import Film
    from sketchglass_host.demo.party import Party
    from sketchglass_host.demo.script import Script
    from sketchglass_host.demo.strokes import read_sketches
    from sketchglass_host.drawings import export_gallery
    from sketchglass_host.sim import World

    most = forehead.MAX_PLAYERS if game == "forehead" else lineup.MAX_PEOPLE
    if not 3 <= players <= most:
        raise UserError(f"{game.title()} takes 3 to {most} players, not {players}.")
    decks = {"demo.sgd": build_from_file(deck).data} if deck else None
    sketches = read_sketches(strokes) if strokes else own_sketches()
    with World(seed=seed, table=table, pad=game == "forehead", decks=decks) as world:
        world.air.loss = loss
        film = Film(world, out) if out else None
        script = Script(game, players, seed)
        party = Party(world, script, sketches, power_cuts)
        summary = party.play(lambda term: progress(f"{len(script.terms):3}  {term}"))
        if film and out:
            progress(f"Writing the pictures to {out}")
            film.finish()
            if game == "forehead":
                export_gallery(party.table.app.desk.gallery.entries, out / "gallery")
    if as_json:
        print_json(summary)
    else:
        _describe(summary)


def _describe(summary: dict[str, Any]) -> None:
    if "scores" in summary:
        side, standings = "Player", [f"{chips} chips" for chips in summary["scores"]]
    else:
        side, standings = "Team", [f"square {square + 1}" for square in summary["positions"]]
    for number, standing in enumerate(standings):
        mark = "  wins" if number in summary["winners"] else ""
        click.echo(f"{side} {number + 1}: {standing}{mark}")
    minutes = summary["game_seconds"] / 60
    click.echo(f"{len(summary['terms'])} words in {minutes:.0f} simulated minutes.")
