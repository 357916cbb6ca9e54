"""Reads text in the kit's own fonts from a screen's pixels, by matching whole letters exactly."""

from functools import cache

import numpy as np

from sketchglass.text import Font
from sketchglass_host.locations import firmware_root


def read_kit_fonts(pixels, black_and_white):
    """All lines as one. On an LCD, the top left pixel has the colour of the background."""
    ink = pixels[..., 0] < 128 if black_and_white else (pixels != pixels[0, 0]).any(axis=2)
    lines = []
    for top, bottom in _runs(ink.any(axis=1)):
        if lines and lines[-1][1] - lines[-1][0] < 6 and top - lines[-1][1] < 4:
            top = lines.pop()[0]  # the dots of its i's
        lines.append((top, bottom))
    text = ""
    for top, bottom in lines:
        pen = -9
        for left, right in _runs(ink[top:bottom].any(axis=0)) if bottom - top < 40 else ():
            if found := _letters(_columns(ink[top:bottom, left:right]), black_and_white):
                letters, before, after = found
                text += " " * (left - before - pen > 1 or pen < 0) + letters
                pen = right + after
    return text.strip()


def _runs(flags):
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _columns(ink):
    return tuple((ink.T @ (1 << np.arange(len(ink)))).tolist())


@cache
def _shapes(name, black_and_white):
    """Each letter's inked columns, with the blank ones before and after, widest first."""
    font, shapes = Font((firmware_root() / f"fonts/{name}.sgf").open("rb")), []
    for letter in map(chr, range(33, 127)):
        advance, left, top, width, height, _ = glyph = font.glyph(letter)
        cell = np.zeros((font.height, advance), bool)
        shades = np.frombuffer(font.pixels(glyph), np.uint8).reshape(height, width)
        cell[top : top + height, left : left + width] = shades > black_and_white
        inked = np.flatnonzero(cell.any(axis=0))
        first, end = int(inked[0]), int(inked[-1]) + 1
        shapes.append((_columns(cell[:, first:end]), letter, first, advance - end))
    return sorted(shapes, key=lambda shape: -len(shape[0]))


@cache
def _letters(columns, black_and_white):
    """The touching letters that make exactly these columns, and the blank columns around them."""
    while not any(column & 1 for column in columns):
        columns = tuple(column >> 1 for column in columns)
    for name in ("body", "small", "title"):
        for drop in range(30):
            rest, found = tuple(column << drop for column in columns), []
            shapes = _shapes(name, black_and_white)
            while rest and (shape := next((s for s in shapes if rest[: len(s[0])] == s[0]), None)):
                found.append(shape)
                rest = rest[len(shape[0]) :]
            if not rest:
                return "".join(shape[1] for shape in found), found[0][2], found[-1][3]
    return None
