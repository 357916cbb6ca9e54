"""`sketchglass deck`: check, preview, build and export word lists."""

import io
import os
from pathlib import Path
from typing import Any

import click

from sketchglass_host.cli.deck_options import describe, list_options, summary
from sketchglass_host.cli.deck_usb import fetch_deck, flash, list_decks, remove
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.cli.usb_options import port_option
from sketchglass_host.decks import Built, build_from_file, read_deck
from sketchglass_host.decks.reading.exported import export_list
from sketchglass_host.errors import UserError

_EXPORT_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
_MOST_CARDS = 400

_OUT = click.Path(dir_okay=False, path_type=Path)
_from_unit_option = click.option(
    "--from-unit", is_flag=True, help="FILE is the name of a deck on the table unit."
)


def _load(file: Path, from_unit: bool, port: str | None, options: dict[str, Any]) -> Built:
    if from_unit or port:
        return read_deck(fetch_deck(str(file), port), options["name"], options["language"])
    return build_from_file(file, **options)


def _save(out: Path, data: bytes, source: Path) -> None:
    if out.exists() and source.exists() and out.samefile(source):
        raise UserError(f"{out} is the file being read. Give --out another name.")
    target = out.resolve()
    spare = target.with_name(f".sketchglass-{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not target.is_file():
            out.write_bytes(data)  # a pipe or a device
            return
        try:
            spare.write_bytes(data)
            spare.replace(target)
        finally:
            spare.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"Cannot write {out}: {error.strerror}. Give --out another place."
        ) from None


def _report(built: Built, as_json: bool, out: Path, done: str) -> None:
    if as_json:
        print_json({**summary(built), "out": str(out)})
    else:
        progress("\n".join(describe(built)))
        click.echo(f"Wrote {out}: {done}.")


@click.group(commands=[flash, list_decks, remove])
def command() -> None:
    """Turn word lists into decks, and put them on the table unit.

    FILE is text, CSV, TSV, xlsx, xls, ods, docx, Markdown, JSON, YAML, a flash-card export, an
    .sgd deck, or a built-in deck: english, deutsch, francais, espanol, pictures.
    """


@command.command()
@list_options
@json_option
def check(file: Path, as_json: bool, **options: Any) -> None:
    """Say how a list is read, and what is kept or skipped."""
    built = build_from_file(file, **options)
    if as_json:
        print_json(summary(built))
    else:
        click.echo("\n".join(describe(built)))


@command.command()
@list_options
@click.option("-o", "--out", type=_OUT, help="The deck file. [default: FILE's name with .sgd]")
@json_option
def build(file: Path, out: Path | None, as_json: bool, **options: Any) -> None:
    """Write a list as an .sgd deck file."""
    built = build_from_file(file, **options)
    out = out or Path(f"{file.stem}.sgd")
    _save(out, built.data, file)
    _report(built, as_json, out, f"{len(built.terms):,} terms")


@command.command()
@list_options
@click.option("-o", "--out", type=_OUT, help="The picture. [default: FILE's name with -cards.png]")
@click.option(
    "--count",
    type=click.IntRange(1, _MOST_CARDS),
    default=24,
    show_default=True,
    help="How many cards: the first terms and the longest, half and half.",
)
@_from_unit_option
@port_option
@json_option
def preview(
    file: Path,
    out: Path | None,
    count: int,
    from_unit: bool,
    port: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Draw terms as the unit will show them, in a PNG."""
    from sketchglass_host.decks.preview import draw_cards, hardest_to_show

    out = out or Path(f"{file.stem}-cards.png")
    if out.suffix.lower() != ".png":
        raise UserError("The preview is a PNG. Give --out a name that ends in .png.")
    built = _load(file, from_unit, port, options)
    terms = hardest_to_show(built.terms, count)
    picture = io.BytesIO()
    draw_cards(terms, built.fonts).save(picture, "PNG")
    _save(out, picture.getvalue(), file)
    _report(built, as_json, out, f"{len(terms)} of {len(built.terms):,} terms")


@command.command()
@list_options
@click.option(
    "-o", "--out", type=_OUT, help="A .csv, .tsv or .txt. [default: CSV on standard output]"
)
@_from_unit_option
@port_option
@json_option
def export(
    file: Path, out: Path | None, from_unit: bool, port: str | None, as_json: bool, **options: Any
) -> None:
    """Write a list that imports to the same deck."""
    separator = _EXPORT_SEPARATORS.get(out.suffix.lower()) if out else ","
    if separator is None:
        raise UserError("Give --out a name that ends in .csv, .tsv or .txt.")
    built = _load(file, from_unit, port, options)
    if built.fonts:
        built.warnings.append("A list holds no glyphs: import it on a PC with the same font.")
    # Excel takes a file for UTF-8 only if it has the byte-order mark.
    data = export_list(built.name, built.language, built.terms, separator).encode(
        "utf-8-sig" if out else "utf-8"
    )
    if out:
        _save(out, data, file)
        _report(built, as_json, out, f"{len(built.terms):,} terms")
    elif as_json:
        print_json({**summary(built), "csv": data.decode()})
    else:
        progress("\n".join(describe(built)))
        click.echo(data, nl=False)
