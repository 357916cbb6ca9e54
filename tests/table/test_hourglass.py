import pytest

from support.lcd import SAND, Lcd, count_near

TICK_WRAP_MS = 65_536


def sand_in_bulbs(lcd):
    glass = lcd.unit.pixels()[:, 8:184]
    return count_near(glass[60:228], SAND), count_near(glass[228:396], SAND)


@pytest.mark.parametrize("seconds", [30, 60])
def test_the_end_signal_is_on_time_again_and_again_across_the_tick_wrap(seconds):
    with Lcd() as lcd:
        lcd.tap(("timer", seconds))
        while len(lcd.ended_at()) < 3:
            lcd.run(seconds * 1000 + 2000 + 7 * len(lcd.ended_at()))
            lcd.press()
        runs = list(zip(lcd.started_at(), lcd.ended_at(), strict=False))
        assert runs[0][0] < TICK_WRAP_MS < runs[-1][1]
        assert all(abs(end - start - seconds * 1000) <= 10 for start, end in runs)


def test_a_long_pause_in_a_game_costs_no_time():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        lcd.read()
        lcd.tap("start")
        lcd.run(9000)
        lcd.tap("pause")
        paused_at = [ms for ms, hz in lcd.unit.tones if hz][-1]  # the click of that tap
        lcd.run(100_000)
        lcd.press()
        lcd.run(25_000)
        (first, second), (end,) = lcd.started_at(), lcd.ended_at()
        assert abs((paused_at - first) + (end - second) - 30_000) <= 20  # the click lags


def test_sand_leaves_the_top_and_piles_below_in_step_with_the_clock():
    with Lcd() as lcd:
        lcd.tap(("timer", 60))
        full = sum(sand_in_bulbs(lcd))
        for quarter in (1, 2, 3):
            lcd.run(lcd.started_at()[0] + 15_000 * quarter - lcd.world.now_ms)
            top, bottom = sand_in_bulbs(lcd)
            assert abs(top / full - (1 - quarter / 4)) < 0.06
            assert abs(bottom / full - quarter / 4) < 0.06
        lcd.run(17_000)
        assert sand_in_bulbs(lcd)[0] == 0


def test_muted_the_end_is_silent_and_still_flashes():
    with Lcd() as lcd:
        lcd.tap("settings", ("more", "sound"), "back", ("timer", 30))
        lcd.unit.tones.clear()
        lcd.run(29_000)
        levels = set()
        for _ in range(40):
            lcd.run(50)
            levels.add(round(lcd.unit.backlight, 1))
        assert levels == {0.1, 0.5, 1.0} and not any(hz for _, hz in lcd.unit.tones)


def test_turning_the_unit_over_starts_it_and_picture_and_touch_follow():
    with Lcd() as lcd:
        lcd.unit.turn_over()
        lcd.run(2500)
        top, bottom = sand_in_bulbs(lcd)
        assert lcd.view.clock.running and top > 5 * bottom
        lcd.tap("home")
        assert lcd.view.screen == "home"


def test_a_shake_rolls_the_die_once_and_it_stays_up():
    with Lcd() as lcd:
        lcd.unit.shake()
        lcd.run(3000)
        assert (lcd.view.screen, lcd.view.number) == ("die", 1)
        face = lcd.unit.pixels()[124:292, 76:244]
        dark = count_near(face[20:-20, 20:-20], (0x14, 0x16, 0x2B))
        assert round(dark / 680) == lcd.view.die  # a pip is about 680 pixels
        lcd.run(20_000)
        assert (lcd.unit.pixels()[124:292, 76:244] == face).all()


def test_picking_the_unit_up_to_read_neither_starts_nor_rolls():
    with Lcd() as lcd:
        for wishes in ((), ("forehead", "begin")):
            lcd.tap(*wishes)
            if wishes:
                lcd.read()
            before = lcd.view.screen
            for move in (lcd.unit.pick_up, lcd.unit.put_down) * 2:
                move()
                lcd.run(1500)
            assert lcd.view.screen == before


def test_turning_it_over_right_at_the_buzzer_starts_the_next_round():
    with Lcd() as lcd:
        lcd.tap(("timer", 30))
        lcd.world.run_until(lcd.ended_at, 31_000, 50)
        lcd.unit.turn_over()
        lcd.run(2500)
        assert lcd.view.clock.running


@pytest.mark.parametrize("lean", [35, 70])
def test_turning_it_over_works_on_a_stand(lean):
    with Lcd(before_boot=lambda unit: unit.lean(lean)) as lcd:
        for turns in (1, 2):
            lcd.unit.turn_over()
            lcd.run(2000)
            assert len(lcd.started_at()) == turns


def test_tipping_it_back_past_flat_is_no_turn_over():
    with Lcd() as lcd:
        for lean in (115, 0):
            lcd.unit.lean(lean)
            lcd.run(1200)
        assert lcd.view.screen == "home"
