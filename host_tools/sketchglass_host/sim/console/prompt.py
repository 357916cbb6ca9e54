"""CircuitPython's friendly, raw and raw-paste REPL, byte for byte as far as tools depend on it."""

import codeop
import struct
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..machine.startup import Shell

CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E = 1, 2, 3, 4, 5
BACKSPACES = (8, 127)
ESCAPE, RETURN = 27, 13
PASTE_WINDOW = 128


class Prompt:
    """The REPL of a simulated unit. Calling it runs the prompt until a soft reboot."""

    def __init__(self) -> None:
        self.active = self.reading = False
        self._shell: Shell

    def __call__(self, shell: "Shell") -> None:
        self._shell = shell
        self.active = True
        try:
            while self._raw() if shell.raw else self._friendly():
                shell.raw = not shell.raw
                shell.renew()
        finally:
            self.active = False

    def _read(self) -> int:
        self.reading = True
        try:
            return self._shell.read()
        finally:
            self.reading = False

    def _raw(self) -> bool:
        """Runs the raw REPL. Returns True to change to the friendly one, False to reboot."""
        write = self._shell.write
        write(b"raw REPL; CTRL-B to exit\r\n>")
        source = bytearray()
        while True:
            byte = self._read()
            if byte == CTRL_A and len(source) == 2 and source[0] == CTRL_E:
                if source[1] == ord("A"):
                    self._raw_paste()
                else:
                    write(b"R\x00")
                write(b">")
            elif byte == CTRL_A:
                write(b"raw REPL; CTRL-B to exit\r\n>")
            elif byte == CTRL_B:
                write(b"\r\n")
                return True
            elif byte == CTRL_D:
                write(b"OK")
                if not source:
                    write(b"\r\n")
                    return False
                self._answer(self._shell.execute(bytes(source)))
                write(b">")
            elif byte != CTRL_C:
                source.append(byte)
                continue
            source.clear()

    def _raw_paste(self) -> None:
        write = self._shell.write
        write(b"R\x01" + struct.pack("<H", PASTE_WINDOW) + b"\x01")
        source = bytearray()
        while (byte := self._read()) not in (CTRL_C, CTRL_D):
            source.append(byte)
            if len(source) % PASTE_WINDOW == 0:
                write(b"\x01")
        write(b"\x04")
        interrupted = byte == CTRL_C
        self._answer(
            "KeyboardInterrupt: \r\n" if interrupted else self._shell.execute(bytes(source))
        )

    def _answer(self, error: str) -> None:
        self._shell.write(b"\x04" + error.encode() + b"\x04")

    def _friendly(self) -> bool:
        write = self._shell.write
        banner = f"\r\n{self._shell.banner}\r\n".encode()
        write(banner)
        while True:
            line = self._line(b">>> ")
            if isinstance(line, str):
                if line and (source := self._statement(line)):
                    write(self._shell.execute(source, interactive=True).encode())
                continue
            write(b"\r\n")
            if line in (CTRL_A, CTRL_D):
                return line == CTRL_A
            if line == CTRL_B:
                write(banner)
            elif line == CTRL_E and (pasted := self._paste()):
                write(self._shell.execute(pasted).encode())

    def _line(self, prompt: bytes) -> str | int:
        """Reads one line, or returns the control key that came instead.

        There is no cursor or history.
        """
        write = self._shell.write
        write(prompt)
        typed = bytearray()
        while (byte := self._read()) != RETURN:
            if byte == CTRL_C or (CTRL_A <= byte <= CTRL_E and not typed):
                return byte
            if byte == ESCAPE:
                while not 0x40 <= (byte := self._read()) <= 0x7E or byte in b"[O":
                    pass
            elif byte in BACKSPACES and typed:
                typed = bytearray(typed.decode(errors="ignore")[:-1].encode())
                write(b"\b\x1b[K")
            elif byte >= 32 and byte not in BACKSPACES:
                typed.append(byte)
                write(bytes([byte]))
        write(b"\r\n")
        return typed.decode(errors="replace")

    def _statement(self, source: str) -> str:
        while _unfinished(source):
            line = self._line(b"... ")
            if line == CTRL_C:
                self._shell.write(b"\r\n")
                return ""
            if isinstance(line, int):
                break
            source += "\n" + line
        return source + "\n"

    def _paste(self) -> bytes:
        write = self._shell.write
        write(b"paste mode; Ctrl-C to cancel, Ctrl-D to finish\r\n=== ")
        source = bytearray()
        while (byte := self._read()) not in (CTRL_C, CTRL_D):
            source.append(byte)
            write(b"\r\n=== " if byte == RETURN else bytes([byte]))
        write(b"\r\n")
        return bytes(source) if byte == CTRL_D else b""


def _unfinished(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            return codeop.compile_command(source) is None
    except (SyntaxError, ValueError, OverflowError):
        return False
