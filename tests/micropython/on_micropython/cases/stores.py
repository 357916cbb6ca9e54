"""Damaged decks, drawings, galleries and records, and memories that fail."""

import io
import os
import struct
from binascii import crc32

from checks import Replaced, failing, refusal

from sketchglass.store import deck, drawing, gallery, pairing
from sketchglass.store.crashlog import CrashLog
from sketchglass.store.journal import LIMIT, Journal
from support.eeprom import Eeprom, Nvm


def sealed(data):
    return data + struct.pack("<I", crc32(data))


def deck_file(name=b"n", group=(0, 0, 1), count=1, block=b"\x01\x00a", font_at=0, number=1):
    """Its checksums are right, whatever else is wrong."""
    start = deck.PREAMBLE_SIZE + deck.FIELDS_SIZE + len(name) + 18
    end = start + len(block) + 4
    header = struct.pack(deck.FIELDS, end, number, count, 0, 1, len(name), 2, font_at, 0, 0)
    header += name + b"en" + struct.pack("<BBH", *group)
    body = sealed(header) + struct.pack("<II", start, end) + sealed(block)
    return struct.pack(deck.PREAMBLE, deck.MAGIC, 1, crc32(body)) + body


class WornFile:
    def __init__(self, data):
        file = io.BytesIO(data)
        self.seek, self.read, self.close = file.seek, file.read, file.close


class DeadMemory:
    __getitem__ = __setitem__ = failing(RuntimeError("no nvm"))


def read_deck(data, index=0):
    opened = deck.Deck(io.BytesIO(data))
    text = opened.term(index).text
    opened.extra_font("title")
    opened.verify()
    opened.close()
    return text


def check_decks(drive):
    whole = deck_file()
    assert read_deck(whole) == "a"
    for cause, *arguments in (
        ("text is damaged", deck_file(name=b"\xff")),
        ("cut short", whole[:20]),
        ("unknown group", deck_file(group=(9, 0, 1))),
        ("groups do not add up", deck_file(count=2)),
        ("no such term", whole, 1),
        ("term is missing", deck_file(block=b"\x01")),
        ("term is missing", deck_file(block=b"\x09\x00a")),
        ("font is damaged", deck_file(font_at=9)),
    ):
        assert refusal(deck.DeckError, read_deck, *arguments) == cause
    for at in range(len(whole)):
        flipped = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
        yield refusal(deck.DeckError, read_deck, flipped)
    assert deck.open_decks(drive + "/missing") == ([], [])


def check_namesake_decks(drive):
    folder = drive + "/namesakes"
    os.mkdir(folder)
    for name in ("a.sgd", "b.sgd"):
        with open(f"{folder}/{name}", "wb") as file:
            file.write(deck_file())
    decks = deck.open_decks(folder)[0]
    for opened in decks:
        opened.close()
    assert [opened.name for opened in decks] == ["n", "b.sgd"]


def check_drawings(_):
    sketch = drawing.Drawing(bytes(drawing.LIMIT))
    sketch.add(drawing.DOWN, 1, 1, 0)
    assert sketch.size == drawing.LIMIT
    for data in (b"\0", b"\x02\xff\0"):
        yield refusal(drawing.DrawingError, drawing.Drawing, data)
    sketch = drawing.Drawing(b"\0\1\1\x80\0\0")
    assert (sketch.visible_start(3), sketch.visible_start()) == (0, 6)
    revision = sketch.revision
    sketch.write(0, b"\0\2\2")
    assert sketch.revision == revision + 1


def check_galleries(drive):
    sketch = drawing.Drawing()
    for step in range(300):
        kind = {0: drawing.DOWN, 200: drawing.ERASE, 201: drawing.RESTORE}.get(step, drawing.MOVE)
        sketch.add(kind, step * 7 % 480, step * step % 320, 12 * step)
    small = gallery.Gallery(500)
    for number in range(6):
        small.add(number, sketch, "Öl", "A", "")
    small.remove(5)
    assert 0 < small.size <= 500
    data = gallery.gallery_bytes(small.entries)
    yield list(data)
    assert gallery.read_gallery(data)[0].word == "Öl"
    for cause, damaged in (
        ("not a Sketchglass gallery", b""),
        ("newer", data[:4] + b"\3" + data[5:]),
        ("damaged", data[:4] + b"\0" + data[5:]),
        ("damaged", data[:-1]),
        ("damaged", sealed(data[:-7])),
        ("damaged", sealed(data)),
    ):
        assert cause in refusal(gallery.GalleryError, gallery.read_gallery, damaged)

    folder = drive + "/kept"
    assert small.keep(folder) == small.keep(folder) == "game-001.sgg"
    for number in range(gallery.MAX_ENTRIES + 1):
        small.add(number, drawing.Drawing(), "", "", "")
    assert len(small.entries) == gallery.MAX_ENTRIES


def check_journals(_):
    eeprom, nvm = Eeprom(), Nvm()
    journal = Journal(eeprom, nvm)
    yield refusal(ValueError, journal.save, bytes(LIMIT + 1))

    def save(payload):
        journal.save(payload)
        journal.flush()
        assert Journal(Eeprom(eeprom.data), bytearray(nvm.data)).load() == payload
        return journal.safe

    assert save(b"first")
    for _comeback in range(4):
        with Replaced(eeprom, "present", False):
            assert not save(b"gone")
        assert save(b"back")

    eeprom, nvm = Eeprom(), Nvm()
    journal = Journal(eeprom, nvm)
    assert save(b"older") and save(b"newer")
    eeprom.data[45] ^= 1
    assert Journal(eeprom, nvm).load() == b"older"
    eeprom.data[45] ^= 1
    eeprom.write_protected = True
    assert not save(b"protected")
    yield crc32(eeprom.data), crc32(nvm.data)

    journal = Journal(eeprom, DeadMemory())
    journal.save(b"nowhere to go")
    journal.flush()
    assert not journal.safe and journal.load() == b"nowhere to go"


def check_the_crash_log(_):
    log = CrashLog(bytearray(4096), DeadMemory())
    log.add("Odd\n" + "€" * 400)
    assert not log.may_reset() and log.entries == ["Odd\n" + "€" * 165]


def check_pairings(drive):
    assert pairing.parse(pairing.blank_file()) is None
    assert pairing.load(drive + "/missing/file") is None
    assert not pairing.save(drive + "/missing/file", bytes(6), bytes(16))
    yield refusal(ValueError, pairing.paired_file, b"", b"")
