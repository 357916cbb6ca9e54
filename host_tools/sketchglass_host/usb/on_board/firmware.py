"""Gives the PC access to what is not in files: the saved game, the crash log and the self-test."""

from sketchglass.selftest import remote


def ask(function: str, *arguments: object) -> object:
    return getattr(remote, function)(*arguments)
