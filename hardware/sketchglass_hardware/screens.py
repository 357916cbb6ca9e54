"""Illustrations for the glass in the renders. They are drawn here, not by the firmware."""

import math

from PIL import Image, ImageDraw, ImageFont

NIGHT, SAND, INK, PAPER = "#1d1b4b", "#ffb02e", "#191933", "#fbf8f0"
Shape = list[tuple[float, float]]


def _hourglass(draw: ImageDraw.ImageDraw, x: float, y: float, size: float, *colours: str) -> None:
    glass, sand = colours

    def between(top: float, bottom: float, inset: float) -> Shape:
        heights = [top + (bottom - top) * n / 40 for n in range(41)]
        side = [(0.04 + 0.56 * math.sin(min(abs(h) * 1.9, 1.7)) ** 2 - inset, h) for h in heights]
        both = side + [(-w, h) for w, h in reversed(side)]
        return [(x + w * size, y + h * size) for w, h in both]

    draw.polygon(between(-1, 1, 0), glass)
    draw.polygon(between(-0.6, 0, 0.03), sand)
    draw.polygon(between(0.8, 0.97, 0.03), sand)
    heap = [(-0.55, 0.81), (0, 0.52), (0.55, 0.81)]
    draw.polygon([(x + w * size, y + h * size) for w, h in heap], sand)
    draw.line([(x, y), (x, y + 0.6 * size)], sand, max(2, round(size / 50)))
    for end in (y - size, y + size):
        bar = x - 0.7 * size, end - 0.04 * size, x + 0.7 * size, end + 0.04 * size
        draw.rounded_rectangle(bar, 0.04 * size, sand)


def pad() -> Image.Image:
    image = Image.new("RGB", (960, 640), PAPER)
    draw = ImageDraw.Draw(image)
    strokes: list[Shape] = [
        [(210, 420), (480, 432), (750, 412), (660, 528), (310, 536), (222, 432)],
        [(476, 424), (468, 96), (690, 352), (492, 368)],
        [(436, 150), (280, 366), (440, 372)],
        [(110 + 12 * n, 580 + 14 * math.sin(n / 1.9)) for n in range(62)],
        [(800 + 56 * math.cos(n / 4), 140 + 50 * math.sin(n / 4) + n / 2) for n in range(28)],
    ]
    for stroke in strokes:
        draw.line(stroke, INK, 18, joint="curve")
        for end in (stroke[0], stroke[-1]):
            draw.circle(end, 8.5, INK)
    draw.rectangle((0, 0, 600, 16), SAND)
    return image


def lcd() -> Image.Image:
    image = Image.new("RGB", (640, 960), NIGHT)
    draw = ImageDraw.Draw(image)
    _hourglass(draw, 320, 380, 310, "#38357f", SAND)
    draw.text((320, 840), "37", PAPER, ImageFont.load_default(190), "mm", stroke_width=3)
    return image


def eink() -> Image.Image:
    image = Image.new("RGB", (888, 384), "#dcdcd4")
    draw = ImageDraw.Draw(image)
    _hourglass(draw, 170, 192, 150, "#b0b0aa", INK)
    draw.text((590, 192), "Draw!", INK, ImageFont.load_default(160), "mm", stroke_width=3)
    return image
