"""`install` leaves every unit with rooms that the board itself has placed."""

from sketchglass.boards.descriptions import describe
from sketchglass.store import pairing
from sketchglass_host.rooms import size_of
from sketchglass_host.usb import connect
from sketchglass_host.usb.rooms import make_rooms_on_board
from sketchglass_host.usb.shelf import SHELF_FILE
from sketchglass_host.usb.update import Update

PEER = (b"123456", bytes(range(16)))


def assert_in_one_run(unit):
    chains = unit.hardware.drive.layout.chains
    gap, folder, data = (chains[f"room/shelf{end}"] for end in (".gap", "", "/data"))
    assert gap + folder + data == list(range(gap[0], data[-1] + 1))


def store_pairing(bench):
    def over_serial():
        with connect("pad", None) as unit:
            record = b"\1" + bytes(32) + pairing.paired_file(*PEER) + bytes(32)
            unit.files.commit({"state/pairing.bin": pairing.blank_file()})
            unit.call("shelf", "put_slot", pairing.SLOT, record.ljust(506, b"\0"))

    bench.beside(over_serial)
    bench.wait_for_game(bench.pad)


def test_a_room_from_the_pc_is_called_unchecked_and_then_remade_with_its_contents(
    plug_in, monkeypatch
):
    bench = plug_in(table=None, pad=True, installed=False)
    with monkeypatch.context() as without_port:
        without_port.setattr("sketchglass_host.usb.ports.system_ports", list)
        assert "not checked" in bench.run("install", "pad", "--drive", bench.pad.drive).out
    bench.pad.reset()
    bench.wait_for_game(bench.pad)
    store_pairing(bench)
    assert "not checked" in bench.attempt("doctor").out
    bench.wait_for_game(bench.pad)

    assert "not checked" not in bench.run("install", "pad").out
    assert_in_one_run(bench.pad)
    assert pairing.on_drive(f"{bench.pad.drive}/").load()[0] == PEER
    assert not list(bench.pad.drive.glob("*.old"))
    bench.wait_for_game(bench.pad)
    bench.pad.hardware.drive.rewrites.clear()
    bench.run("install", "pad")
    assert not bench.pad.hardware.drive.rewrites


def test_a_room_whose_folder_a_power_cut_erased_is_made_again(plug_in):
    bench = plug_in(table=None, pad=True)
    drive = bench.pad.hardware.drive
    bench.pad.power_off()
    drive.layout.follow_folder()
    drive.lose_sector(drive.layout.entry_sector(SHELF_FILE))
    bench.pad.power_on()
    bench.wait_for_game(bench.pad)
    assert not (bench.pad.drive / SHELF_FILE).exists()
    bench.run("install", "pad")
    assert_in_one_run(bench.pad)


def test_a_pad_that_becomes_a_table_unit_gets_a_table_units_shelf(plug_in):
    bench = plug_in(table=None, pad=True)
    bench.wait_for_game(bench.pad)

    def convert():
        with connect("pad", None) as unit:
            make_rooms_on_board(unit.files, describe("lcd"), Update())

    bench.beside(convert)
    assert (bench.pad.drive / SHELF_FILE).stat().st_size == size_of(200)
