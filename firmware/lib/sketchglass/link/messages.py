"""Encodes and decodes the radio's packets. docs/formats/radio.md describes each field."""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    Message = tuple[int, tuple[int, ...], bytes]  # kind, numbers, tail

VERSION = 1
CHUNK = 210  # the most bytes of a drawing or caption in a 250-byte packet: 70 events
CAPTION_LIMIT = 32000
NOT_WANTED = 0xFFFF
UNKNOWN = 0xFF

OFFER = 1
ACCEPT = 2
STATE = 3
STATUS = 4
INK = 5
HAVE = 6
WANT_INK = 7
CAPTION = 8
WANT_CAPTION = 9
PING = 10
PONG = 11
LIGHT = 12
CLOCKS = 13
STARTED = 14

# What the pad says in a STATUS: nothing, "send a STATE", "I am up to date and switch my radio off",
# or "I am going to sleep".
CONTENT, ASKING, RESTING, SLEEPING = range(4)
TABLE_NAP_MS = 2000  # the table's radio may be off for so long after RESTING

NO_TOUCH = b"\x01"  # after a STATUS, if the pad's touch screen does not answer
SPAN, SPAN_BYTES = "<IHII", 14  # sheet, size, ms since its clock first started and last stopped

MODES = ("free", "ready", "draw", "locked", "answer")

_PICTURE_MARK = b"SGPI"
_MAGIC = 0x53
_HEADER = "<BBBHH"  # magic, version, kind, sender's boot number, packet count
_LAYOUTS = {
    OFFER: "<",
    ACCEPT: "<",
    # sheet, size, checksum, serial, mode, running, language, left, total, caption size and checksum
    STATE: "<IHIBBBBIIHI",
    STATUS: "<IHIBBHB",  # sheet, size, checksum, serial, wish, millivolts, percent
    INK: "<IHIH",  # sheet, offset, checksum up to the offset, whole size
    HAVE: "<IHI",  # sheet, size, checksum
    WANT_INK: "<IH",  # sheet, offset
    CAPTION: "<IH",  # caption checksum, offset
    WANT_CAPTION: "<IH",
    PING: "<H",
    PONG: "<H",
    LIGHT: "<B",  # the pad's brightness in percent, and then its number and how many there are
    CLOCKS: "<",  # and a SPAN for each recent sheet, newest first
    STARTED: "<",
}
_CRC_OF_SEALED = 0x2144DF1C  # of any bytes that end in their own CRC-32


def encode(message: "Message", boot: int, count: int, seed: int) -> bytes:
    return bytes(pack(message[0], message[1], message[2], boot, count, seed))


def pack(
    kind: int, numbers: "tuple[int, ...]", tail: bytes, boot: int, count: int, seed: int
) -> bytes:
    """A packet, built in a single buffer."""
    start = 7 + struct.calcsize(_LAYOUTS[kind])
    end = start + len(tail)
    packet = bytearray(end)
    struct.pack_into(_HEADER, packet, 0, _MAGIC, VERSION, kind, boot, count)
    struct.pack_into(_LAYOUTS[kind], packet, 7, *numbers)
    packet[start:] = tail
    checksum = crc32(packet, seed)
    packet.extend(b"\0\0\0\0")
    struct.pack_into("<I", packet, end, checksum)
    return packet  # type: ignore[return-value]


def decode(packet: bytes, seed: int) -> "tuple[Message, int, int] | None":
    """A packet's message, boot number and count. None if its checksum or version is wrong."""
    message = unpack(packet, seed)
    return message and (message, packet[3] | packet[4] << 8, packet[5] | packet[6] << 8)


def unpack(packet: bytes, seed: int) -> "Message | None":
    """Like `decode`, but only the message."""
    end = len(packet) - 4
    if end < 7 or packet[0] != _MAGIC or packet[1] != VERSION or packet[2] not in _LAYOUTS:
        return None
    layout = _LAYOUTS[packet[2]]
    tail = 7 + struct.calcsize(layout)
    if tail > end or crc32(packet, seed) != _CRC_OF_SEALED:
        return None
    return packet[2], struct.unpack_from(layout, packet, 7), packet[tail:end] if tail < end else b""


class PadState:
    """All that the table wants the pad to show.

    mode: "free" (a plain board), "ready" (blank and locked), "draw", "locked" (the drawing
    stays and only the button works) or "answer" (the drawing stays, with the word).
    drawing: the word's number, 0-65535. A new number is a blank sheet; "free" ignores it.
    glyphs: a font file with those letters of `initial` and `answer` that the pad's fonts lack.
    picture: the answer's picture, or the clue that goes with the initial, as unpacked rows.
    guess: shown in the answer's place until then: the kit's own guess, or why the pad is locked.
    place: whose drawing it is among the word's artists, or -1 for nobody's. It is not sent.
    waits: the clock has stopped because the pad went silent, so what it draws meanwhile counts.
    """

    place = 0
    waits = False

    def __init__(
        self,
        mode: str,
        drawing: int = 0,
        left_ms: int = 0,
        total_ms: int = 0,
        running: bool = False,
        initial: str = "",
        answer: str = "",
        language: str = "en",
        glyphs: bytes = b"",
        guess: str = "",
        picture: bytes = b"",
    ) -> None:
        self.mode = mode
        self.drawing = drawing
        self.left_ms = left_ms
        self.total_ms = total_ms
        self.running = running
        self.initial = initial
        self.answer = answer
        self.language = language
        self.glyphs = glyphs
        self.guess = guess
        self.picture = picture

    @property
    def takes_ink(self) -> bool:
        return self.mode == "draw" or self.waits


def pack_caption(state: PadState) -> bytes:
    """Packs the texts and picture that the pad shows.

    The answer is only sent in the mode "answer".
    """
    initial = state.initial.encode()
    answer = (state.answer if state.mode == "answer" else state.guess).encode()
    if not initial and not answer:
        return b""
    text = struct.pack("<HH", len(initial), len(answer)) + initial + answer
    extras = state.glyphs
    if state.picture:  # last, since earlier pads ignore what follows the font
        extras += state.picture + struct.pack("<H", len(state.picture)) + _PICTURE_MARK
    return text + extras if len(text) + len(extras) <= CAPTION_LIMIT else text


def split_picture(extras: bytes) -> "tuple[bytes, bytes]":
    """Splits the third part of a caption into its glyphs and its picture. Either may be empty."""
    if len(extras) < 6 or not extras.endswith(_PICTURE_MARK):
        return extras, b""
    start = max(0, len(extras) - 6 - (extras[-6] | extras[-5] << 8))
    return extras[:start], extras[start:-6]


def unpack_caption(data: bytes) -> "tuple[str, str, bytes]":
    """The initial, the answer and the rest (see `split_picture`); all empty if damaged."""
    if len(data) >= 4:
        initial_size, answer_size = struct.unpack_from("<HH", data)
        middle = 4 + initial_size
        end = middle + answer_size
        if end <= len(data):
            try:
                return data[4:middle].decode(), data[middle:end].decode(), data[end:]
            except ValueError:
                pass
    return "", "", b""
