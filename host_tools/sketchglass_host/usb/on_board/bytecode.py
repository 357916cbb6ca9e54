"""Runs the small precompiled module that shows whether the board takes such files."""


def check_bytecode(module: str) -> object:
    return __import__(module).result()
