"""The simulated units' USB ports, as pseudo-terminals that real serial tools can open."""

from .ports import UsbPorts

__all__ = ["UsbPorts"]
