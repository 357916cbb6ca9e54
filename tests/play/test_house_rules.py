"""House rules, and mending what went wrong: undo, redo and corrections."""

import pytest

from sketchglass_host.decks import Term, build_deck
from sketchglass_host.demo.script import Script
from support.evening import Table
from support.tables import draw, forehead, plain_deck, read_all, sorted_deck, teams, totals


def with_rules(game, **rules):
    table = Table([sorted_deck()])
    table.press(game)
    table.press("more", "house_rules")
    for name, value in rules.items():
        while table.kit.settings[name] != value:
            table.press("more", name)
    if game == "forehead":
        table.press("more", "first")
    table.press("begin")
    return table


def score(table, guesser):
    word = draw(table)
    table.press("guessed", guesser)
    return word


def finish_turn(table):
    while table.view.screen != "scores":
        if table.view.screen == "read":
            draw(table)
            table.press("foul")
        table.press("next")


def test_seconds_words_and_turns_can_be_changed_and_one_choice_restores_the_printed_rules():
    table = with_rules("forehead", forehead_seconds=45, words_a_turn=2, turns_each=1)
    assert (table.view.caption, table.view.clock.total_ms) == ("Turn 1/4 · Word 1/2", 45_000)
    table.switch_on()
    table.press("game")
    assert len(table.play(Script("forehead", 4, 1))[0]) == 8
    table.press("forehead")
    table.press("more", "house_rules")
    table.press("begin")
    assert (table.view.caption, table.view.clock.total_ms) == ("Turn 1/8 · Word 1/4", 30_000)


def test_forehead_starts_on_easy_and_teams_on_mixed():
    table = Table([sorted_deck()])
    for game, level in (("forehead", "Easy"), ("teams", "Mixed")):
        table.press(game)
        assert ("difficulty", "Difficulty", level) in table.view.options
        table.press("home")


def test_the_artist_chooses_one_of_three_words():
    table = with_rules("forehead", three_words=1)
    words = []
    for _ in range(4):
        words.append(table.read())
        table.press("other")
    assert len(set(words)) == 3 and words[3] == words[0]
    assert table.view.find("other").label == "Word 2 of 3" and not table.view.find("start")
    assert score(table, 1) == table.view.word == words[1]


def test_a_player_leaves_with_their_chips_and_another_joins_with_none():
    table = forehead(4)
    score(table, 1)
    finish_turn(table)
    table.press("seats")
    table.press("more", "1")
    assert not table.view.find("more", "0"), "three must stay"
    table.press("join")
    table.press("game")
    table.switch_on()
    table.press("game")
    assert totals(table) == [2, 2, 0, 0, 0] and table.view.caption == "After turn 1 of 8"
    artists = []
    while table.view.screen != "winner":
        artists.append(table.view.who)
        table.press("next")
        draw(table)
        assert 1 not in [action.arg for action in table.view.choices]
        table.press("foul")
        for _ in range(3):
            table.press("next")
            draw(table)
            table.press("foul")
        table.press("next")
    assert artists == [2, 3, 4, 0, 2, 3, 4]


def test_an_earlier_verdict_is_corrected_and_nothing_else_is_touched():
    table = forehead()
    first = score(table, 1)
    table.press("next")
    score(table, 3)
    table.press("next")
    secret = table.read()
    table.press("start")
    table.wait(7000)
    for action in (("pause",), ("menu",), ("correct",), ("more", "word"), ("more", "guesser")):
        table.press(*action)
    assert [option.value for option in table.view.options] == [first, "Player 3", "2: first try"]
    table.press("game")
    assert totals(table) == [4, 0, 2, 2]
    assert (table.read(), table.view.clock.left(0)) == (secret, 23_000)
    table.switch_on()
    table.press("game")
    table.press("resume")
    table.wait(3000)
    table.press("pause")
    assert table.view.find("undo").label == "Undo: Fix score"
    table.press("undo")
    assert (totals(table), table.view.undone) == ([4, 2, 0, 2], "Undone: the score fix")
    assert (table.read(), table.view.clock.left(0)) == (secret, 20_000)


def test_undo_says_what_it_takes_back_and_redo_brings_back_a_word_that_was_won():
    table = forehead()
    score(table, 1)
    table.press("next")
    won = score(table, 2)
    assert table.view.find("undo").label == "Undo: Guess"
    table.press("undo")
    table.press("undo")
    assert (totals(table), table.view.undone) == ([0] * 4, "Undone: Player 2 got it!")
    table.switch_on()
    table.press("game")
    table.press("redo")
    table.press("redo")
    assert (totals(table), table.view.word, table.view.find("redo")) == ([4, 2, 2, 0], won, None)


def test_redo_brings_back_a_half_drawn_word_as_a_secret():
    table = forehead()
    score(table, 1)
    table.press("next")
    secret = table.read()
    table.press("start")
    table.wait(9000)
    for action in ("pause", "undo", "redo"):
        table.press(action)
    assert (table.view.word, table.read(), table.view.clock.left(0)) == ("", secret, 21_000)


@pytest.mark.parametrize("game", ["forehead", "teams"])
def test_a_swap_is_undone_as_a_swap(game):
    table = forehead() if game == "forehead" else teams()
    if game == "teams":
        table.press("next")
    draw(table)
    table.press("foul")
    table.press("next")
    before, secret = totals(table), table.read()
    table.press("swap")
    assert table.view.undoes == "Swap"
    table.press("undo")
    assert (table.view.screen, table.read(), totals(table)) == ("read", secret, before)


def test_in_an_all_play_everyone_reads_before_the_start_and_again_in_a_pause():
    deck = build_deck("Marked", [Term(f"word {n}", all_play=True) for n in range(20)])
    table = teams(6, 3, decks=[deck])
    table.press("next")
    for _ in range(3):
        assert not table.view.find("start")
        word = table.read()
    for action in (("start",), ("foul",), ("foul", 1)):
        table.press(*action)
    assert table.read() == word
    table.press("swap")
    assert len(table.view.readers) == 2 and read_all(table) != word
    table.press("start")
    table.press("stop")
    assert [action.arg for action in table.view.choices] == [0, 2], "a foul outlasts a swap"


def test_a_finished_game_asks_for_no_deck():
    table = forehead()
    table.press("menu")
    table.press("end_game")
    table.decks = [plain_deck(name="Other", word="other")]
    table.switch_on()
    table.press("game")
    assert table.view.screen == "winner"
    table.press("undo")
    assert table.view.screen == "deck"


def test_of_three_words_none_is_offered_twice_or_is_the_one_just_played():
    for seed in range(12):
        table = Table([plain_deck(7)], seed)
        table.press("forehead")
        table.kit.settings["house_rules"] = table.kit.settings["three_words"] = 1
        table.press("begin")
        played = ""
        for _ in range(12):
            offered = []
            for _ in range(3):
                table.press("other")
                offered.append(table.read())
            assert len({played, *offered}) == 4
            played = offered[-1]
            table.press("swap")


def test_a_word_cannot_be_credited_to_somebody_who_joined_later():
    table = with_rules("forehead")
    score(table, 1)
    finish_turn(table)
    for action in ("seats", "join", "game", "correct"):
        table.press(action)
    for _ in range(6):
        table.press("more", "guesser")
        assert table.view.options[1].value != "Player 5"


def test_an_artist_who_leaves_takes_the_word_along():
    table = with_rules("forehead")
    word = table.read()
    table.press("menu")
    table.press("seats")
    table.press("more", "0")
    table.press("game")
    assert table.view.artist == "Player 2" and table.read() != word


def test_a_glance_is_nobodys_turn_to_read_an_all_play():
    table = teams(6, 3, [build_deck("All", [Term(f"w{n}", all_play=True) for n in range(9)])])
    table.press("next")
    for _ in range(3):
        table.read(200)
    assert not table.view.find("start")
    read_all(table)
    assert table.view.find("start")


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_a_tiny_deck_offers_as_many_different_words_as_it_has(size):
    for seed in range(8):
        table = Table([plain_deck(size)], seed)
        table.press("forehead")
        table.kit.settings["house_rules"] = table.kit.settings["three_words"] = 1
        table.press("begin")
        for _ in range(8):
            offered = {table.view.tools[0].label: table.read()}
            for _ in range(3 * (size > 1)):
                table.press("other")
                offered[table.view.tools[0].label] = table.read()
            assert len(offered) == len(set(offered.values())) == min(size, 3)
            table.press("swap")


def test_foreheads_house_rules_leave_teams_standard():
    table = Table([sorted_deck()])
    table.kit.settings["house_rules"] = table.kit.settings["words_a_turn"] = 1
    table.press("teams")
    assert (table.view.options[-1].value, table.view.caption[:8]) == ("Standard", "60 words")
    table.press("more", "house_rules")
    assert table.view.find("more", "teams_seconds")
    table.press("home")
    table.press("forehead")
    assert table.view.house_rules


def test_the_set_up_warns_if_the_deck_is_too_small_for_the_game():
    table = Table([plain_deck(7)])
    table.press("forehead")
    assert table.view.notices == ["Words will repeat: the deck has 7."]
    table.press("more", "house_rules")
    table.press("less", "game_ends")
    assert table.view.options[-1].value == "Each word once" and not table.view.notices
