"""The commands of the MagTag's two e-ink controllers. They have not run on a real panel.

A picture is 296 columns from left to right, each of 16 bytes from top to bottom, and 1 is
white. Each method is a generator that yields wherever the chip is busy.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from displayio import Bitmap
    from fourwire import FourWire

    Steps = Iterator[None]

_FRAMES = 20  # at 50 a second: how long a pixel that changes is driven in our own fast waveforms


class Ssd1680:
    name = "SSD1680"
    busy_level = True

    def __init__(self, bus: "FourWire", has_fast_waveform: bool) -> None:
        self._bus = bus
        self._table = None
        if not has_fast_waveform:
            table = self._table = bytearray(153)
            table[12], table[24] = 0x80, 0x40  # first phase: VSL to white, VSH1 to black
            table[60], table[61] = _FRAMES, 1  # and one frame at rest
            table[144:150] = b"\x22" * 6  # 50 frames a second

    def start(self) -> "Steps":
        send = self._bus.send
        self._bus.reset()
        yield
        send(0x12, b"")  # soft reset
        yield
        send(0x01, b"\x27\x01\x00")  # 296 gates
        send(0x21, b"\x00\x80")  # the visible area begins at source line 8
        send(0x11, b"\x01")  # gate 295 is on the left, so count down
        send(0x44, b"\x00\x0f")
        send(0x45, b"\x27\x01\x00\x00")
        send(0x18, b"\x80")  # its own thermometer chooses the waveform

    def refresh(self, old: "Bitmap", new: "Bitmap", full: bool) -> "Steps":
        """Replaces the picture `old` with `new`.

        The first refresh must be full, to load the voltages.
        """
        send = self._bus.send
        for memory, picture in ((0x26, new if full else old), (0x24, new)):
            send(0x4E, b"\x00")
            send(0x4F, b"\x27\x01")
            send(memory, picture)
        send(0x3C, b"\x05" if full else b"\x80")  # the border flashes, or is left alone
        if full:
            self._run(b"\xf4")  # supply on, load the maker's full waveform, display
        elif self._table is None:
            self._run(b"\xfc")  # the same with the maker's fast one
        else:
            send(0x32, self._table)
            self._run(b"\xcc")  # supply on, display
        yield

    def rest(self) -> "Steps":
        self._run(b"\x83")  # supply off
        yield

    def sleep(self) -> None:
        self._bus.send(0x10, b"\x01")

    def _run(self, sequence: bytes) -> None:
        self._bus.send(0x22, sequence)
        self._bus.send(0x20, b"")


class Il0373:
    name = "IL0373"
    busy_level = False

    def __init__(self, bus: "FourWire") -> None:
        self._bus = bus
        self._full: bool | None = None  # what it is set up for
        self._supplied = False

    def start(self) -> "Steps":
        self._bus.reset()
        self._full, self._supplied = None, False
        yield

    def refresh(self, old: "Bitmap", new: "Bitmap", full: bool) -> "Steps":
        send = self._bus.send
        if full != self._full:
            if self._full is not None:  # only a reset brings back the maker's voltages
                yield from self.rest()
                yield from self.start()
            self._set_up(full)
        if not self._supplied:
            send(0x04, b"")
            self._supplied = True
            yield
        send(0x10, old)
        send(0x13, new)
        send(0x12, b"")
        yield

    def rest(self) -> "Steps":
        if self._supplied:
            self._bus.send(0x02, b"")
            self._supplied = False
            yield

    def sleep(self) -> None:
        self._bus.send(0x07, b"\xa5")

    def _set_up(self, full: bool) -> None:
        send, self._full = self._bus.send, full
        send(0x06, b"\x17\x17\x17")  # the booster's soft start
        # Black and white, gates counted down, and the maker's waveform or ours.
        send(0x00, b"\x97\x0d" if full else b"\xb7\x0d")
        send(0x61, b"\x80\x01\x28")  # 128 by 296
        send(0x50, b"\x97" if full else b"\x17")  # 1 is white; the border flashes, or floats
        if not full:
            send(0x01, b"\x03\x00\x2b\x2b\x03")  # 11 V either way
            send(0x82, b"\x12")  # the common electrode at -1 V
            send(0x30, b"\x3c")  # 50 frames a second
            # Common, white stays, to white (VDL), to black (VDH), black stays.
            for table, level in enumerate((0, 0, 0x80, 0x40, 0)):
                send(0x20 + table, bytes((level, _FRAMES, 1, 0, 0, 1)) + bytes(36 if table else 38))
