"""`sketchglass drawings`: kept galleries, as pictures and a page."""

import itertools
import os
from pathlib import Path, PurePosixPath

import click

from sketchglass.store import gallery
from sketchglass.store.gallery import GalleryError, read_gallery
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.cli.usb_options import port_option
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable

_COPY_NAME = f"gallery{gallery.SUFFIX}"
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
    """Fetch the kept drawings as PNG, SVG, GIF and a page to share.

    With FILES, reads those gallery files (.sgg) instead of the table unit.
    """
    if files and (delete or port):
        raise UserError("--delete and --port are for the table unit. Leave them out, or the files.")
    copies = _copy_files(files, out) if files else _fetch(port, out, delete)
    galleries, damaged = [], []
    for copy in copies:
        try:
            galleries.append(_export(copy))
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
        click.echo(printable(str(exported["page"])))
    if not copies:
        click.echo(
            "The table unit has no drawings. Press Keep in the gallery at the end of a game."
        )
    elif delete:
        click.echo("The galleries are removed from the table unit.")


def _copy_files(files: tuple[Path, ...], out: Path) -> list[Path]:
    contents = []
    for file in files:
        with file.open("rb") as opened:
            data = opened.read(_LARGEST_FILE)
        try:
            read_gallery(data)
        except GalleryError as error:
            raise UserError(f"Cannot read {printable(str(file))}: {error}.") from error
        name = file.resolve().parent.name if file.name == _COPY_NAME else file.stem
        contents.append((name, data))
    return [_store(out, name, data) for name, data in contents]


def _fetch(port: str | None, out: Path, delete: bool) -> list[Path]:
    from sketchglass_host.drive import DRAWINGS_FOLDER
    from sketchglass_host.usb import connect

    with connect("table", port) as unit:
        listing = unit.files.listing(DRAWINGS_FOLDER)
        paths = sorted(path for path in listing if path.endswith(gallery.SUFFIX))
        copies = []
        for path in paths:
            progress(f"Fetching {printable(path)}")
            copies.append(_store(out, PurePosixPath(path).stem, unit.files.read(path)))
        if delete and paths:
            unit.files.commit({}, remove=paths)
    return copies


def _store(out: Path, name: str, data: bytes) -> Path:
    """Puts a gallery file safely on disk, in a folder that no other game has."""
    name = "".join(ch if ch.isalnum() else "-" for ch in name)[:40].strip("-") or "game"
    for attempt in itertools.count(1):
        copy = out / (name if attempt == 1 else f"{name}-{attempt}") / _COPY_NAME
        if copy.is_file() and copy.read_bytes() == data:
            return copy
        if not copy.parent.exists():
            break
    copy.parent.mkdir(parents=True)
    with copy.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return copy


def _export(copy: Path) -> dict[str, object]:
    from sketchglass_host.drawings import export_gallery, with_pictures

    entries = with_pictures(read_gallery(copy.read_bytes()))

    def report(done: int, total: int) -> None:
        if done % 8 == 0 or done == total:
            progress(f"{printable(copy.parent.name)}: {done} of {total} drawings")

    return {
        "folder": str(copy.parent),
        "page": str(export_gallery(entries, copy.parent, report)),
        "drawings": [
            {"word": entry.word, "artist": entry.artist, "guesser": entry.guesser or None}
            for entry in entries
        ],
    }
