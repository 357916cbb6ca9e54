import io

import pytest

from sketchglass.store.deck import Deck
from sketchglass.text import TERM_BOX, TERM_FONTS, fit
from sketchglass_host.decks.fonts import shipped_font
from sketchglass_host.decks.terms import initial_of
from sketchglass_host.errors import UserError
from support.fonts import make_ttf
from support.lists import brief


@pytest.mark.parametrize(
    ("text", "language", "initial"),
    [
        ("de l'eau", "fr", "E"),
        ("de la farine", "fr", "F"),
        ("le T-shirt", "fr", "T"),
        ("un(e) élève", "fr", "É"),
        ("éclair", "fr", "É"),
        ("ёжик", "ru", "Ё"),
        ("ήλιος", "el", "Ή"),
        ("¿qué?", "es", "Q"),
        ("7 dwarfs", "en", "7"),
        ("iglo", "en", "I"),
        ("iglo", "tr", "İ"),
        ("iglo", "az-latn", "İ"),
        ("ırmak", "tr", "I"),
        ("ijsbeer", "nl", "IJ"),
        ("კატა", "ka", "კ"),
        ("熊猫", "zh", "熊"),
        ("猫", "zh", ""),
        ("달", "ko", ""),
        ("X!", "en", ""),
        ("?!", "en", ""),
    ],
)
def test_the_initial_is_a_capital_and_never_the_whole_answer(text, language, initial):
    assert initial_of(text, language) == initial


def test_latin_greek_and_cyrillic_need_no_font(load):
    words = "żółć | Ștefan | phở | ψάρι | ґанок | ђак | „Öl“ – 3×4…"
    built = load("a.txt", words.replace(" | ", "\n"))
    assert (brief(built), built.fonts) == (words, {})


def test_turkish_is_noticed_and_keeps_its_two_kinds_of_i_apart(load):
    built = load("a.txt", "sır\nsir\nSIR\nSİR\nip")
    assert brief(built) == "sır | sir | ip"
    assert [entry.reason for entry in built.skipped] == [
        "duplicate of line 1",
        "duplicate of line 2",
    ]
    assert (built.language, built.terms[2].initial) == ("tr", "İ")


@pytest.mark.parametrize(
    ("word", "script"), [("熊猫", "Chinese"), ("우산", "Korean"), ("ענן", "Hebrew")]
)
def test_another_script_asks_for_a_font_and_then_shows(load, tmp_path, word, script):
    with pytest.raises(UserError, match=f"{script}.*--font"):
        load("a.txt", word)
    font = make_ttf(tmp_path / "bars.ttf", word + "犬z")
    deck = Deck(io.BytesIO(load("a.txt", f"{word}\nzoo", font=font).data))
    deck.verify()
    for size in TERM_FONTS:
        extra = deck.extra_font(size)
        assert [c for c in word + "犬z" if extra.has(c)] == list(word)
        both = shipped_font(size).with_extra(extra)
        assert all(3 in both.pixels(both.glyph(c)) for c in word + "z")
        shown = word[::-1] if script == "Hebrew" else word
        assert fit(deck.term(0).text, [both], *TERM_BOX)[1] == [shown]


@pytest.mark.parametrize(
    ("word", "named"),
    [("قِطة", "Arabic"), ("बिल्ली", "Devanagari"), ("แมว", "Thai"), ("עָנָן", "HEBREW POINT")],
)
def test_a_script_that_would_come_out_wrong_is_refused_by_name(load, tmp_path, word, named):
    for font in (None, make_ttf(tmp_path / "bars.ttf", word)):
        with pytest.raises(UserError, match=f"{named}.*cannot be shown correctly"):
            load("a.txt", word, font=font)


def test_what_the_font_lacks_leaves_blank_or_cannot_fit_is_skipped(load, tmp_path):
    font = make_ttf(tmp_path / "wide.ttf", "猫", advance=2000, blank="犬")
    built = load("a.txt", "\n".join(["猫", "熊", "犬", "猫" * 60]), font=font, partial=True)
    assert brief(built) == "猫"
    for entry, cause in zip(built.skipped, ("not in wide.ttf", "blank", "too long"), strict=True):
        assert cause in entry.reason


def test_sixty_chinese_characters_fit(load, tmp_path):
    assert brief(load("a.txt", "猫" * 60, font=make_ttf(tmp_path / "f.ttf", "猫"))) == "猫" * 60


def test_a_term_that_the_units_would_put_in_the_wrong_order_is_skipped(load, tmp_path):
    font = make_ttf(tmp_path / "bars.ttf", "אב‰")
    built = load("a.txt", "אב 50%\nאב 5‰", font=font)
    assert brief(built) == "אב 50%"
    assert "cannot be shown correctly" in built.skipped[0].reason


def test_the_decks_name_gets_glyphs_too_or_a_warning(load, tmp_path):
    font = make_ttf(tmp_path / "bars.ttf", "猫")
    assert "--name" in load("猫.txt", "owl").warnings[-1]
    assert "--name" not in load("猫.txt", "owl", font=font).warnings[-1]


def test_a_file_that_is_no_font_is_named(load, save, tmp_path):
    whole = make_ttf(tmp_path / "bars.ttf", "猫").read_bytes()
    for content in (b"", b"not a font at all", whole[:200]):
        with pytest.raises(UserError, match="bad.ttf is not a usable font"):
            load("a.txt", "猫", font=save("bad.ttf", content))
