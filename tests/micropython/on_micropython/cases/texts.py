"""Damaged and very large fonts, both directions of writing, and awkward line breaks."""

import io

from checks import refusal

from sketchglass.text import layout
from sketchglass.text.direction import display_order
from sketchglass.text.font import Font, FontError, pack_font


def font_file(advances):
    return pack_font(8, 6, {key: ((advances[key], 0, 0, 1, 2), b"\1\3") for key in advances})


def check_fonts(_):
    data = font_file({"a": 2})
    for damaged in (b"X" + data[1:], data[:-1]):
        yield refusal(FontError, Font, io.BytesIO(damaged))
    assert not Font(io.BytesIO(font_file({"a": 0}))).has("a")

    large = Font(io.BytesIO(font_file({chr(0x4E00 + step): 1 + step % 9 for step in range(800)})))
    assert large.width("\u4e00\u4e08x") == 10
    pair = Font(io.BytesIO(data)).with_extra(large)
    pair.close()
    assert pair.pixels(pair.glyph("\u4e08")) == b"\1\3"
    large.close()


def check_directions(_):
    assert display_order("א b 12", True) == "b 12 א"
    for line in ("abc 12 שלום", "(שלום) 1.5% [x]", "עוגה a-1 «ב»", "12:30 א", ""):
        yield display_order(line, False), display_order(line, True)


def check_line_breaks(_):
    font = Font(io.BytesIO(font_file({"a": 2, " ": 1, "i": 1, "-": 2})))
    # The hyphen finds room only where the word starts, so none is needed.
    assert layout._lines("aa iiiiii", font, 7, layout._ANY_WORD, False) == ["aa", "iiiiii"]
    assert not layout._may_break(ord("-"), ord(" "))
    for width in range(3, 12):
        yield layout.wrap("aaaa ii-aii  a", font, width)
