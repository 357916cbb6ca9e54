"""A unit's language and the languages of its decks."""

import pytest

from sketchglass.lang import LANGUAGES
from sketchglass_host.decks import build_deck
from sketchglass_host.decks.shipped import STEM_BY_LANGUAGE, builtin_deck
from support.evening import Table
from support.tables import draw, forehead, plain_deck, totals


def unit_with(*stems):
    return Table([builtin_deck(stem) for stem in sorted(stems)])


def set_language(table, code):
    table.press("settings")
    while table.kit.language != code:
        table.press("more", "language")
    table.press("back")


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_new_unit_starts_in_the_language_of_its_deck_and_keeps_it(code):
    table = unit_with(STEM_BY_LANGUAGE[code], "pictures")
    table.press("forehead")
    assert (table.kit.language, table.view.notices) == (code, [])
    assert table.kit.chosen_deck() is table.kit.decks[0]
    table.decks += [build_deck("Zoo", ["cat"])]
    table.switch_on()
    assert table.kit.language == code


def test_a_unit_with_english_words_or_a_past_stays_in_english():
    assert unit_with("deutsch", "english", "pictures").kit.language == "en"
    table = unit_with("english")
    table.decks = [builtin_deck("francais")]
    table.switch_on()
    assert table.kit.language == "en"


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_unit_says_how_to_get_a_deck_in_its_language_until_it_has_one(code):
    table = unit_with("deutsch" if code == "en" else "english", "pictures")
    set_language(table, code)
    table.press("forehead")
    (notice,) = table.view.notices
    assert table.view.primary.id == "begin"

    table.decks += [builtin_deck(notice.partition("\nsketchglass deck flash ")[2])]
    table.switch_on()
    table.press("forehead")
    assert table.view.notices == []
    assert table.kit.chosen_deck() is table.kit.decks[-1]
    assert table.kit.chosen_deck().language == code


def test_the_warning_about_a_saved_game_comes_before_that_advice():
    table = unit_with("pictures")
    for action in ("forehead", "begin", "menu", "home", "forehead"):
        table.press(action)
    assert table.view.notices == ["This replaces the saved game."]


@pytest.mark.parametrize(("answer", "word"), [("keep_words", "word"), ("change_words", "Wort")])
def test_a_change_of_language_in_mid_game_asks_about_the_words(answer, word):
    german = build_deck("Wörter", [f"Wort {number}" for number in range(20)], language="de")
    table = forehead(decks=[plain_deck(), german])
    draw(table)
    for action in (("guessed", 1), ("next",), ("menu",), ("settings",), ("more", "language")):
        table.press(*action)
    table.switch_on()
    table.press("game")
    assert table.view.hint.startswith("Die Wörter sind aus Plain. Weiter mit Wörter?")
    table.press(answer)
    table.switch_on()
    table.press("game")
    assert (table.read().split()[0], totals(table)) == (word, [2, 2, 0, 0])


def test_choosing_a_language_that_has_no_deck_says_so():
    table = forehead()
    for action in (("menu",), ("settings",), ("more", "language")):
        table.press(*action)
    assert table.view.notices[0].startswith("Kein deutscher Stapel")


@pytest.mark.parametrize(
    ("chosen", "steps", "offered"),
    [("Pictures", 1, "Pictures"), ("Zoo", len(LANGUAGES), "Zoo"), ("Zoo", 1, "Deutsch")],
)
def test_a_change_of_language_drops_only_a_deck_in_another_language(chosen, steps, offered):
    table = unit_with("deutsch", "english", "pictures")
    table.decks += [build_deck("Zoo", ["cat"])]
    table.switch_on()
    decks = {deck.name: deck for deck in table.kit.decks}
    table.kit.choose_deck(decks[chosen])
    table.press("settings")
    for _ in range(steps):
        table.press("more", "language")
    assert table.kit.chosen_deck() is decks[offered]
