"""Ink made while the pad is out of reach arrives later, or else the players are told."""

import pytest

from sketchglass_host.bench.listener import Listener
from sketchglass_host.drawings.pictures import final_strokes
from support.lcd import SAND, Lcd, count_near
from support.shelf import stored_drawings, stored_games
from support.turns import ZIGZAG, play_word, start_first_word, stroke

PAD_LOST = "Pad out of reach or off. Bring it closer."
PAD_RESTARTED = "The pad restarted. Lines may be missing."
INK_LOST = "Lines may be missing. The pad was away."
INK_AWAITED = "Lines may still be on the pad. Keep it on and bring it closer."


def test_an_open_gallery_gains_a_drawing_that_arrives_late():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        play_word(lcd)
        lcd.tap("next")
        lcd.world.air.loss = 1
        lcd.run(6000)
        word = play_word(lcd)
        lcd.tap("menu", "end_game", "gallery")
        assert lcd.view.caption == "Drawing 1 of 1"
        lcd.world.air.loss = 0
        lcd.run(6000)
        lcd.tap("next")
        assert (lcd.view.caption, lcd.view.word) == ("Drawing 2 of 2", word)


def test_the_fastest_guess_keeps_its_award_when_its_drawing_arrives_late():
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        stroke(lcd)
        lcd.run(5000)
        lcd.tap("stop")
        lcd.choose_first("guessed")
        lcd.tap("next")
        lcd.world.air.loss = 1
        lcd.run(6000)
        quick = play_word(lcd)
        lcd.tap("menu", "end_game")
        awards = lcd.view.awards
        assert awards[0][2].endswith(quick) and len(lcd.app.evening.kit.status.pictures) == 1
        lcd.world.air.loss = 0
        lcd.run(6000)
        assert lcd.view.awards == awards and len(lcd.app.evening.kit.status.pictures) == 2


@pytest.mark.parametrize("begun_in_reach", [False, True])
def test_ink_made_out_of_reach_is_stored_with_its_game_though_the_next_has_begun(begun_in_reach):
    with Lcd(pad=True) as lcd:
        word = start_first_word(lcd)
        if begun_in_reach:
            stroke(lcd, ZIGZAG[:9])
        lcd.world.air.loss = 1
        stroke(lcd)
        size = lcd.pad.app.link.drawing.size
        lcd.tap("stop")
        lcd.choose_first("guessed")
        lcd.tap("menu", "end_game", "forehead", "begin")
        lcd.run(30_000 * begun_in_reach)
        lcd.world.air.loss = 0
        lcd.run(8000)
        ((entry,),) = filter(None, stored_games(lcd.unit))
        assert (entry.word, entry.drawing.size) == (word, size)


@pytest.mark.parametrize(
    ("before", "after", "screen"),
    [((), ("resume",), "clock"), (("stop",), (), "verdict"), (("foul",), (), "result")],
)
def test_a_table_unit_that_restarts_in_an_outage_goes_on_saying_that_the_pad_is_missing(
    before, after, screen
):
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        lcd.world.air.loss = 1
        lcd.run(6000)
        lcd.tap(*before)
        told = lcd.view.notices
        lcd.run(1000)
        lcd.restart()
        lcd.tap("game", *after)
        assert (lcd.view.screen, lcd.view.notices) == (screen, told) and told == [PAD_LOST]


def test_a_table_unit_that_restarts_early_in_an_outage_finds_that_the_pad_is_missing():
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        lcd.run(2000)
        lcd.world.air.loss = 1
        lcd.restart()
        lcd.tap("game", "resume")
        lcd.run(6000)
        assert lcd.view.screen == "clock" and lcd.view.notices[0].startswith("No pad.")


def start_the_glass(lcd):
    lcd.tap("glass", "begin")
    lcd.run(4000)
    lcd.read()
    lcd.tap("start")


def test_the_glass_goes_on_waiting_for_its_pad_after_a_restart():
    with Lcd(pad=True) as lcd:
        start_the_glass(lcd)
        lcd.world.air.loss = 1
        lcd.run(8000)
        lcd.restart()
        lcd.tap("game")
        assert lcd.view.screen == "paused" and not lcd.view.find("resume")
        come_back(lcd)
        assert lcd.view.find("resume")


def test_a_pad_that_never_returns_after_a_restart_is_not_asked_for_in_later_games():
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        lcd.pad.power_off()
        lcd.run(6000)
        lcd.tap("foul", "menu", "end_game")
        lcd.run(3000)
        lcd.restart()
        lcd.tap("forehead", "begin")
        for _ in range(3):
            lcd.read()
            lcd.tap("start", "foul", "next")
        lcd.tap("menu", "end_game")
        lcd.run(6000)
        assert not lcd.view.notices


def restart_pad(lcd):
    lcd.pad.power_off()
    lcd.world.air.loss = 0
    lcd.pad.power_on()
    lcd.run(8000)


@pytest.mark.parametrize("seed", [1, 5])  # whether the pad speaks or hears first is chance
@pytest.mark.parametrize("later", [None, (), ("next",), ("menu", "end_game")])
def test_the_table_says_when_a_pad_restarted_with_ink_that_it_could_not_send(later, seed):
    with Lcd(pad=True, seed=seed) as lcd:
        start_first_word(lcd)
        lcd.world.air.loss = 1
        stroke(lcd)
        if later is not None:
            lcd.tap("stop")
            lcd.choose_first("guessed")
            lcd.tap(*later)
        restart_pad(lcd)
        assert lcd.view.notices == [PAD_RESTARTED]
        amber = count_near(lcd.unit.pixels()[90:400], SAND)
        lcd.run(21_000)
        assert not lcd.view.notices
        assert later is None or count_near(lcd.unit.pixels()[90:400], SAND) < amber - 100


def test_a_restarted_pad_is_named_while_the_glass_waits_and_only_until_the_next_word():
    with Lcd(pad=True) as lcd:
        start_the_glass(lcd)
        lcd.pad.power_off()
        lcd.run(6000)
        restart_pad(lcd)
        assert (lcd.view.screen, lcd.view.notices) == ("paused", [PAD_RESTARTED])
    with Lcd(pad=True) as lcd:
        start_first_word(lcd)
        restart_pad(lcd)
        lcd.tap("foul")
        assert lcd.view.notices == [PAD_RESTARTED]
        lcd.tap("next")
        lcd.run(200)
        assert not lcd.view.notices


def test_a_pad_that_restarts_between_words_has_lost_nothing_and_gets_no_notice():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        play_word(lcd)
        for presses in ((), ("next",)):
            lcd.tap(*presses)
            lcd.run(2000)
            restart_pad(lcd)
            assert lcd.app.evening.kit.status.connected and not lcd.view.notices


@pytest.mark.parametrize("presses", [("stop", "nobody", "start"), ("pause", "resume")])
def test_a_pad_that_misses_a_later_start_takes_ink_within_two_seconds(presses):
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        lcd.read()
        lcd.tap("start", *presses[:-1])
        lcd.world.air.loss = 1
        lcd.tap(presses[-1])
        lcd.run(1500)
        stroke(lcd)
        lcd.world.air.loss = 0
        lcd.run(3000)
        assert lcd.app.pad_sync.drawing.size


def come_back(lcd):
    lcd.world.air.loss = 0
    lcd.run(6000)


def draw_a_word_out_of_reach(lcd, begun_in_reach):
    """Plays a word in reach, and then most of one out of reach. Returns the second."""
    lcd.tap("forehead", "begin")
    play_word(lcd)
    lcd.run(2000)
    if not begun_in_reach:
        lcd.world.air.loss = 1
        lcd.run(6000)
    lcd.tap("next")
    word = lcd.read()
    lcd.tap("start")
    stroke(lcd, ZIGZAG[:9])
    lcd.world.air.loss = 1
    stroke(lcd)
    lcd.run(2000)
    return word


def has_both_strokes(lcd, word):
    drawings = [entry.drawing for entry in stored_drawings(lcd.unit) if entry.word == word]
    return any(len(final_strokes(drawing)) == 2 for drawing in drawings)


@pytest.mark.parametrize("begun_in_reach", [False, True])
@pytest.mark.parametrize("then", [(), ("begin",)])
def test_the_pcs_last_game_gains_ink_that_arrives_after_its_ending_was_left(then, begun_in_reach):
    with Lcd(pad=True) as lcd:
        pc = Listener(lcd.world, lcd.unit)
        word = draw_a_word_out_of_reach(lcd, begun_in_reach)
        lcd.tap("foul", "menu", "end_game")
        lcd.run(3000)
        first, endings = pc.reports.finished[0][0], pc.reports.endings
        lcd.tap("forehead", *then)
        lcd.run(1000)
        assert pc.reports.view["lacks_ink"]
        come_back(lcd)
        assert not pc.reports.view["lacks_ink"]
        pictures = pc.reports.finished[0]
        assert pictures[0] == first and [one["word"] for one in pictures[1:]] == [word]
        assert sum(point[0] for point in pictures[1]["points"]) == 2
        assert pc.reports.endings > endings and not pc.reports.gallery and not lcd.view.notices


def test_late_ink_of_a_game_that_never_ended_stays_out_of_the_pcs_last_game():
    with Lcd(pad=True) as lcd:
        pc = Listener(lcd.world, lcd.unit)
        lcd.tap("forehead", "begin")
        play_word(lcd)
        lcd.tap("menu", "end_game")
        lcd.run(3000)
        finished = pc.reports.finished
        word = draw_a_word_out_of_reach(lcd, True)
        lcd.tap("foul", "menu", "home", "forehead", "begin")
        assert not pc.reports.view["lacks_ink"]
        come_back(lcd)
        assert has_both_strokes(lcd, word) and pc.reports.finished == finished


@pytest.mark.parametrize("begun_in_reach", [False, True])
@pytest.mark.parametrize("restarts", [False, True])
def test_the_podium_and_the_gallery_ask_for_the_pad_until_its_ink_is_in(restarts, begun_in_reach):
    with Lcd(pad=True) as lcd:
        word = draw_a_word_out_of_reach(lcd, begun_in_reach)
        lcd.tap("foul", "menu", "end_game")
        if restarts:
            lcd.run(3000)
            lcd.restart()
            lcd.tap("game")
        lcd.run(2000)
        assert lcd.view.notices == [INK_AWAITED]
        lcd.tap("gallery")
        assert count_near(lcd.unit.pixels()[150:185], SAND) > 300
        come_back(lcd)
        lcd.tap("game")
        assert has_both_strokes(lcd, word) and not lcd.view.notices


def test_an_outage_that_outlasts_the_pads_own_clock_leaves_each_word_only_its_own_strokes():
    with Lcd(pad=True) as lcd:
        first = start_first_word(lcd)
        stroke(lcd)
        lcd.world.air.loss = 1
        lcd.tap("foul", "next")
        second = play_word(lcd)
        lcd.run(40_000)
        come_back(lcd)
        drawings = stored_drawings(lcd.unit)
        strokes = [(entry.word, len(final_strokes(entry.drawing))) for entry in drawings]
        assert strokes == [(first, 1), (second, 1)]


def test_a_pad_that_is_put_away_after_its_last_word_is_not_asked_for():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        play_word(lcd)
        lcd.run(2000)
        lcd.pad.power_off()
        lcd.tap("menu", "end_game")
        lcd.run(8000)
        assert not lcd.view.notices


@pytest.mark.parametrize("more_words", [2, 3])
def test_a_long_outage_brings_its_first_word_or_says_that_it_could_not(more_words):
    with Lcd(pad=True) as lcd:
        lcd.app.evening.kit.settings["house_rules"] = 1
        lcd.app.evening.kit.settings["words_a_turn"] = 6
        word = draw_a_word_out_of_reach(lcd, True)
        for _ in range(more_words):
            lcd.tap("foul", "next")
            lcd.read()
            lcd.tap("start")
        lcd.tap("foul")
        come_back(lcd)
        assert has_both_strokes(lcd, word) == (more_words == 2)
        assert lcd.view.notices == [INK_LOST] * (more_words == 3)


@pytest.mark.parametrize("begun_in_reach", [False, True])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((), ("foul",)),
        ((), ("resume", "foul", "next")),
        (("foul",), ()),
        (("foul",), ("next",)),
        (("foul", "next"), ()),
        (("foul", "menu", "end_game"), ("forehead", "begin")),
    ],
)
@pytest.mark.parametrize("back_first", [False, True])
def test_ink_outlasts_a_restart_of_the_table_unit_in_an_outage(
    before, after, back_first, begun_in_reach
):
    with Lcd(pad=True) as lcd:
        word = draw_a_word_out_of_reach(lcd, begun_in_reach)
        lcd.tap(*before)
        lcd.run(3000)
        lcd.restart()
        if back_first:
            come_back(lcd)
        lcd.tap("game", *after)
        come_back(lcd)
        assert has_both_strokes(lcd, word) and not lcd.view.notices
        lcd.restart()
        lcd.tap("game")
        lcd.run(6000)
        assert not lcd.view.notices


def stored_strokes(lcd):
    return [(entry.word, len(final_strokes(entry.drawing))) for entry in stored_drawings(lcd.unit)]


def start_another_word(lcd):
    lcd.tap("foul", "next")
    word = lcd.read()
    lcd.run(3000)
    lcd.tap("start")
    stroke(lcd)
    return word


@pytest.mark.parametrize("begun_in_reach", [False, True])
@pytest.mark.parametrize("more_words", [1, 2])
@pytest.mark.parametrize("presses", [(), ("stop",), ("foul",)])
def test_late_ink_that_had_arrived_but_was_not_yet_stored_outlasts_a_restart(
    presses, more_words, begun_in_reach
):
    with Lcd(pad=True) as lcd:
        lcd.app.evening.kit.settings["house_rules"] = 1
        lcd.app.evening.kit.settings["words_a_turn"] = 6
        first = draw_a_word_out_of_reach(lcd, begun_in_reach)
        later = [start_another_word(lcd) for _ in range(more_words)]
        come_back(lcd)
        lcd.tap(*presses)
        lcd.run(5000)
        lcd.restart()
        lcd.tap("game")
        lcd.run(3000)
        assert INK_LOST not in lcd.view.notices
        lcd.tap("menu", "end_game")
        lcd.run(4000)
        assert stored_strokes(lcd)[1] == (first, 2)
        assert [count for _, count in stored_strokes(lcd)[2:]] == [1] * len(later)


def test_late_ink_outlasts_a_restart_and_an_undo_that_both_come_before_the_pad_is_back():
    with Lcd(pad=True) as lcd:
        word = draw_a_word_out_of_reach(lcd, True)
        start_another_word(lcd)
        come_back(lcd)
        lcd.world.air.loss = 1
        lcd.restart()
        lcd.run(2000)
        lcd.tap("game", "undo")
        come_back(lcd)
        lcd.tap("foul")
        lcd.run(4000)
        assert has_both_strokes(lcd, word)


def test_a_restart_warns_if_it_took_the_times_that_tell_two_words_ink_apart():
    with Lcd(pad=True) as lcd:
        first = draw_a_word_out_of_reach(lcd, True)
        start_another_word(lcd)
        lcd.restart()
        lcd.tap("game")
        come_back(lcd)
        assert INK_LOST in lcd.view.notices and stored_strokes(lcd)[1:] == [(first, 1)]


def test_late_ink_that_both_units_lost_in_one_power_cut_is_announced():
    with Lcd(pad=True) as lcd:
        draw_a_word_out_of_reach(lcd, True)
        start_another_word(lcd)
        come_back(lcd)
        lcd.pad.power_off()
        lcd.restart()
        lcd.tap("game")
        restart_pad(lcd)
        assert PAD_RESTARTED in lcd.view.notices


@pytest.mark.parametrize("pause_ms", [0, 40_000])  # the pad's own clock may have run out
def test_lines_drawn_while_the_glass_waits_for_the_pad_belong_to_the_word(pause_ms):
    with Lcd(pad=True) as lcd:
        start_the_glass(lcd)
        lcd.world.air.loss = 1
        stroke(lcd, ZIGZAG[:9])
        lcd.world.run_until(lambda: lcd.view.screen == "paused", 10_000)
        lcd.run(1000 + pause_ms)
        stroke(lcd)
        come_back(lcd)
        assert len(final_strokes(lcd.app.pad_sync.drawing)) == 2
        assert lcd.app.pad_sync.drawing.read() == lcd.pad.app.link.drawing.read()


@pytest.mark.parametrize("strokes", [0, 1])
@pytest.mark.parametrize("presses", [(), ("foul",), ("foul", "next")])
def test_a_doodle_made_out_of_reach_before_start_is_no_part_of_the_drawing(presses, strokes):
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        word = lcd.read()
        lcd.run(2000)
        lcd.world.air.loss = 1
        lcd.run(6000)
        stroke(lcd, ZIGZAG[:9])
        lcd.tap("start")
        for _ in range(strokes):
            stroke(lcd)
        lcd.tap(*presses)
        come_back(lcd)
        lcd.tap(*["foul"] * (not presses))
        lcd.run(4000)
        assert stored_strokes(lcd) == [(word, 1)] * strokes


def test_a_restart_that_did_not_know_of_the_outage_keeps_the_ink_from_before_it():
    with Lcd(pad=True) as lcd:
        lcd.app.evening.remember = lambda *_: None  # as on a board that saves nothing on a clock
        lcd.tap("forehead", "begin")
        word = lcd.read()
        lcd.run(2000)
        lcd.world.air.loss = 1
        lcd.run(6000)
        lcd.tap("start")
        stroke(lcd)
        lcd.restart()
        lcd.tap("game", "resume")
        stroke(lcd)
        come_back(lcd)
        lcd.tap("foul")
        lcd.run(4000)
        assert has_both_strokes(lcd, word)
