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
    assert table.view.notices == ["No more can leave: three must stay."]
    press(table, "join", tap(0), "game")
    assert (table.view.screen, table.view.artist, len(totals(table))) == ("read", "Player 2", 4)


def after_ada_and_cy_left():
    table = forehead(7)
    table.kit.set_names(["Ada", "Bo", "Cy", "Dee"], [])
    press(table, "menu", "seats", tap(0), tap(2), "game", "menu", "end_game", "forehead")
    return table


def test_play_again_keeps_each_players_number_and_name_twice_over():
    table = after_ada_and_cy_left()
    for _ in range(2):
        assert (table.view.number, table.view.hint) == (5, "Keep your numbers: 2, 4, 5, 6, 7.")
        press(table, ("more", "first"), "begin")
        table.switch_on()
        table.kit.set_names(["Ada", "Bo", "Cy", "Dee"], [])
        table.press("game")
        artists = [play_turn(table) for _ in range(10)]
        assert artists == ["Bo", "Dee", "Player 5", "Player 6", "Player 7"] * 2
        assert [row.number for row in table.view.standings] == [1, 3, 4, 5, 6]
        table.press("forehead")


def test_another_head_count_counts_off_afresh():
    table = after_ada_and_cy_left()
    press(table, ("players", 4), "begin")
    assert [row.name for row in table.view.standings] == ["Ada", "Bo", "Cy", "Dee"]


@pytest.mark.parametrize(
    ("pads", "phones", "between", "before"),
    [
        ({0: 80}, False, "Pass the pad to Player 2.", "Pad on your forehead"),
        ({0: 80}, True, "Player 2 draws next.", "Pad on your forehead"),
        ({0: 80, 1: 80}, False, "Player 2 draws next.", "Any pad will do."),
    ],
)
def test_only_a_single_pad_is_passed_on(pads, phones, between, before):
    table = forehead()
    table.kit.status.pads, table.kit.status.phones = pads, phones
    play_turn(table)
    assert table.view.hint == between
    table.press("next")
    table.read()
    assert table.view.hint.startswith(before)


def test_an_answer_shows_that_words_chips_and_the_scores_show_the_turns():
    table, gains = forehead(), []
    for verdict in (("guessed", 1), "foul", ("guessed", 2), "foul"):
        draw(table)
        press(table, verdict)
        gains.append([row.gained for row in table.view.standings])
        table.press("next")
    assert gains == [[2, 2, 0, 0], [0] * 4, [2, 0, 2, 0], [0] * 4]
    assert [row.gained for row in table.view.standings] == [4, 2, 2, 0]


def test_only_players_without_names_are_asked_to_count_off():
    table = Table([plain_deck()], players=("Ann", "Bo", "Cy", "Di"))
    table.press("forehead")
    assert table.view.hint == "Draw blind on your forehead; the others guess."
    table.press("players", 5)
    assert table.view.hint.startswith("Count off clockwise. Draw blind")


def test_the_menus_scores_mark_those_who_have_left():
    table = forehead()
    table.evening.seat_players([0, 1, 3])
    table.press("menu")
    assert table.view.name_of(table.view.standings[2]) == "(Player 3)"
