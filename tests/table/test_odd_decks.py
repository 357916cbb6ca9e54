"""Decks with glyphs of their own, and no deck at all, on the units' own screens."""

import pytest

from sketchglass_host.decks import build_from_file
from support.fonts import make_ttf
from support.lcd import Lcd


def pictures_of(word, folder):
    """The table's secret card and result, and the pad's answer."""
    (folder / "words.txt").write_text(word, encoding="utf-8")
    font = make_ttf(folder / "bars.ttf", word)
    deck = build_from_file(folder / "words.txt", font=font).data
    with Lcd(pad=True, decks={"words.sgd": deck}) as lcd:
        lcd.tap("forehead", "begin")
        assert lcd.hold_word() == word
        card = lcd.unit.pixels()[106:202].tobytes()
        lcd.unit.touch([])
        lcd.run(200)
        lcd.tap("start", "foul")
        lcd.run(1500)
        return card, lcd.unit.pixels()[106:190].tobytes(), lcd.pad.pixels().tobytes()


@pytest.mark.parametrize("words", [("熊猫", "猫熊"), ("אבג", "גבא")])
def test_a_decks_own_glyphs_reach_the_table_and_the_pad(words, tmp_path):
    # Without the glyphs, both words would be the same row of question marks.
    first, second = (pictures_of(word, tmp_path) for word in words)
    assert [a != b for a, b in zip(first, second, strict=True)] == [True] * 3


def test_without_a_deck_the_setup_says_how_to_add_one_and_the_hourglass_works():
    with Lcd(decks={}) as lcd:
        lcd.tap("teams")
        lcd.press()
        assert lcd.view.screen == "setup" and "deck flash" in lcd.view.notices[0]
        lcd.tap("home", ("timer", 30))
        assert lcd.view.clock.running
