"""Turns outlines into the glyphs of an .sgf font, for the shipped fonts and for `--font`."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

PackedGlyph = tuple[tuple[int, ...], bytes]

EM = {"small": 15, "body": 20, "title": 28}

_FOUR_GREYS = ((np.arange(256) + 42) // 85 * 85).astype(np.uint8)


def open_face(path: Path, em: int, number: int = 0) -> ImageFont.FreeTypeFont:
    # The basic engine is in every Pillow, and draws a character just as the font has it.
    with path.open("rb") as file:
        face = ImageFont.truetype(file, em, number, layout_engine=ImageFont.Layout.BASIC)
    # A variable font often starts at its thinnest weight, which a unit could hardly show.
    with suppress(OSError, ValueError):
        face.set_variation_by_name("Bold")
    return face


def pack_glyph(image: Image.Image, origin: tuple[int, int], advance: int, line: int) -> PackedGlyph:
    """Packs the ink of a grey image in which the glyph's cell has its top left at `origin`.

    Ink that overhangs the cell widens it, and ink outside the line is moved into it.
    """
    image = Image.fromarray(_FOUR_GREYS[np.asarray(image)])
    box = image.getbbox()
    if box is None:
        return (advance, 0, 0, 0, 0), b""
    ink = image.crop(box)
    if ink.height > line:
        ink = ink.resize((ink.width, line), Image.Resampling.LANCZOS)
    left = box[0] - origin[0]
    if left < 0:
        advance, left = advance - left, 0
    top = max(0, min(box[1] - origin[1], line - ink.height))
    levels = np.zeros((ink.height, (ink.width + 3) // 4 * 4), np.uint8)
    levels[:, : ink.width] = (np.asarray(ink, np.uint16) + 42) // 85
    rows = levels[:, 0::4] | levels[:, 1::4] << 2 | levels[:, 2::4] << 4 | levels[:, 3::4] << 6
    return (max(advance, left + ink.width), left, top, ink.width, ink.height), rows.tobytes()


def render_glyph(
    face: ImageFont.FreeTypeFont, character: str, line: int, ascent: int
) -> PackedGlyph:
    image = Image.new("L", (4 * line, 3 * line))
    ImageDraw.Draw(image).text((line, line + ascent), character, 255, face, anchor="ls")
    return pack_glyph(image, (line, line), round(face.getlength(character)), line)
