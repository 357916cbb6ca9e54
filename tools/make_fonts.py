"""Makes firmware/fonts/*.sgf from Source Sans Pro and our own icons.

Usage: python tools/make_fonts.py [FOLDER]
"""

import sys
import unicodedata
import zlib
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from font_icons import draw_icons
from fontTools.ttLib import TTFont
from PIL import Image

from sketchglass.text.font import DEFLATED, pack_font
from sketchglass_host.decks.raster import EM, PackedGlyph, open_face, pack_glyph, render_glyph

FACES = Path(str(distribution("font-source-sans-pro").locate_file("font_source_sans_pro/files")))
CAPITAL_HEIGHT = 0.655  # of the em
SPACE_WIDTH = 0.26  # the face's own space gets lost among so few pixels


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


LATIN = span(0x20, 0x7E) + span(0xA1, 0xAC) + span(0xAE, 0x17E) + "ȘșȚțƏəẞǦǧʻʼẀẁẂẃẄẅ"
PINYIN_AND_VIETNAMESE = span(0x1CD, 0x1DC) + "ƠơƯư" + span(0x1EA0, 0x1EF9)
GREEK = span(0x384, 0x3CE)
CYRILLIC = span(0x400, 0x45F) + "ҐґҒғҖҗҚқҢңҮүҰұҲҳҶҷҺһӘәӢӣӨөӮӯ"
PUNCTUATION = "–—‘’‚“”„•…‹›′″€№™−←↑→↓"
TEXT = LATIN + PINYIN_AND_VIETNAMESE + GREEK + CYRILLIC + PUNCTUATION
INITIALS = "".join(c for c in TEXT if unicodedata.category(c) in ("Lu", "Nd"))
GUESSES = " '()-?0123456789¿Œœ" + "".join(
    c for c in span(0x41, 0xFF) if unicodedata.category(c) in ("Lu", "Ll")
)


class Size(NamedTuple):
    weight: str
    em: int
    line: int
    ascent: int
    characters: str
    icon: int = 0


SIZES = {
    "small": Size("Semibold", EM["small"], 18, 14, TEXT, icon=14),
    "body": Size("Semibold", EM["body"], 24, 19, TEXT, icon=20),
    "title": Size("Bold", EM["title"], 34, 27, TEXT, icon=28),
    "digits": Size("Bold", 84, 60, 57, "0123456789:"),
    "initial": Size("Bold", 56, 68, 54, INITIALS),
    "large": Size("Bold", 44, 54, 42, GUESSES),
}


def icon_glyphs(size: Size) -> dict[str, PackedGlyph]:
    top = round(size.ascent - size.em * CAPITAL_HEIGHT / 2 - size.icon / 2)
    return {
        character: pack_glyph(
            image.resize((size.icon, size.icon), Image.Resampling.BOX),
            (0, -top),
            size.icon,
            size.line,
        )
        for character, image in draw_icons().items()
    }


def make_font(size: Size) -> bytes:
    path = FACES / f"SourceSansPro-{size.weight}.otf"
    face = open_face(path, size.em)
    drawn = TTFont(path).getBestCmap()
    glyphs = {
        character: render_glyph(face, character, size.line, size.ascent)
        for character in size.characters
        if ord(character) in drawn
    }
    # A running clock must not jitter.
    digit_width = max(glyphs[digit][0][0] for digit in "0123456789")
    for digit in "0123456789":
        metrics, picture = glyphs[digit]
        glyphs[digit] = (digit_width, *metrics[1:]), picture
    if size.icon:
        glyphs[" "] = (round(size.em * SPACE_WIDTH), 0, 0, 0, 0), b""
        glyphs |= dict.fromkeys("‐‑", glyphs["-"])
        glyphs |= icon_glyphs(size)
    return pack_font(size.line, size.ascent, glyphs)


def main(folder: Path) -> None:
    for name, size in SIZES.items():
        data = DEFLATED + zlib.compress(make_font(size), 9)
        (folder / f"{name}.sgf").write_bytes(data)
        print(f"{name}.sgf: {len(data):,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "firmware" / "fonts")
