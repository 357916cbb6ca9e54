"""`sketchglass party`: `play` with a real table unit, which it waits for."""

from pathlib import Path

import click

from sketchglass_host.cli.output import json_option
from sketchglass_host.cli.sim import TCP_PORT
from sketchglass_host.cli.usb_options import port_option


@click.command("party")
@port_option
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="drawings",
    show_default=True,
    help="The folder that the evening's drawings are saved to.",
)
@click.option("--http-port", type=TCP_PORT, default=0, metavar="N", help="The pages' TCP port.")
@click.option("--lan-address", metavar="IP", help="The address that guests' phones connect to.")
@click.option("--lan-port", type=TCP_PORT, default=0, metavar="N", help="The phones' TCP port.")
@click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the players, words and ports here, instead of in your data folder.",
)
@json_option
def command(
    port: str | None,
    no_browser: bool,
    out: Path,
    http_port: int,
    lan_address: str | None,
    lan_port: int,
    as_json: bool,
    state: Path | None = None,
) -> None:
    """Like `play`, but always with a real table unit.

    It waits until one is plugged into this PC. Ctrl-C stops it, and the game goes on.
    """
    from sketchglass_host.party import launch

    with launch.state_folder(state) as folder:
        options = launch.Options(port, out, http_port, lan_address, lan_port, folder)
        launch.run(options, browser=not no_browser, as_json=as_json)
