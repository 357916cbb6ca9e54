"""`sketchglass sim`: `play` on simulated units, starting afresh each time."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sketchglass_host.cli.board_options import board_option, pad_board_option, pads_option
from sketchglass_host.cli.output import json_option

if TYPE_CHECKING:
    from sketchglass_host.sim.web.launch import Options

TCP_PORT = click.IntRange(0, 65535)


@click.command("sim")
@click.option(
    "--table",
    type=click.Choice(["lcd", "eink"]),
    default="lcd",
    show_default=True,
    help="Which table unit to simulate.",
)
@click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep saved games, decks and settings in this folder between runs.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--blank", is_flag=True, help="Start with new boards, to try `sketchglass install`.")
@click.option(
    "--factory", is_flag=True, help="Start without CircuitPython, to try `sketchglass setup`."
)
@click.option("--http-port", type=TCP_PORT, default=0, metavar="N", help="The page's TCP port.")
@click.option("--lan", is_flag=True, help="Invite phones on this network at once.")
@click.option("--lan-address", metavar="IP", help="The address phones connect to. Implies --lan.")
@click.option("--lan-port", type=TCP_PORT, metavar="N", help="The phones' TCP port. Implies --lan.")
@click.option(
    "--game",
    "games",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="A file with a game of your own, to add to the home screen.",
)
@board_option
@pad_board_option
@pads_option
@json_option
def command(**given: Any) -> None:
    """Like `play`, but always on simulated boards, and afresh unless --state is given.

    Once ready, it prints one line of JSON with the page's address and the units' USB ports.
    Ctrl-C stops it.
    """
    from sketchglass_host.sim.web import launch

    launch.run(simulator_options(**given))


def simulator_options(
    *,
    no_browser: bool,
    blank: bool,
    lan: bool,
    lan_address: str | None,
    lan_port: int | None,
    as_json: bool,
    factory: bool = False,
    games: tuple[Path, ...] = (),
    **same: Any,
) -> "Options":
    """The simulator's options from the command's. Those in `same` have one name in both."""
    from sketchglass_host.own_games import load_game
    from sketchglass_host.sim.web.launch import Options

    for path in games:
        load_game(path)
    phones = lan or lan_address is not None or lan_port is not None
    return Options(
        blank=blank or factory,
        phones=(lan_address, lan_port or 0) if phones else None,
        browser=not no_browser,
        quiet=as_json,
        factory=factory,
        games=games,
        **same,
    )
