"""The options and the report of every command that reads a word list."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from sketchglass_host.decks import Built, Term
from sketchglass_host.decks.pictures import picture_cell
from sketchglass_host.decks.reading.base import quote
from sketchglass_host.printable import printable

_Command = TypeVar("_Command", bound=Callable[..., Any])
_MOST_SKIPS_SHOWN = 200

_OPTIONS = (
    click.argument("file", type=click.Path(path_type=Path)),
    click.option(
        "--name", metavar="TEXT", help="The deck's name on the unit. [default: the file's name]"
    ),
    click.option(
        "--language", metavar="CODE", help="Such as de or tr: which letter is a term's initial."
    ),
    click.option(
        "--column",
        metavar="COLUMN",
        help="Where the terms are: a heading or JSON key, a number, a letter, 'all' or 'keys'.",
    ),
    click.option(
        "--hint", metavar="COLUMN", help="Where the hints are, named as for --column, or 'none'."
    ),
    click.option(
        "--separator",
        metavar="TEXT",
        help="What separates terms or columns: any text, 'tab', or 'none' for a term a line.",
    ),
    click.option("--encoding", metavar="NAME", help="Such as utf-8, utf-16 or cp1250."),
    click.option("--sheet", metavar="SHEET", help="A sheet's name or number, or 'all'."),
    click.option(
        "--header/--no-header", default=None, help="Whether the first row is a header, not a term."
    ),
    click.option(
        "--skip-rows",
        type=click.IntRange(min=0),
        default=0,
        metavar="N",
        help="Leave out the first N lines or rows.",
    ),
    click.option(
        "--literal",
        is_flag=True,
        help="Take comments, headings, bullets, marks and HTML as part of the terms.",
    ),
    click.option(
        "--partial", is_flag=True, help="Make a deck even if most entries cannot be used."
    ),
    click.option(
        "--font",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A .ttf, .otf or .ttc for letters beyond Latin, Greek and Cyrillic. "
        "[default: a fitting one on this PC]",
    ),
)


def list_options(command: _Command) -> _Command:
    """Gives a command FILE, and an option for each keyword argument of `build_from_file`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _counts(label: str, values: list[str | None]) -> list[str]:
    counts = Counter(value or "none" for value in values)
    listed = ", ".join(f"{value} {count:,}" for value, count in counts.items())
    return [f"{label}: {listed}"] if any(values) else []


def describe(built: Built) -> list[str]:
    terms, skipped = built.terms, built.skipped
    lines = [
        f"Read as: {built.read_as}",
        f"Deck {quote(built.name)}: {len(terms):,} kept, {len(skipped):,} skipped, "
        f"{len(built.data):,} bytes",
        "Terms: " + ", ".join(quote(term.text) for term in terms[:6]) + ", ..." * (len(terms) > 6),
        *_counts("Categories", [term.category for term in terms]),
        *_counts("Difficulties", [term.difficulty for term in terms]),
        *_counts("Themes", [term.theme for term in terms]),
    ]
    for label, field in (("Triangles", "all_play"), ("Hints", "hint"), ("Pictures", "picture")):
        if count := sum(bool(getattr(term, field)) for term in terms):
            lines.append(f"{label}: {count:,}")
    for where, text, reason in skipped[:_MOST_SKIPS_SHOWN]:
        lines.append(f"Skipped {where}, {quote(text)}: {printable(reason)}")
    if len(skipped) > _MOST_SKIPS_SHOWN:
        lines.append(f"Skipped {len(skipped) - _MOST_SKIPS_SHOWN:,} more: --json lists them all")
    return lines + [f"Warning: {warning}" for warning in built.warnings]


def _as_json(term: Term) -> dict[str, object]:
    extras = {"hint": term.hint, "theme": term.theme, "picture": picture_cell(term.picture)}
    return term._asdict() | {name: value for name, value in extras.items() if value}


def summary(built: Built) -> dict[str, object]:
    return {
        "name": built.name,
        "language": built.language,
        "bytes": len(built.data),
        "read_as": built.read_as,
        "terms": list(map(_as_json, built.terms)),
        "skipped": [entry._asdict() for entry in built.skipped],
        "warnings": built.warnings,
    }
