"""Draws the emoji that picture cards can show, from the monochrome Noto Emoji font.

python tools/make_emoji.py NotoEmoji-Medium.ttf
"""

import io
import sys
import zipfile
from collections.abc import Iterator

import emoji
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from sketchglass_host.decks.pictures import EMOJI_FILE, emoji_name, pack_picture

EM = 320
FIRST_PRIVATE_CODE = 0xF0000
FLAG_LETTERS = range(0x1F1E6, 0x1F200)  # without colour, a flag is two letters in a box


def glyphs_by_sign(font: TTFont) -> Iterator[tuple[str, str]]:
    signs = {glyph: chr(code) for code, glyph in font.getBestCmap().items()}
    yield from ((sign, glyph) for glyph, sign in signs.items())
    for lookup in font["GSUB"].table.LookupList.Lookup:
        for table in lookup.SubTable:
            joined = getattr(getattr(table, "ExtSubTable", table), "ligatures", {})
            for first, ligatures in joined.items():
                for ligature in ligatures:
                    parts = [first, *ligature.Component]
                    if all(part in signs for part in parts):
                        yield "".join(signs[part] for part in parts), ligature.LigGlyph


def main(path: str) -> None:
    font = TTFont(path)
    known = {emoji_name(sign) for sign in emoji.EMOJI_DATA if ord(sign[0]) not in FLAG_LETTERS}
    glyphs: dict[str, str] = {}
    for sign, glyph in glyphs_by_sign(font):
        if emoji_name(sign) in known - {""}:
            glyphs.setdefault(emoji_name(sign), glyph)
    # Pillow draws characters only, so each glyph gets a code of its own.
    font["cmap"].getcmap(3, 10).cmap = dict(enumerate(glyphs.values(), FIRST_PRIVATE_CODE))
    font.flavor = None
    font.save(file := io.BytesIO())
    face = ImageFont.truetype(io.BytesIO(file.getvalue()), EM, layout_engine=ImageFont.Layout.BASIC)
    with zipfile.ZipFile(EMOJI_FILE, "w") as archive:
        for code, name in sorted(enumerate(glyphs, FIRST_PRIVATE_CODE), key=lambda pair: pair[1]):
            image = Image.new("L", (2 * EM, 2 * EM), 255)
            ImageDraw.Draw(image).text((EM // 4, EM // 4), chr(code), 0, face)
            archive.writestr(zipfile.ZipInfo(name), pack_picture(image, line_art=True))
    print(f"{len(glyphs)} pictures in {EMOJI_FILE.name}")


if __name__ == "__main__":
    main(sys.argv[1])
