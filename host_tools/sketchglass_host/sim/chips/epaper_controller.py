"""What both e-ink controllers share: their pins, their busy line and their supply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..clock import Clock
from .epaper import REST, TO_BLACK, TO_WHITE, Epaper, Grey, Waveform, length_us

GATES = 296


class PanelMisuseError(AssertionError):
    """The firmware asked for something that the datasheet forbids or that is not modelled."""


def flashing(total_us: float) -> list[Waveform]:
    """The waveforms of a manufacturer's full refresh, for pixels ending black, white, black and
    white.
    """
    to_white = [(way, total_us / 4) for way in (TO_BLACK, TO_WHITE) * 2]
    return [to_white[::-1], to_white] * 2


def differential(total_us: float) -> list[Waveform]:
    """The waveforms of a manufacturer's fast refresh, indexed by 2 * old bit + new bit (1 is
    white).
    """
    return [[(way, total_us)] for way in (REST, TO_WHITE, TO_BLACK, REST)]


@dataclass(frozen=True)
class Fitting:
    """The panel and clock that a controller is connected to.

    `slowness` stretches its busy times.
    """

    clock: Clock
    glass: Epaper
    report_supply: Callable[[bool], None]
    slowness: float


class Controller:
    BUSY_LEVEL: bool
    RESET_US = 1000

    def __init__(self, fitting: Fitting) -> None:
        self.stuck = False  # a fault: the busy line never drops
        self.asleep = False
        self._fitting, self._clock = fitting, fitting.clock
        self._busy_until: float = 0
        self._supplied = False
        self._called_us: float | None = None
        self._registers: dict[int, bytes] = {}

    @property
    def busy(self) -> bool:
        return self.stuck or self._clock.now < self._busy_until

    def busy_line(self) -> bool:
        return (self.busy or self.asleep) == self.BUSY_LEVEL

    def reset(self) -> None:
        """Called when the reset line is pulled low."""
        self._fitting.glass.refused += self._fitting.glass.active and not self.stuck
        self.power_off()
        self._stay_busy(self.RESET_US)

    def power_off(self) -> None:
        self._fitting.glass.interrupt()
        self._registers.clear()
        self._supply(False)
        self.asleep, self._busy_until, self._called_us = False, 0, None

    def receive(self, command: int, data: bytes) -> None:
        if self.busy or self.asleep:
            self._fitting.glass.refused += not self.stuck
        else:
            self._obey(command, data)

    def reply(self, command: int) -> int:
        """The first byte that the chip answers to a command.

        With no answer, the line reads high.
        """
        return 0xFF

    def _obey(self, command: int, data: bytes) -> None:
        raise NotImplementedError

    def _store(self, command: int, data: bytes, sizes: Sequence[int]) -> None:
        if len(data) not in sizes:
            name = type(self).__name__.upper()
            raise PanelMisuseError(f"{name}: no command {command:#04x} of {len(data)} bytes")
        self._registers[command] = data

    def _bits(self, data: bytes) -> NDArray[np.uint8]:
        """Unpacks incoming picture data into bits, and notes this as the start of a refresh."""
        if self._called_us is None:
            self._called_us = self._clock.now
        return np.unpackbits(np.frombuffer(data, np.uint8))

    def _stay_busy(self, us: float) -> None:
        self._busy_until = max(self._busy_until, self._clock.now) + us * self._fitting.slowness

    def _supply(self, on: bool, takes_us: float = 0) -> None:
        if on != self._supplied:
            self._supplied = on
            self._stay_busy(takes_us)
            self._fitting.report_supply(on)

    def _refresh(self, choices: Grey, waveforms: Sequence[Waveform]) -> None:
        """Starts a refresh.

        `choices` is indexed by gate and source line, with gate 0 on the right.
        """
        if not self._supplied:
            raise PanelMisuseError("a refresh without its driving voltages")
        now = self._clock.now
        self._stay_busy(max(map(length_us, waveforms)))
        called, self._called_us = self._called_us or now, None
        self._fitting.glass.drive(choices[::-1].T, waveforms, called, self._busy_until - now)


class DataLine:
    """The controller's two-way data pin, which carries both a command and its answer."""

    def __init__(self, controller: Callable[[], Controller]) -> None:
        self._controller = controller
        self._command = self._edges = 0

    def deselect(self) -> None:
        self._command = self._edges = 0

    def clock(self, bit: bool, is_data: bool) -> None:
        if is_data:
            self._edges += 1
        else:
            self._command = (self._command << 1 | bit) & 0xFF

    def level(self) -> bool | None:
        """The level that the controller drives on the pin, or None if it does not drive it."""
        controller = self._controller()
        reply = 0xFF if controller.busy or controller.asleep else controller.reply(self._command)
        return None if reply == 0xFF else bool(reply << self._edges & 0x80)
