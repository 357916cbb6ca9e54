"""Results go to standard output, progress to standard error."""

import json
import sys
from collections.abc import Mapping

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def print_json(result: Mapping[str, object]) -> None:
    click.echo(json.dumps(result))


def progress(message: str) -> None:
    click.echo(message, err=True)


def at_terminal() -> bool:
    """Whether somebody is there to answer a question."""
    return sys.stdin.isatty() and sys.stderr.isatty()
