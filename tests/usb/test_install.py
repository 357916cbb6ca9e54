import json
import shutil
import zlib

import pytest

from sketchglass_host import drive
from sketchglass_host.decks import build_deck
from sketchglass_host.rooms import room_files
from sketchglass_host.usb.unit import open_unit
from support.usb import contents, pull_cable


def assert_installed(unit):
    on_drive = contents(unit)
    assert on_drive.pop("boot_out.txt")
    shipped = drive.drive_files(unit.kind, compiled=True)
    assert sorted(on_drive) == sorted(shipped | room_files(unit.description))
    assert [path for path in shipped if on_drive[path] != shipped[path]] in (
        [],
        [drive.PAIRING_FILE],
    )


def make_older(unit, files):
    """As if an earlier release had installed these."""
    record = json.loads((unit.drive / drive.RECORD_FILE).read_bytes())
    for path, data in files.items():
        (unit.drive / path).parent.mkdir(exist_ok=True)
        (unit.drive / path).write_bytes(data)
        record["files"][path] = zlib.crc32(data)
    (unit.drive / drive.RECORD_FILE).write_text(json.dumps(record | {"version": "0.0.1"}))


@pytest.mark.parametrize("kind", drive.KINDS)
def test_a_blank_board_becomes_a_running_unit(plug_in, kind):
    bench = plug_in(table=None if kind == "pad" else kind, pad=kind == "pad", installed=False)
    unit = bench.pad or bench.table
    result = bench.run("install", unit.name, "--json")
    assert result.json | {"kind": kind, "through": "drive", "running": True} == result.json
    assert "100%" in result.err
    bench.wait_for_game(unit)
    assert_installed(unit)
    assert not unit.port.drive_visible
    assert all("KeyboardInterrupt" in error for error in unit.errors)


def test_the_drive_alone_is_enough_if_the_user_presses_reset(plug_in, monkeypatch):
    bench = plug_in(installed=False)
    monkeypatch.setattr("sketchglass_host.usb.ports.system_ports", list)
    assert (
        "press the board's reset" in bench.run("install", "table", "--drive", bench.table.drive).out
    )
    bench.table.reset()
    bench.wait_for_game(bench.table)


def test_a_blank_board_whose_drive_is_not_mounted_says_so(plug_in):
    bench = plug_in(installed=False)
    bench.mounted = False
    assert "--drive" in bench.refuses("install", "table", "--port", bench.paths["table"])


def test_an_update_sends_what_changed_and_keeps_what_is_the_users(bench):
    table = bench.table
    own = {
        "decks/party.sgd": build_deck("Party", ["cake"]),
        "names.json": b'{"players": ["Ada"]}',
        "drawings/game-001.sgg": b"strokes",
        "settings.toml": contents(table)["settings.toml"].replace(b"MHZ = 20", b"MHZ = 16"),
        "state/pairing.bin": bytes(range(32)),
        "lib/my_helper.py": b"",
    }
    older = {
        "lib/sketchglass/rules/teams.mpy": b"# older",
        "lib/sketchglass/gone/module.py": b"",
        "lib/adafruit_gone.py": b"",
        "decks/english.sgd": build_deck("English", ["cat"]),
    }
    make_older(table, older)
    for path, data in own.items():
        (table.drive / path).parent.mkdir(exist_ok=True)
        (table.drive / path).write_bytes(data)
    (table.drive / "decks/deutsch.sgd").unlink()

    done = bench.run("install", "table", "--json").json
    assert done["through"] == "serial"
    assert sorted(done["written"]) == [
        "decks/english.sgd",
        "lib/sketchglass/rules/teams.mpy",
        "state/install.json",
    ]
    assert sorted(done["removed"]) == ["lib/adafruit_gone.py", "lib/sketchglass/gone/module.py"]
    assert not (table.drive / "lib/sketchglass/gone").exists()
    assert own.items() <= contents(table).items()
    bench.wait_for_game(table)

    assert "already has" in bench.run("install", "table").out
    bench.run("install", "table", "--builtin-decks")
    assert sorted(bench.decks()) == ["Deutsch", "English", "Party", "Pictures"]


def test_an_update_spares_a_deck_that_took_a_built_in_ones_name(bench, word_list):
    bench.run("deck", "flash", word_list("English", ["teapot", "scone"]))
    bench.run("install", "table")
    assert bench.decks()["English"] == ["teapot", "scone"]


@pytest.mark.parametrize(
    "broken", ["lib/sketchglass/runner.mpy", "lib/sketchglass/store/swap.mpy", "boot.py"]
)
def test_install_mends_firmware_that_does_not_start(bench, broken):
    (bench.table.drive / broken).write_bytes(b"def half(")
    bench.table.reset()
    bench.world.run(10_000)
    assert bench.run("install", "table", "--json").json["written"] == [broken]
    bench.wait_for_game(bench.table)
    assert_installed(bench.table)


@pytest.mark.parametrize("command", [3, 20, 28, 34])
def test_an_interrupted_update_is_mended_by_running_it_again(bench, command):
    changed = [path for path in contents(bench.table) if "/rules/" in path or "/link/" in path]
    make_older(bench.table, dict.fromkeys(changed, b"# older"))
    pull_cable(bench.table, command)
    assert "run the same command again" in bench.refuses("install", "table")
    bench.world.run(100)
    bench.table.usb = True
    bench.run("install", "table")
    bench.wait_for_game(bench.table)
    assert_installed(bench.table)


def test_an_update_goes_in_parts_when_old_and_new_do_not_fit_side_by_side(bench):
    fonts = {path: data[::-1] for path, data in contents(bench.table).items() if ".sgf" in path}
    make_older(bench.table, fonts)
    filler = bench.table.drive / "filler"
    filler.write_bytes(bytes(940 * 1024 - drive.space_taken(contents(bench.table)) - 20 * 1024))
    before = contents(bench.table)
    message = bench.refuses("install", "table")
    assert "does not fit, so nothing was written" in message
    assert "english.sgd" in message
    assert contents(bench.table) == before

    filler.write_bytes(filler.read_bytes()[55 * 1024 :])
    bench.run("install", "table")
    filler.unlink()
    assert_installed(bench.table)


def test_a_drive_that_is_too_full_does_without_the_picture_deck_until_there_is_room(bench):
    bench.run("deck", "remove", "pictures", "deutsch")
    filler = bench.table.drive / "filler"
    filler.write_bytes(bytes(880 * 1024 - drive.space_taken(contents(bench.table))))
    notes = bench.run("install", "table", "--builtin-decks", "--json").json["notes"]
    assert [note.partition(",")[0] for note in notes] == [
        "Added the built-in deck 'Deutsch'.",
        "Left out the built-in deck 'Pictures'",
    ]
    assert "decks/pictures.sgd" not in contents(bench.table)

    filler.unlink()
    bench.run("install", "table", "--builtin-decks")
    assert_installed(bench.table)


def test_the_lcd_is_let_go_so_that_the_console_is_not_drawn_on_it(bench):
    def claim_its_bus():
        with open_unit(bench.paths["table"]) as unit:
            return unit._repl.value(
                "type(FourWire(board.SPI(), command=board.D10, chip_select=board.D9)).__name__",
                after="import board\nfrom fourwire import FourWire\n",
            )

    bench.wait_for_game(bench.table)
    assert bench.beside(claim_its_bus) == "FourWire"
    bench.wait_for_game(bench.table)


def test_a_board_is_not_reset_while_it_still_sees_the_uploads_plan(plug_in, monkeypatch):
    bench = plug_in(installed=False)

    def hold_back_the_removal(*_):
        (bench.table.drive / "incoming").mkdir()
        (bench.table.drive / "incoming/plan").write_text("sketchglass swap 1\n")

    monkeypatch.setattr("sketchglass_host.usb.files.DriveFiles.flush", hold_back_the_removal)
    monkeypatch.setattr("sketchglass_host.usb.install.LANDING_SECONDS", 0)
    monkeypatch.setattr("sketchglass_host.usb.install.takes_bytecode", lambda *_: False)
    assert "has not received all" in bench.refuses("install", "table")


def test_firmware_that_crashes_is_not_called_running(bench, monkeypatch):
    shipped = drive.drive_files("lcd") | {"lib/sketchglass/table/app.py": b"1 / 0"}
    monkeypatch.setattr(drive, "drive_files", lambda *_, **__: shipped)
    assert "not seen to start" in bench.run("install", "table").out


def test_a_pad_does_not_become_a_table_unit_by_accident(plug_in):
    bench = plug_in(table=None, pad=True)
    assert "only" in bench.refuses("install", "table")
    assert "--convert" in bench.refuses("install", "table", "--port", bench.paths["pad"])
    bench.wait_for_game(bench.pad)
    assert (bench.pad.drive / "unit.txt").read_text() == "pad"

    bench.run("install", "table", "--port", bench.paths["pad"], "--convert")
    assert (bench.pad.drive / "unit.txt").read_text() == "table"
    assert not (bench.pad.drive / "lib/sketchglass/pad").exists()


def test_a_drive_and_a_port_must_be_of_one_board(plug_in):
    bench = plug_in(pad=True, installed=False)
    mixed = ("--drive", bench.pad.drive, "--port", bench.paths["table"])
    assert "different boards" in bench.refuses("install", "table", *mixed)
    assert "More than one board" in bench.refuses("install", "table")
    assert "unit.txt" not in contents(bench.pad) | contents(bench.table)


def test_room_is_set_aside_in_one_piece_on_a_drive_that_is_full_of_holes(plug_in):
    bench = plug_in(table=None, pad=True)
    pad, layout = bench.pad, bench.pad.hardware.drive.layout
    bench.wait_for_game(pad)
    pad.power_off()
    shutil.rmtree(pad.drive / "room")
    layout.follow_folder()
    # Holes of 3 KiB, from the start of the free space; only the drive's end is whole.
    names = [f"filler{number:03}" for number in range(40)]
    for name in names:
        (pad.drive / name).write_bytes(bytes(3072))
    layout.follow_folder()
    for name in names[::2]:
        (pad.drive / name).unlink()
    layout.follow_folder()
    pad.power_on()
    bench.wait_for_game(pad)

    bench.run("install", "pad")
    assert layout.fragments("room/shelf/data") == 1
    gap, folder, data = (layout.chains[f"room/shelf{end}"] for end in (".gap", "", "/data"))
    assert gap + folder + data == list(range(gap[0], data[-1] + 1))
