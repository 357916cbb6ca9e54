"""`sketchglass names`: shows or sets the names of the players and teams."""

import click

from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.cli.usb_options import port_option
from sketchglass_host.printable import printable
from sketchglass_host.usb import connect
from sketchglass_host.usb.names import MOST, checked_names, read_names, write_names


@click.command("names")
@click.argument("players", metavar="[PLAYER]...", nargs=-1)
@click.option("--team", "teams", multiple=True, metavar="NAME", help="Once for each team.")
@click.option("--clear", is_flag=True, help="First forget all names.")
@port_option
@json_option
def command(
    players: tuple[str, ...], teams: tuple[str, ...], clear: bool, port: str | None, as_json: bool
) -> None:
    """Name the players, in seat order, or the teams. Without names, show them.

    The names that you give replace all the players' names, or all the teams'.

    \b
    sketchglass names Ada Bo "" "Mary Jo"      ("" leaves seat 3 a number)
    sketchglass names --team Owls --team Foxes
    """
    given = {"players": players, "teams": teams}
    changes = {group: checked_names(group, names) for group, names in given.items() if names}
    with connect("table", port) as unit:
        before = read_names(unit.files)
        names = ({group: [] for group in MOST} if clear else before) | changes
        if changes or clear:
            unit.require_writable()
            write_names(unit.files, names)
    if gone := [old for group in MOST for old in before[group] if old and old not in names[group]]:
        progress(printable(f"These names are no longer on the unit: {', '.join(gone)}."))
    if as_json:
        print_json(names)
        return
    for group in MOST:
        shown = [f"{number} {name}" for number, name in enumerate(names[group], 1) if name]
        click.echo(printable(f"{group.title()}: {', '.join(shown) or 'no names'}"))
