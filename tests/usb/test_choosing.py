"""Which port a command takes, and which it leaves alone."""

import os
import select
from pathlib import Path
from types import SimpleNamespace

import pytest
from serial.tools.list_ports_common import ListPortInfo

from sketchglass_host.usb.ports import Port, system_drives, system_ports
from support.usb import contents


@pytest.fixture
def strangers():
    """A modem, and a CircuitPython board that is not one of ours."""
    ours, theirs = os.openpty()
    name = os.ttyname(theirs)
    yield [Port(name, False, 0x1A86, 0x7523, "Modem"), Port(name, True, 0x239A, 0x8108, "Macropad")]
    written_to = select.select([ours], [], [], 0)[0]
    os.close(ours)
    os.close(theirs)
    assert not written_to


@pytest.mark.parametrize("usb_names", [True, False])
def test_two_units_are_told_apart(plug_in, strangers, word_list, usb_names):
    bench = plug_in(pad=True)
    bench.other_ports, bench.usb_names = strangers, usb_names
    bench.wait_for_game(bench.pad)
    pad_game, pad_files = bench.pad.app, contents(bench.pad)

    bench.run("deck", "flash", word_list("zoo", ["cat", "dog"]), "--name", "Zoo")
    devices = bench.run("devices", "--json").json["devices"]
    assert {device["port"]: device["unit"] for device in devices} == {
        bench.paths["table"]: "table",
        bench.paths["pad"]: "pad",
        strangers[1].device: None,
    }
    assert "Zoo" in bench.decks()
    assert contents(bench.pad) == pad_files
    bench.wait_for_game(bench.pad)
    assert (bench.pad.app is pad_game) == usb_names, "only a nameless unit is stopped and asked"


def test_two_table_units_need_a_port(bench):
    second = Port("/second/table", True, 0x239A, 0x80E6, "Sketchglass table")
    bench.other_ports = [second]
    message = bench.refuses("deck", "list")
    assert second.device in message
    assert bench.paths["table"] in message
    bench.run("deck", "list", "--port", bench.paths["table"])


def test_a_deck_does_not_go_to_the_pad(plug_in):
    bench = plug_in(table=None, pad=True)
    assert "No table unit" in bench.refuses("deck", "list")
    assert "is the pad" in bench.refuses("deck", "list", "--port", bench.paths["pad"])
    bench.wait_for_game(bench.pad)


def test_a_blank_board_is_sent_to_install(plug_in):
    assert "sketchglass install table" in plug_in(installed=False).refuses("deck", "list")


def test_other_devices_are_never_tried(bench, strangers):
    bench.table.usb = False
    assert "No table unit was found" in bench.refuses("install", "table")
    bench.other_ports = strangers
    assert "wrong board" in bench.refuses("install", "table")
    assert "Macropad" in bench.attempt("doctor").out


def test_a_port_must_be_a_port(bench, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for port in (tmp_path / "notes.txt", tmp_path, "loop://"):
        assert "is no serial port" in bench.refuses("deck", "list", "--port", port)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_board_that_resets_while_the_ports_are_listed_is_no_error(monkeypatch):
    vendor_ids = iter([None, "239a", "239a"])  # None is what pyserial reads of a device just gone

    def comports():
        port = ListPortInfo("/unit", skip_link_detection=True)
        port.vid, port.pid = int(next(vendor_ids), 16), 0x811C
        return [port]

    monkeypatch.setattr("serial.tools.list_ports.comports", comports)
    assert [(port.device, port.vendor_id) for port in system_ports()] == [("/unit", 0x239A)]


@pytest.mark.parametrize("name", ["vfat", "FAT", "msdos", "lifs"])
def test_the_drive_is_found_by_each_systems_name_for_fat(monkeypatch, name):
    mounts = {"/": "ext4", "/CIRCUITPY": name}
    partitions = [SimpleNamespace(mountpoint=path, fstype=kind) for path, kind in mounts.items()]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: partitions)
    assert system_drives() == [Path("/CIRCUITPY")]
