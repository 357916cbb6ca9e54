"""Crashes, hangs and brownouts: the unit comes back, keeps a log, and never loops."""

import pytest

from sketchglass.store.crashlog import CrashLog
from support.bare_unit import KINDS, await_text, call, click, read_screen

RESETS = ["brownout", "hard fault", "interrupt watchdog"]


def lasting_log(unit):
    return CrashLog(bytearray(4096), unit.nvm).entries


def save(world, unit, payload):
    call(world, unit, lambda board: (board.journal.save(payload), board.journal.flush()))


def comes_back(world, unit, fault):
    before = unit.app
    unit.inject(fault)
    world.run_until(lambda: unit.app not in (None, before), 40_000, 100)
    world.run(100)


@pytest.mark.parametrize("kind", KINDS)
def test_an_error_is_shown_without_the_fonts_logged_and_followed_by_the_saved_game(bare, kind):
    def crash(board):
        if kind != "pad":
            board.journal.save(b"game")
        board.tone(440)
        raise KeyError("Bär")

    world, unit = bare(kind)
    for font in (unit.drive / "fonts").iterdir():
        font.write_bytes(b"junk")
    pairing = (unit.drive / "state/pairing.bin").read_bytes()
    world.boot()
    unit.app.jobs.append(crash)
    await_text(world, unit, "Something went wrong")
    assert "Ein Fehler" in read_screen(unit) and "KeyError" in read_screen(unit)
    assert unit.tone == 0 and (kind == "eink" or unit.backlight > 0)
    world.boot()
    assert kind == "pad" or unit.app.board.journal.load() == b"game"
    [entry] = lasting_log(unit)
    assert entry.startswith("Error in Sketchglass") and "Bär" in entry and "app.py" in entry
    assert (unit.drive / "state/pairing.bin").read_bytes() == pairing


def test_the_crash_screen_waits_its_turn_on_e_ink(bare):
    world, unit = bare("eink")
    world.boot()
    unit.app.jobs.append(lambda board: (board.display.show(True, "", board.now), 1 / 0))
    await_text(world, unit, "ZeroDivisionError")
    assert (len(unit.refreshes), unit.early_refreshes) == (2, 0)


@pytest.mark.parametrize("kind", ["lcd", "eink"])
def test_a_save_that_crashes_the_game_does_not_loop_and_can_be_dropped(bare, kind):
    world, unit = bare(kind)
    world.boot()
    save(world, unit, b"poison")
    unit.reset()
    await_text(world, unit, "Stopped after an error", 120_000)
    assert "5 s halten: Spielstand verwerfen" in read_screen(unit)
    world.run(60_000)
    assert len(unit.errors) == 4

    click(world, unit)
    world.run(30_000)
    assert len(unit.errors) == 5

    click(world, unit, ms=5500)
    world.boot()
    assert (unit.app.board.journal.load(), unit.early_refreshes) == (None, 0)


def test_a_stopped_unit_falls_asleep_unless_it_is_on_usb(bare):
    world, unit = bare("pad")
    (unit.drive / "lib/sketchglass/pad/app.py").write_text("def (")
    unit.usb = True
    world.run(200_000)
    assert unit.status == "running" and "SyntaxError" in read_screen(unit)
    unit.usb = False
    world.run(1000)
    assert (unit.status, unit.backlight) == ("asleep", 0)


def test_errors_far_apart_are_not_taken_for_a_loop(bare):
    world, unit = bare("pad")
    world.boot()
    for _ in range(6):
        world.run(61_000)
        comes_back(world, unit, "exception")
    assert len(lasting_log(unit)) == 4


@pytest.mark.parametrize("kind", KINDS)
def test_the_watchdog_ends_a_hang_three_times_and_then_asks(bare, kind):
    world, unit = bare(kind)
    world.boot()
    for _ in range(3):
        comes_back(world, unit, "hang")
    unit.inject("hang")
    await_text(world, unit, "Press the button to go on")
    assert unit.app is None and lasting_log(unit)[0].startswith("Hang")
    click(world, unit)
    world.boot()
    comes_back(world, unit, "hang")


def test_ctrl_c_finishes_the_save_and_leaves_the_watchdog_off(bare):
    world, unit = bare("lcd")
    unit.usb = True
    world.boot()
    call(world, unit, lambda board: board.journal.save(b"queued"))
    unit.port.open = True
    unit.port.send(b"\x03")
    world.run(120_000)
    assert (unit.status, unit.resets, lasting_log(unit)) == ("stopped", 1, [])
    assert b"queued" in unit.eeprom.data


def test_a_reset_that_ends_a_cut_upload_is_not_logged_as_a_hang(bare):
    world, unit = bare("lcd")
    world.boot()
    (unit.drive / "incoming").mkdir()
    comes_back(world, unit, "hang")
    assert lasting_log(unit) == [] and not (unit.drive / "incoming").exists()


@pytest.mark.parametrize("usb", [False, True])
@pytest.mark.parametrize(("kind", "fault"), list(zip(KINDS, RESETS, strict=True)))
def test_safe_mode_recovers_three_times_and_then_sleeps_in_the_dark(bare, kind, fault, usb):
    world, unit = bare(kind)
    unit.usb = usb
    world.boot()
    for _ in range(3):
        comes_back(world, unit, fault)
    unit.inject(fault)
    world.run_until(lambda: unit.status == "asleep", 20_000)
    world.run(60_000)
    assert (unit.status, unit.backlight) == ("asleep", 0)
    assert lasting_log(unit)[1].endswith(fault.split()[-1].upper())
    assert kind != "eink" or "Press a button" in read_screen(unit)

    click(world, unit)
    world.boot()
    comes_back(world, unit, fault)


def test_a_fault_on_the_way_to_that_sleep_does_not_loop(bare):
    world, unit = bare("pad")
    for _ in range(5):
        world.run_until(lambda: "runner" in unit.globals, 20_000, 1)
        unit.inject("brownout")
    resets = unit.resets
    world.run(60_000)
    assert (unit.status, unit.resets) == ("asleep", resets)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("held_ms", "drive_shown"), [(2000, False), (3000, True)])
def test_a_hold_of_three_seconds_from_switching_on_shows_the_drive(
    bare, kind, held_ms, drive_shown
):
    world, unit = bare(kind)
    click(world, unit, ms=held_ms)
    world.run_until(lambda: "runner" in unit.globals)
    assert unit.hardware.drive.writable != drive_shown


def test_without_an_eeprom_a_crash_never_rewrites_the_memory_that_holds_the_game(bare):
    world, unit = bare("lcd")
    unit.unplug("eeprom")
    world.boot()
    save(world, unit, b"game")
    before = bytes(unit.nvm)

    unit.inject("brownout")  # cannot be counted, so a person decides when to try again
    world.run_until(lambda: unit.status == "asleep", 20_000)
    click(world, unit)
    world.boot()
    comes_back(world, unit, "exception")
    assert (bytes(unit.nvm), unit.app.board.journal.load()) == (before, b"game")

    save(world, unit, b"next")
    assert [entry.split()[0] for entry in lasting_log(unit)] == ["Error", "Safe"]
