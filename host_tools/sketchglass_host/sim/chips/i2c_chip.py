"""The base classes of the simulated I2C chips."""

from abc import ABC, abstractmethod
from collections.abc import Callable


class HarmfulWriteError(Exception):
    """Raised for a register write that would damage real hardware, which would not refuse it."""


class I2cChip(ABC):
    def answers(self) -> bool:
        """Whether it acknowledges its address."""
        return True

    @abstractmethod
    def write(self, data: bytes, stop: bool) -> bool:
        """Takes the bytes after the address. False if one of them is not acknowledged."""

    @abstractmethod
    def read(self, count: int) -> bytes: ...


class RegisterChip(I2cChip):
    """An I2C chip with one-byte registers and an address pointer.

    It calls `changed` after each write.
    """

    steps = True  # whether the pointer moves on after each byte

    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        self.registers = bytearray(256)
        self.writes = 0
        self._pointer, self._changed = 0, changed

    def store(self, register: int, value: int) -> None:
        self.registers[register] = value

    def refresh(self) -> None:
        """Brings the registers up to date before a read."""

    def _next(self) -> int:
        register = self._pointer
        self._pointer = (register + self.steps) % 256
        return register

    def write(self, data: bytes, stop: bool) -> bool:
        if data:
            self._pointer = data[0]
        for value in data[1:]:
            self.writes += 1
            self.store(self._next(), value)
            self._changed()
        return True

    def read(self, count: int) -> bytes:
        self.refresh()
        return bytes(self.registers[self._next()] for _ in range(count))


class Tsc2007(I2cChip):
    """The touch chip of the resistive wing, which is only ever found by a scan."""

    def write(self, data: bytes, stop: bool) -> bool:
        return True

    def read(self, count: int) -> bytes:
        return bytes(count)
