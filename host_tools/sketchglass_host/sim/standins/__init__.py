"""Imitations ("stand-ins") of the CircuitPython modules that the firmware and its drivers use.

A stand-in offers only names that the board has, and raises what the board raises. Its own state is
in underscored slots, so firmware cannot add attributes to it, just as on the board.
"""

from . import (
    audio,
    bitmaptools,
    buses,
    displays,
    files,
    gpio,
    keypad,
    library,
    processor,
    radio,
    sleep,
    supervisor,
    terminalio,
    ulab,
    usb_cdc,
)
from .base import MODULES

__all__ = [
    "MODULES",
    "audio",
    "bitmaptools",
    "buses",
    "displays",
    "files",
    "gpio",
    "keypad",
    "library",
    "processor",
    "radio",
    "sleep",
    "supervisor",
    "terminalio",
    "ulab",
    "usb_cdc",
]
