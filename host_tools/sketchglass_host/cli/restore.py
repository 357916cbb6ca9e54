"""`sketchglass restore`"""

from pathlib import Path

import click

from sketchglass_host.cli.backup import report
from sketchglass_host.cli.output import at_terminal, json_option
from sketchglass_host.cli.usb_options import Meter, port_option
from sketchglass_host.usb import connect
from sketchglass_host.usb.backup import NewerGameError, restore
from sketchglass_host.usb.backup_file import read_backup


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--replace-game/--keep-game",
    default=None,
    help="If the unit has a newer saved game than the backup. [default: ask, or else keep it]",
)
@port_option
@json_option
def command(file: Path, port: str | None, as_json: bool, replace_game: bool | None = None) -> None:
    """Put a backup on an installed unit.

    It replaces the names, the settings, decks of the same name, and the saved game unless the
    unit's is newer. Other decks and drawings stay.
    """
    backup = read_backup(file)

    def attempt(game: str) -> None:
        with connect(backup.role, port) as unit:
            restored, notes = restore(unit, backup, Meter("Sending"), game)
        report(restored, file, notes, as_json, "Restored from")

    asks = replace_game is None and at_terminal()
    try:
        attempt("ask" if asks else "replace" if replace_game else "keep")
    except NewerGameError as newer:
        attempt("keep" if click.confirm(f"{newer} Keep them?", True, err=True) else "replace")
