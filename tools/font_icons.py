"""The icons in the fonts, drawn large on a square of 28 by 28 units, to be scaled down."""

import math
from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

from sketchglass.text import icons

UNITS = 28
SCALE = 20
INK, CLEAR = 255, 0


class Pen:
    """Points are given as x, y, x, y and so on."""

    def __init__(self) -> None:
        self.image = Image.new("L", (UNITS * SCALE, UNITS * SCALE))
        self._draw = ImageDraw.Draw(self.image)

    def disc(self, x: float, y: float, radius: float, fill: int = INK) -> None:
        self._draw.circle((x * SCALE, y * SCALE), radius * SCALE, fill)

    def box(self, *corners: float, radius: float = 1.5, fill: int = INK) -> None:
        self._draw.rounded_rectangle([v * SCALE for v in corners], radius * SCALE, fill)

    def line(self, *points: float, width: float = 3.5, fill: int = INK) -> None:
        self._draw.line([v * SCALE for v in points], fill, round(width * SCALE))
        for x, y in zip(points[::2], points[1::2], strict=True):
            self.disc(x, y, width / 2, fill)

    def shape(self, *points: float, rounding: float = 2, fill: int = INK) -> None:
        self._draw.polygon([v * SCALE for v in points], fill)
        self.line(*points, *points[:2], width=rounding, fill=fill)


def arc(x: float, y: float, radius: float, start: float, end: float) -> list[float]:
    """Degrees run clockwise from three o'clock."""
    angles = [math.radians(start + (end - start) * step / 32) for step in range(33)]
    return [v for a in angles for v in (x + radius * math.cos(a), y + radius * math.sin(a))]


def hourglass(pen: Pen) -> None:
    pen.box(4, 1, 24, 4)
    pen.box(4, 24, 24, 27)
    for side in (-1, 1):
        outer, waist = 14 + 7 * side, 14 + 1.5 * side
        pen.line(outer, 3, outer, 7.5, waist, 14, outer, 20.5, outer, 25, width=2.2)
    pen.shape(9, 9, 19, 9, 14, 14.5, rounding=1)
    pen.shape(14, 19, 20, 24, 8, 24, rounding=1)


def die(pen: Pen) -> None:
    pen.box(2, 2, 26, 26, radius=5)
    for x, y in ((8, 8), (20, 8), (14, 14), (8, 20), (20, 20)):
        pen.disc(x, y, 2.4, CLEAR)


def gear(pen: Pen) -> None:
    for tooth in range(0, 360, 45):
        tip, root = arc(14, 14, 12.3, tooth - 6, tooth + 6), arc(14, 14, 8, tooth + 15, tooth - 15)
        pen.shape(*tip, *root, rounding=1.4)
    pen.disc(14, 14, 9.5)
    pen.disc(14, 14, 4.3, CLEAR)


def undo(pen: Pen) -> None:
    pen.line(8, 10, *arc(17, 17, 7, -90, 90), 10, 24)
    pen.shape(2.5, 10, 10, 3.5, 10, 16.5)


def redo(pen: Pen) -> None:
    pen.line(20, 10, *arc(11, 17, 7, 270, 90), 18, 24)
    pen.shape(25.5, 10, 18, 3.5, 18, 16.5)


def _star_points(outer: float) -> list[float]:
    turns = ((outer * (0.48 if tip % 2 else 1), math.pi * tip / 5) for tip in range(10))
    return [v for r, turn in turns for v in (14 + r * math.sin(turn), 15 - r * math.cos(turn))]


def star(pen: Pen) -> None:
    pen.shape(*_star_points(12.8), rounding=2)


def no_star(pen: Pen) -> None:
    points = _star_points(12.8)
    pen.line(*points, *points[:2], width=2)


def spark(pen: Pen) -> None:
    for x, y, reach in ((11, 16, 10), (22, 6.5, 5)):
        waist = reach / 4
        pen.shape(
            *(x, y - reach, x + waist, y - waist, x + reach, y, x + waist, y + waist),
            *(x, y + reach, x - waist, y + waist, x - reach, y, x - waist, y - waist),
            rounding=1.2,
        )


def pause(pen: Pen) -> None:
    pen.box(5, 4, 12, 24)
    pen.box(16, 4, 23, 24)


def play(pen: Pen) -> None:
    pen.shape(7.5, 4.5, 23.5, 14, 7.5, 23.5, rounding=3)


def stop(pen: Pen) -> None:
    pen.box(4, 4, 24, 24, radius=3)


def eye(pen: Pen) -> None:
    pen.shape(*arc(14, 19.5, 13.5, 204, 336), *arc(14, 8.5, 13.5, 24, 156))
    pen.disc(14, 14, 6.2, CLEAR)
    pen.disc(14, 14, 3.6)


def home(pen: Pen) -> None:
    pen.shape(14, 3, 26, 14, 23, 14, 23, 25, 5, 25, 5, 14, 2, 14)
    pen.box(11, 17, 17, 28, fill=CLEAR)


def check(pen: Pen) -> None:
    pen.line(4, 15, 11, 22, 24, 7, width=4.6)


def cross(pen: Pen) -> None:
    pen.line(6, 6, 22, 22, width=4.6)
    pen.line(22, 6, 6, 22, width=4.6)


def flag(pen: Pen) -> None:
    pen.line(5.5, 3, 5.5, 25.5, width=3)
    pen.shape(6, 4, 24, 4, 19.5, 10, 24, 16, 6, 16)


def swap(pen: Pen) -> None:
    pen.line(4, 8, 20, 8, width=3.2)
    pen.shape(25.5, 8, 19, 3, 19, 13)
    pen.line(24, 20, 8, 20, width=3.2)
    pen.shape(2.5, 20, 9, 15, 9, 25)


def left(pen: Pen) -> None:
    pen.line(18, 5, 9, 14, 18, 23, width=4.4)


def right(pen: Pen) -> None:
    pen.line(10, 5, 19, 14, 10, 23, width=4.4)


def pencil(pen: Pen) -> None:
    pen.shape(3, 25, 4.3, 18.7, 20.5, 2.5, 25.5, 7.5, 9.3, 23.7)
    pen.line(15.5, 4, 24, 12.5, width=1.6, fill=CLEAR)


def head(pen: Pen) -> None:
    pen.disc(14, 14, 13)
    pen.box(0, 6, 28, 14, radius=0, fill=CLEAR)
    pen.box(0.5, 8, 27.5, 12, radius=1.5)
    pen.disc(9, 17.5, 1.7, CLEAR)
    pen.disc(19, 17.5, 1.7, CLEAR)
    pen.line(*arc(14, 18, 5, 50, 130), width=1.8, fill=CLEAR)


def team(pen: Pen) -> None:
    pen.disc(20.5, 9.5, 4)
    pen.shape(*arc(20, 23, 6.5, 180, 360))
    for margin, fill in ((1.8, CLEAR), (0, INK)):
        pen.disc(10, 8, 4.8 + margin, fill)
        pen.shape(*arc(10, 23, 7.5 + margin, 180, 360), fill=fill)


def trophy(pen: Pen) -> None:
    pen.shape(8, 3, 20, 3, *arc(14, 11, 6, 0, 180))
    pen.line(8, 6, *arc(8.5, 7.5, 6, 195, 90), width=2.2)
    pen.line(20, 6, *arc(19.5, 7.5, 6, -15, 90), width=2.2)
    pen.box(12, 16, 16, 23, radius=0)
    pen.box(7, 22, 21, 26)


def triangle(pen: Pen) -> None:
    pen.shape(14, 5, 24, 22.5, 4, 22.5, rounding=3)


def link(pen: Pen) -> None:
    pen.disc(14, 22, 3)
    for radius in (8.7, 15.5):
        pen.line(*arc(14, 22, radius, 222, 318), width=3.4)


def no_link(pen: Pen) -> None:
    link(pen)
    pen.line(5.5, 2, 25.5, 23, width=5, fill=CLEAR)
    pen.line(4, 3.5, 24, 24.5, width=2.8)


def warning(pen: Pen) -> None:
    pen.shape(14, 3.5, 25.5, 23.5, 2.5, 23.5, rounding=3.5)
    pen.line(14, 10, 14, 16, width=3, fill=CLEAR)
    pen.disc(14, 21, 1.8, CLEAR)


def picture(pen: Pen) -> None:
    pen.box(1, 3, 27, 25, radius=3)
    pen.shape(5, 21, 11, 13, 15, 18, 18, 15, 23, 21, rounding=1, fill=CLEAR)
    pen.disc(20, 9, 2.5, CLEAR)


def menu(pen: Pen) -> None:
    for y in (6, 14, 22):
        pen.line(4, y, 24, y, width=4)


def pad(pen: Pen) -> None:
    pen.box(0, 4, 28, 24, radius=3.5)
    pen.box(3, 7, 25, 21, radius=1, fill=CLEAR)
    pen.line(7, 17, 11.5, 11, 15.5, 17, 21, 11, width=2.2)


@cache
def draw_icons() -> dict[str, Image.Image]:
    """Each constant of `icons` is drawn by the function with its name."""
    images = {}
    for name in filter(str.isupper, vars(icons)):
        draw: Callable[[Pen], None] = globals()[name.lower()]
        pen = Pen()
        draw(pen)
        images[getattr(icons, name)] = pen.image
    return images
