"""What the I2C bus asks of a chip."""

from abc import ABC, abstractmethod


class I2cChip(ABC):
    def answers(self) -> bool:
        """Whether it acknowledges its address."""
        return True

    @abstractmethod
    def write(self, data: bytes, stop: bool) -> bool:
        """Takes the bytes after the address. False if one of them is not acknowledged."""

    @abstractmethod
    def read(self, count: int) -> bytes: ...


class Tsc2007(I2cChip):
    """The touch chip of the resistive wing, which is only ever found by a scan."""

    def write(self, data: bytes, stop: bool) -> bool:
        return True

    def read(self, count: int) -> bytes:
        return bytes(count)
