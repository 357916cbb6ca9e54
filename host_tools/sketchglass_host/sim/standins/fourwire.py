"""fourwire: the SPI bus to the panel."""

import struct
from typing import Any

from ..chips import hx8357
from ..chips.epaper_module import EpaperModule
from ..machine.errors import in_range
from ..machine.mcu import current
from ..probes import Area
from .base import Peripheral, Pin, buffer_bytes, offer, pin_number
from .buses import SPI

ADDRESSING_BYTES = 11
SOURCE_HZ = 80_000_000  # the clock is this, divided by a whole number
# At any other rate CircuitPython 10.2 sets the bus up again for each command. Its cost is a guess.
SETUP_TRANSACTIONS = 4
TRANSACTION_BYTES = 4092  # the most that one DMA descriptor carries


class FourWire:
    __slots__ = ("_byte_us", "_epaper", "_exact", "_holder", "_mcu", "_panel", "_spi")

    def __init__(
        self,
        spi_bus: SPI,
        *,
        command: Pin | None = None,
        chip_select: Pin | None = None,
        reset: Pin | None = None,
        baudrate: int = 24_000_000,
        polarity: int = 0,
        phase: int = 0,
    ) -> None:
        mcu = self._mcu = current()
        if not isinstance(spi_bus, SPI):
            raise TypeError(f"spi_bus must be of type SPI, not {type(spi_bus).__name__}")
        pins = [pin_number(pin) for pin in (command, chip_select, reset) if pin is not None]
        for pin in pins:
            mcu.hardware.pins.check_free(pin)
        if "display_bus" in mcu.kept:
            raise RuntimeError("Too many display busses; forgot displayio.release_displays() ?")
        self._holder, self._spi = Peripheral(*pins), spi_bus
        self._holder._lasting = spi_bus._lasting = True
        wanted = in_range(baudrate, 1, SOURCE_HZ, "baudrate")
        below = SOURCE_HZ // wanted
        divider = min(below, below + 1, key=lambda each: abs(SOURCE_HZ / each - wanted))
        self._byte_us = 8e6 * divider / SOURCE_HZ
        self._exact = SOURCE_HZ // divider == wanted
        roles = "display_clock", "display_data", "display_command", "display_select"
        needed = [mcu.hardware.wired[role] for role in roles if role in mcu.hardware.wired]
        wired = [*spi_bus._pins[:2], *pins[:2]] == needed
        panel = mcu.hardware.panel
        heard = wired and polarity == phase
        self._panel = panel if heard and isinstance(panel, hx8357.Hx8357) else None
        self._epaper = panel if heard and isinstance(panel, EpaperModule) else None
        mcu.kept["display_bus"] = self
        if reset is not None:
            self.reset()

    def reset(self) -> None:
        self._holder._check_live()
        self._mcu.output()
        if self._epaper:
            self._epaper.controller.reset()
        self._mcu.spend(2000)

    def _overhead_us(self, commands: int, transactions: int) -> float:
        if not self._exact:
            transactions += commands * SETUP_TRANSACTIONS
        return transactions * self._mcu.assume.transaction_us * self._mcu.slowdown

    def send(self, command: int, data: Any, *, toggle_every_byte: bool = False) -> None:
        in_range(command, 0, 255, "command")
        payload, mcu = bytes(buffer_bytes(data)), self._mcu
        self._holder._check_live()
        mcu.output()
        start = mcu.clock.now
        transactions = 1 + -(-len(payload) // TRANSACTION_BYTES)
        mcu.spend((1 + len(payload)) * self._byte_us + self._overhead_us(1, transactions))
        if self._panel:
            self._panel.command(command)
            self._panel.data(payload, start, 1 + len(payload))
        elif self._epaper:
            self._epaper.controller.receive(command, payload)

    def _send_pixels(self, area: Area, data: bytes, bufferfuls: int) -> None:
        """Sends an area's pixels in one go, but charges for each of displayio's buffers."""
        mcu, panel = self._mcu, self._panel
        start, wire_bytes = mcu.clock.now, len(data) + bufferfuls * ADDRESSING_BYTES
        mcu.spend(
            len(data) / 2 * mcu.assume.pixel_us * mcu.slowdown
            + wire_bytes * self._byte_us
            + self._overhead_us(3 * bufferfuls, 6 * bufferfuls)
        )
        if panel:
            panel.command(hx8357.COLUMNS)
            panel.data(struct.pack(">HH", area[0], area[2] - 1), start, 5)
            panel.command(hx8357.ROWS)
            panel.data(struct.pack(">HH", area[1], area[3] - 1), start, 5)
            panel.command(hx8357.WRITE)
            panel.data(data, start, wire_bytes)


offer("fourwire", FourWire)
