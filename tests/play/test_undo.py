"""Undo takes back a verdict, and must cost nothing that came after it."""

import pytest

from sketchglass_host.decks import Term, build_deck
from support.lcd import Lcd
from support.tables import draw, forehead, teams, totals


def wrong_verdict():
    table = forehead()
    draw(table)
    table.press("guessed", 1)
    table.press("next")
    return table


@pytest.mark.parametrize("restart", [False, True])
def test_the_word_that_the_artist_has_since_read_is_dealt_again(restart):
    table = wrong_verdict()
    word = table.read()
    table.press("undo")
    if restart:
        table.switch_on()
        table.press("game")
    table.press("guessed", 2)
    table.press("next")
    assert (table.read(), totals(table)) == (word, [2, 0, 2, 0])
    assert draw(table) == word
    table.press("foul")
    table.press("next")
    assert table.read() != word


def test_a_half_drawn_word_comes_back_paused_with_its_time_and_its_drawing():
    with Lcd(pad=True) as lcd:
        lcd.tap("forehead", "begin")
        lcd.read()
        lcd.tap("start", "stop")
        lcd.choose_first("guessed")
        lcd.tap("next")
        word = lcd.read()
        lcd.tap("start")
        lcd.doodle()
        lcd.tap("pause")
        lcd.run(500)
        left, ink, picture = (
            lcd.view.clock.left(0),
            lcd.app.pad_sync.drawing.read(),
            lcd.pad.pixels(),
        )
        picture = picture.copy()
        lcd.tap("undo", "foul", "next")
        lcd.run(1500)
        assert (lcd.view.screen, lcd.view.clock.left(0), lcd.read()) == ("paused", left, word)
        assert ink and lcd.app.pad_sync.drawing.read() == ink
        assert (lcd.pad.pixels() == picture).all()


def test_a_word_that_redo_brought_back_is_not_dealt_a_second_time():
    table = wrong_verdict()
    word = table.read()
    for action in ("undo", "redo"):
        table.press(action)
    assert draw(table) == word
    table.press("foul")
    table.press("next")
    assert table.read() != word


def test_the_three_words_to_choose_from_come_back_with_the_chosen_one_up():
    table = wrong_verdict()
    table.evening.match.offers_three = True
    table.press("swap")
    table.evening.match.history.past.pop()
    table.press("other")
    word = table.read()
    for action in ("undo", "foul", "next"):
        table.press(action)
    assert (table.read(), table.view.find("other").label) == (word, "Word 2 of 3")


@pytest.mark.parametrize(("verdict", "same_reader"), [("guessed", True), ("nobody", False)])
def test_in_teams_it_comes_back_only_for_whoever_read_it(verdict, same_reader):
    table = teams(decks=[build_deck("Plain", [Term(f"word {n}") for n in range(99)])])
    table.press("next")
    team = table.view.who
    draw(table)
    for action in (("guessed", team), ("roll",), ("next",)):
        table.press(*action)
    word = table.read()
    table.press("undo")
    table.press("undo")
    table.press(verdict, team if same_reader else None)
    while table.view.screen != "read":
        table.press(table.view.primary.id)
    assert (table.read() == word) == same_reader
