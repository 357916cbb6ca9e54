"""The winner's screen: a podium on which the chips pile up, everybody else's score, and awards."""

from sketchglass.table.lcd import widgets
from sketchglass.table.lcd.layout import columns
from sketchglass.table.lcd.pen import BODY, SMALL, TITLE
from sketchglass.table.lcd.theme import (
    CORAL,
    CREAM,
    LINE,
    MINT,
    MUTED,
    NIGHT,
    PANEL,
    SAND,
    seat_ink,
)
from sketchglass.text import icons, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.play.view import Standing
    from sketchglass.table.lcd.layout import Layout
    from sketchglass.table.lcd.pen import Pen

_CHIP, _CHIP_MS = 7, 110  # a chip's height, and the time until the next lands
_AWARDS_AFTER_MS, _AWARD_MS = 700, 5000
_HALF_LINE = 19  # letters; with a longer word, each award has the whole width
_BRONZE = seat_ink(9)


def winner(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    page.put(widgets.label, page.from_top(34), view.title, TITLE, SAND)
    warned = page.ink_warning()
    page.buttons(view.tools, 64)
    (rows, rest), awards = view.podium(), view.awards
    if awards or rows[0].total:  # the awards come a moment later, and must not move the podium
        y = page.from_bottom(64)[1]
        if page.beat(_AWARDS_AFTER_MS, 1) and awards:
            each = 1 if max([len(award[2]) for award in awards]) > _HALF_LINE else 2
            turns = (len(awards) + each - 1) // each
            shown = awards[each * (page.beat(_AWARD_MS) % turns) if turns > 1 else 0 :][:each]
            for award, box in zip(shown, columns(len(shown), y, 64)):
                page.put(_award, box, *award)
    if view.hint and len(view.standings) < 3:
        page.hint(page.from_bottom(18 if warned else 36), SMALL)
    if rest:
        tallies(page, rest)
    if view.stars is None:
        _podium(page, rows)
        return
    lit = page.beat(4 * _CHIP_MS, view.stars)
    page.put(widgets.seconds, page.from_bottom(56 if warned else 80), rows[0].total, CREAM)
    for place, box in enumerate(columns(3, page.top, page.bottom - page.top)):
        page.put(_star, box, place == 1, SAND if place < lit else PANEL)


def tallies(page: "Layout", rows: "Sequence[Standing]") -> None:
    """Lays out scores side by side, at the bottom of the free space."""
    view = page.view
    for row, box in zip(rows, columns(len(rows), page.from_bottom(42)[1], 42)):
        ink = SAND if row.winner else MINT if row.gained > 0 else CORAL if row.gained else CREAM
        page.put(_tally, box, row.number, view.name_of(row), view.total_of(row), ink)


def _podium(page: "Layout", rows: "list[Standing]") -> None:
    """Lays out the steps, with the best second from the left. Equal scores get equal steps."""
    view, floor = page.view, page.bottom
    most = max(1, rows[0].total)
    tallest = min(most, (floor - page.top - 76 - 34) // _CHIP)
    landed = page.beat(_CHIP_MS, tallest)
    boxes = columns(max(2, len(rows)), 0, 0)
    for row, (x, _, width, _) in zip(rows[1:2] + rows[:1] + rows[2:], boxes):
        place = view.place_of(row)
        height = 76 - 14 * place
        x += width // 2 * (len(rows) == 1)
        total = icons.TROPHY + " " + view.total_of(row) if row.winner else view.total_of(row)
        ground = (SAND, MUTED, _BRONZE)[place] if rows[0].winner else MUTED
        page.put(_step, (x, floor - height, width, height), view.name_of(row), total, ground)
        chips = min(landed, -(-row.total * tallest // most))
        pile = 34 + chips * _CHIP
        page.put(_pile, (x + width // 2 - 26, floor - height - pile, 52, pile), row.number, chips)


def _step(pen: "Pen", x: int, y: int, w: int, h: int, name: str, total: str, ground: int) -> None:
    pen.frame.fill(x, y, w, h, ground)
    y += h // 2
    # All steps share the amber button's letters, since each new pair of colours costs time.
    _write(pen, name, BODY, x, y - 24, w, NIGHT, SAND)
    pen.write(total, TITLE if h > 70 else BODY, x, y - 2, w, 34 if h > 70 else 24, NIGHT, SAND)


def _pile(pen: "Pen", x: int, y: int, w: int, h: int, number: int, chips: int) -> None:
    """Paints a slightly crooked pile of chips, with the seat's badge on top."""
    fill = pen.frame.fill
    pen.badge(number, x + w // 2, y + 16, 16, NIGHT)
    for chip in range(chips):
        left, top = x + (chip * 3 + number) % 5, y + h - (chip + 1) * _CHIP
        fill(left, top, 48, _CHIP - 1, seat_ink(number))
        fill(left + 8 + chip * 11 % 26, top, 6, _CHIP - 1, CREAM)


def _star(pen: "Pen", x: int, y: int, w: int, h: int, raised: bool, ground: int) -> None:
    x, y = x + w // 2, y + h // 2 + (-14 if raised else 14)
    pen.frame.disc(x, y, 32, ground, NIGHT)
    pen.frame.centred([icons.STAR], pen.fonts.title, x, y, LINE, ground)


def _award(pen: "Pen", x: int, y: int, w: int, h: int, title: str, name: str, why: str) -> None:
    pen.frame.rounded(x, y, w, h, 14, PANEL, NIGHT)
    pen.write(title, SMALL, x + 2, y + 2, w - 4, 18, SAND, PANEL)
    _write(pen, name, BODY, x, y + 19, w, CREAM, PANEL)
    _write(pen, why, SMALL, x, y + 43, w, MUTED, PANEL)


def _tally(
    pen: "Pen", x: int, y: int, w: int, h: int, number: int, name: str, total: str, ink: int
) -> None:
    """Paints a badge and a score. The name is added where there is room."""
    wide = w > 64
    pen.badge(number, x + w // 2 - 20 * wide, y + 12, 11, PANEL)
    if wide:
        pen.write(total, BODY, x + w // 2 - 8, y, min(44, w // 2 + 8), 24, ink, NIGHT)
    _write(pen, name if wide else total, SMALL, x - 2, y + 24, w + 4, MUTED if wide else ink, NIGHT)


def _write(pen: "Pen", text: str, size: int, x: int, y: int, w: int, ink: int, ground: int) -> None:
    """Writes a name or a word on one line. A long one loses its end."""
    text = shorten(text, pen.fonts.small, w - 4)
    pen.write(text, size, x + 2, y, w - 4, 24 if size == BODY else 18, ink, ground)
