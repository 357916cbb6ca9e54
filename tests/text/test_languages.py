import pytest

from sketchglass import lang
from sketchglass.text import Font, wrap
from sketchglass_host.locations import firmware_root


@pytest.fixture(scope="module")
def font():
    with open(firmware_root() / "fonts" / "small.sgf", "rb") as file:
        yield Font(file)


@pytest.mark.parametrize("language", lang.LANGUAGES)
def test_a_language_has_every_text_with_its_blanks_in_letters_that_the_fonts_have(language, font):
    english, texts = lang.texts("en"), lang.texts(language)
    assert texts.keys() == english.keys()
    for key, text in texts.items():
        assert text.count("{}") == text.count("{") == english[key].count("{}"), key
        assert all(font.has(letter) for letter in text.replace("\n", "")), key


def test_french_punctuation_never_starts_a_line(font):
    assert wrap("Qui a trouvé ?", font, font.width("Qui a trouvé")) == ["Qui a", "trouvé ?"]
