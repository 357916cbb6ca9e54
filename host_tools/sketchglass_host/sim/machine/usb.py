"""The USB port and the serial console behind it."""

import codecs
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from .mcu import current

if TYPE_CHECKING:
    from .startup import Shell

CTRL_C, CTRL_D = 3, 4
IN_ENDPOINTS = 5
ENDPOINTS_USED = {"control": 1, "console": 2, "data": 2, "drive": 1, "hid": 1, "midi": 1}
DEFAULT_DEVICES = frozenset({"control", "console", "drive", "hid"})
KEPT_LINES = 2000
FIFO_BYTES = {"ESP32S2": 128, "ESP32S3": 1024}  # each way
PC_BUFFER_BYTES = 4096  # what a PC's driver accepts for a program that does not read


class Transcript:
    """The newest console output, whether or not a PC was listening, and its tracebacks."""

    def __init__(self) -> None:
        self.tracebacks: list[str] = []
        self._lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._partial = self._traceback = ""

    @property
    def text(self) -> str:
        return "".join(self._lines) + self._partial

    def add(self, data: bytes) -> None:
        text = self._partial + self._decoder.decode(data).replace("\r", "")
        *lines, self._partial = text.split("\n")
        for line in lines:
            self._lines.append(line + "\n")
            if line.endswith("Traceback (most recent call last):"):
                self._traceback = line[line.index("Traceback") :]
            elif self._traceback:
                self._traceback += "\n" + line
                if not line.startswith(" "):
                    self.tracebacks.append(self._traceback)
                    self._traceback = ""


class UsbPort:
    """A unit's USB console.

    The PC uses `open`, `send` and `take`; `repl` serves the board's prompt.
    """

    def __init__(
        self, product: str, on_input: Callable[[bool], None], chip: str = "ESP32S3"
    ) -> None:
        self.fifo_bytes = FIFO_BYTES[chip]
        self.blocked = False
        """The board is waiting for the PC to read."""
        self.openings = 0
        self._open = False
        self.on_change: list[Callable[[bool], object]] = []
        self.repl: Callable[[Shell], object] | None = None
        self.transcript = Transcript()
        self.devices = set(DEFAULT_DEVICES)
        self.cable = self.started = self.enumerated = False
        self.product = product
        self._default_product = product
        self.interruptible = False
        self.received: deque[int] = deque()
        self._sent = bytearray()
        self._on_input = on_input

    @property
    def open(self) -> bool:
        return self._open

    @open.setter
    def open(self, is_open: bool) -> None:
        self.openings += is_open and not self._open
        self._open = is_open
        self._on_input(False)

    @property
    def drive_visible(self) -> bool:
        return self.enumerated and "drive" in self.devices

    @property
    def connected(self) -> bool:
        return self.enumerated and self.open and "console" in self.devices

    @property
    def waiting(self) -> int:
        return len(self.received)

    def has_enough_endpoints(self) -> bool:
        return sum(ENDPOINTS_USED[device] for device in self.devices) <= IN_ENDPOINTS

    def plug(self, cable: bool) -> None:
        self.cable = cable
        self._enumerate()

    def start(self) -> None:
        self.started = True
        self._enumerate()

    def stop(self) -> None:
        self.started = self.interruptible = False
        self.devices = set(DEFAULT_DEVICES)
        self.product = self._default_product
        self.received.clear()
        self._enumerate()

    def _enumerate(self) -> None:
        if self.enumerated != (self.cable and self.started):
            self.enumerated = not self.enumerated
            self._sent.clear()
            for listener in list(self.on_change):
                listener(self.enumerated)
            self.openings += self.connected
            self._on_input(False)

    def send(self, data: bytes) -> None:
        if not (self.enumerated and "console" in self.devices):
            return
        interrupt = self.interruptible and CTRL_C in data
        if interrupt:
            self.received.clear()  # with whatever came in the same packet
        else:
            self.received.extend(data)
        self._on_input(interrupt)

    def take(self) -> bytes:
        data = bytes(self._sent)
        self._sent.clear()
        if self.blocked:
            self._on_input(False)
        return data

    def offer(self, data: bytes) -> int:
        """Sends as much as fits, and returns how much.

        With the port closed, the data is discarded.
        """
        if not self.connected:
            return len(data)
        taken = data[: PC_BUFFER_BYTES + self.fifo_bytes - len(self._sent)]
        self._sent += taken
        return len(taken)

    def write(self, data: bytes, is_text: bool = True) -> None:
        """Sends all of the data.

        Like `print`, it blocks while a PC has the port open and does not read.
        """
        if is_text:
            self.transcript.add(data)
        while data := data[self.offer(data) :]:
            self.blocked = True
            try:
                current().idle()
            finally:
                self.blocked = False
