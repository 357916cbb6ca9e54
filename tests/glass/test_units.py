"""Beat the Glass on the simulated units."""

import gc
import json

import pytest
from click.testing import CliRunner

from sketchglass_host.cli import sketchglass
from sketchglass_host.demo.artist import Artist, ink_pixels, near
from sketchglass_host.drive import drive_files
from support.lcd import CREAM, SAND, Lcd, count_near

TEAL = 0x14666B


def loaded(lcd):
    """Whether the network's code is in memory."""
    return "sketchglass.guesser.model" in lcd.unit.hardware.mcu.kept["interpreter"].modules


def test_a_house_drawn_on_the_pad_is_called_out_on_both_units(doodles):
    with Lcd(pad=True) as lcd:
        assert not loaded(lcd)
        lcd.tap("glass", "begin")
        assert loaded(lcd) and lcd.read() != "house"
        lcd.tap("start")
        Artist(lcd.world, lcd.pad).draw(doodles["house"], 400)
        lcd.world.run_until(lambda: "house?" in lcd.view.guesses, 12_000, 50)
        lcd.run(1500)
        assert count_near(lcd.unit.pixels()[:56], CREAM) > 12_000
        assert sum(hz == 2093 for _, hz in lcd.unit.tones[-4:]) and lcd.pad.app.link.mode == "draw"
        assert lcd.pad.app.link.caption[1] == "house?"

        # The guess gives way to a finger, and the ink under it shows.
        rows, columns = near(lcd.pad.pixels(), TEAL).nonzero()
        assert rows.max() - rows.min() > 50
        before = ink_pixels(lcd.pad)
        lcd.pad.touch([(int(columns.mean()), int(rows.mean()))])
        lcd.run(300)
        assert not near(lcd.pad.pixels(), TEAL).any() and ink_pixels(lcd.pad) > before
        lcd.pad.touch([])

        lcd.world.run_until(lambda: lcd.view.screen == "result", 30_000, 100)
        lcd.run(300)
        assert lcd.ended_at()[0] - lcd.started_at()[0] == pytest.approx(30_000, abs=15)
        lcd.tap("menu", "end_game", "home", "forehead")
        lcd.restart()
        assert not loaded(lcd)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_power_cut_in_the_middle_of_a_guess_leaves_the_game_to_go_on(doodles):
    with Lcd(pad=True) as lcd:
        lcd.tap("glass", "begin")
        lcd.read()
        lcd.tap("start")
        Artist(lcd.world, lcd.pad).draw(doodles["house"], 100)
        reading = lcd.unit.hardware.drive.reading
        lcd.world.run_until(lambda: any(name.endswith(".sgm") for name in reading), 9000, 1)
        lcd.run(10)
        lcd.restart()
        lcd.tap("game")
        assert lcd.view.screen == "paused" and loaded(lcd)
    del lcd
    gc.collect()  # the unfinished guess must go without an error


def test_without_a_pad_or_a_model_it_says_what_to_do():
    with Lcd() as lcd:
        lcd.tap("glass", "begin")
        assert lcd.view.notices[0].startswith("This game needs the pad")
        assert lcd.read() and not lcd.view.find("start") and not lcd.view.on_turn
        lcd.world.run_until(lambda: lcd.app.evening.saved)
        (lcd.unit.drive / "lib/sketchglass/guesser/model.sgm").write_bytes(b"SGM")
        lcd.restart()
        for way in ("game", "glass"):
            lcd.tap(way)
            assert "sketchglass install" in lcd.view.notices[0] and lcd.view.primary is None
            lcd.tap("home")


def test_it_says_so_when_memory_runs_out(monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    with Lcd() as lcd:
        lcd.tap("glass", "home")
        modules = lcd.unit.hardware.mcu.kept["interpreter"].modules
        monkeypatch.setattr(modules["sketchglass.guesser.model"], "Model", exhausted)
        lcd.tap("glass")
        assert lcd.view.notices[0].startswith("Not enough memory") and lcd.view.primary is None
        monkeypatch.undo()
        lcd.tap("home", "glass")
        assert lcd.view.primary.id == "begin"


def test_only_table_units_carry_the_guesser():
    carried = [
        any("guesser" in name for name in drive_files(kind)) for kind in ("lcd", "eink", "pad")
    ]
    assert carried == [True, True, False]


def test_the_demo_plays_a_game_on_e_ink_through_a_power_cut_and_a_poor_radio():
    options = ["--table", "eink", "--power-cuts", "1", "--loss", "0.2"]
    result = CliRunner().invoke(sketchglass, ["demo", "glass", "--json", *options])
    game = json.loads(result.stdout)
    assert game["finished"] and len(game["terms"]) == len(game["guesses"]) == 6
    assert game["scores"][0] >= 10 and game["ink_pixels"] > 10_000


def await_resume(lcd):
    """Waits for the button itself: the view offers it a pass before the screen does."""
    lcd.world.run_until(
        lambda: any(one[0] == "resume" for one in lcd.app.screen.targets), 9000, 100
    )


def test_the_clock_waits_for_a_lost_pad_and_gives_back_the_time_without_it():
    with Lcd(pad=True) as lcd:
        lcd.tap("glass", "begin")
        lcd.read()
        lcd.tap("start")
        lcd.run(7000)
        lcd.world.air.loss = 1
        lcd.run(20_000)
        assert lcd.view.screen == "paused" and not lcd.view.find("resume")
        assert lcd.view.notices == ["Pad out of reach or off. Bring it closer."]
        lcd.world.air.loss = 0
        await_resume(lcd)
        assert lcd.view.notices == ["The clock stopped while the pad or phone was away."]
        assert 22 <= lcd.view.clock.seconds(0) <= 24 and lcd.view.task == "For 3 points"
        lcd.tap("resume")
        lcd.run(1000)
        assert (lcd.view.screen, lcd.pad.app.link.mode) == ("clock", "draw")


def test_a_pad_that_goes_silent_in_the_last_seconds_costs_no_miss():
    with Lcd(pad=True) as lcd:
        lcd.tap("glass", "begin")
        lcd.read()
        lcd.tap("start")
        lcd.run(26_000)
        lcd.world.air.loss = 1
        lcd.run(8000)
        assert lcd.view.screen == "paused" and 4 <= lcd.view.clock.seconds(0) <= 5
        lcd.world.air.loss = 0
        await_resume(lcd)
        lcd.tap("resume")
        lcd.run(6000)
        assert lcd.view.outcome == "missed"


def test_a_word_that_was_read_does_not_look_unread_while_the_pad_is_away():
    with Lcd(pad=True) as lcd:
        lcd.tap("glass", "begin")
        lcd.read()
        lcd.world.air.loss = 1
        lcd.run(7000)
        assert lcd.view.hint == "I wait for the pad." and not lcd.view.find("start")
        assert count_near(lcd.unit.pixels()[215:285], SAND) == 0
