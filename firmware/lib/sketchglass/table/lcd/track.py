"""The board of a race: five rows of squares that wind down the screen, with markers above them."""

from sketchglass.table.lcd.pen import SMALL
from sketchglass.table.lcd.theme import (
    CATEGORY_INKS,
    CREAM,
    INNER,
    MARGIN,
    MUTED,
    NIGHT,
    PANEL,
    WIDTH,
)
from sketchglass.table.markers import spread
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.table.lcd.layout import Layout
    from sketchglass.table.lcd.pen import Pen
    from sketchglass.table.markers import Group

_HOP_MS = 220
_ROWS, _LANE, _SQUARE, _MARKER = 5, 24, 20, 20


def board(page: "Layout", legend: bool = True) -> None:
    """Lays out the track and its legend. A marker that has just moved hops square by square."""
    view, track, say = page.view, page.view.race.track, page.kit.say
    squares = []
    for row in view.standings:
        hops = page.beat(_HOP_MS, row.gained, _HOP_MS) if view.screen == "move" else row.gained
        squares.append(row.total - row.gained + hops)
    across = -(-len(track) // _ROWS)
    size = INNER // across
    left, width = (WIDTH - across * size) // 2, across * size
    for line in range(_ROWS):
        first, y, back = line * across, page.top, line % 2
        places = {
            team: across - 1 - square % across if back else square % across
            for team, square in enumerate(squares)
            if square // across == line
        }
        middles = {team: left + place * size + size // 2 for team, place in places.items()}
        groups = tuple(spread(middles, _MARKER, left + 1, left + width - 1))
        # The bend continues the square before it, down to this row.
        bend = (left + back * (width - size), size - 2, CATEGORY_INKS[track[first - 1]])
        last = line == _ROWS - 1
        sign = "" if 0 < line < _ROWS - 1 else say("race_finish" if last else "race_start")
        page.put(_lane, (left, y, width, _LANE), groups, bend if line else None, sign)
        categories = track[first : first + across]
        row_of = tuple(reversed(categories) if back else categories)
        taken = tuple(sorted(places.values()))
        page.put(_row, (left, y + _LANE, width, _SQUARE), row_of, size, taken, not line, last)
        page.top += _LANE + _SQUARE
    page.top += 4
    if legend:
        page.put(_legend, (MARGIN, page.top, INNER, 38), say("legend"))
        page.top += 38


def _lane(
    pen: "Pen",
    x: int,
    y: int,
    w: int,
    h: int,
    groups: "tuple[Group, ...]",
    bend: "tuple[int, int, int] | None",
    sign: str,
) -> None:
    """Paints the strip above a row: the bend, the markers, and a sign unless they cover it."""
    frame, font = pen.frame, pen.fonts.small
    if bend:
        frame.fill(bend[0], y, bend[1], h, bend[2])
    at = x + w - font.width(sign) - 2 if bend else x
    if sign and all(
        abs(left + len(teams) * 10 - at - 24) > 28 + len(teams) * 10 for _, left, teams in groups
    ):
        frame.text(sign, font, at, y + 5, CREAM, NIGHT)
    for middle, left, teams in groups:
        start, end = min(middle, left + 9), max(middle, left + len(teams) * _MARKER - 9)
        frame.fill(start - 2, y + h - 5, end - start + 4, 3, CREAM)
        frame.fill(middle - 2, y + h - 2, 4, 2, CREAM)
        for team in teams:
            frame.disc(left + 10, y + 11, 11, NIGHT, NIGHT)
            pen.badge(team, left + 10, y + 11, 10, PANEL)
            left += _MARKER


def _row(
    pen: "Pen",
    x: int,
    y: int,
    w: int,
    h: int,
    categories: "tuple[str, ...]",
    size: int,
    taken: "tuple[int, ...]",
    starts: bool,
    finishes: bool,
) -> None:
    """Paints a row of squares. Those with a marker get a frame, and the finish is chequered."""
    frame, width = pen.frame, size - 2
    for place, category in enumerate(categories):
        ground = CATEGORY_INKS[category]
        if finishes and place == len(categories) - 1:
            frame.fill(x, y, width, h, CREAM)
            for top in range(0, h, 5):
                for left in range(top % 10, width, 10):
                    frame.fill(x + left, y + top, min(5, width - left), 5, NIGHT)
        else:
            inset = 2 * (place in taken)
            if inset:
                frame.fill(x, y, width, h, CREAM)
            frame.fill(x + inset, y + inset, width - 2 * inset, h - 2 * inset, ground)
            text = icons.PLAY + category if starts and not place else category
            frame.centred([text], pen.fonts.small, x + width // 2, y + h // 2, NIGHT, ground)
        x += size


def _legend(pen: "Pen", x: int, y: int, w: int, h: int, names: str) -> None:
    for at, name in enumerate(names.split(", ")):
        category = ("P", "O", "A", "D", "AP")[at]
        left, top, ground = x + 4 + at % 3 * 100, y + at // 3 * 20, CATEGORY_INKS[category]
        pen.frame.fill(left, top, 22, 18, ground)
        pen.write(category, SMALL, left, top, 22, 18, NIGHT, ground)
        pen.frame.text(name, pen.fonts.small, left + 27, top, MUTED, NIGHT)
