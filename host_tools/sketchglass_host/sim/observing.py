"""Reads a simulated unit's memory without running any of its firmware.

Firmware that is called from outside runs on no processor: it takes no time, it can meet a
half-finished update or import, and it fails as soon as it touches hardware.
"""

import gc
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from .machine.errors import DRIVE_PREFIX


class FirmwareCalledError(RuntimeError):
    """Raised when code that may only read a unit's state calls the unit's firmware."""


def stored_value(root: object, path: str) -> Any:
    """A copy of the plain data at a dotted path of attributes, or None if one of them is None.

    It refuses properties, methods and the firmware's own objects, so the caller cannot run them.
    """
    value = root
    for name in path.split("."):
        if value is None:
            return None
        value = inspect.getattr_static(value, name)
        if hasattr(type(value), "__get__"):
            raise FirmwareCalledError(f"{name!r} in {path!r} is computed, not stored")
    return _plain_copy(value, path)


def _plain_copy(value: object, path: str) -> Any:
    if value is None or isinstance(value, str | int | float | bytes):
        return value
    if isinstance(value, list | tuple):
        return tuple(_plain_copy(item, path) for item in value)
    if isinstance(value, dict):
        return {key: _plain_copy(item, path) for key, item in value.items()}
    raise FirmwareCalledError(f"{path!r} holds a {type(value).__name__}, which is not plain data")


@contextmanager
def only_looking() -> Iterator[None]:
    """Inside this block, a call of any firmware function raises before its first line runs."""

    def refuse_firmware(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event == "call" and code.co_filename.startswith(DRIVE_PREFIX):
            raise FirmwareCalledError(
                f"{code.co_qualname} in {code.co_filename} was called from outside its unit. "
                "Read stored data with Unit.peek."
            )

    before, collecting = sys.getprofile(), gc.isenabled()
    gc.disable()  # garbage collection closes the generators of programs that have ended
    sys.setprofile(refuse_firmware)
    try:
        yield
    finally:
        sys.setprofile(before if callable(before) else None)
        if collecting:
            gc.enable()
