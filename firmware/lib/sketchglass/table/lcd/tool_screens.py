"""Layouts of the hourglass and the die on their own."""

from bitmaptools import fill_region

from sketchglass.play.evening import TICKING_SECONDS
from sketchglass.table.lcd import sand, widgets
from sketchglass.table.lcd.pen import BODY, SMALL, TITLE
from sketchglass.table.lcd.sand_tables import DIGITS
from sketchglass.table.lcd.theme import (
    CORAL,
    CREAM,
    HEIGHT,
    MUTED,
    NIGHT,
    PANEL,
    SAND,
    TARGET,
    WIDTH,
)
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sketchglass.table.lcd.layout import Layout
    from sketchglass.table.lcd.pen import Pen

_CAP = (HEIGHT - sand.LARGE_HEIGHT) // 2
_SECONDS = (192, HEIGHT // 2 - 40, 120, 80)  # beside the neck


def timer(page: "Layout") -> None:
    """Lays out the full-screen hourglass, centred so that turning it over does not move it.

    The buttons and the seconds lie inside its box, beside the neck, where it paints nothing.
    """
    view, clock = page.view, page.view.clock
    assert clock is not None
    count, die = clock.seconds(page.now), view.find("die")
    sign = icons.DIE if die else ""
    page.put(
        _cap, (8, 0, WIDTH - 16, _CAP), icons.LEFT, view.title, sign, PANEL if count else CORAL
    )
    page.target(view.find("home"), (0, 0, TARGET, TARGET))
    page.target(die, (WIDTH - TARGET, 0, TARGET, TARGET))
    box = ((WIDTH - sand.LARGE_WIDTH) // 2, _CAP, sand.LARGE_WIDTH, sand.LARGE_HEIGHT)
    page.put(widgets.large_hourglass, box, clock)
    hint = view.notices[0] if view.notices else view.caption if clock.running else view.hint
    page.put(_cap, (8, HEIGHT - _CAP, WIDTH - 16, _CAP), "", hint, "", PANEL)

    for place, action in enumerate([view.primary] + view.tools):
        assert action is not None
        box = (4 + TARGET * place, (HEIGHT - TARGET) // 2, TARGET, TARGET)
        text = view.caption if action.arg else view.icon_of(action)
        page.put(_round_button, box, text, PANEL if place else SAND)
        page.target(action, box)
    if clock.running and count:  # when the top turns red
        page.stale_in = clock.left(page.now)
    page.each_second(_seconds)


def _seconds(page: "Layout", count: int) -> None:
    x, y, width, height = _SECONDS
    ink = CORAL if count <= TICKING_SECONDS else CREAM
    if count >= 100:
        page.put(_minutes, _SECONDS, count)
    elif count >= 10:
        page.put(_digit, (x, y, width // 2, height), count // 10, ink)
        page.put(_digit, (x + width // 2, y, width // 2, height), count % 10, ink)
    else:
        page.put(_digit, (x + width // 4, y, width // 2, height), count, ink)


def die(page: "Layout") -> None:
    view = page.view
    page.title_bar(view.find("home"), view.title)
    page.corner(view.find("hourglass"), True)
    page.primary()
    foot = page.from_bottom(24)
    if not page.notices(foot):
        page.hint(foot, SMALL)
    page.put(widgets.tray, page.rest())


def _cap(
    pen: "Pen", x: int, y: int, w: int, h: int, left: str, text: str, right: str, ground: int
) -> None:
    pen.frame.rounded(x, y, w, h, 14, ground, NIGHT)
    dark, inset = ground == PANEL, 44 if left else 8
    ink = NIGHT if not dark else CREAM if left else MUTED
    pen.write(text, BODY, x + inset, y, w - 2 * inset, h, ink, ground)
    for icon, at in ((left, x), (right, x + w - inset)):
        if icon:
            pen.write(icon, BODY, at, y, inset, h, MUTED if dark else NIGHT, ground)


def _round_button(pen: "Pen", x: int, y: int, w: int, h: int, text: str, ground: int) -> None:
    pen.frame.disc(x + w // 2, y + h // 2, 26, ground, NIGHT)
    size, ink = TITLE if len(text) == 1 else SMALL, CREAM if ground == PANEL else NIGHT
    pen.write(text, size, x + 6, y, w - 12, h, ink, ground)


def _digit(
    pen: "Pen", x: int, y: int, w: int, h: int, digit: int, ink: int, eighths: int = 8
) -> None:
    """Paints a large digit from runs of pixels, since glyphs of this size would fill the heap."""
    bitmap, inks, runs = pen.frame.bitmap, pen.frame.inks, DIGITS[digit]
    value, edge, width = inks.values[ink], inks.edge(ink, NIGHT), bitmap.width
    at = row = 0
    while at < len(runs):
        start = runs[at]
        if not start:
            at, row = at + 1, row + 1
            continue
        start, end = 4 * x + (start * eighths >> 3), 4 * x + (runs[at + 1] * eighths >> 3)
        top = y + (row * eighths >> 3)
        fill_region(bitmap, start + 3 >> 2, top, end + 1 >> 2, top + 1, value)
        if start & 3:
            bitmap[top * width + (start >> 2)] = edge[start & 3 == 1]
        if end & 3:
            bitmap[top * width + (end >> 2)] = edge[end & 3 == 3]
        at += 2


def _minutes(pen: "Pen", x: int, y: int, w: int, h: int, count: int) -> "Iterator[None]":
    for digit, left in ((count // 60, 0), (count % 60 // 10, 46), (count % 10, 83)):
        _digit(pen, x + left, y + 15, w, h, digit, CREAM, 5)
        yield
    for top in (y + 34, y + 56):
        pen.frame.disc(x + 42, top, 4, CREAM, NIGHT)
