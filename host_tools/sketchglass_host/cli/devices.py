"""`sketchglass devices`"""

import click

from sketchglass_host.cli.output import json_option, print_json
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable
from sketchglass_host.usb import ports
from sketchglass_host.usb.boards import BOARD_NAMES
from sketchglass_host.usb.choose import UNIT_NAMES
from sketchglass_host.usb.unit import open_unit


@click.command("devices")
@click.option("--port", "named", multiple=True, metavar="PORT", help="Ask only this port.")
@json_option
def command(named: tuple[str, ...], as_json: bool) -> None:
    """List the units and other CircuitPython boards on USB."""
    if named:
        devices = [_ask(ports.Port(device)) for device in named]
    else:
        # A unit's USB name tells what it is. Only a board of ours without one is stopped and asked.
        devices = [
            _ask(port) if port.board_id and not port.role else _entry(port)
            for port in ports.system_ports()
            if port.is_console
        ]
    if as_json:
        print_json({"devices": devices})
        return
    for device in devices:
        what = device["problem"] or UNIT_NAMES.get(device["unit"] or "", "not installed")
        board = BOARD_NAMES.get(device["board"] or "", device["board"])
        click.echo(printable("  ".join(filter(None, (device["port"], board, device["uid"], what)))))
    if not devices:
        click.echo("No CircuitPython board is plugged in. `sketchglass doctor` says what to try.")


def _entry(port: ports.Port) -> dict[str, str | None]:
    return {
        "port": port.device,
        "unit": port.role,
        "board": port.board_id or port.product or None,
        "uid": port.uid or None,
        "problem": None if port.board_id else "not a board of this kit",
    }


def _ask(port: ports.Port) -> dict[str, str | None]:
    try:
        with open_unit(port.device) as unit:
            board = unit.board
    except UserError as error:
        return _entry(port) | {"problem": str(error)}
    return _entry(port) | {
        "unit": board.role,
        "board": board.board_id,
        "uid": board.uid,
        "problem": board.wrong_board(),
    }
