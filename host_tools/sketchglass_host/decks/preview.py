"""Draws terms as cards, with the fonts and the line breaking of the units."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageOps

from sketchglass.store.deck import PICTURE_SIDE
from sketchglass.text import TERM_BOX, Font, fit, icons, shorten
from sketchglass_host.decks.fonts import term_fonts
from sketchglass_host.decks.pictures import picture_image
from sketchglass_host.decks.terms import Term

_COLUMNS = 4
_MARGIN = 10
_CAPTION = 24
_CARD = (TERM_BOX[0] + 2 * _MARGIN, TERM_BOX[1] + 2 * _MARGIN + _CAPTION)
_TABLE, _PAPER, _INK, _PENCIL = "#23303f", "#fffaf0", "#1b2430", "#6b7480"


def draw_line(image: Image.Image, x: int, y: int, line: str, font: Font, colour: str) -> None:
    for glyph in filter(None, map(font.glyph, line)):
        advance, left, top, width, height = glyph[:5]
        if width and height:
            mask = Image.frombytes("L", (width, height), bytes(85 * v for v in font.pixels(glyph)))
            image.paste(colour, (x + left, y + top), mask)
        x += advance


def _draw_fitted(
    card: Image.Image, box: tuple[int, int, int, int], text: str, fonts: Sequence[Font], colour: str
) -> None:
    left, top, width, height = box
    font, lines = fit(text, fonts, width, height) or (fonts[-1], [shorten(text, fonts[-1], width)])
    y = top + (height - len(lines) * font.height) // 2
    for line in lines:
        draw_line(card, left + (width - font.width(line)) // 2, y, line, font, colour)
        y += font.height


def _card(term: Term, fonts: Sequence[Font], hint_height: int) -> Image.Image:
    card = Image.new("RGB", (_CARD[0], _CARD[1] + hint_height), _TABLE)
    ImageDraw.Draw(card).rounded_rectangle((0, 0, card.width - 1, card.height - 1), 10, _PAPER)
    small = fonts[-1]
    indent = PICTURE_SIDE + _MARGIN if term.picture else 0
    if term.picture:
        card.paste(_INK, (_MARGIN, _MARGIN + 2), ImageOps.invert(picture_image(term.picture)))
    box = (_MARGIN + indent, _MARGIN, TERM_BOX[0] - indent, TERM_BOX[1])
    _draw_fitted(card, box, term.text, fonts, _INK)
    if term.hint:
        box = (_MARGIN, _MARGIN + TERM_BOX[1], TERM_BOX[0], hint_height)
        _draw_fitted(card, box, term.hint, [small], _PENCIL)
    labels = (term.category, term.difficulty, icons.TRIANGLE if term.all_play else "", term.theme)
    y = card.height - _CAPTION - 2
    initial = f"initial {term.initial}" if term.initial else "no initial"
    room = TERM_BOX[0] - small.width(initial) - _MARGIN
    caption = shorten(" · ".join(filter(None, labels)), small, room)
    draw_line(card, _MARGIN, y, caption, small, _PENCIL)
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
    hint_height = 2 * fonts[-1].height * any(term.hint for term in terms)
    across, down = _CARD[0] + _MARGIN, _CARD[1] + hint_height + _MARGIN
    sheet = Image.new("RGB", (_MARGIN + columns * across, _MARGIN + rows * down), _TABLE)
    for index, term in enumerate(terms):
        row, column = divmod(index, columns)
        card = _card(term, fonts, hint_height)
        sheet.paste(card, (_MARGIN + column * across, _MARGIN + row * down))
    return sheet
