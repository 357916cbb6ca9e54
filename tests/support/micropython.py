"""Finds the real MicroPython that some tests run."""

import os

import pytest

from sketchglass_host.micro.interpreter import VARIABLE, NoMicroPythonError, find_micropython


def micropython_path():
    """Without one, the test is skipped, except in CI or if one was asked for by name."""
    try:
        return find_micropython()
    except NoMicroPythonError as error:
        reason = str(error)
    if os.environ.get("CI") or os.environ.get(VARIABLE):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
