from sketchglass_host.decks import build_deck
from sketchglass_host.demo.script import Script
from support.evening import Table
from support.tables import draw, forehead, plain_deck, totals


def test_a_new_game_takes_two_presses_of_the_big_button_and_offers_the_last_setup():
    table = forehead(players=7)
    table.press("menu")
    table.press("end_game")
    table.switch_on()
    for _ in range(2):
        table.press(table.view.primary.id)
    assert (table.view.screen, len(table.view.standings)) == ("read", 7)


def test_the_first_artist_is_drawn_at_random_and_the_table_may_override_it():
    firsts = set()
    for seed in range(30):
        table = Table([plain_deck()], seed=seed)
        table.press("forehead")
        table.press("begin")
        firsts.add(table.view.who)
        assert forehead(seed=seed).view.who == 0
    assert firsts == {0, 1, 2, 3}


def test_a_word_shows_only_while_held_and_reading_is_untimed_and_starts_nothing():
    table = forehead()
    assert table.view.secret == "" and table.view.find("start") is None
    table.press("peek")
    table.evening.word_visible(table.now)
    table.wait(600_000)
    assert table.view.secret.startswith("word ")
    assert not table.evening.act("swap", None, table.now)
    table.evening.release(table.now)
    assert (table.view.secret, table.view.word, table.view.screen) == ("", "", "read")


def test_a_word_is_not_shown_before_its_deal_is_saved():
    table = forehead()
    table.evening.act("swap", None, table.now)
    table.evening.act("peek", None, table.now)
    while not table.evening.saved:
        table.evening.tick(table.now)
        assert table.view.secret == ""
        table.evening.save_step(table.now, False)
    table.evening.tick(table.now)
    assert table.view.secret


def test_a_guessed_word_pays_both_and_is_shown_to_everyone():
    table = forehead(players=3)
    word = draw(table)
    assert [action.arg for action in table.view.actions if action.id == "guessed"] == [1, 2]
    table.wait(600_000)
    table.press("guessed", 2)
    assert (table.view.word, totals(table)) == (word, [2, 0, 2])


def test_the_first_attempt_lasts_thirty_seconds_with_ticks_for_the_last_five():
    table = forehead()
    table.read()
    table.press("start")
    table.kit.sounds.clear()
    table.wait(24_999)
    assert table.kit.sounds == []
    table.wait(5_000)
    assert (table.view.screen, table.kit.sounds) == ("clock", ["tick"] * 5)
    table.wait(1)
    assert (table.view.screen, table.kit.sounds[-1]) == ("verdict", "end")


def test_a_guess_entered_after_the_buzzer_counts_for_that_attempt():
    table = forehead()
    draw(table, 31_000)
    table.press("guessed", 1)
    assert totals(table) == [2, 2, 0, 0]


def test_the_second_attempt_has_an_untimed_look_then_the_initial_and_a_fresh_clock():
    table = forehead(decks=[build_deck("Türkçe", ["inek"], language="tr")])
    draw(table, 30_000)
    table.press("nobody")
    table.wait(600_000)
    match = table.evening.match
    assert (table.view.screen, match.initial, match.pad_mode) == ("read", "", "locked")
    table.press("start")
    assert (table.view.initial, table.view.clock.left(table.now)) == ("İ", 30_000)
    table.press("stop")
    table.press("guessed", 3)
    assert totals(table) == [1, 0, 0, 1]


def test_a_wrong_guess_or_a_pause_costs_no_time():
    table = forehead()
    draw(table, 10_000)
    table.wait(5_000)
    table.press("resume")
    table.wait(2_000)
    table.press("pause")
    table.wait(600_000)
    table.press("resume")
    assert table.view.clock.left(table.now) == 18_000


def test_a_word_that_somebody_saw_can_be_swapped():
    table = forehead()
    seen = table.read()
    table.press("swap")
    assert table.view.find("start") is None
    assert table.read() != seen


def test_after_four_terms_the_turns_chips_stand_beside_the_totals():
    table = forehead(players=3)
    for guesser in (1, 1, 1, 1, 2, 2, 2, 0):
        if table.view.screen == "scores":
            table.press("next")
        draw(table)
        table.press("guessed", guesser)
        table.press("next")
    assert (table.view.screen, table.view.who) == ("scores", 2)
    assert [(row.gained, row.total) for row in table.view.standings] == [(2, 10), (8, 16), (6, 6)]


def test_undo_goes_back_eight_steps_across_turns():
    table = forehead()
    words = []
    while len(words) < 10:
        if table.view.screen == "read":
            words.append(draw(table))
            table.press("guessed", 3)
        table.press("next")
    for word in reversed(words[2:]):
        table.press("undo")
        assert (table.view.screen, table.view.word) == ("verdict", word)
    assert table.view.find("undo") is None
    assert totals(table) == [4, 0, 0, 4]


def test_a_word_that_was_shown_never_returns_as_a_secret():
    table = forehead()
    shown = draw(table)
    table.press("guessed", 1)
    table.press("undo")
    assert table.view.find("resume") is None
    table.press("nobody")
    assert table.view.attempt == 1
    assert table.read() != shown


def test_undo_works_from_the_winner_screen():
    table = Table([plain_deck()])
    table.play(Script("forehead", 3, seed=1))
    table.press("undo")
    assert table.view.screen == "verdict"
    assert not any(row.winner for row in table.view.standings)


def test_the_hourglass_and_the_die_leave_a_saved_game_alone():
    table = forehead()
    draw(table)
    table.press("guessed", 1)
    before = table.evening.match.numbers(0)
    table.press("menu")
    table.press("home")
    table.press("timer", 60)
    table.wait(60_000)
    assert table.kit.sounds[-1] == "end"
    table.press("die")
    table.switch_on()
    assert table.evening.match.numbers(0) == before


def test_names_are_optional_and_stay_text():
    table = forehead(players=3, seed=0)
    named = Table(table.decks, eeprom=table.eeprom, players=["{0}%s", ""])
    named.press("game")
    assert named.view.title == "{0}%s draws"
    assert [row.name for row in named.view.standings] == ["{0}%s", "Player 2", "Player 3"]


def test_undo_after_stopping_too_soon_keeps_the_word_and_the_earlier_verdict():
    table = forehead()
    draw(table)
    table.press("guessed", 1)
    table.press("next")
    word = draw(table, ms=4000)
    table.press("undo")
    assert (table.view.screen, totals(table)) == ("paused", [2, 2, 0, 0])
    assert (table.read(), table.view.clock.left(table.now)) == (word, 26_000)
    table.press("undo")
    assert (table.view.screen, totals(table)) == ("verdict", [0, 0, 0, 0])


def test_a_word_seen_during_a_pause_can_be_swapped():
    table = forehead()
    table.read()
    table.press("start")
    table.wait(4000)
    table.press("pause")
    seen = table.read()
    table.press("swap")
    assert table.read() != seen
    assert table.view.caption.endswith("Word 1/4") and table.view.clock.left(table.now) == 30_000


def test_a_word_swapped_in_during_the_second_attempt_starts_at_the_first():
    table = forehead()
    draw(table, ms=30_000)
    table.press("nobody")
    table.press("swap")
    assert (table.view.title, table.view.hint) == ("Player 1 draws", "Only Player 1 may look.")
    draw(table)
    table.press("guessed", 1)
    assert totals(table)[:2] == [2, 2]
