import random
import struct
from binascii import crc32

import pytest

from sketchglass.link import messages
from sketchglass.store.drawing import Drawing
from support.air import Air, Kit

SEED = 0x11223344
FROZEN = [
    ((messages.OFFER, (), b"key"), "53010107b009006b65794dd5c337"),
    ((messages.ACCEPT, (), b"keymac"), "53010207b009006b65796d616390319108"),
    (
        (messages.STATE, (65543, 6, 5, 4, 2, 1, 1, 29000, 30000, 1, 3), b"c"),
        "53010307b0090007000100060005000000040201014871000030750000010003000000630fd7ee21",
    ),
    (
        (messages.STATUS, (65543, 6, 5, 4, 1, 3800, 55), b""),
        "53010407b00900070001000600050000000401d80e3724fcbbfc",
    ),
    (
        (messages.INK, (7, 3, 5, 6), b"D\n\x14"),
        "53010507b00900070000000300050000000600440a14427363c5",
    ),
    ((messages.HAVE, (7, 6, 5), b""), "53010607b0090007000000060005000000d3a2bc2d"),
    ((messages.WANT_INK, (7, 3), b""), "53010707b009000700000003006c246a82"),
    ((messages.CAPTION, (3, 210), b"text"), "53010807b0090003000000d200746578740ccc9a6d"),
    ((messages.WANT_CAPTION, (3, 210), b""), "53010907b0090003000000d20022b9aed3"),
    ((messages.PING, (1,), b""), "53010a07b009000100b48f49b4"),
    ((messages.PONG, (1,), b""), "53010b07b00900010000843e12"),
]


@pytest.mark.parametrize(("message", "packet"), FROZEN)
def test_version_1_keeps_its_bytes(message, packet):
    assert messages.encode(message, 0xB007, 9, SEED).hex() == packet
    assert messages.decode(bytes.fromhex(packet), SEED) == (message, 0xB007, 9)


@pytest.mark.parametrize("packet", [bytes.fromhex(packet) for _, packet in FROZEN])
def test_a_damaged_foreign_or_newer_packet_is_refused(packet):
    for at in range(len(packet)):
        assert messages.decode(packet[:at], SEED) is None
        for bit in range(8):
            flipped = packet[:at] + bytes([packet[at] ^ 1 << bit]) + packet[at + 1 :]
            assert messages.decode(flipped, SEED) is None
    assert messages.decode(packet, SEED + 1) is None
    newer = packet[:1] + b"\x02" + packet[2:-4]
    assert messages.decode(newer + struct.pack("<I", crc32(newer, SEED)), SEED) is None


def test_a_caption_keeps_its_bytes():
    state = messages.PadState("answer", initial="Ä", answer="Äpfel", glyphs=b"font")
    data = b"\x02\x00\x06\x00\xc3\x84\xc3\x84pfelfont"
    assert messages.pack_caption(state) == data
    assert messages.unpack_caption(data) == ("Ä", "Äpfel", b"font")
    assert messages.unpack_caption(b"\x01\x00\x00\x00\xff") == ("", "", b"")


def deliver(kit, data):
    kit.table_radio.inbox.append((kit.pad_radio.mac, data))
    kit.pad_radio.inbox.append((kit.table_radio.mac, data))
    kit.air.run(10)


def test_noise_and_old_packets_change_nothing(tmp_path):
    kit, pick = Kit(Air(tmp_path)), random.Random(1)
    kit.start_term(1)
    kit.scribble(100)
    old = list(kit.air.log)
    kit.start_term(2)
    kit.scribble(100)
    kit.air.run(500)
    before = (kit.pad.changes, kit.table.drawing.read())
    for _ in range(1500):
        sender, _, data = pick.choice(old)
        receiver = kit.table_radio if sender == kit.pad_radio.mac else kit.pad_radio
        receiver.inbox.append((sender, data))
        damaged = bytearray(data)
        damaged[pick.randrange(len(data))] ^= pick.randrange(1, 256)
        deliver(kit, pick.choice((bytes(damaged), pick.randbytes(pick.randrange(251)))))
    assert (kit.pad.changes, kit.table.drawing.read()) == before and kit.agree()


@pytest.mark.parametrize("seed", range(6))
def test_nonsense_with_a_right_checksum_crashes_neither_end_and_passes(tmp_path, seed):
    kit, pick = Kit(Air(tmp_path, seed)), random.Random(seed)
    kit.start_term()
    kit.scribble(200)
    for _ in range(1500):
        body = bytearray(pick.choice(kit.air.log)[2][:-4])
        body[3:5] = pick.randbytes(2)
        for _ in range(pick.randrange(1, 4)):
            body[pick.randrange(2, len(body))] = pick.choice((0, 1, 3, 5, 255, pick.randrange(256)))
        deliver(kit, bytes(body) + struct.pack("<I", crc32(body, crc32(kit.key))))
        Drawing(kit.table.drawing.read())
    kit.air.run(6000)
    kit.start_term(2)
    kit.scribble(100)
    kit.air.run_until(kit.agree)
    assert kit.table.drawing.size == 300
