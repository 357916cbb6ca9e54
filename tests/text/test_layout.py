import io
import json
import random
import subprocess

import pytest

from sketchglass.text import TERM_BOX, Font, fit, shorten, wrap
from sketchglass.text.direction import display_order, starts_right
from sketchglass.text.font import pack_font
from sketchglass_host.decks.checks import is_ordered_rightly
from sketchglass_host.decks.fonts import is_shipped, term_fonts
from sketchglass_host.drive import firmware_root
from support.micropython import micropython_path

FONTS = term_fonts({})
LETTERS = [*map(chr, range(32, 127)), *"…熊猫。우산אבגדה"]
EVEN = Font(io.BytesIO(pack_font(1, 1, dict.fromkeys(LETTERS, ((1, 0, 0, 0, 0), b"")))))


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("", 5, [""]),
        ("ab cd ef", 5, ["ab cd", "ef"]),
        ("ab\n\ncd", 5, ["ab", "", "cd"]),
        ("yo-yos", 5, ["yo-", "yos"]),
        ("a abcdefg", 5, ["a", "abcd-", "efg"]),
        ("熊猫熊猫。熊", 4, ["熊猫熊", "猫。熊"]),
        ("우산우산우", 4, ["우산우산", "우"]),
        ("אב גד הא", 5, ["דג בא", "אה"]),
    ],
)
def test_lines_break_where_a_reader_expects(text, width, lines):
    assert wrap(text, EVEN, width) == lines


def test_a_smaller_font_is_preferred_to_a_split_word():
    title, body, _ = FONTS
    assert fit("owl", FONTS, *TERM_BOX) == (title, ["owl"])
    assert fit("Schneeballschlachtfeld", FONTS, *TERM_BOX) == (body, ["Schneeballschlachtfeld"])
    assert fit("owl " * 90, FONTS, *TERM_BOX) is None


def test_any_sixty_characters_fit_whole():
    shipped = [c for c in map(chr, range(33, 0x2300)) if is_shipped(c)]
    widest = sorted(shipped, key=FONTS[-1].width)[-5:]
    chance = random.Random(8)
    texts = [((widest[-1] * length + " ") * 60)[:60].strip() for length in range(1, 61)]
    for pool in (shipped + [" "] * 60, widest * 3 + [" ", "-"]):
        texts += [" ".join("".join(chance.choices(pool, k=60)).split()) for _ in range(100)]
    for text in texts:
        font, lines = fit(text, FONTS, *TERM_BOX)
        assert max(map(font.width, lines)) <= TERM_BOX[0]
        assert len(lines) * font.height <= TERM_BOX[1]
        unbroken = str.maketrans("", "", " -")
        assert "".join(lines).translate(unbroken) == text.translate(unbroken)


def test_a_long_name_ends_in_an_ellipsis():
    assert shorten("abcde", EVEN, 5) == "abcde"
    assert shorten("abc def", EVEN, 5) == "abc…"
    assert shorten("אבגדה", EVEN, 3) == "…בא"


def test_brackets_are_mirrored_and_numbers_are_not():
    assert display_order("אב (גד) 1.5", True) == "1.5 (דג) בא"


def mixed_lines(count):
    words = ["אב", "גדה", "ג׳ד", "TV", "éa", "7", "3.5", "50%", "1-2", "$4", "(אב)", "(x)", "[7]"]
    joints = [" ", " ", " ", "-", ", ", "! ", "/", ' "', ": ", ""]
    chance = random.Random(9)
    for _ in range(count):
        parts = (chance.choice(words) + chance.choice(joints) for _ in range(chance.randint(1, 5)))
        yield "".join(parts).strip()


def test_right_to_left_order_agrees_with_a_full_implementation():
    lines = list(mixed_lines(4000))
    assert [line for line in lines if not is_ordered_rightly(line, starts_right(line))] == []


ON_MICROPYTHON = """
import io, json, sys

try:
    import zlib
except ImportError:  # CircuitPython has it, MicroPython does not
    import deflate

    class zlib:
        def decompress(data):
            return deflate.DeflateIO(io.BytesIO(data)).read()

    sys.modules["zlib"] = zlib

sys.path.append(sys.argv[1] + "/lib")
from sketchglass.text import TERM_BOX, TERM_FONTS, Font, fit, shorten

fonts = [Font(open(sys.argv[1] + "/fonts/" + size + ".sgf", "rb")) for size in TERM_FONTS]
for text in json.load(sys.stdin):
    font, lines = fit(text, fonts, *TERM_BOX)
    part = Font(io.BytesIO(font.subset(text + "a")))
    ink = sum(part.pixels(part.glyph("a")))
    print(json.dumps([font.height, lines, shorten(text, font, 90), ink]))
"""


def test_micropython_lays_text_out_the_same():
    texts = [*mixed_lines(100), "Щ" * 60, "crème brûlée – für Große " * 2, "W" * 19 + " 熊猫。"]
    command = [micropython_path(), "-c", ON_MICROPYTHON, firmware_root()]
    output = subprocess.check_output(command, input=json.dumps(texts, ensure_ascii=False).encode())
    for text, line in zip(texts, output.splitlines(), strict=True):
        font, lines = fit(text, FONTS, *TERM_BOX)
        ink = sum(font.pixels(font.glyph("a")))
        assert json.loads(line) == [font.height, lines, shorten(text, font, 90), ink]
