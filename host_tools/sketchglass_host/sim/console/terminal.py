"""A pseudo-terminal that comes and goes under one name, as a USB serial port does."""

import os
import sys
from contextlib import suppress
from pathlib import Path


class Terminal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.descriptor: int | None = None
        self.is_open = False
        """Whether a program has the port open, as of the last `read`."""
        self._unsent = bytearray()

    @property
    def full(self) -> bool:
        """Whether the buffer is full, because the program at the other end has not read it."""
        return bool(self._unsent)

    def appear(self) -> None:
        if sys.platform == "win32":
            raise OSError("Windows has no pseudo-terminals")
        import tty

        self.descriptor, other_end = os.openpty()
        try:
            os.set_blocking(self.descriptor, False)
            tty.setraw(other_end)
            # Whoever can write to the port can run code as this user.
            os.fchmod(other_end, 0o600)
            self.path.symlink_to(os.ttyname(other_end))
        finally:
            os.close(other_end)

    def vanish(self) -> None:
        if self.descriptor is not None:
            # The name goes first: the terminal's number may be given to another program at once.
            self.path.unlink(missing_ok=True)
            os.close(self.descriptor)
        self.descriptor, self.is_open = None, False
        self._unsent.clear()

    def read(self, most: int) -> bytes:
        if self.descriptor is None or most <= 0:
            return b""
        data = b""
        try:
            data = os.read(self.descriptor, most)
            self.is_open = bool(data)
        except BlockingIOError:
            self.is_open = True
        except OSError:  # how Linux says that nobody has it open; macOS reads nothing instead
            self.is_open = False
        return data

    def write(self, data: bytes) -> None:
        if self.descriptor is None or not self.is_open:
            self._unsent.clear()
            return
        self._unsent += data
        if self._unsent:
            with suppress(OSError):
                del self._unsent[: os.write(self.descriptor, self._unsent)]
