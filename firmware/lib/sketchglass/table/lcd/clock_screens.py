"""Layouts of a game's running clock: the hourglass, or the live drawing in its place."""

from sketchglass.play.evening import TICKING_SECONDS
from sketchglass.table.lcd import sand, widgets
from sketchglass.table.lcd.pen import BODY, SMALL
from sketchglass.table.lcd.theme import CORAL, CREAM, GAP, INNER, MARGIN, MUTED, PANEL, SAND, TARGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.table.lcd.layout import Box, Layout

_SIDE_X = MARGIN + sand.WIDTH + 10
_SIDE_WIDTH = MARGIN + INNER - _SIDE_X
_SECONDS_X = _SIDE_X + (_SIDE_WIDTH - 92) // 2
_THREE_LINES = 41  # letters beside the hourglass
_EARLIER = 5  # guesses. Each keeps its place, so that a new one repaints no other


def clock(page: "Layout") -> None:
    view = page.view
    page.top = 10
    if view.guesses:
        page.put(widgets.call, (MARGIN, 2, INNER, 54), view.guesses[-1], CREAM)
    else:
        page.heading(view.all_play)
    if not view.tools:
        page.top = TARGET + 4
    one_pad = view.on_pad and not view.all_play
    if page.kit.settings["mirror"] and page.kit.status.connected and one_pad:
        _mirror(page)
        return
    _hourglass(page)
    if not view.notices:
        page.put(widgets.label, (_SIDE_X, 136, _SIDE_WIDTH, 56), view.hint, BODY, MUTED)
    elif view.initial:  # which itself says that this is the second try
        page.notices((_SIDE_X, 134, _SIDE_WIDTH, 62), _THREE_LINES)
    else:
        page.put(widgets.label, (_SIDE_X, 134, _SIDE_WIDTH, 36), view.hint, SMALL, MUTED)
        page.notices((_SIDE_X, 170, _SIDE_WIDTH, 88))
    if view.initial:
        page.put(widgets.initial, (_SIDE_X + 15, 196, 88, 62), view.initial, view.clue)
    for place, action in enumerate(reversed(view.tools)):
        page.button(action, _side_button(place))
    for place, guess in enumerate(view.guesses[:-1]):
        if place >= len(view.guesses) - 1 - _EARLIER and not view.notices:
            box = (_SIDE_X, 200 + place % _EARLIER * 38, _SIDE_WIDTH, 36)
            page.put(widgets.label, box, guess, SMALL, MUTED)
    page.each_second(_seconds)


def _side_button(from_bottom: int) -> "Box":
    return (_SIDE_X, 332 - from_bottom * (64 + GAP), _SIDE_WIDTH, 64)


def _seconds(page: "Layout", count: int, x: int = _SECONDS_X, y: int = 72) -> None:
    page.put(widgets.seconds, (x, y, 92, 62), count, CORAL if count <= TICKING_SECONDS else CREAM)


def _hourglass(page: "Layout") -> None:
    page.put(widgets.hourglass, (MARGIN, TARGET, sand.WIDTH, sand.HEIGHT), page.view.clock)
    page.primary()


def _mirror(page: "Layout") -> None:
    view = page.view
    assert view.clock is not None
    page.put(widgets.picture, page.from_top(203), page.drawing, page.drawing.revision)
    x, y, width, _ = page.from_top(62)
    bar_x, bar = x + 104, width - 104 - (94 if view.initial else 0)
    total_ms = view.clock.total_ms

    def time_left(page: "Layout", count: int) -> None:
        _seconds(page, count, x, y)
        left = bar * count * 1000 // total_ms
        page.put(widgets.block, (bar_x, y + 24, left, 14), SAND)
        page.put(widgets.block, (bar_x + left, y + 24, bar - left, 14), PANEL)

    if view.initial:
        page.put(widgets.initial, (x + width - 88, y, 88, 62), view.initial, view.clue)
    page.primary()
    page.buttons(view.tools)
    if not view.tools and not page.notices(page.rest()):
        page.hint(page.rest())
    page.each_second(time_left)
