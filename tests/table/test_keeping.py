"""Nothing that was drawn or played at the table is lost."""

import shutil

import pytest

from sketchglass_host.demo.artist import ink_pixels
from sketchglass_host.rooms import in_room
from support.lcd import Lcd, count_near
from support.shelf import stored_drawings, stored_games
from support.turns import play_word, start_first_word, stroke
from support.usb import contents

NIGHT = (0x14, 0x16, 0x2B)


def press_pad(lcd, ms=80):
    lcd.pad.press()
    lcd.run(ms)
    lcd.pad.release()
    lcd.run(700)


def totals(lcd):
    return [row.total for row in lcd.app.evening.match.standings()]


def test_drawings_outlast_a_power_cut_and_a_new_game_unasked():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        first = play_word(lcd)
        lcd.run(2000)
        lcd.restart()
        lcd.tap("game", "next")
        second = play_word(lcd)
        lcd.tap("menu", "end_game", "gallery")
        assert (lcd.view.word, lcd.view.caption) == (first, "Drawing 1 of 2")
        lcd.tap("game", "forehead", "begin")
        third = play_word(lcd)
        lcd.run(2000)
        words = [[entry.word for entry in game] for game in stored_games(lcd.unit)]
        assert words == [[first, second], [third]]


def test_a_cut_at_any_flash_write_of_a_game_costs_one_drawing_at_most(tmp_path):
    """The game is played once. Its memories are copied in the middle of each write."""
    cuts, ended = [], []
    with Lcd(pad=True, state=tmp_path / "whole") as lcd:
        drive, installed = lcd.unit.hardware.drive, contents(lcd.unit)

        def copy_if_writing():
            if drive.damage and len(drive.rewrites) > len(cuts):
                cuts.append(
                    (tmp_path / str(len(cuts)), drive.rewrites[-1], len(ended), totals(lcd))
                )
                lcd.world.save()
                shutil.copytree(tmp_path / "whole" / "lcd", cuts[-1][0] / "lcd")
            lcd.world.after(10, copy_if_writing)

        for name, value in (("house_rules", 1), ("words_a_turn", 1), ("turns_each", 1)):
            lcd.app.evening.kit.settings[name] = value
        lcd.tap("forehead", ("players", 3), "begin")
        copy_if_writing()
        while lcd.view.screen != "winner":
            if lcd.view.screen == "read":
                word = play_word(lcd)
                lcd.run(1500)
                ended.append(word)
            lcd.tap("next")
        lcd.tap("gallery", "keep")
        lcd.run(1000)
        assert len(cuts) == len(drive.rewrites) >= 8
        holders = {name for sector in drive.rewrites for name in drive.layout.holders(sector)}
        assert holders == {"room/shelf/data"}
        chains = drive.layout.chains

        for state, sector, words, scores in cuts:
            cut = type(drive)(state / "lcd" / "CIRCUITPY")
            cut.layout.chains = {name: list(chain) for name, chain in chains.items()}
            cut.lose_sector(sector)
            with Lcd(state=state) as after:
                after.tap("game")
                after.run(1500)
                assert totals(after) == scores
                kept = [entry.word for entry in stored_drawings(after.unit)]
                assert kept[:words] == ended[:words]
                files = contents(after.unit)
                assert all(files[name] == installed[name] for name in files if not in_room(name))


def test_an_erase_as_the_band_comes_off_costs_neither_replay_nor_gallery():
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        stroke(lcd)
        lcd.tap("stop")
        press_pad(lcd)
        assert ink_pixels(lcd.pad) == 0
        lcd.choose_first("guessed")
        lcd.run(3000)
        assert count_near(lcd.unit.pixels()[190:320, 60:260], NIGHT) > 1000
        assert stored_drawings(lcd.unit)[0].drawing.has_ink


def test_one_stroke_after_a_mistaken_erase_does_not_make_it_final():
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        stroke(lcd)
        drawn = ink_pixels(lcd.pad)
        press_pad(lcd)
        stroke(lcd, [(100, 280), (130, 280)])
        press_pad(lcd, 900)
        assert ink_pixels(lcd.pad) > drawn
        assert lcd.app.desk.drawing.read() == lcd.pad.app.link.drawing.read()


@pytest.mark.parametrize("plugged_in", ["at once", "after a restart"])
def test_a_game_on_a_returning_eeprom_is_offered(plugged_in):
    with Lcd() as lcd:
        lcd.tap("settings", ("more", "own_timer"), "back", "forehead", "begin")
        play_word(lcd)
        scores, used = totals(lcd), lcd.app.evening.kit.dealer.numbers()
        lcd.run(500)
        lcd.unit.unplug("eeprom")
        lcd.restart()
        assert "Save chip loose" in lcd.view.notices[0] and not lcd.view.find("game")
        lcd.tap("teams", "home", ("timer", 30), "stop", "home")
        lcd.run(2500)
        lcd.unit.plug("eeprom")
        if plugged_in == "after a restart":
            lcd.restart()
        lcd.run(3500)
        assert not lcd.view.notices and lcd.view.primary.label == "Continue"
        lcd.restart()
        kit = lcd.app.evening.kit
        assert (totals(lcd), kit.dealer.numbers(), kit.settings["own_timer"]) == (scores, used, 120)


def test_another_units_eeprom_does_not_take_the_place_of_the_game_in_play():
    with Lcd(seed=1) as other:
        other.tap("forehead", "begin")
        play_word(other)
        chip = bytes(other.unit.eeprom.data)
    with Lcd(seed=2) as lcd:
        lcd.tap("forehead", ("players", 5), "begin")
        lcd.unit.unplug("eeprom")
        lcd.run(4000)
        lcd.unit.eeprom.data[:] = chip
        lcd.unit.plug("eeprom")
        play_word(lcd)
        lcd.run(3000)
        lcd.restart()
        assert len(totals(lcd)) == 5 and sum(totals(lcd)) == 4


@pytest.mark.parametrize("after_ms", [20, 230, 700])
def test_a_cut_while_pairing_again_leaves_a_kit_that_finds_each_other(after_ms):
    with Lcd(pad=True) as lcd:
        lcd.tap("settings", "pairing")
        lcd.pad.press()
        lcd.world.run_until(lambda: lcd.pad.app.link.handshake.status == "searching", 9000)
        lcd.pad.release()
        lcd.world.run_until(lambda: lcd.app.desk.link._channel.peer, 9000, 1)
        lcd.run(after_ms)
        lcd.restart()
        lcd.world.run_until(lambda: lcd.app.desk.link.connected, 70_000, 200)


def test_redo_gives_a_stored_drawing_its_guesser_back():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", ("more", "first"), "begin")
        lcd.read()
        lcd.tap("start")
        stroke(lcd)
        lcd.tap("stop", ("guessed", 1), "next", "undo", "redo")
        lcd.run(3000)
        assert [entry.guesser for entry in stored_drawings(lcd.unit)] == ["Player 2"]


def test_a_word_whose_clock_a_restart_has_put_back_is_not_timed():
    with Lcd() as lcd:
        start_first_word(lcd)
        lcd.run(3000)
        lcd.restart()
        lcd.tap("game", "stop")
        lcd.choose_first("guessed")
        lcd.tap("next")
        second = play_word(lcd)
        lcd.tap("menu", "end_game")
        assert [bool(word.ms) for word in lcd.app.evening.kit.status.played] == [False, True]
        assert lcd.view.awards[0][2].endswith(second)


def test_an_undo_after_a_restart_brings_back_the_earlier_drawing():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        play_word(lcd)
        drawn = lcd.app.pad_sync.drawing.read()
        lcd.tap("next")
        lcd.read()
        lcd.run(2500)
        lcd.restart()
        lcd.tap("game")
        lcd.run(2000)
        lcd.tap("undo")
        lcd.run(2000)
        assert lcd.view.screen == "verdict" and drawn
        assert lcd.app.pad_sync.drawing.read() == lcd.pad.app.link.drawing.read() == drawn


def test_a_result_shows_its_drawing_after_both_units_have_restarted():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", ("more", "first"), "begin")
        lcd.read()
        lcd.tap("start")
        stroke(lcd)
        lcd.tap("stop", ("guessed", 1))
        lcd.run(5000)
        before = lcd.unit.pixels()[60:]
        lcd.pad.power_off()
        lcd.restart()
        lcd.pad.power_on()
        lcd.tap("game")
        lcd.run(8000)
        assert (lcd.unit.pixels()[60:] == before).all()


@pytest.mark.parametrize(
    ("presses", "screen"),
    [((), "paused"), (("stop",), "verdict"), (("stop", "nobody"), "read")],
)
def test_a_restart_in_mid_word_says_so_if_the_pad_has_lost_its_ink_too(presses, screen):
    blank = "Restarted: the pad is blank, and the clock is as last saved."
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        stroke(lcd)
        lcd.tap(*presses)
        lcd.run(2000)
        for pad_too in (False, True):
            if pad_too:
                lcd.pad.power_off()
            lcd.restart()
            if pad_too:
                lcd.pad.power_on()
            lcd.tap("game")
            lcd.run(8000)
            assert lcd.view.screen == screen
            assert (blank in lcd.view.notices) == pad_too != lcd.app.pad_sync.drawing.has_ink
        lcd.tap("start" if screen == "read" else "resume", "pause")
        assert not lcd.view.notices


def test_an_undo_gets_a_drawing_from_the_pad_if_a_cut_came_before_it_was_stored():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        lcd.app.pad_sync.gallery.store = lambda picture: None
        play_word(lcd)
        drawn = lcd.app.pad_sync.drawing.read()
        lcd.tap("next")
        lcd.run(2500)
        lcd.restart()
        lcd.tap("game")
        lcd.run(2000)
        lcd.tap("undo")
        lcd.run(2000)
        assert drawn and lcd.app.pad_sync.drawing.read() == drawn


@pytest.mark.parametrize("leaves", [False, True])
def test_the_drawing_of_a_word_that_is_swapped_or_left_is_kept_without_its_word(leaves):
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", ("more", "first"), "begin")
        first = play_word(lcd)
        lcd.tap("next")
        lcd.read()
        lcd.tap("start")
        stroke(lcd)
        lcd.tap("pause")
        lcd.tap(*("menu", "seats", ("more", "0"), "game", "next") if leaves else ["swap"])
        word = play_word(lcd)
        lcd.tap("menu", "end_game", "gallery", "next")
        assert (lcd.view.word, lcd.view.title, lcd.view.hint) == ("…", "By Player 1", "Not counted")
        lcd.run(3000)
        assert [entry.word for entry in stored_drawings(lcd.unit)] == [first, "…", word]


def test_a_kept_game_stays_marked_after_a_restart_and_the_next_one_is_not():
    with Lcd(pad=True) as lcd:
        for _ in range(2):
            lcd.tap("forehead", "begin")
            play_word(lcd)
            lcd.tap("menu", "end_game", "gallery", "keep")
            lcd.run(4000)
            lcd.restart()
            lcd.run(4000)
            lcd.tap("game", "gallery")
            assert lcd.view.caption == "Drawing 1 of 1 · Kept" and not lcd.view.find("keep")
            lcd.tap("game")


def test_quick_taps_after_a_restart_do_not_keep_the_stored_drawings_out_of_the_gallery():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        word = play_word(lcd)
        lcd.run(2000)
        lcd.pad.power_off()
        lcd.restart()
        for press in ("game", "next", "menu", "end_game", "gallery"):
            lcd.run(500)  # a tap a second leaves no pause for writing to flash
            lcd.tap(press)
        assert (lcd.view.word, lcd.view.caption) == (word, "Drawing 1 of 1")


@pytest.mark.parametrize("resumes", [False, True])
@pytest.mark.parametrize("stored", [False, True])
def test_a_restart_says_so_if_it_came_before_the_last_drawing_was_stored(stored, resumes):
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        if not stored:
            lcd.app.pad_sync.gallery.store = lambda picture: None
        play_word(lcd)
        lcd.tap("next")
        lcd.run(3000)
        if resumes:
            lcd.read()
            lcd.tap("start")
            lcd.run(1000)
        lcd.restart()
        lcd.run(2000)
        lcd.tap("game", *["resume"] * resumes)
        lcd.run(2000)
        lost = ["The last drawing is lost. I restarted before saving it."]
        assert lcd.view.notices == ([] if stored else lost)


@pytest.mark.parametrize("game", [("forehead", "begin"), ("teams", "begin", "next")])
@pytest.mark.parametrize(("press", "screen"), [("pause", "paused"), ("stop", "verdict")])
def test_undoing_the_end_of_a_game_returns_to_the_screen_that_was_left(game, press, screen):
    with Lcd() as lcd:
        lcd.tap(*game)
        while not lcd.view.find("start"):
            lcd.read()
        lcd.tap("start", press)
        before = (lcd.view.screen, lcd.view.title, lcd.view.undoes, lcd.view.clock.left(0))
        lcd.tap("menu", "end_game", "undo")
        assert (screen, lcd.view.title, lcd.view.undoes, lcd.view.clock.left(0)) == before
        assert lcd.view.screen == screen
