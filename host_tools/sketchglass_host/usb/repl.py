"""A board's raw REPL through mpremote's transport, with a deadline on every call."""

import ast
import errno
import io
import os
import re
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, Self

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from sketchglass_host.errors import UserError

ENTER_SECONDS = 12.0
ANSWER_SECONDS = 15.0

_RETRY_SECONDS = 2.0
_MOST_OUTPUT = 1 << 20
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n"

if sys.platform == "win32":
    _LINK_ERRORS = (OSError, TransportError, struct.error)
else:
    import termios

    _LINK_ERRORS = (OSError, TransportError, struct.error, termios.error)


class PortError(UserError):
    """A serial port cannot be used.

    `cause` is "missing", "permission", "busy", "not a port", "no answer" or "lost".
    """

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class BoardError(UserError):
    """Raised when code that the PC sent has raised an exception on the board."""

    def __init__(self, traceback: str) -> None:
        self.text = (traceback.strip().splitlines() or [""])[-1]
        # mpremote looks for names such as ENOENT, which CircuitPython does not print.
        number = re.match(r"\w*Error: (?:\[Errno )?(\d+)", self.text)
        self.errno = int(number[1]) if number else None
        full = "Its drive is full: remove a deck with `sketchglass deck remove`."
        advice = {
            errno.ENOSPC: full,
            errno.EACCES: full,  # FatFs's answer when there is no cluster left for a folder
            errno.EROFS: "Its drive belongs to the PC: eject CIRCUITPY and press reset.",
        }.get(self.errno or 0, "Run `sketchglass install` to repair or update its firmware.")
        super().__init__(f"The unit reported {self.text!r}. {advice}")


class LocalPort(str):
    """The name of a console inside this process. It goes wherever a port's name does.

    `open` gives an object like pyserial's, or raises PortError.
    """

    open: Callable[[], Any]

    def __new__(cls, name: str, opener: Callable[[], Any]) -> Self:
        port = super().__new__(cls, name)
        port.open = opener
        return port


class _Transport(SerialTransport):  # type: ignore[misc]
    unread = b""

    def __init__(self, device: str, timeout: float) -> None:
        # mpremote's own constructor hides why a port would not open.
        self.use_raw_paste = True
        if isinstance(device, LocalPort):
            self.serial = device.open()
        else:
            self.serial = serial.Serial(device, 115200, timeout=timeout, exclusive=True)

    def read_until(
        self, min_num_bytes: int, ending: bytes, timeout: float | None = None, **_: object
    ) -> bytes:
        # mpremote's own takes a byte at a time, and times out only on silence: a device that
        # chatters would hold it forever.
        deadline = time.monotonic() + (timeout or ANSWER_SECONDS)
        data = self.unread
        while ending not in data and len(data) < _MOST_OUTPUT and time.monotonic() < deadline:
            if waiting := self.serial.in_waiting:
                data += self.serial.read(waiting)
            else:
                time.sleep(0.002)
        before, found, self.unread = data.partition(ending)
        return before + found


class Repl:
    """An open serial port to CircuitPython's console."""

    def __init__(self, device: str) -> None:
        self.device = device
        self.alive = True
        if "://" in device:
            raise PortError("not a port", f"{device} is no serial port. See `sketchglass devices`.")
        try:
            self._transport = _Transport(device, timeout=ANSWER_SECONDS)
            self._serial: serial.Serial = self._transport.serial
            self._serial.write_timeout = ANSWER_SECONDS
        except (*_LINK_ERRORS, ValueError) as error:
            raise _why_not_open(device, error) from None

    def close(self) -> None:
        # Not the transport's close(), which gives up first if the cable is gone.
        with suppress(*_LINK_ERRORS):
            self._serial.reset_output_buffer()
        with suppress(*_LINK_ERRORS):
            self._serial.close()
        self.alive = False

    def enter(self) -> None:
        """Stops whatever runs and opens a fresh raw REPL.

        mpremote's own entry fails on CircuitPython, which throws away what follows a Ctrl-C and
        then takes one byte as its "any key". So wait in between, and try again.
        """
        deadline = time.monotonic() + ENTER_SECONDS
        with self._link():
            while time.monotonic() < deadline:
                self._serial.write(b"\x03")
                self.listen(0.5, quiet=0.05)
                # By way of the friendly REPL, which drops the state of a session that was cut off.
                self._serial.write(b"\r\x02\r\x01")
                if self._sees(_RAW_PROMPT, _RETRY_SECONDS):
                    self.listen(0.5, quiet=0.05)
                    self._serial.write(b"\x01")
                    if self._sees(_RAW_PROMPT, _RETRY_SECONDS):
                        return
        self.alive = False
        raise PortError(
            "no answer",
            f"{self.device} does not answer as a CircuitPython board. Close any other program "
            "that has it open (such as a code editor), press the board's reset button and "
            "try again.",
        )

    def run(self, source: str, seconds: float | None = None) -> str:
        # mpremote prints what it got when a call fails, which would spoil --json.
        with self._link(), redirect_stdout(io.StringIO()):
            output, error = self._transport.exec_raw(source, timeout=seconds or ANSWER_SECONDS)
        if error:
            raise BoardError(error.decode(errors="replace"))
        return str(output.decode(errors="replace"))

    def value(self, expression: str, seconds: float | None = None, after: str = "") -> object:
        """Evaluates an expression on the board. `after` is source to run first, in that call."""
        lines = self.run(f"{after}print(repr({expression}))", seconds).strip().split("\r\n")
        try:
            return ast.literal_eval(lines[-1])
        except (SyntaxError, ValueError):
            raise PortError(
                "lost", f"{self.device} gave a garbled answer. Try again, or try another cable."
            ) from None

    def reload(self) -> bool:
        """Leaves the REPL and runs code.py again. Returns whether the board said that it did."""
        with self._link():
            self._serial.write(b"\x03")
            self.listen(0.5, quiet=0.02)
            # In one packet, so that a pulled cable cannot leave it at the friendly prompt.
            self._serial.write(b"\r\x02\x04")
            return self._sees(b"code.py output:", 2 * _RETRY_SECONDS)

    def reset(self) -> None:
        """Restarts the board as its reset button does, and waits for the port to go."""
        self.enter()  # A call may have been cut off.
        with suppress(PortError), self._link():
            self._transport.exec_raw_no_follow("import microcontroller\nmicrocontroller.reset()")
            self.listen(2 * _RETRY_SECONDS)

    def send(self, data: bytes) -> None:
        """Sends bytes to the running program, without stopping it."""
        with self._link():
            self._serial.write(data)

    def poll(self) -> bytes:
        """What the running program has said since the last call. It does not wait."""
        with self._link():
            return self._serial.read(waiting) if (waiting := self._serial.in_waiting) else b""

    def listen(self, seconds: float, quiet: float | None = None) -> bytes:
        """Reads the board's output for up to `seconds`, or until it has been silent for `quiet`."""
        heard, self._transport.unread = bytearray(self._transport.unread), b""
        last = start = time.monotonic()
        with self._link():
            while (now := time.monotonic()) < min(start + seconds, last + (quiet or seconds)):
                if waiting := self._serial.in_waiting:
                    heard += self._serial.read(waiting)
                    last = now
                else:
                    time.sleep(0.005)
        return bytes(heard)

    def _sees(self, text: bytes, seconds: float) -> bool:
        return self._transport.read_until(1, text, seconds).endswith(text)

    @contextmanager
    def _link(self) -> Iterator[None]:
        try:
            yield
        except _LINK_ERRORS:
            self.alive = False
            raise PortError(
                "lost",
                f"The unit on {self.device} stopped answering. Check the cable and run the same "
                "command again.",
            ) from None


def _why_not_open(device: str, error: Exception) -> PortError:
    number, text = getattr(error, "errno", None), str(error)
    # Windows has no port permissions: there "access is denied" means that the port is in use.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in text:
        return PortError(
            "busy",
            f"{device} is in use by another program. Close any other sketchglass command, code "
            "editor or browser tab that uses the board, and try again. On Linux, wait half a "
            "minute after plugging it in.",
        )
    if number in (errno.EACCES, errno.EPERM):
        return PortError(
            "permission",
            f"You have no permission to use {device}. Run `sudo usermod -aG {_group_of(device)} "
            "$USER`, then log out and in again.",
        )
    # For Windows, and for a port that goes while it is being opened, pyserial gives only a text.
    gone = "FileNotFound" in text or os.strerror(errno.EIO) in text
    if gone or number in (errno.ENOENT, errno.ENXIO, errno.ENODEV):
        return PortError(
            "missing",
            f"There is no port {device}. The unit may be unplugged, asleep or switched off: see "
            "`sketchglass doctor`.",
        )
    return PortError("not a port", f"{device} is no serial port. See `sketchglass devices`.")


def _group_of(device: str) -> str:
    if sys.platform != "win32":
        import grp

        with suppress(OSError, KeyError):
            if number := os.stat(device).st_gid:
                return grp.getgrgid(number).gr_name
    return "dialout"
