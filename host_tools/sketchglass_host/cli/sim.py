"""`sketchglass sim`: both units in a browser."""

from pathlib import Path

import click

from sketchglass_host.cli.board_options import board_option, pad_board_option
from sketchglass_host.cli.output import json_option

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
@click.option("--lan", is_flag=True, help="Let phones on this network be the units, by QR code.")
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
@json_option
def command(
    table: str,
    state: Path | None,
    no_browser: bool,
    blank: bool,
    http_port: int,
    lan: bool,
    lan_address: str | None,
    lan_port: int | None,
    as_json: bool,
    board: str | None = None,
    pad_board: str | None = None,
    factory: bool = False,
    games: tuple[Path, ...] = (),
) -> None:
    """Play in a browser, with the real firmware on simulated boards.

    Once ready, it prints one line of JSON with the page's address and the units' USB ports.
    Ctrl-C stops it.
    """
    from sketchglass_host.own_games import load_game
    from sketchglass_host.sim.web import launch

    for path in games:
        load_game(path)
    phones = lan or lan_address is not None or lan_port is not None
    launch.run(
        launch.Options(
            table=table,
            state=state,
            blank=blank or factory,
            http_port=http_port,
            phones=(lan_address, lan_port or 0) if phones else None,
            browser=not no_browser,
            quiet=as_json,
            board=board,
            pad_board=pad_board,
            factory=factory,
            games=games,
        )
    )
