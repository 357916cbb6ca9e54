import base64
import io
import json
import os
import zipfile

import pytest

from sketchglass.store import pairing
from sketchglass_host.decks import build_deck
from sketchglass_host.errors import UserError
from sketchglass_host.usb import connect
from sketchglass_host.usb.backup_file import Backup, pack, read_backup
from support.usb import contents

PAIRED = pairing.paired_file(b"\x02\0\0\0\0\x09", bytes(range(16)))

# Written by format version 1. Every later release must read it.
FROZEN = base64.b64decode(
    "UEsDBBQAAAAIAGwvmV3mooTfmAAAAMcAAAALAAAAYmFja3VwLmpzb25FjcsOwiAQRff9CsK6UvCtO/0NY8xQRsQWapi2"
    "xhj/XagLdzPnnpn7Lhi/dtFDz/eMU4N9fbMtEDENdTM8eJmEESO5LiRD5dWDwYt+5QMplJCTE7sWM+lBpyGTwZlJUfPF"
    "crXebHeH48Q9ep0epuxUMMZNdCNWATySuFNqKf/URHi6YKmyKZ5JqQRZ+xMIRhTaBV6wc/H5AlBLAwQUAAAACABsL5ld"
    "MG8/qxYAAAAUAAAAEAAAAGRyaXZlL25hbWVzLmpzb26rVirISaxMLSpWslKIVnJMSVSKrQUAUEsDBBQAAAAIAGwvmV1p"
    "It42BAAAAAIAAAAbAAAAZHJpdmUvZHJhd2luZ3MvZ2FtZS0wMDEuc2dnY2AEAFBLAwQUAAAACABsL5ld3jpmVQYAAAAE"
    "AAAACAAAAHNhdmUuYmluK04sSwUAUEsBAhQDFAAAAAgAbC+ZXeaihN+YAAAAxwAAAAsAAAAAAAAAAAAAAIABAAAAAGJh"
    "Y2t1cC5qc29uUEsBAhQDFAAAAAgAbC+ZXTBvP6sWAAAAFAAAABAAAAAAAAAAAAAAAIABwQAAAGRyaXZlL25hbWVzLmpz"
    "b25QSwECFAMUAAAACABsL5ldaSLeNgQAAAACAAAAGwAAAAAAAAAAAAAAgAEFAQAAZHJpdmUvZHJhd2luZ3MvZ2FtZS0w"
    "MDEuc2dnUEsBAhQDFAAAAAgAbC+ZXd46ZlUGAAAABAAAAAgAAAAAAAAAAAAAAIABQgEAAHNhdmUuYmluUEsFBgAAAAAE"
    "AAQA9gAAAG4BAAAAAA=="
)


def saved_game(bench, payload=None):
    def work():
        with connect("table") as unit:
            if payload:
                unit.call("firmware", "ask", "write_save", payload)
            return unit.call("firmware", "ask", "read_save")

    return bench.beside(work)


def furnish(unit):
    own = {
        "decks/party.sgd": build_deck("Party", ["cake", "balloon"]),
        "names.json": '{"players": ["Zoë"], "teams": []}'.encode(),
        "drawings/game-001.sgg": bytes(range(256)) * 40,
        "settings.toml": contents(unit)["settings.toml"].replace(b"MHZ = 24", b"MHZ = 16"),
        "state/pairing.bin": PAIRED,
    }
    for path, data in own.items():
        (unit.drive / path).parent.mkdir(exist_ok=True)
        (unit.drive / path).write_bytes(data)
    return own


@pytest.mark.parametrize("kind", ["lcd", "eink"])
def test_a_wiped_unit_gets_everything_back(plug_in, tmp_path, kind):
    bench = plug_in(table=kind)
    table, file = bench.table, tmp_path / "kit.zip"
    own = furnish(table)
    saved_game(bench, b"a game in progress")
    made = bench.run("backup", file, "--json").json
    assert made | {"decks": 4, "drawings": 1, "pairing": True, "saved_game": True} == made
    assert os.stat(file).st_mode & 0o077 == 0
    assert "--force" in bench.refuses("backup", file)

    for path in own:
        (table.drive / path).unlink()
    saved_game(bench, b"another game")
    bench.run("install", "table")
    bench.run("restore", file)
    assert own.items() <= contents(table).items()
    assert saved_game(bench) == b"a game in progress"
    bench.wait_for_game(table)


def test_restoring_keeps_what_came_later_and_another_boards_pairing_out(bench, tmp_path):
    own = furnish(bench.table)
    files = {
        "decks/party.sgd": build_deck("Office", ["stapler"]),
        "decks/torn.sgd": b"SGD",
        "drawings/game-001.sgg": b"an earlier game",
        "state/pairing.bin": pairing.paired_file(bytes(6), bytes(16)),
    }
    file = tmp_path / "other.zip"
    file.write_bytes(pack(Backup("table", "ANOTHERBOARD", files)))
    for _ in range(2):
        notes = bench.run("restore", file).err
    assert "Pair the units again" in notes
    assert "torn.sgd" in notes
    on_drive = contents(bench.table)
    assert own.items() <= on_drive.items()
    assert sorted(bench.decks()) == ["Deutsch", "English", "Office", "Party", "Pictures"]
    drawings = {path: data for path, data in on_drive.items() if path.startswith("drawings/")}
    assert len(drawings) == 2
    assert drawings["drawings/game-001-2.sgg"] == b"an earlier game"


def test_a_pads_backup_goes_back_to_the_pad(plug_in, tmp_path):
    bench = plug_in(pad=True)
    before = contents(bench.pad)
    file = bench.run("backup", tmp_path, "--unit", "pad", "--json").json["file"]
    (bench.pad.drive / "state/pairing.bin").write_bytes(pairing.blank_file())
    assert "needs the pad" in bench.refuses("restore", file, "--port", bench.paths["table"])
    bench.run("restore", file)
    assert contents(bench.pad) == before


def test_the_first_format_still_opens(tmp_path):
    (tmp_path / "old.zip").write_bytes(FROZEN)
    files = {"names.json": b'{"players": ["Ada"]}', "drawings/game-001.sgg": b"\x00\x01"}
    assert read_backup(tmp_path / "old.zip") == Backup("table", "0123456789AB", files, b"save")


def archive(members, /, **index):
    packed = io.BytesIO()
    start = {"format": "sketchglass backup", "version": 1, "role": "table", "uid": ""}
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("backup.json", json.dumps(start | {"members": list(members)} | index))
        for name, data in members.items():
            file.writestr(name, data)
    return packed.getvalue()


BAD_FILES = {
    "empty": (b"", "not a whole"),
    "cut short": (FROZEN[:-30], "not a whole"),
    "newer": (archive({}, version=2), "Update sketchglass"),
    "lacks a member": (archive({}, members=["save.bin"]), "a part is missing"),
    "odd member": (archive({}, members=[[]]), "not a whole"),
    "has code": (archive({"drive/code.py": ""}), "does not belong"),
    "climbs": (archive({"drive/decks/../code.py": ""}), "does not belong"),
    "swells": (archive({"drive/decks/a.sgd": bytes(5 << 20)}), "too large"),
    "huge save": (archive({"save.bin": bytes(5000)}), "too large"),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, fault):
    data, cause = BAD_FILES[fault]
    (tmp_path / "bad.zip").write_bytes(data)
    with pytest.raises(UserError, match=cause):
        read_backup(tmp_path / "bad.zip")


def test_no_changed_byte_gives_other_contents(tmp_path):
    file = tmp_path / "kit.zip"
    file.write_bytes(FROZEN)
    whole = read_backup(file)
    for at, byte in enumerate(FROZEN):
        file.write_bytes(FROZEN[:at] + bytes([byte ^ 0x41]) + FROZEN[at + 1 :])
        try:
            assert read_backup(file) == whole
        except UserError as error:
            assert "not a whole Sketchglass backup" in str(error)
