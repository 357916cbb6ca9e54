"""The `sketchglass deck` commands that talk to a table unit."""

from pathlib import Path, PurePosixPath
from typing import Any

import click

from sketchglass_host.cli.deck_options import describe, list_options, summary
from sketchglass_host.cli.output import at_terminal, json_option, print_json, progress
from sketchglass_host.cli.usb_options import Meter, port_option
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable


class _ShrinkingError(Exception):
    pass


@click.command("flash")
@list_options
@click.option("--yes", is_flag=True, help="Do not ask before replacing a far larger deck.")
@port_option
@json_option
def flash(file: Path, port: str | None, as_json: bool, yes: bool = False, **options: Any) -> None:
    """Put a word list on the table unit. It replaces a deck of the same name."""
    from sketchglass_host.decks import build_from_file
    from sketchglass_host.decks.shipped import builtin_deck
    from sketchglass_host.usb import connect
    from sketchglass_host.usb.decks import StoredDeck, store_decks

    built = build_from_file(file, **options)
    for line in describe(built):
        progress(line)

    def question(old: StoredDeck, count: int) -> None:
        change = f"{old.name!r} on the unit has {old.terms:,} terms, and this list has {count:,}."
        if not yes and at_terminal():
            raise _ShrinkingError(change)
        # Scripts rely on a deck being replaced without a question.
        why = "of --yes" if yes else "there is no terminal to ask at"
        progress(f"Warning: {change} It is being replaced, because {why}.")
        if builtin_deck(name := PurePosixPath(old.path).stem):
            progress(f"`sketchglass deck flash {name}` puts the built-in deck back.")

    # Disconnect before asking: a unit that hears nothing from the PC soon restarts its game.
    try:
        with connect("table", port) as unit:
            replaced = store_decks(unit, [built.data], Meter("Sending"), confirm=question)
    except _ShrinkingError as change:
        if not click.confirm(printable(f"{change} Replace it?"), err=True):
            raise UserError("Nothing was written. To keep both, give this one a --name.") from None
        with connect("table", port) as unit:
            replaced = store_decks(unit, [built.data], Meter("Sending"))
    if as_json:
        print_json({**summary(built), "replaced": bool(replaced), "port": unit.device})
    else:
        instead = ", in place of the deck of that name" if replaced else ""
        click.echo(f"{built.name!r} is on the table unit with {len(built.terms)} terms{instead}.")


@click.command("list")
@port_option
@json_option
def list_decks(port: str | None, as_json: bool) -> None:
    """List the decks on the table unit."""
    from sketchglass.store.deck import MOST_DECKS
    from sketchglass_host.usb import connect
    from sketchglass_host.usb.decks import stored_decks
    from sketchglass_host.usb.files import kib

    with connect("table", port) as unit:
        decks = stored_decks(unit)
        free = unit.files.space().free
    whole = [deck for deck in decks if not deck.damage]
    damaged = [deck for deck in decks if deck.damage]
    if as_json:
        listed = [
            {
                "name": deck.name,
                "terms": deck.terms,
                "language": deck.language,
                "file": PurePosixPath(deck.path).name,
                "bytes": deck.size,
            }
            for deck in whole
        ]
        print_json({"decks": listed, "damaged": [d.name for d in damaged], "free_bytes": free})
        return
    for deck in whole:
        facts = f"{deck.terms:>6} terms  {deck.language:<5} {kib(deck.size):>8}"
        click.echo(printable(f"{facts}  {deck.name}"))
    for deck in damaged:
        click.echo(
            printable(f"{deck.name} is damaged ({deck.damage}): remove it or flash it again.")
        )
    click.echo(f"{len(whole)} of at most {MOST_DECKS} decks; {free // 1024} KiB free.")


@click.command("remove")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@port_option
@json_option
def remove(names: tuple[str, ...], port: str | None, as_json: bool) -> None:
    """Remove decks from the table unit."""
    from sketchglass_host.usb import connect
    from sketchglass_host.usb.decks import find_deck, stored_decks

    with connect("table", port) as unit:
        unit.require_writable()
        decks = stored_decks(unit)
        chosen = list(dict.fromkeys(find_deck(decks, name) for name in names))
        unit.files.commit({}, [deck.path for deck in chosen])
    if all(deck.damage or deck in chosen for deck in decks):
        progress(
            "The unit has no deck left. Flash one, or put the built-in ones back with "
            "`sketchglass install table --builtin-decks`."
        )
    if as_json:
        print_json({"removed": [deck.name for deck in chosen]})
    else:
        click.echo(f"Removed {', '.join(repr(deck.name) for deck in chosen)}.")


def fetch_deck(name: str, port: str | None) -> bytes:
    """The file of a deck on the table unit."""
    from sketchglass_host.usb import connect
    from sketchglass_host.usb.decks import find_deck, stored_decks

    with connect("table", port) as unit:
        deck = find_deck(stored_decks(unit), name)
        if deck.damage:
            raise UserError(f"{deck.name!r} is damaged ({deck.damage}). Flash its list again.")
        return unit.files.read(deck.path)
