"""The three boards, on the real drivers over simulated chips."""

import pytest

from support.bare_unit import KINDS, call, click, read_screen

READINGS = {
    "touch": lambda board: board.touches(),
    "motion": lambda board: board.gravity(),
    "gauge": lambda board: board.battery(),
}


def save(board, payload):
    board.journal.save(payload)
    board.journal.flush()


def use_every_chip(board):
    if board.kind != "pad":
        save(board, b"%d" % board.now())
    return {name for name, read in READINGS.items() for _ in range(4) if read(board)}


@pytest.mark.parametrize("kind", KINDS)
def test_a_unit_starts_with_its_drive_hidden_and_its_radio_off(bare, kind):
    world, unit = bare(kind)
    unit.usb = True
    world.boot()
    assert (unit.app.board.kind, unit.app.board.faults, unit.errors) == (kind, [], [])
    assert not unit.port.drive_visible and not unit.radio_on
    assert unit.refreshes == [] if kind == "eink" else unit.backlight > 0


@pytest.mark.parametrize("kind", ["pad", "lcd"])
@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("turned", [False, True])
def test_touch_follows_the_picture(bare, kind, rotation, turned):
    def redraw(board):
        board.turn(turned)
        unit.app.show("Sketchglass")

    world, unit = bare(kind, f"SKETCHGLASS_ROTATION = {rotation}")
    world.boot()
    call(world, unit, redraw)
    flipped = turned != bool(rotation)
    assert "Sketchglass" in read_screen(unit, flipped)
    width, height = unit.size
    for fingers in [(30, 70)], [(30, 70), (width - 1, 200)], []:
        unit.touch(fingers)
        world.run(20)
        expected = [(width - 1 - x, height - 1 - y) if flipped else (x, y) for x, y in fingers]
        assert call(world, unit, READINGS["touch"]) == expected


def test_the_chips_empty_reading_neither_moves_nor_lifts_the_finger(bare):
    world, unit = bare("lcd")
    world.boot()
    for finger in (100, 200), (0, 0):
        unit.touch([finger])
        world.run(20)
        assert call(world, unit, READINGS["touch"]) == [(100, 200)]


@pytest.mark.parametrize(("rotation", "y"), [(0, 1000), (180, -1000)])
def test_gravity_points_to_the_top_of_the_picture(bare, rotation, y):
    world, unit = bare("lcd", f"SKETCHGLASS_ROTATION = {rotation}")
    world.boot()
    assert call(world, unit, READINGS["motion"]) == pytest.approx((0, y, 0), abs=50)


@pytest.mark.parametrize("gauge", ["new", "old", "eink", "waveshare"])
def test_the_battery_is_read_on_every_kind_of_board(bare, gauge):
    board = "waveshare" if gauge == "waveshare" else None
    world, unit = bare("eink" if gauge == "eink" else "pad", board=board)
    if gauge == "old":
        unit.use_old_gauge()
    world.boot()
    for level in 100, 90, 50, 5:
        unit.cell_percent = level
        millivolts, percent = call(world, unit, READINGS["gauge"])
        assert 3300 < millivolts < 4250 and percent == pytest.approx(level, abs=8)


@pytest.mark.parametrize("chip", ["touch", "motion", "gauge", "eeprom"])
@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_missing_chip_costs_only_its_feature_until_it_is_back(bare, chip, from_the_start):
    world, unit = bare("lcd")
    if not from_the_start:
        world.boot()
    unit.unplug(chip)
    unit.touch([(50, 50)])
    world.boot().run(200)
    assert call(world, unit, use_every_chip) == set(READINGS) - {chip}
    assert unit.app.board.faults == [chip]

    unit.plug(chip)
    world.run(3100)
    call(world, unit, use_every_chip)
    world.run(200)
    assert call(world, unit, use_every_chip) == set(READINGS)
    assert (unit.app.board.faults, unit.errors) == ([], [])


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_jammed_bus_neither_crashes_nor_keeps_stalling_the_unit(bare, from_the_start):
    world, unit = bare("lcd")
    if not from_the_start:
        world.boot()
    unit.inject("stuck bus")
    world.boot()
    assert call(world, unit, use_every_chip) == set()
    assert sorted(unit.app.board.faults) == ["eeprom", "gauge", "motion", "touch"]
    world.run(3100)
    started = world.now_ms
    call(world, unit, lambda board: [read(board) for read in READINGS.values()])
    assert world.now_ms - started < 100
    assert (unit.resets, unit.errors) == (1, [])


def test_bad_settings_fall_back_to_the_defaults(bare):
    settings = (
        'SKETCHGLASS_ROTATION = 90\nSKETCHGLASS_SPI_MHZ = "fast"\nSKETCHGLASS_I2C_KHZ = 0\n'
        'SKETCHGLASS_TOUCH_AXES = "+x +x"\nSKETCHGLASS_MOTION_AXES = 7\n'
        "SKETCHGLASS_RADIO_DBM = 1.5\n"
    )
    world, unit = bare("lcd", settings)
    unit.touch([(30, 70)])
    world.boot()
    assert len(unit.app.board.settings.ignored) == 6
    assert call(world, unit, READINGS["touch"]) == [(30, 70)]


def test_the_shipped_settings_are_the_defaults(bare):
    values = []
    for settings in None, "":
        world, unit = bare("pad", settings)
        world.boot()
        values.append(vars(unit.app.board.settings))
    assert values[0] == values[1]


def test_the_clock_and_deadlines_hold_across_the_tick_wrap(bare):
    def wait_for(ms):
        def job(board):
            started, deadline = world.now_ms, board.now() + ms
            board.wait(deadline)
            return world.now_ms - started, board.now() - deadline

        return call(world, unit, job)

    world, unit = bare("pad")
    world.boot()
    for _ in range(4):  # the ticks wrap 65.5 s after power-on
        took, late = wait_for(20_000)
        assert took == pytest.approx(20_000, abs=2) and 0 <= late <= 1
    assert unit.resets == 1


def test_a_press_ends_the_wait_and_carries_its_time(bare):
    def job(board):
        started = board.now()
        world.after(300, lambda: unit.press(2))
        board.wait(started + 5000)
        index, pressed, when = board.next_button()
        return index, pressed, when - started, board.now() - started

    world, unit = bare("eink")
    world.boot()
    index, pressed, when, woke = call(world, unit, job)
    assert (index, pressed) == (2, True)
    assert 300 <= when <= 311 and when <= woke <= 322


@pytest.mark.parametrize("kind", ["lcd", "eink"])
def test_a_tone_starts_at_once(bare, kind):
    def job(board):
        asked = world.now_ms
        board.tone(1500)
        return asked

    world, unit = bare(kind)
    world.boot()
    asked = call(world, unit, job)
    assert unit.tones[-1][1] == 1500 and unit.tones[-1][0] - asked < 3
    call(world, unit, lambda board: board.tone(0))
    assert unit.tone == 0


def test_the_lights_run_from_left_to_right(bare):
    colours = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (10, 11, 12))
    world, unit = bare("eink")
    world.boot()
    call(world, unit, lambda board: board.lights(colours))
    assert unit.lights == colours
    call(world, unit, lambda board: board.lights(None))
    assert unit.lights is None


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("held_ms", [100, 15_000])
def test_sleep_is_dark_and_the_waking_press_does_nothing_else(bare, kind, held_ms):
    def go_to_sleep(board):
        board.radio.on()
        board.tone(440)
        board.lights([(9, 9, 9)] * 4)
        if kind != "pad":
            board.journal.save(b"last words")
        board.sleep()

    world, unit = bare(kind)
    world.boot()
    unit.app.jobs.append(go_to_sleep)
    world.run_until(lambda: unit.status == "asleep")
    world.run(60_000)
    assert (unit.backlight, unit.tone, unit.lights, unit.radio_on) == (0, 0, None, False)

    unit.usb = True
    click(world, unit, unit.buttons - 1, held_ms)
    world.boot().run(200)
    assert unit.app.buttons == [] and not unit.port.drive_visible
    assert kind == "pad" or unit.app.board.journal.load() == b"last words"
    click(world, unit)
    assert [event[:2] for event in unit.app.buttons] == [(0, True), (0, False)]


@pytest.mark.parametrize(("held_ms", "shown"), [(2000, False), (6000, True)])
def test_holding_the_button_while_switching_on_shows_the_drive(bare, held_ms, shown):
    world, unit = bare("pad")
    unit.usb = True
    click(world, unit, ms=held_ms)
    world.boot()
    assert unit.port.drive_visible == shown


def test_the_drive_stays_hidden_and_nothing_loops_when_the_library_is_broken(bare):
    world, unit = bare("pad")
    unit.usb = True
    (unit.drive / "lib/sketchglass/boards/power.py").write_text("def (")
    world.run(30_000)
    assert (unit.status, unit.resets, unit.port.drive_visible) == ("stopped", 1, False)
