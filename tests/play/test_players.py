"""Players leave and join a game of Forehead."""

import pytest

from support.evening import Table
from support.tables import draw, forehead, plain_deck, totals


def press(table, *actions):
    for action in actions:
        table.press(*action) if isinstance(action, tuple) else table.press(action)


def tap(seat):
    return ("more", str(seat))


def play_turn(table):
    """Returns its artist."""
    if table.view.screen == "scores":
        table.press("next")
    artist = table.view.artist
    while table.view.screen not in ("scores", "winner"):
        draw(table)
        press(table, "foul", "next")
    return artist


def before_the_last_turn(first):
    table = Table([plain_deck()])
    press(table, "forehead", *[("more", "first")] * (first + 1))
    for name in ("house_rules", "turns_each", "words_a_turn"):
        table.kit.settings[name] = 1
    table.press("begin")
    for _ in range(3):
        play_turn(table)
    return table


def test_tapping_the_next_artist_twice_changes_nothing():
    table = forehead()
    play_turn(table)
    before = table.view
    press(table, "seats", tap(1), tap(1), "game")
    assert (table.view.artist, table.view.caption) == ("Player 2", before.caption)
    assert table.view.undoes == before.undoes


@pytest.mark.parametrize("first", range(4))
def test_a_replacement_takes_the_turn_of_the_last_artist(first):
    table = before_the_last_turn(first)
    press(table, "seats", tap((first + 3) % 4))
    assert table.view.notices == ["Nobody is left to draw: the game will end."]
    table.press("join")
    assert not table.view.notices
    table.press("game")
    table.switch_on()
    table.press("game")
    assert table.view.caption == "After turn 3 of 4"
    assert (play_turn(table), table.view.screen) == ("Player 5", "winner")


def test_the_last_artist_may_also_leave_for_good():
    table = before_the_last_turn(0)
    press(table, "seats", tap(3), "game")
    assert table.view.screen == "winner"
    table.press("undo")
    assert table.view.artist == "Player 4"


def test_an_artist_leaves_in_mid_turn_and_undo_brings_back_the_turn_and_its_word():
    table = forehead()
    first = draw(table)
    press(table, ("guessed", 2), "next")
    word = table.read()
    table.press("start")
    table.wait(4000)
    press(table, "pause", "menu", "seats")
    assert table.view.notices == ["In mid-turn, only the artist can leave."]
    assert not table.view.find(*tap(1)) and not table.view.find("join")
    press(table, tap(0), "game")
    assert (table.view.hint, table.view.word) == ("Pass the pad to Player 2.", "")
    table.press("undo")
    assert (table.read(), table.view.clock.left(0)) == (word, 26_000)
    table.press("redo")
    table.switch_on()
    table.press("game")
    assert (play_turn(table), totals(table)) == ("Player 2", [2, 0, 2, 0])
    press(table, "correct", *[("more", "word")] * 4)
    assert table.view.options[0].value == first, "the words that were never played are left out"


@pytest.mark.parametrize("mid_turn", [False, True])
def test_three_players_are_told_why_nobody_can_leave_and_can_bring_in_another(mid_turn):
    table = forehead(3)
    if mid_turn:
        draw(table)
    press(table, "menu", "seats")
    assert table.view.notices == ["Three must stay. Add a player first."]
    press(table, "join", tap(0), "game")
    assert (table.view.screen, table.view.artist, len(totals(table))) == ("read", "Player 2", 4)
