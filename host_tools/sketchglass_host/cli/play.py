"""`sketchglass play`: the game on a TV and phones, with a real table unit or a simulated one."""

import contextlib
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from sketchglass_host.cli import sim
from sketchglass_host.cli.output import progress
from sketchglass_host.cli.usb_options import port_option
from sketchglass_host.errors import UserError

# The options of `sim` that suit a real unit too. Any other asks for the simulator.
_SHARED = ("state", "no_browser", "http_port", "lan", "lan_address", "lan_port", "as_json")


@click.command("play", params=list(sim.command.params))
@port_option
@click.option("--simulate", is_flag=True, help="Simulate the units, even if one is plugged in.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that drawings are saved to. The default is in the state folder.",
)
def command(port: str | None, simulate: bool, out: Path | None, **given: Any) -> None:
    """Play with a TV and phones. No hardware is needed.

    It uses the table unit that is plugged in, or else simulates one. Everything is kept in your
    data folder, so the game carries on after a restart. Ctrl-C stops it.
    """
    from sketchglass_host.party import launch

    source = click.get_current_context().get_parameter_source
    own = [name for name in given if name not in _SHARED]
    simulate = simulate or any(source(name) is not ParameterSource.DEFAULT for name in own)
    if simulate and port:
        raise UserError("--port names a real unit, but other options ask for a simulated one.")
    real = bool(port) or (not simulate and _table_is_plugged_in())
    # New boards are asked for, so those of the last run must not come back.
    afresh = (given["blank"] or given["factory"]) and not given["state"]
    with contextlib.nullcontext() if afresh else launch.state_folder(given["state"]) as folder:
        out = out or (folder or Path()) / "drawings"
        if real:
            address, lan_port = given["lan_address"], given["lan_port"]
            invite = given["lan"] or address is not None or lan_port is not None
            options = launch.Options(
                port, out, given["http_port"], address, lan_port or 0, folder, invite
            )
            launch.run(options, not given["no_browser"], given["as_json"])
        else:
            from sketchglass_host.sim.web.launch import play

            given |= {"state": folder, "out": out, "unit_codes": False}
            play(sim.simulator_options(**given), given["as_json"])


def _table_is_plugged_in() -> bool:
    from sketchglass_host.usb.choose import choose_port, kit_ports

    if not kit_ports():
        progress("No table unit was found on USB, so this plays on one in the browser.")
        return False
    try:
        choose_port("table")
    except UserError as error:
        progress(f"{error}\nMeanwhile, this plays on a simulated table unit.")
        return False
    return True
