"""usb_cdc: the console as bytes, which unlike `print` can be told not to wait."""

import math
from collections.abc import Callable
from typing import Any

from ..costs import rates
from ..machine.mcu import Mcu
from .base import Names, buffer_bytes, module
from .supervisor import choose_usb_devices

_LOOK_AGAIN_US = 1000


class Serial:
    __slots__ = ("_mcu", "_port", "timeout", "write_timeout")

    def __init__(self, mcu: Mcu) -> None:
        self._mcu, self._port = mcu, mcu.hardware.port
        self.timeout: float | None = None
        self.write_timeout: float | None = None

    @property
    def connected(self) -> bool:
        self._mcu.poll()
        return self._port.connected

    @property
    def in_waiting(self) -> int:
        self._mcu.poll()
        return self._port.waiting

    def read(self, size: int, /) -> bytes:
        received = self._port.received
        self._until(lambda: len(received) >= size, self.timeout)
        return bytes(received.popleft() for _ in range(min(size, len(received))))

    def write(self, buf: Any, /) -> int:
        data, sent = bytes(buffer_bytes(buf)), 0
        self._mcu.execute(rates.USB_WRITE)

        def all_sent() -> bool:
            nonlocal sent
            # The FIFO is all that one call can fill: USB empties it only afterwards.
            sent += self._port.offer(data[sent : sent + self._port.fifo_bytes])
            return sent == len(data)

        self._until(all_sent, self.write_timeout)
        return sent

    def _until(self, done: Callable[[], bool], seconds: float | None) -> None:
        mcu = self._mcu
        mcu.poll()
        end = math.inf if seconds is None else mcu.clock.now + seconds * 1e6
        while not done() and mcu.clock.now < end:
            mcu.idle(min(end, mcu.clock.now + _LOOK_AGAIN_US))


@module("usb_cdc")
def _usb_cdc(mcu: Mcu) -> Names:
    return {
        # Its timeouts outlive the program that set them.
        "console": mcu.kept.setdefault("usb_cdc.console", Serial(mcu)),
        "disable": lambda: choose_usb_devices(console=False, data=False),
        "enable": lambda *, console=True, data=False: choose_usb_devices(
            console=console, data=data
        ),
    }
