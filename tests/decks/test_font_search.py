"""A list in another script finds its font on the PC unasked."""

import pytest
from fontTools.ttLib import TTCollection, TTFont

from sketchglass_host.decks import build_from_terms
from sketchglass_host.errors import UserError
from support.fonts import make_ttf
from support.lists import brief


@pytest.mark.parametrize("word", ["熊猫", "ねこ", "우산", "ענן"])
def test_a_font_is_found_among_broken_and_unfit_ones(load, font_folder, word):
    (font_folder / "Broken Sans.ttf").write_bytes(b"no font")
    make_ttf(font_folder / "Half Sans.ttf", word[0])
    (font_folder / "deep").mkdir()
    make_ttf(font_folder / "deep" / "Whole.TTF", word)
    built = load("a.txt", word)
    assert brief(built) == word and "letters from Whole.TTF" in built.read_as


@pytest.mark.parametrize(
    ("word", "language", "chosen"),
    [("猫", None, "SC"), ("猫", "ja", "JP"), ("猫ね", None, "JP"), ("猫", "zh-TW", "TC")],
)
def test_the_font_is_that_of_the_lists_country(load, font_folder, word, language, chosen):
    for country in ("JP", "SC", "TC", "SC-Thin"):
        make_ttf(font_folder / f"NotoSans{country}.ttf", "猫ね")
    assert f"NotoSans{chosen}.ttf" in load("a.txt", word, language=language).read_as


def test_a_collection_gives_the_face_that_has_the_script(load, font_folder, tmp_path):
    both = TTCollection()
    both.fonts = [TTFont(make_ttf(tmp_path / f"{n}.ttf", c)) for n, c in enumerate("ע猫")]
    both.save(font_folder / "both.ttc")
    assert brief(load("a.txt", "猫")) == "猫"


def test_hints_and_typed_terms_get_the_font_too(load, font_folder):
    make_ttf(font_folder / "bars.ttf", "猫")
    assert load("a.csv", "word,hint\ncat,猫").terms[0].hint == "猫"
    assert brief(build_from_terms("Mine", ["猫"])) == "猫"


def test_without_a_font_the_message_says_where_to_get_one(load):
    with pytest.raises(UserError, match="Noto Sans KR, free from fonts.google.com/noto"):
        load("a.txt", "우산")
