"""Draws the scores on e-ink: as a table, a podium, or the race track with the teams' markers."""

from sketchglass.table.eink.sheet import BLACK, BOTTOM, LEFT, LIGHT, LINE, RIGHT, TOP, WHITE, WIDTH
from sketchglass.table.markers import spread
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.play.view import Standing, View
    from sketchglass.table.eink.sheet import EinkSheet

_MARKER = 13
_AWARDS = 184  # where their column starts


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
        if row.gained and view.screen == "scores":
            total = f"+{row.gained} → {total}"
        sheet.badge(row.number, x, top)
        room = width - 25 - sheet.line(total, x, top, width, 2)
        end = x + 25 + sheet.line(view.name_of(row), x + 21, top, room)
        for dot in range(end + end % 2, x + 21 + room, 4):
            sheet.fill(dot, top + 13, 1, 1, BLACK)


def tallies(sheet: "EinkSheet", view: "View", rows: "Sequence[Standing]") -> None:
    """Draws scores side by side on the last line: up to three by name, and more by badge."""
    x, y, width = LEFT, BOTTOM - 17, (RIGHT - LEFT) // max(1, len(rows))
    for row in rows:
        total = view.total_of(row)
        if len(rows) > 3:
            sheet.badge(row.number, x, y)
            sheet.line(total, x + 18, y, width - 17)
        else:
            total = ": " + total
            room = width - 6 - sheet.fonts.small.width(total)
            sheet.line(total, x + sheet.line(view.name_of(row), x, y, room), y, width - room)
        x += width


def podium(sheet: "EinkSheet", view: "View", leaf: int = 0, warning: str = "") -> None:
    """Draws the best with their piles of chips, or else the stars, beside two awards or `warning`.

    `leaf` counts the presses of "More", which also moves on through the awards.
    """
    awards = view.awards[2:] if leaf % 2 and len(view.awards) > 2 else view.awards[:2]
    top, rest = view.podium()
    floor, right = BOTTOM - (16 if rest else 1), _AWARDS if awards or warning else WIDTH
    tallies(sheet, view, rest)
    if warning:
        awards = []
        sheet.note(warning, right, TOP, WIDTH - right, 0, floor)
    y = (TOP + floor) // 2 - 1 - LINE * len(awards)
    for title, name, _ in awards:
        sheet.line(title, right, y, WIDTH - right, 1)
        sheet.rounded(right + 3, y + 17, WIDTH - right - 6, 14, 3, BLACK, WHITE)
        sheet.line(name, right + 5, y + 14, WIDTH - right - 10, 1, BLACK)
        y += 2 * LINE
    if view.stars is not None:
        stars = icons.STAR * view.stars + icons.NO_STAR * (3 - view.stars)
        sheet.large(f"{stars}  {view.total_of(top[0])}", 0, TOP, right, 36)
        sheet.note(view.hint, LEFT, TOP + 38, right - 2 * LEFT, 1)
        return
    width, most = min(90, (right - 2) // len(top)), max(1, top[0].total)
    x, tallest = (right - width * len(top)) // 2, (floor - TOP - 28) // 3
    for row in top[1:2] + top[:1] + top[2:]:
        ground, height = BLACK if row.winner else WHITE, 27 - 5 * view.place_of(row)
        y = floor - height
        sheet.plate(x, y, width - 1, height, 2, ground)
        name, middle = view.name_of(row), y + height // 2 - 10
        if sheet.fonts.small.width(name) <= width:
            sheet.line(name, x + 1, middle, width - 3, 1, ground)
        else:
            sheet.badge(row.number, x + width // 2 - 9, middle + 1, WHITE if row.winner else BLACK)
        room = min(34, width - 23)
        pile = x + (width - room) // 2 - 11
        for chip in range(-(-row.total * min(most, tallest) // most)):
            sheet.fill(pile + chip % 3 % 2, y - 3 - 3 * chip, 19, 2, BLACK)
        total = str(row.total + bool(view.race.track))
        sheet.line(total, pile + 22, y - 23, room, 1, font=sheet.fonts.body)
        x += width


def track(sheet: "EinkSheet", view: "View", y: int = TOP + 1, foot: str = "") -> None:
    """Draws the race track in two rows, with the markers between them, above `foot` or a legend."""
    count = len(view.race.track)
    across = count // 2 + 2
    size = (WIDTH - 6) // across
    left = (WIDTH - across * size - 4) // 2
    turn = left + across * size
    sheet.rounded(turn - 20, y + 3, 25, 48, 12, BLACK, WHITE)
    sheet.rounded(turn - 20, y + 7, 21, 40, 8, WHITE, BLACK)
    sheet.fill(turn - 20, y, 12, 54, WHITE)
    sheet.line(icons.PLAY, left - 2, y - 3, 14)
    middles, lower = {}, []
    for square, category in enumerate(view.race.track):
        back = square + 1 >= across
        x = left + size * (2 * across - 2 - square if back else square + 1)
        _square(sheet, category, x, y + 41 * back, size)
        for row in view.standings:
            if row.total == square:
                middles[row.number] = x + size // 2
                lower += [row.number] * back
    sheet.line(icons.FLAG, x - 15, y + 38, 14)
    for middle, x, teams in spread(middles, _MARKER, 0, turn - 2):
        sheet.rounded(x, y + 20, len(teams) * _MARKER, 14, 3, BLACK, WHITE)
        for team in teams:
            start, end = (41, 33) if team in lower else (12, 20)
            for shift in (-1, 0):
                sheet.rule(middle + shift, y + start, x + _MARKER // 2 + shift, y + end)
            sheet.line(str(team + 1), x, y + 18, _MARKER, 1, BLACK)
            x += _MARKER
    x, y = LEFT, BOTTOM - 17
    if foot:
        sheet.note(foot, x, y, RIGHT - x, 1, BOTTOM + 2)
        return
    names = sheet.kit.say("legend").split(", ")
    widths = [sheet.fonts.small.width(name) for name in names]
    for category, name, width in zip(("P", "O", "A", "D", "AP"), names, widths):
        share = width * (RIGHT - LEFT - 5 * 15) // sum(widths)
        _square(sheet, category, x, y + 3, 10)
        sheet.line(name, x + 13, y, share)
        x += 16 + share


def _square(sheet: "EinkSheet", category: str, x: int, y: int, width: int) -> None:
    """Draws a square of the track. A pattern stands for its colour."""
    sheet.fill(x, y, width + 1, 13, BLACK)
    if category != "D":
        sheet.fill(x + 1, y + 1, width - 1, 11, LIGHT if category == "O" else WHITE)
    if category == "A":
        for row in (3, 6, 9):
            sheet.fill(x, y + row, width, 1, BLACK)
    elif category == "AP":
        for half in range(4):
            sheet.fill(x + width // 2 - half, y + 3 + 2 * half, 2 * half + 1, 2, BLACK)
