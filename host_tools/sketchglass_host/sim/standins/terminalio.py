"""terminalio.FONT: 6 by 12 pixels and ASCII only, like the board's, but with Pillow's shapes."""

from collections import namedtuple
from functools import cache

import numpy as np
from greenlet import greenlet
from PIL import Image, ImageDraw, ImageFont

from ..machine.mcu import Mcu
from .base import Names, module, offer
from .bitmap import Bitmap, Palette
from .tile_grid import TileGrid

WIDTH, HEIGHT = 6, 12
CODES = range(0x20, 0x7F)
Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


@cache
def _glyph_sheet() -> Bitmap:
    image = Image.new("1", (WIDTH * len(CODES), HEIGHT))
    font = ImageFont.load_default_imagefont()
    for index, code in enumerate(CODES):
        cell = Image.new("1", (WIDTH, HEIGHT))
        ImageDraw.Draw(cell).text((0, 0), chr(code), 1, font)
        image.paste(cell, (index * WIDTH, 0))
    # It lies in flash. In a greenlet of its own, the first unit to ask is not charged for it.
    sheet: Bitmap = greenlet(Bitmap).switch(*image.size, 2)
    sheet._values[:] = np.asarray(image) != 0
    sheet._read_only = True
    return sheet


class BuiltinFont:
    __slots__ = ()

    @property
    def bitmap(self) -> Bitmap:
        return _glyph_sheet()

    def get_bounding_box(self) -> tuple[int, int]:
        return WIDTH, HEIGHT

    def get_glyph(self, codepoint: int, /) -> Glyph | None:
        if codepoint not in CODES:
            return None
        return Glyph(self.bitmap, codepoint - CODES.start, WIDTH, HEIGHT, 0, 0, WIDTH, 0)


def console_grid(text: str, width: int, height: int) -> TileGrid:
    """The end of the console's text, as the board shows it when no program has the display."""
    columns, rows = width // WIDTH, height // HEIGHT
    palette = Palette(2)
    palette[1] = 0xFFFFFF
    grid = TileGrid(
        _glyph_sheet(),
        pixel_shader=palette,
        width=columns,
        height=rows,
        tile_width=WIDTH,
        tile_height=HEIGHT,
    )
    lines = [
        line[start : start + columns]
        for line in text.splitlines()[-rows:]
        for start in range(0, len(line) or 1, columns)
    ]
    for row, line in enumerate(lines[-rows:]):
        grid._tiles[row, : len(line)] = [
            ord(c) - CODES.start if ord(c) in CODES else 0 for c in line
        ]
    return grid


@module("terminalio")
def _terminalio(mcu: Mcu) -> Names:
    return {"FONT": BuiltinFont()}


offer("fontio", BuiltinFont, Glyph)
