import pytest

from sketchglass_host.errors import UserError

MIXED = ["Bär", "ёжик", "ήλιος", "owl"]
CODE_PAGES = [
    ("cp1252", ["Bär", "Gießkanne", "Café"]),
    ("cp1252", ["crème brûlée", "piñata", "Rubik’s cube", "œuf"]),
    ("cp1252", ["blåbær", "sø", "ø"]),
    ("cp1252", ["coração", "maçã"]),
    ("cp1250", ["żółw", "łódź", "gęś"]),
    ("cp1250", ["kočka", "řeka", "žirafa", "loď"]),
    ("cp1250", ["čaša", "kuća", "žaba"]),
    ("cp1251", ["кошка", "Ёлка", "дом", "зонтик"]),
    ("cp1253", ["γάτα", "ήλιος", "σπίτι"]),
    ("cp1254", ["ağaç", "ıspanak", "güneş"]),
    ("cp1252", ["château", "âne", "vélo"]),
    ("mac-roman", ["Bär", "Löwe", "Tür", "Fuß"]),
    ("cp850", ["Bär", "Löwe", "Tür", "Fuß"]),
]


def texts(built):
    return [term.text for term in built.terms]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_with_or_without_a_mark(load, encoding, mark):
    assert texts(load("a.txt", (mark + "\r\n".join(MIXED)).encode(encoding))) == MIXED


@pytest.mark.parametrize(("encoding", "words"), CODE_PAGES)
def test_a_code_page_is_told_from_a_few_words(load, encoding, words):
    built = load("a.txt", "\r\n".join(words).encode(encoding))
    assert texts(built) == words
    assert "--encoding" in built.warnings[0]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", ["熊猫", "自行车", "长城", "月亮", "电话", "苹果", "雨伞", "火车"]),
        ("cp949", ["고양이", "자전거", "우산", "사과", "기차", "학교", "나무"]),
        ("cp932", ["ねこ", "自転車", "りんご", "カメラ", "でんしゃ"]),
        ("big5", ["熊貓", "腳踏車", "長城", "月亮", "電話", "蘋果"]),
        ("cp1255", ["חתול", "שולחן", "ענן", "בית"]),
    ],
)
def test_other_code_pages_are_read_rightly_or_asked_about(load, encoding, words):
    content = "\n".join(["owl", *words]).encode(encoding)
    try:
        built = load("a.txt", content, partial=True)
    except UserError as error:
        assert "--encoding" in str(error)
        built = load("a.txt", content, encoding=encoding, partial=True)
    assert [entry.text for entry in built.skipped] == words


def test_a_wrong_guess_shows_a_word_and_can_be_overruled(load):
    words = ["ąžuolas", "katė", "šuo", "jūra"]
    content = "\n".join(words).encode("cp1257")
    guessed = load("a.txt", content)
    assert f'"{guessed.terms[0].text}" looks wrong' in guessed.warnings[0]
    built = load("a.txt", content, encoding="windows-1257")
    assert texts(built) == words and "--encoding" not in built.warnings[0]


def test_one_bad_byte_in_a_utf8_file_can_be_tracked_down(load):
    content = "Bär\nLöwe\nTür\n".encode() + b"Fu\xdf\n"
    with pytest.raises(UserError, match="--encoding"):
        load("a.txt", content)
    with pytest.raises(UserError, match="Line 4 is not valid utf-8"):
        load("a.txt", content, encoding="utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0b"])
def test_an_unknown_encoding_is_named(load, encoding):
    with pytest.raises(UserError, match="--encoding"):
        load("a.txt", "owl", encoding=encoding)
