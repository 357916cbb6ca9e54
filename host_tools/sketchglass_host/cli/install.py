"""`sketchglass install`"""

from pathlib import Path

import click

from sketchglass import VERSION
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.cli.usb_options import Meter, port_option
from sketchglass_host.decks.shipped import STEM_BY_LANGUAGE, pc_language
from sketchglass_host.drive import PAIRING_FILE
from sketchglass_host.usb.choose import KIND_NAMES
from sketchglass_host.usb.install import Request, install

language_option = click.option(
    "--language",
    "languages",
    type=click.Choice(list(STEM_BY_LANGUAGE), case_sensitive=False),
    multiple=True,
    help="Add the built-in deck in this language instead of this PC's. May be given repeatedly.",
)


@click.command("install")
@click.argument("role", type=click.Choice(["table", "pad"]))
@port_option
@click.option(
    "--drive",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A fresh board's CIRCUITPY drive. Found by itself if it is mounted.",
)
@language_option
@click.option("--builtin-decks", is_flag=True, help="Put back built-in decks that were removed.")
@click.option("--convert", is_flag=True, help="Turn a pad into a table unit, or the reverse.")
@json_option
def command(
    role: str,
    port: str | None,
    drive: Path | None,
    builtin_decks: bool,
    convert: bool,
    as_json: bool,
    languages: tuple[str, ...] = (),
) -> None:
    """Make a CircuitPython board a table unit or a pad, or update one.

    An update sends only what changed. It keeps decks, names, settings, the pairing, drawings and
    the saved game. If it is interrupted, run it again.
    """
    progress("Checking the board...")
    meter = Meter("Sending")
    done = install(
        Request(role, port, drive, convert, builtin_decks, meter, languages, pc_language())
    )
    update = done.update
    notes = [*update.notes, *filter(None, [done.board.doubtful_version()])]
    if as_json:
        print_json(
            {
                "kind": done.kind,
                "version": VERSION,
                "board": done.board.board_id,
                "circuitpython": done.board.version,
                "through": done.through,
                "written": list(update.write),
                "removed": update.remove,
                "notes": notes,
                "running": done.running,
            }
        )
        return
    for note in notes:
        click.echo(note)
    unit = f"The {KIND_NAMES[done.kind]} ({done.board.name}, CircuitPython {done.board.version})"
    if update.write or update.remove:
        counts = f"files written: {len(update.write)}, removed: {len(update.remove)}"
        click.echo(f"{unit} now has Sketchglass {VERSION} ({counts}).")
    else:
        click.echo(f"{unit} already has Sketchglass {VERSION}.")
    if done.running:
        click.echo("It is running.")
    elif not done.restarted:
        click.echo("Now eject the drive and press the board's reset button.")
    else:
        click.echo(
            "It was not seen to start. If its screen shows no game, run `sketchglass doctor`."
        )
    if PAIRING_FILE in update.write:
        click.echo(
            "Once both units are installed, pair them: run `sketchglass setup`. Or on the table "
            "unit choose Settings, then Pair pad, and hold the pad's button for 5 seconds."
        )
