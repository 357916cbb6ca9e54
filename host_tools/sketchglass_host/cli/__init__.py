"""The `sketchglass` command. Each subcommand is the `command` of the module with its name."""

import importlib
import io
import sys
from typing import Any

import click

from sketchglass import VERSION
from sketchglass_host.errors import UserError

COMMANDS = (
    "play",
    "setup",
    "sim",
    "party",
    "demo",
    "guess",
    "deck",
    "install",
    "devices",
    "doctor",
    "names",
    "drawings",
    "backup",
    "restore",
    "bench",
)


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="sketchglass")
def sketchglass() -> None:
    """Play, install and fill a Sketchglass kit."""


def main() -> None:
    # A console that lacks a term's letters must not turn a finished job into a crash.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sketchglass(prog_name="sketchglass")
