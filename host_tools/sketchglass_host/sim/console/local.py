"""A simulated unit's console for code in the same process, which needs no pseudo-terminal."""

import threading

from ...usb.repl import ANSWER_SECONDS


class LocalSerial:
    """One opening of the console, with as much of pyserial's interface as `usb.repl` uses.

    Any thread may use it. Once it is closed, from either end, it raises OSError.
    """

    def __init__(self) -> None:
        self.is_open = True
        self.to_unit, self.to_pc = bytearray(), bytearray()
        self.changed = threading.Condition()

    @property
    def in_waiting(self) -> int:
        with self.changed:
            if not self.to_pc:
                self._require_open()
            return len(self.to_pc)

    def inWaiting(self) -> int:  # noqa: N802 (mpremote calls it by this name)
        return self.in_waiting

    def read(self, size: int) -> bytes:
        with self.changed:
            self.changed.wait_for(lambda: self.in_waiting >= size, ANSWER_SECONDS)
            return _take(self.to_pc, size)

    def write(self, data: bytes) -> None:
        with self.changed:
            self._require_open()
            self.to_unit += data
            self.changed.notify_all()

    def reset_output_buffer(self) -> None:
        with self.changed:
            self.to_unit.clear()

    def close(self) -> None:
        with self.changed:
            self.is_open = False
            self.changed.notify_all()

    def _require_open(self) -> None:
        if not self.is_open:
            raise OSError("the port has gone")


class LocalTerminal:
    """The unit's end of a `LocalSerial`. It has the same methods as a `Terminal`."""

    full = False

    def __init__(self) -> None:
        self._serial = LocalSerial()
        self._serial.close()

    @property
    def is_open(self) -> bool:
        return self._serial.is_open

    def open(self) -> LocalSerial:
        self._serial.close()
        self._serial = LocalSerial()
        return self._serial

    def vanish(self) -> None:
        self._serial.close()

    def read(self, most: int) -> bytes:
        with (serial := self._serial).changed:
            return _take(serial.to_unit, max(0, most))

    def write(self, data: bytes) -> None:
        if data:
            with (serial := self._serial).changed:
                serial.to_pc += data
                serial.changed.notify_all()

    def wait(self, seconds: float) -> None:
        """Waits until the PC's end has written something."""
        with (serial := self._serial).changed:
            serial.changed.wait_for(lambda: serial.to_unit, seconds)


def _take(buffer: bytearray, most: int) -> bytes:
    data = bytes(buffer[:most])
    del buffer[:most]
    return data
