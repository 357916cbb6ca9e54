"""`sketchglass drawings`: the stored games, as files to keep and send."""

from pathlib import Path

import click

from sketchglass.store.gallery import GalleryError, read_gallery
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.cli.usb_options import port_option
from sketchglass_host.drawings.saving import (
    COPY_NAME,
    export_game,
    fetch_games,
    folder_remark,
    store_game,
)
from sketchglass_host.drive import DRAWINGS_FOLDER
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable

_LARGEST_FILE = 1024 * 1024  # more than a unit's whole drive


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="drawings",
    show_default=True,
    help="The folder that gets a folder for each game.",
)
@click.option("--delete", is_flag=True, help="Remove the galleries from the unit once copied.")
@port_option
@json_option
def command(
    files: tuple[Path, ...], out: Path, delete: bool, port: str | None, as_json: bool
) -> None:
    """Fetch each game's poster, film, page, record and drawings, and list the missed words.

    With FILES, reads those gallery files (.sgg) or backups (.zip) instead of the table unit.
    """
    if files and (delete or port):
        raise UserError("--delete and --port are for the table unit. Leave them out, or the files.")
    copies = _copy_files(files, out) if files else _fetch(port, out, delete)
    galleries, damaged = [], []
    for copy in copies:
        try:
            galleries.append(export_game(copy, progress))
            if remark := folder_remark(copy):
                progress(remark)
        except GalleryError as error:
            damaged.append(str(copy))
            progress(f"Skipped {printable(str(copy))}: {error}.")
    if damaged and not galleries:
        raise UserError("No gallery on the unit could be read. The files are copied as they were.")

    if as_json:
        deleted = len(copies) if delete else 0
        print_json({"galleries": galleries, "damaged": damaged, "deleted": deleted})
        return
    for exported in galleries:
        for path in filter(None, map(exported.get, ("poster", "film", "page", "record"))):
            click.echo(printable(str(path)))
        if exported["missed"]:
            progress(f"  Missed: {printable(', '.join(exported['missed']))}")
    if not copies:
        click.echo("There are no drawings yet. The table unit stores each one as its word ends.")
    elif delete:
        click.echo("The galleries are removed from the table unit.")


def _copy_files(files: tuple[Path, ...], out: Path) -> list[Path]:
    games = [game for file in files for game in _games_in(file)]
    return [store_game(out, name, data) for name, data in games]


def _games_in(file: Path) -> list[tuple[str, bytes]]:
    with file.open("rb") as opened:
        data = opened.read(_LARGEST_FILE)
    if data.startswith(b"PK"):
        from sketchglass_host.usb.backup_file import read_backup

        return list(read_backup(file).in_folder(DRAWINGS_FOLDER).items())
    try:
        read_gallery(data)
    except GalleryError as error:
        raise UserError(f"Cannot read {printable(str(file))}: {error}.") from error
    return [(file.resolve().parent.name if file.name == COPY_NAME else file.stem, data)]


def _fetch(port: str | None, out: Path, delete: bool) -> list[Path]:
    from sketchglass_host.usb import connect

    with connect("table", port) as unit:
        return fetch_games(unit, out, delete, progress)
