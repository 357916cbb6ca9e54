"""The ready-made board: its strict chips, its power key, and saves without an EEPROM."""

import random
import re
import sysconfig
from pathlib import Path

import pytest

from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.party import Party
from sketchglass_host.demo.saboteur import Saboteur
from sketchglass_host.demo.script import Script
from sketchglass_host.sim import World
from sketchglass_host.sim.chips.i2c_chip import HarmfulWriteError
from support.bare_unit import call, click, read_screen

PWR, BOOT = 0, 1


@pytest.fixture
def waveshare(bare):
    def make(kind="lcd", settings=None):
        world, unit = bare(kind, settings, board="waveshare")
        world.boot().run(200)
        return world, unit

    return make


def play_until(world, screen):
    party = Party(world.boot(), Script("forehead", 3, 1), own_sketches())
    while world.table.app.view.screen != screen:
        party.step()


def test_it_shows_and_feels_what_a_feather_does_either_way_up(bare):
    seen = []
    for board in "feather", "waveshare":
        world, _ = bare("lcd", both=True, board=board)
        world.boot()
        for unit in world.units:
            for turned in False, True:
                call(world, unit, lambda board, turned=turned: board.turn(turned))
                call(world, unit, lambda board: setattr(board.display, "root_group", None))
                call(world, unit, lambda board, unit=unit: unit.app.show("Hello"))
                unit.touch([(30, 70)])
                world.run(50)
                assert read_screen(unit, turned) == "Hello"
                seen.append((unit.pixels().tobytes(), call(world, unit, lambda b: b.touches())))
    assert seen[:4] == seen[4:]


def test_it_charges_no_faster_or_higher_than_the_makers_program(waveshare):
    _, unit = waveshare("pad")
    assert unit.hardware.power_chip.charge_limits == (4.1, 200)


@pytest.mark.parametrize(
    ("chip", "register", "value", "harm"),
    [
        ("gauge", 0x80, 0x00, "cut the 3.3 V supply"),
        ("gauge", 0x82, 0x13, "off 3.3 V"),
        ("gauge", 0x64, 0x00, "overcharge"),
        ("gauge", 0x64, 0x04, "overcharge"),
        ("gauge", 0x62, 0x09, "charge faster"),
        ("gauge", 0x24, 0x00, "not known to be safe"),
        ("expander", 0x03, 0x00, "drive against"),
    ],
)
def test_the_model_refuses_a_harmful_write(waveshare, chip, register, value, harm):
    world, unit = waveshare("pad")
    with pytest.raises(HarmfulWriteError, match=harm):
        unit.hardware.bus[unit.description.address(chip)].write(bytes((register, value)), True)


def test_nothing_is_written_to_a_power_chip_of_another_kind(bare):
    world, unit = bare("pad", board="waveshare")
    unit.hardware.power_chip.registers[0x03] = 0x47
    world.boot().run(5000)
    assert unit.hardware.power_chip.writes == 0 and unit.app.board.faults == ["gauge"]


@pytest.mark.parametrize(("setting", "shown"), [(0, ""), (1, "Hello")])
def test_a_panel_that_stays_black_when_cold_is_cured_by_the_setting(waveshare, setting, shown):
    world, unit = waveshare("pad", f"SKETCHGLASS_COLD_RESTART = {setting}")
    unit.power_off()
    unit.hardware.panel.needs_restart = True
    unit.power_on()
    call(world.boot(), unit, lambda board: unit.app.show("Hello"))
    assert read_screen(unit) == shown


@pytest.mark.parametrize("kind", ["pad", "lcd"])
@pytest.mark.parametrize("key", [PWR, BOOT])
def test_either_key_is_the_button_even_while_the_loop_is_busy(waveshare, kind, key):
    world, unit = waveshare(kind)
    click(world, unit, key)
    world.after(150, lambda: unit.press(key))
    world.after(230, lambda: unit.release(key))
    call(world, unit, lambda board: unit.app.show("A slow screen"))
    world.run(300)
    assert [event[:2] for event in unit.app.buttons] == [(0, True), (0, False)] * 2


def test_holding_pwr_from_off_shows_the_drive_and_saves_still_last(waveshare):
    world, unit = waveshare()
    unit.app.jobs.append(lambda board: board.sleep())
    world.run_until(lambda: unit.status == "off")
    click(world, unit, ms=3200)
    world.boot()
    assert not unit.hardware.drive.writable
    call(world, unit, lambda board: (board.journal.save(b"game"), board.journal.flush()))
    unit.reset()
    assert world.boot().table.app.board.journal.load() == b"game" and b"game" not in unit.nvm


def test_the_hold_that_pairs_leaves_the_pad_on_and_a_longer_one_switches_it_off():
    with World(table="eink", board="waveshare", paired=False) as world:
        pad, table = world.boot().pad, world.table
        table.app.evening.act("settings", None, table.app.now)
        table.app.evening.act("pairing", None, table.app.now)
        click(world, pad, ms=7000)
        world.run_until(lambda: pad.app.link.paired)
        click(world, pad, ms=8500)
        assert pad.status == "off" and not pad.errors
        click(world, pad, ms=300)
        assert world.boot().pad.app.link.paired


def test_switching_off_under_a_running_clock_saves_it_and_is_no_move():
    with World(seed=1, board="waveshare", pad_board="feather") as world:
        table = world.table
        play_until(world, "clock")
        world.run(4000)
        left = table.app.view.clock.left(table.app.now)
        click(world, table, ms=3300)
        assert table.status == "off"
        click(world, table, ms=300)
        match = world.boot().table.app.evening.match
        assert match.view().screen == "paused"
        assert match.clock.left(0) == pytest.approx(left - 3000, abs=100)


def test_a_cut_under_a_running_clock_resumes_that_word_from_its_start():
    with World(seed=1, pad=False, board="waveshare") as world:
        play_until(world, "clock")
        world.run(2000)
        world.table.power_off()
        world.table.power_on()
        match = world.boot().table.app.evening.match
        assert match.view().screen == "paused" and match.clock.left(0) > 28_000


def test_a_cut_at_any_instant_of_a_save_leaves_that_save_or_the_one_before(waveshare):
    world, unit = waveshare()
    chance, kept, outcomes = random.Random(1), None, set()
    for _ in range(25):
        payload = chance.randbytes(chance.choice([300, 900, 2000]))
        unit.app.jobs.append(
            lambda board, p=payload: (board.journal.save(p), board.journal.flush())
        )
        world.run_until(lambda: not unit.app.jobs, step_ms=1)
        world.run(chance.uniform(0, 200))
        unit.power_off()
        unit.power_on()
        loaded = world.boot().table.app.board.journal.load()
        assert loaded in (kept, payload)
        kept = loaded
        outcomes.add(loaded == payload)
    assert outcomes == {True, False} and unit.hardware.drive.wipes == unit.hardware.nvm_writes == 0


def first_words(words, cuts, **boards):
    with World(seed=7, pad=False, **boards) as world:
        script = Script("teams", 4, 7)
        party = Party(world.boot(), script, own_sketches())
        while not script.terms:
            party.step()
        saboteur = Saboteur(world, cuts, 20_000 * words, 7)
        saboteur.start()
        while len(script.terms) <= words:
            party.step()
        assert saboteur.made >= cuts // 2 and not any(unit.errors for unit in world.units)
        return script.terms, world.table.app.evening.match.view().standings


def test_through_power_cuts_a_game_goes_as_it_does_on_feathers():
    assert first_words(3, 4, board="waveshare") == first_words(3, 0)


def test_its_pins_and_its_sound_modules_are_those_of_its_circuitpython(waveshare):
    _, unit = waveshare()
    folder = Path(sysconfig.get_path("purelib"), "board_definitions", unit.board_id)
    definition = (folder / "__init__.pyi").read_text()
    pins = re.findall(r"(\w+): microcontroller.Pin  # GPIO(\d+)", definition)
    assert unit.hardware.board.pins == {name: int(number) for name, number in pins}
    assert "audiobusio, audiocore" in definition and " synthio," in definition
