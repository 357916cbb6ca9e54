"""Layouts of a game while no clock runs."""

from sketchglass.table.lcd import widgets
from sketchglass.table.lcd.layout import ICONS, columns
from sketchglass.table.lcd.pen import BODY, SMALL, TITLE
from sketchglass.table.lcd.theme import (
    CATEGORY_INKS,
    CORAL,
    CREAM,
    GAP,
    INNER,
    MARGIN,
    MINT,
    MUTED,
    PANEL,
    SAND,
    TARGET,
    WIDTH,
)
from sketchglass.text import TERM_BOX, icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.view import Action
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.lcd.layout import Box, Layout

_HOP_MS = 220
_ONE_LINE_WORD = 14  # characters


def opening(page: "Layout") -> None:
    view = page.view
    many = len(view.rolls) > 3
    if many:
        page.corner(view.find("menu"), True)
        title_box = (MARGIN, 10, INNER - TARGET, 40)
        page.top = TARGET
    else:
        page.game_bar()
        title_box = page.from_top(40)
    if page.beat(page.tumble_ms, 1):
        page.put(widgets.heading, title_box, view.title, view.who)
    else:
        page.put(widgets.heading, title_box, view.caption, None)
    for team, rolls in enumerate(view.rolls):
        action, box = view.find("picturist", team), page.from_top(TARGET)
        page.top -= 4 if many else 0
        assert action is not None
        shown = tuple(rolls[-3:-1]) + (page.tumbling(rolls[-1], team),)
        seats = f"{icons.TEAM} {', '.join(view.lineups[team])}"
        page.put(widgets.lineup, box, team, seats, action.label, shown)
        page.target(action, box)
    page.buttons([view.primary])
    page.hint(page.rest(), SMALL if many else BODY)


def read(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    page.heading(view.all_play)
    top = ""
    if view.category:
        top = f"{view.category} · {view.category_name}"
    _card(page, top, view.hint)
    if view.primary:
        page.primary()
    else:
        page.put(widgets.ghost, page.from_bottom(64), f"{icons.PLAY}  {page.kit.say('start')}")
    undo = view.find("undo")
    spelled_out = undo is not None and undo.label != page.kit.say("undo")
    page.buttons([undo if spelled_out else None, view.find("swap")])
    page.notices(page.rest())


def paused(page: "Layout") -> None:
    view = page.view
    assert view.clock is not None
    page.game_bar()
    page.heading()
    left = page.kit.say("seconds_left", view.clock.seconds(page.now))
    _card(page, view.hint, left)
    page.primary()
    page.buttons([view.find(action_id) for action_id in ("stop", "foul", "swap")])
    page.notices(page.rest())


def verdict(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    if view.clock is not None and not view.clock.left(page.now):
        page.heading(True)
    else:
        page.put(widgets.heading, page.from_top(40), view.title, None)
    if view.word:
        page.put(widgets.label, page.from_top(_word_height(view.word)), view.word, BODY, SAND)
    elif view.hint:
        page.hint(page.from_top(24))
    others = ("resume", "tie", "foul", "nobody", "cancel")
    page.buttons([view.find(action_id) for action_id in others], 64)
    _choices(page, [action for action in view.actions if isinstance(action.arg, int)])


def result(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    page.heading()
    page.primary()
    pictured = view.on_pad and page.drawing.has_ink
    page.footnote(36 if pictured else 48)
    height = _word_height(view.word) if pictured else TERM_BOX[1]
    page.put(widgets.plate, page.from_top(height), view.word, TITLE, CREAM)
    if pictured:
        _replay(page, page.drawing, page.rest())
    elif page.bottom - page.top >= 26 * len(view.standings):
        _standings(page)


def move(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    x, y, width, _ = page.from_top(48)
    page.put(widgets.die, (x + 8, y, 48, 48), page.tumbling(view.die), CREAM)
    if page.beat(page.tumble_ms, 1):
        page.put(widgets.heading, (x + 64, y, width - 64, 48), view.title, view.who)
    page.top -= 2
    _board(page)
    page.buttons([view.primary])
    page.top -= GAP
    page.bottom += GAP
    if not page.notices(page.rest()):
        page.hint(page.rest())


def scores(page: "Layout") -> None:
    page.game_bar()
    page.put(widgets.heading, page.from_top(34), page.view.title, None)
    page.primary()
    _hint_or_notices(page)
    _standings(page)


def winner(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    page.put(widgets.plate, page.from_top(48), f"{icons.TROPHY} {view.title}", TITLE, CREAM)
    page.buttons([view.find(view.game), view.find("gallery")], 64)
    _standings(page)


def menu(page: "Layout") -> None:
    view = page.view
    page.title_bar(view.primary, view.title)
    page.buttons([view.primary])
    page.buttons([view.find(action_id) for action_id in ("settings", "end_game", "home")])
    if view.track:
        _board(page)
    else:
        _standings(page)


def gallery(page: "Layout") -> None:
    view = page.view
    assert view.picture is not None
    page.title_bar(view.find("game"), view.caption, BODY)
    page.put(widgets.label, page.from_top(TERM_BOX[1] - 12), view.word, TITLE, SAND)
    _replay(page, view.picture.drawing, page.from_top(200))
    left, middle, right = columns(3, page.from_bottom(64)[1], 64)
    page.button(view.find("previous"), left)
    page.button(view.find("keep"), middle)
    page.button(view.primary, right, icons.RIGHT)
    if page.kit.status.kept and view.notices:
        page.put(widgets.label, page.rest(), f"{icons.CHECK} {view.notices[0]}", SMALL, MINT)
    elif not page.notices(page.rest()):
        page.put(widgets.label, page.rest(), f"{view.title}\n{view.hint}", BODY, CREAM)


def _word_height(word: str) -> int:
    return 44 if len(word) <= _ONE_LINE_WORD else TERM_BOX[1]


def _hint_or_notices(page: "Layout") -> None:
    box = page.from_bottom(36 if page.view.notices else 24)
    if not page.notices(box):
        page.hint(box)


def _card(page: "Layout", top: str, hint: str) -> None:
    """The word comes up above the finger that holds it open."""
    view, peek = page.view, page.view.find("peek")
    box = page.from_top(TERM_BOX[1] + 12)
    if view.secret:
        page.put(widgets.plate, box, view.secret, BODY, CREAM)
    else:
        page.put(widgets.card_back, box, top, hint, CATEGORY_INKS.get(view.category, MUTED))
    if view.reading is not None:
        left = view.reading.left(page.now) * 10 // view.reading.total_ms + 1
        page.put(widgets.block, (MARGIN + 12, page.top - 5, min(left, 10) * 28, 4), CORAL)
        page.beat(100)
    if peek is not None:
        hold = page.from_top(TARGET if view.notices else 96)
        text = f"{ICONS['peek']}  {peek.label}"
        due = view.reader_waits or not view.primary
        page.put(widgets.plate, hold, text, BODY, SAND if due else PANEL)
        page.target(peek, (MARGIN, box[1], INNER, hold[1] + hold[3] - box[1]))


def _choices(page: "Layout", choices: "list[Action]") -> None:
    across = 1 if len(choices) <= 3 else 2 if len(choices) <= 6 else 3
    rows = (len(choices) + across - 1) // across
    height = min(120, (page.bottom - page.top + GAP) // rows - GAP)
    boxes = [box for _ in range(rows) for box in columns(across, page.from_top(height)[1], height)]
    for action, box in zip(choices, boxes):
        page.put(widgets.seat, box, action.arg, action.label)
        page.target(action, box)


def _replay(page: "Layout", drawing: "Drawing", box: "Box") -> None:
    page.put(widgets.picture, box, drawing, (page.now - page.age, drawing.revision))
    page.targets.append(("replay", None) + box)


def _standings(page: "Layout") -> None:
    view = page.view
    rows = view.ranking()
    pitch = min(52, (page.bottom - page.top + 2) // len(rows))
    for place, row in enumerate(rows):
        gained = f"+{row.gained}" if row.gained and view.screen != "menu" else ""
        if row.winner:
            gained = f"{icons.TROPHY} {gained}"
        box = (MARGIN, page.top + place * pitch, INNER, pitch - (2 if pitch < 36 else 4))
        page.put(widgets.standing, box, row.number, row.name, gained, view.total_of(row))


def _board(page: "Layout") -> None:
    """The track winds down the screen. A marker that has just moved hops square by square."""
    view = page.view
    across, size = (8, 38) if len(view.track) > 30 else (6, 50)
    markers: dict[int, tuple[int, ...]] = {}
    for row in view.standings:
        hops = (
            page.beat(_HOP_MS, row.gained, page.tumble_ms) if view.screen == "move" else row.gained
        )
        square = row.total - row.gained + hops
        markers[square] = markers.get(square, ()) + (row.number,)
    last = len(view.track) - 1
    left, top = (WIDTH - across * size) // 2, page.from_top((last // across + 1) * size)[1]
    for square, category in enumerate(view.track):
        line, place = divmod(square, across)
        back, forth = ("R", "L") if line % 2 else ("L", "R")
        path = "" if square == 0 else back if place else "U"
        path += "F" if square == last else forth if place < across - 1 else "D"
        column = across - 1 - place if line % 2 else place
        box = (left + column * size, top + line * size, size, size)
        page.put(widgets.square, box, category, path, markers.get(square, ()))
