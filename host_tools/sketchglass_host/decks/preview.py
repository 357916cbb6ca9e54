"""Draws terms as cards, with the fonts and the line breaking of the units."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from sketchglass.text import TERM_BOX, Font, fit, icons, shorten
from sketchglass_host.decks.fonts import term_fonts
from sketchglass_host.decks.terms import Term

_COLUMNS = 4
_MARGIN = 10
_CAPTION = 24
_CARD = (TERM_BOX[0] + 2 * _MARGIN, TERM_BOX[1] + 2 * _MARGIN + _CAPTION)
_TABLE, _PAPER, _INK, _PENCIL = "#23303f", "#fffaf0", "#1b2430", "#6b7480"


def draw_line(image: Image.Image, x: int, y: int, line: str, font: Font, colour: str) -> None:
    for glyph in filter(None, map(font.glyph, line)):
        advance, left, top, width, height, _ = glyph
        if width and height:
            mask = Image.frombytes("L", (width, height), bytes(85 * v for v in font.pixels(glyph)))
            image.paste(colour, (x + left, y + top), mask)
        x += advance


def _card(term: Term, fonts: Sequence[Font]) -> Image.Image:
    card = Image.new("RGB", _CARD, _TABLE)
    ImageDraw.Draw(card).rounded_rectangle((0, 0, _CARD[0] - 1, _CARD[1] - 1), 10, _PAPER)
    small = fonts[-1]
    font, lines = fit(term.text, fonts, *TERM_BOX) or (
        small,
        [shorten(term.text, small, TERM_BOX[0])],
    )
    y = _MARGIN + (TERM_BOX[1] - len(lines) * font.height) // 2
    for line in lines:
        draw_line(card, (_CARD[0] - font.width(line)) // 2, y, line, font, _INK)
        y += font.height
    labels = (term.category, term.difficulty, icons.TRIANGLE if term.all_play else None)
    y = _CARD[1] - _CAPTION - 2
    draw_line(card, _MARGIN, y, " · ".join(filter(None, labels)), small, _PENCIL)
    initial = f"initial {term.initial}" if term.initial else "no initial"
    draw_line(card, _CARD[0] - _MARGIN - small.width(initial), y, initial, small, _PENCIL)
    return card


def hardest_to_show(terms: Sequence[Term], count: int) -> list[Term]:
    """The first terms of a deck and its longest ones, half and half, in the deck's order."""
    first = range(min(len(terms), (count + 1) // 2))
    longest = sorted(range(len(first), len(terms)), key=lambda index: -len(terms[index].text))
    return [terms[index] for index in (*first, *sorted(longest[: count - len(first)]))]


def draw_cards(terms: Sequence[Term], extra_fonts: dict[str, bytes]) -> Image.Image:
    fonts = term_fonts(extra_fonts)
    columns = min(_COLUMNS, len(terms))
    rows = -(-len(terms) // columns)
    across, down = _CARD[0] + _MARGIN, _CARD[1] + _MARGIN
    sheet = Image.new("RGB", (_MARGIN + columns * across, _MARGIN + rows * down), _TABLE)
    for index, term in enumerate(terms):
        row, column = divmod(index, columns)
        sheet.paste(_card(term, fonts), (_MARGIN + column * across, _MARGIN + row * down))
    return sheet
