"""`sketchglass backup`"""

import time
from pathlib import Path

import click

from sketchglass_host import drive
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.cli.usb_options import Meter, port_option
from sketchglass_host.errors import UserError
from sketchglass_host.private_file import write_whole
from sketchglass_host.usb import connect
from sketchglass_host.usb.backup import back_up
from sketchglass_host.usb.backup_file import Backup, pack
from sketchglass_host.usb.shelf import pairings_in


@click.command("backup")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--unit", "role", type=click.Choice(["table", "pad"]), help="Default: table.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@port_option
@json_option
def command(
    file: Path | None, role: str | None, force: bool, port: str | None, as_json: bool
) -> None:
    """Copy a unit's decks, names, settings, pairing, drawings and saved game to one file.

    Without FILE, or with a folder, the file is named by the date and time.
    """
    file = file or Path()
    if file.is_dir():
        file /= time.strftime("sketchglass-backup-%Y-%m-%d-%H%M%S.zip")
    if file.exists() and not force:
        raise UserError(f"{file} exists. Give another name, or --force to replace it.")
    if not file.parent.is_dir():
        raise UserError(f"There is no folder {file.parent}. Make it, or give another name.")
    with connect(role, port) as unit:
        backup, notes = back_up(unit, Meter("Fetching"))
    write_whole(file, pack(backup))
    report(backup, file, notes, as_json, "Saved to")


def report(backup: Backup, file: Path, notes: list[str], as_json: bool, verb: str) -> None:
    contents = {
        "decks": len(backup.in_folder(drive.DECKS_FOLDER)),
        "drawings": len(backup.in_folder(drive.DRAWINGS_FOLDER)),
        "names": drive.NAMES_FILE in backup.files,
        "settings": drive.SETTINGS_FILE in backup.files,
        "pairing": any(pairings_in(backup.files.get(drive.PAIRING_FILE))),
        "saved_game": bool(backup.save),
    }
    if as_json:
        print_json({"file": str(file), "unit": backup.role, **contents, "notes": notes})
        return
    held = [
        part.replace("_", " ") + ("" if count is True else f" ({count})")
        for part, count in contents.items()
        if count
    ]
    click.echo(f"{verb} {file}: {', '.join(held) or 'nothing'}.")
    for note in notes:
        progress(note)
