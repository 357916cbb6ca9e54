"""Talks to units over USB."""

from sketchglass_host.usb.choose import connect
from sketchglass_host.usb.unit import Unit

__all__ = ["Unit", "connect"]
