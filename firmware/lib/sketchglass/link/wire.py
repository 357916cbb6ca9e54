"""Carries packets over the USB console, for the pads that a PC runs for phones.

docs/formats/reports.md has the lines. A packet's address is one byte: its artist's place.
"""

from binascii import a2b_base64, b2a_base64

from sketchglass.store.pairing import MOST_PADS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from usb_cdc import Serial

TO_UNIT, FROM_UNIT = b"##", b"~pad "
_ASK = b"\x14"  # Ctrl-T
_LONGEST_LINE = 2048
_MOST_UNSENT = 16


class Wire:
    """A transport like the radio. It does all reading of the console; the reporter writes."""

    mac = b""

    def __init__(self, console: "Serial") -> None:
        self.asked = False  # the PC has asked for reports again
        self.unsent: list[bytes] = []
        self.on_command: Callable[[bytes], object] | None = None  # for lines that are no packets
        self._console = console
        self._unread = b""

    def on(self) -> None:
        pass

    def add_peer(self, address: bytes, key: bytes) -> None:
        pass

    def remove_peer(self, address: bytes) -> None:
        pass

    def send(self, data: bytes, address: bytes) -> None:
        if len(self.unsent) < _MOST_UNSENT:  # or it is lost, as on the air
            self.unsent.append(FROM_UNIT + b2a_base64(address + data))

    def receive(self) -> "tuple[bytes, bytes] | None":
        while True:
            end = self._unread.find(b"\n")
            if end < 0:
                waiting = self._console.in_waiting
                if not waiting:
                    return None
                data = self._console.read(waiting) or b""
                self.asked = self.asked or _ASK in data
                self._unread = self._unread[-_LONGEST_LINE:] + data
                continue
            line, self._unread = self._unread[:end], self._unread[end + 1 :]
            start = line.rfind(TO_UNIT)
            try:
                payload = a2b_base64(line[start + 2 :]) if start >= 0 else b""
            except ValueError:
                continue
            if payload and payload[0] < MOST_PADS:
                return payload[:1], payload[1:]
            if payload and self.on_command:
                self.on_command(payload)
