"""Works out the tables of the LCD's hourglass, so that no unit has to.

Usage: python tools/make_hourglass.py
"""

import base64
import math
import random
import textwrap
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from make_fonts import FACES
from PIL import Image, ImageDraw, ImageFont

from sketchglass.table.lcd.cone import (
    AMOUNTS,
    ANGLES,
    GRAIN_COLUMNS,
    GRAIN_ROWS,
    LEVEL_ZERO,
    STREAM_COLUMNS,
    STREAM_ROWS,
    steepness,
)

TARGET = Path(__file__).parents[1] / "firmware/lib/sketchglass/table/lcd/sand_tables.py"

WIDEST_AT = 0.76  # of the way from the neck to the end
FILLED = 0.56  # of a bulb's area, when all the sand is in it
DIGIT_WIDTH, DIGIT_HEIGHT, DIGIT_EM = 60, 80, 119


class Bulb(NamedTuple):
    """In pixels. `neck` and `widest` are half the width inside the glass."""

    rows: int
    neck: int
    widest: int
    wall: float

    def inside(self, row: float) -> float:
        along = row / self.rows
        if along < WIDEST_AT:
            swell = math.pow(math.sin(along / WIDEST_AT * math.pi / 2), 1.9)
            return self.neck + (self.widest - self.neck) * swell
        return self.widest * (1 - 0.15 * math.pow((along - WIDEST_AT) / (1 - WIDEST_AT), 2.2))

    def insides(self) -> list[int]:
        return [round(self.inside(row)) for row in range(self.rows)]

    def walls(self) -> list[int]:
        """In thirds of a pixel. A slanted wall is wider, measured along a row."""
        outsides = (
            self.inside(row) + self.wall * math.hypot(1, self.inside(row + 1) - self.inside(row))
            for row in range(self.rows)
        )
        return [round(3 * (out - half)) for out, half in zip(outsides, self.insides(), strict=True)]

    def halves(self, together: int) -> list[int]:
        """For each strip of two rows, the widest of the 2 or 4 rows that are painted with it."""
        insides = self.insides()
        return [max(insides[row - row % together :][:together]) for row in range(0, self.rows, 2)]

    def tables(self) -> list[Iterable[int]]:
        shape = [self.insides(), self.walls(), self.halves(2), self.halves(4)]
        return [*shape, self.levels(upper=True), self.levels(upper=False)]

    def levels(self, upper: bool) -> bytes:
        """Where the cone's tip must be, for each tilt and amount, to hold that much sand."""
        y, x = np.mgrid[: self.rows, -self.widest : self.widest] + 0.5
        within = abs(x) < np.array(self.insides())[:, None]
        x, y, table = x[within], y[within], []
        for tilt in np.linspace(0, math.pi, ANGLES):
            depth = x * math.sin(tilt) + y * math.cos(tilt)
            aside = abs(x * math.cos(tilt) - y * math.sin(tilt))
            for share in np.linspace(0, 1, AMOUNTS) ** 2:
                tips = depth - steepness(upper, share, tilt) * aside
                level = np.quantile(tips, FILLED * share if upper else 1 - FILLED * share)
                table.append(round(4 * level) + LEVEL_ZERO)
        return np.array(table, ">u2").tobytes()


LARGE, SMALL = Bulb(208, 4, 132, 3.2), Bulb(156, 4, 76, 3.0)


def grains() -> bytes:
    """Shades of sand from 0 to 6, darker towards the right."""
    chance, shades = random.Random(1), []
    for _ in range(GRAIN_ROWS):
        for column in range(GRAIN_COLUMNS):
            shadow = 2.3 * math.exp(min(0, column - 272) / 26)
            speck = chance.choice((0,) * 14 + (-1.6, 1.6)) + chance.random() * 1.5 - 0.75
            shades.append(max(0, min(6, round(4.1 - shadow + speck))))
    return packed(shades)


def stream() -> bytes:
    """A thread of sand with loose grains beside it. Shade 7 is a gap."""
    chance, shades = random.Random(2), np.full((STREAM_ROWS, STREAM_COLUMNS), 7)
    for row in range(STREAM_ROWS):
        shades[row, 2:4] = chance.choice((4, 4, 5, 6)), chance.choice((2, 3, 4, 4))
    for row in range(0, STREAM_ROWS, 3):
        column = chance.choice((0, 1, 1, 1, 4, 4, 4, 5))
        shades[row : row + chance.randint(2, 5), column] = chance.choice((2, 4, 6))
    return packed(shades.ravel().tolist())


def packed(shades: list[int]) -> bytes:
    """Two a byte, with the first in the low bits."""
    return bytes(low | high << 4 for low, high in zip(shades[::2], shades[1::2], strict=True))


def digit(character: str) -> bytes:
    """For each row, where each run of ink starts and ends in quarters of a pixel, and then a 0."""
    face = ImageFont.truetype(FACES / "SourceSansPro-Bold.otf", 4 * DIGIT_EM)
    image = Image.new("L", (4 * DIGIT_WIDTH, 4 * DIGIT_HEIGHT))
    ImageDraw.Draw(image).text((2 * DIGIT_WIDTH, 4 * DIGIT_HEIGHT - 7), character, 255, face, "ms")
    runs: list[int] = []
    for row in np.array(image)[2::4] > 127:
        runs += [*(np.flatnonzero(np.diff(row)) + 1), 0]
    return bytes(runs)


def literal(values: Iterable[int], indent: str) -> str:
    lines = textwrap.wrap(base64.b64encode(bytes(values)).decode(), 88)
    return "".join(["a2b_base64(\n", *(f'{indent}    "{line}"\n' for line in lines), f"{indent})"])


def table(name: str, meaning: str, parts: Iterable[Iterable[int]]) -> str:
    items = "".join(f"    {literal(part, '    ')},\n" for part in parts)
    return f"# {meaning}\n{name} = (\n{items})  # fmt: skip\n"


def source() -> str:
    shapes = [
        table(
            name,
            "Insides and walls by row, halves by strip and pair; levels above and below",
            bulb.tables(),
        )
        for name, bulb in (("LARGE", LARGE), ("SMALL", SMALL))
    ]
    return "\n".join(
        [
            '"""Tables for the hourglass. tools/make_hourglass.py makes and explains them."""\n',
            "from binascii import a2b_base64\nfrom zlib import decompress\n",
            *shapes,
            "# The sand's texture\nGRAINS = decompress(\n"
            f"    {literal(zlib.compress(bytes(grains()), 9), '    ')}\n)\n",
            f"STREAM = {literal(stream(), '')}\n",
            table("DIGITS", "The large seconds, from Source Sans Pro", map(digit, "0123456789")),
        ]
    )


if __name__ == "__main__":
    TARGET.write_text(source())
