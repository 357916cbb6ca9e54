"""`sketchglass restore`"""

from pathlib import Path

import click

from sketchglass_host.cli.backup import report
from sketchglass_host.cli.output import json_option
from sketchglass_host.cli.usb_options import Meter, port_option
from sketchglass_host.usb import connect
from sketchglass_host.usb.backup import restore
from sketchglass_host.usb.backup_file import read_backup


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@port_option
@json_option
def command(file: Path, port: str | None, as_json: bool) -> None:
    """Put a backup on an installed unit.

    It replaces the names, the settings, the saved game and decks of the same name. Other decks
    and drawings stay.
    """
    backup = read_backup(file)
    with connect(backup.role, port) as unit:
        restored, notes = restore(unit, backup, Meter("Sending"))
    report(restored, file, notes, as_json, "Restored from")
