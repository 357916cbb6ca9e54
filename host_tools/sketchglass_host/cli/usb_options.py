"""What the commands that talk to a unit have in common."""

import sys

import click

port_option = click.option(
    "--port", metavar="PORT", help="The unit's serial port. Found by itself if there is no doubt."
)


class Meter:
    """A progress bar on a terminal, and a line for each quarter in a log."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._quarter = -1

    def __call__(self, done: int, total: int) -> None:
        percent = 100 * done // total if total else 100
        line = f"{self._label}: {percent}%"
        if sys.stderr.isatty():
            bar = "#" * (percent // 5)
            click.echo(f"\r[{bar:<20}] {line}", err=True, nl=done == total)
        elif percent // 25 != self._quarter:
            click.echo(line, err=True)
        self._quarter = percent // 25
