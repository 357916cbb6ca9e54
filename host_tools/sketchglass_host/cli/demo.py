"""`sketchglass demo`."""

from pathlib import Path
from typing import Any

import click

from sketchglass.games import GAMES
from sketchglass.rules.lineup import most_teams
from sketchglass_host.cli.board_options import board_option, pad_board_option, pads_option
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.errors import UserError

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class _GameOrFile(click.Choice):  # type: ignore[type-arg]
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).endswith(".py"):
            return str(_FILE.convert(value, param, ctx))
        return super().convert(value, param, ctx)


@click.command("demo")
@click.argument("game", type=_GameOrFile([game.id for game in GAMES]))
@click.option("--players", type=int, help="How many people play.  [default: the game's own]")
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
@board_option
@pad_board_option
@pads_option
@json_option
def command(
    game: str,
    players: int | None,
    table: str,
    deck: Path | None,
    strokes: Path | None,
    seed: int,
    loss: float,
    power_cuts: int,
    out: Path | None,
    as_json: bool,
    board: str | None = None,
    pad_board: str | None = None,
    pads: int | None = None,
) -> None:
    """Let scripted players play a whole game on the simulated units.

    In place of a game's name, give a .py file with a game of your own. Teams draws on paper,
    unless you give --pads.
    """
    from sketchglass_host.decks import build_from_file
    from sketchglass_host.demo.doodles import own_sketches
    from sketchglass_host.demo.film import Film
    from sketchglass_host.demo.party import Party
    from sketchglass_host.demo.script import Script
    from sketchglass_host.demo.strokes import read_sketches
    from sketchglass_host.drawings import export_gallery
    from sketchglass_host.own_games import load_game
    from sketchglass_host.sim import World

    files = [Path(game)] if game.endswith(".py") else []
    entry = load_game(files[0]) if files else next(one for one in GAMES if one.id == game)
    game, counts = entry.id, entry.load().OPTIONS[0]
    if players is None and game == "teams" and pads:
        players = next(count for count in counts.values[1:] if most_teams(count) >= pads)
    players = counts.default if players is None else players
    if players not in counts.values:
        fewest, most = min(counts.values), max(counts.values)
        steps = len(counts.values) <= most - fewest
        allowed = " or ".join(map(str, counts.values)) if steps else f"{fewest} to {most}"
        raise UserError(f"{game.title()} takes {allowed} players, not {players}.")
    if deck and game == "glass":
        raise UserError("Beat the Glass plays with the words that it knows. Leave out --deck.")
    decks = {"demo.sgd": build_from_file(deck).data} if deck else None
    sketches = read_sketches(strokes) if strokes else own_sketches(more=game == "glass")
    with World(
        seed=seed,
        table=table,
        pads=pads or int(game != "teams"),
        decks=decks,
        board=board,
        pad_board=pad_board,
        games=files,
    ) as world:
        world.air.loss = loss
        film = Film(world, out) if out else None
        script = Script(game, players, seed, pads or 0)
        party = Party(world, script, sketches, power_cuts)
        summary = party.play(lambda term: progress(f"{len(script.terms):3}  {term}"))
        if film and out:
            progress(f"Writing the pictures to {out}")
            film.finish()
            if world.pads:
                album = party.table.app.pad_sync.gallery
                sheet = [page.facts for page in album.pages.values()]
                export_gallery(album.entries, out / "gallery", scoresheet=sheet)
    if as_json:
        print_json(summary)
    else:
        _describe(summary)


def _describe(summary: dict[str, Any]) -> None:
    if "guesses" in summary:
        for term, guesses in zip(summary["terms"], summary["guesses"], strict=True):
            click.echo(f"{term}: {', '.join(guesses) or 'no guess'}")
        side, standings = "Player", [f"{n} point{'s' * (n != 1)}" for n in summary["scores"]]
    elif "scores" in summary:
        unit = "chips" if "second_attempts" in summary else "points"
        side, standings = "Player", [f"{count} {unit}" for count in summary["scores"]]
    else:
        side, standings = "Team", [f"square {square + 1}" for square in summary["positions"]]
    for number, standing in enumerate(standings):
        mark = "  wins" if number in summary["winners"] else ""
        click.echo(f"{side} {number + 1}: {standing}{mark}")
    minutes = summary["game_seconds"] / 60
    click.echo(f"{len(summary['terms'])} words in {minutes:.0f} simulated minutes.")
