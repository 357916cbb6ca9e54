"""Draws the scores on e-ink: as a table, or as the race track with the teams' markers."""

from sketchglass.table.eink.sheet import BLACK, LEFT, LINE, TOP, WHITE, WIDTH
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.view import View
    from sketchglass.table.eink.sheet import EinkSheet

_MARKER, _GAP = 13, 3


def table(sheet: "EinkSheet", view: "View", y: int = TOP - 2) -> None:
    """Draws the scores, best first, in one column or two."""
    rows = view.ranking()
    down = len(rows) if len(rows) <= 5 else (len(rows) + 1) // 2
    left, width = (48, 200) if down == len(rows) else (LEFT, 140)
    pitch = min(22, 5 * LINE // down)
    y += (5 * LINE - pitch * (down - 1) - LINE) // 2
    for place, row in enumerate(rows):
        x, top = left + place // down * 148, y + place % down * pitch
        total = view.total_of(row)
        if row.winner:
            total = f"{icons.TROPHY} {total}"
        elif row.gained and view.screen == "scores":
            total = f"+{row.gained} → {total}"
        sheet.badge(row.number, x, top)
        room = width - 25 - sheet.line(total, x, top, width, 2)
        end = x + 25 + sheet.line(row.name, x + 21, top, room)
        for dot in range(end + end % 2, x + 21 + room, 4):
            sheet.fill(dot, top + 13, 1, 1, BLACK)


def track(sheet: "EinkSheet", view: "View", y: int) -> None:
    """Draws the race track in two rows, 55 pixels high, with the teams' markers between them."""
    count = len(view.race.track)
    across = count // 2 + 1
    size = (WIDTH - 14) // across
    left = (WIDTH - across * size - 6) // 2
    taken = [row.total for row in view.standings]
    turn = left + across * size
    sheet.plate(turn - 20, y + 6, 27, 43, 8, WHITE)
    sheet.fill(turn - 20, y, 20, 55, WHITE)
    middles = []
    for square, category in enumerate(view.race.track):
        back = square >= across
        x, top = left + size * (2 * across - 1 - square if back else square), y + 40 * back
        width = 2 * size if square == count - 1 else size
        x -= width - size
        ground = BLACK if square in taken else WHITE
        sheet.fill(x, top, width, 15, ground)
        ink = WHITE if ground == BLACK else BLACK
        if square == count - 1:
            sheet.line(icons.FLAG, x, top - 1, width, 1, ground)
        elif category == "AP":
            for row in range(8):
                half = row // 2 + 1
                sheet.fill(x + size // 2 - half, top + 4 + row, 2 * half, 1, ink)
        else:
            sheet.line(category, x - 2, top - 1, size + 4, 1, ground)
        for edge in (top - 1, top + 15):
            sheet.fill(x, edge, width, 1, BLACK)
        middles.append(x + width // 2)
    _markers(sheet, taken, middles, across, y)


def _markers(
    sheet: "EinkSheet", taken: "list[int]", middles: "list[int]", across: int, y: int
) -> None:
    """Draws the teams' markers side by side, each as near to its square as the others allow."""
    squares = sorted(set(taken), key=lambda square: middles[square])
    needed = len(taken) * _MARKER + len(squares) * _GAP
    x = 0
    for square in squares:
        teams = [team for team, at in enumerate(taken) if at == square]
        middle, width = middles[square], len(teams) * _MARKER
        x = min(max(middle - width // 2, x), WIDTH - 8 - needed)
        nearest = min(max(middle, x + 3), x + width - 3)
        start, end = (39, 34) if square >= across else (15, 21)
        for shift in (-1, 0):
            sheet.rule(middle + shift, y + start, nearest + shift, y + end)
        sheet.rounded(x, y + 21, width, 14, 3, BLACK, WHITE)
        for team in teams:
            sheet.line(str(team + 1), x, y + 19, _MARKER, 1, BLACK)
            x += _MARKER
        x, needed = x + _GAP, needed - width - _GAP
