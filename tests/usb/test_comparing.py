"""Files that end in their own CRC-32 all have one CRC-32. Nothing may take them for equal."""

import zlib

from sketchglass.store import pairing
from sketchglass.store.drawing import Drawing
from sketchglass.store.gallery import Entry, gallery_bytes
from sketchglass_host import drive
from sketchglass_host.decks import build_deck
from sketchglass_host.usb.files import DriveFiles, checksum
from sketchglass_host.usb.update import plan_update
from support.usb import contents

TYPO, MENDED = (build_deck("Party", [word, "cake"]) for word in ("lighthuose", "lighthouse"))
CAT, DOG = (
    gallery_bytes([Entry(1, Drawing(bytes((0, x, 9))), word, "Ann", "")])
    for x, word in ((5, "cat"), (90, "dog"))
)


def test_checksums_tell_apart_what_a_crc_cannot():
    keys = [pairing.paired_file(b"friend", bytes([n]) * 16) for n in (1, 2)]
    for one, other in ((CAT, DOG), keys):
        assert (len(one), zlib.crc32(one)) == (len(other), zlib.crc32(other))
        assert checksum(one) != checksum(other)


def test_a_mended_typo_reaches_the_unit(bench, word_list):
    for word in ("lighthuose", "lighthouse"):
        bench.run("deck", "flash", word_list("Party", [word, "cake"]))
        assert word in bench.decks()["Party"]


def test_an_update_spares_a_built_in_deck_with_one_letter_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(drive, "builtin_decks", lambda: {"party.sgd": TYPO})
    drive.write_drive(tmp_path, drive.drive_files("eink") | {"decks/party.sgd": MENDED})
    assert "decks/party.sgd" not in plan_update(DriveFiles(tmp_path), "eink").write


def test_restore_brings_back_a_pairing_and_a_gallery_of_the_same_size(bench, tmp_path):
    table = bench.table
    own = pairing.paired_file(b"my pad", bytes(16))
    table.hardware.drive.put({"drawings/game-001.sgg": CAT, drive.PAIRING_FILE: own})
    bench.run("backup", tmp_path / "kit.zip")
    other = pairing.paired_file(b"friend", bytes(range(16)))
    table.hardware.drive.put({"drawings/game-001.sgg": DOG, drive.PAIRING_FILE: other})
    bench.run("restore", tmp_path / "kit.zip")
    assert contents(table)[drive.PAIRING_FILE] == own
    assert {CAT, DOG} <= set(contents(table).values())
