"""A Waveshare's CircuitPython runs on many boards, so install goes by its chips."""

import pytest

from sketchglass_host.sim.chips.i2c_chip import RegisterChip
from sketchglass_host.usb import ports
from support.usb import contents


def test_a_blank_one_becomes_a_table_unit_that_takes_decks_and_backups(
    plug_in, word_list, tmp_path
):
    bench = plug_in(board="waveshare", installed=False)
    assert "It is running" in bench.run("install", "table").out
    bench.run("deck", "flash", word_list("Pets", ["cat", "dog", "fish"]))
    bench.run("backup", tmp_path / "kit.zip")
    bench.run("restore", tmp_path / "kit.zip")
    bench.wait_for_game(bench.table)
    assert bench.table.app._board.journal.safe
    assert "Pets" in bench.decks()
    bench.table.reset()
    bench.wait_for_game(bench.table)
    bench.world.run(2000)
    measured = bench.run("doctor").out
    assert all(name in measured for name in ("start_ms", "first_screen_ms", "collection_ms"))


@pytest.mark.parametrize(
    ("lacks", "said"),
    [("touch", "no FT6336. The 3.5B"), ("expander", "no TCA9554"), ("", "no AXP2101")],
)
def test_another_board_with_the_same_circuitpython_is_left_as_it_is(plug_in, lacks, said):
    bench = plug_in(board="waveshare", installed=False)
    unit, before = bench.table, contents(bench.table)
    if lacks:
        unit.unplug(lacks)
    else:
        unit.hardware.power_chip.registers[0x03] = 0x47
    assert said in bench.refuses("install", "table")
    chips = [chip for chip in unit.hardware.bus.values() if isinstance(chip, RegisterChip)]
    assert contents(unit) == before and not any(chip.writes for chip in chips)


@pytest.mark.parametrize("named", [(), ("--port", "COM9")])
def test_the_way_from_the_factory_program_is_explained(bench, named):
    bench.table.usb = False
    bench.other_ports.append(ports.Port("COM9", False, 0x303A, 0x1001, "USB JTAG/serial"))
    said = bench.refuses("install", "pad", *named)
    assert "does not run CircuitPython" in said and "run `sketchglass setup`" in said


def test_a_bus_on_which_nothing_answers_is_put_down_to_the_unverified_pull_ups(plug_in):
    bench = plug_in(board="waveshare", installed=False)
    bench.table.inject("stuck bus")
    assert "I2C pull-up resistors" in bench.refuses("install", "table")
