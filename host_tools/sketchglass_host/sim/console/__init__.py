"""The simulated units' USB ports, for real serial tools and for code in this process."""

from .ports import UsbPorts

__all__ = ["UsbPorts"]
