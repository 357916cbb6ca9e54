"""Layouts of a game while no clock runs."""

from sketchglass.store.deck import PICTURE_SIDE
from sketchglass.table.lcd import track, widgets
from sketchglass.table.lcd.layout import columns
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
)
from sketchglass.text import TERM_BOX, icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.play.view import Action
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.lcd.layout import Box, Layout

_TWINKLE_MS, _TWINKLES = 200, 8
_ONE_LINE_WORD = 14  # characters


def opening(page: "Layout") -> None:
    view = page.view
    many = len(view.race.rolls) > 3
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
    for team, (rolls, action) in enumerate(zip(view.race.rolls, view.choices)):
        box = page.from_top(TARGET)
        page.top -= 4 if many else 0
        shown = tuple(rolls[-3:-1]) + (page.tumbling(rolls[-1], team),)
        seats = page.kit.lineup(view.race.lineups[team], 35 - 6 * len(shown))
        page.put(widgets.lineup, box, team, seats, action.label, shown)
        page.target(action, box)
    page.buttons([view.primary])
    page.hint(page.rest(), SMALL if many else BODY)


def read(page: "Layout") -> None:
    view, race = page.view, page.view.race
    _card(page, f"{race.category} · {race.category_name}" if race.category else "", view.hint)
    if view.primary:
        page.primary()
    else:
        page.put(widgets.ghost, page.from_bottom(64), f"{icons.PLAY}  {page.kit.say('start')}")
    page.buttons(view.tools)
    page.advice(page.rest())


def paused(page: "Layout") -> None:
    view = page.view
    assert view.clock is not None
    left = page.kit.say("seconds_left", view.clock.seconds(page.now))
    _card(page, view.hint, left)
    page.primary()
    page.buttons(view.tools)
    page.notices(page.rest())


def verdict(page: "Layout") -> None:
    """Lays out a question with choices.

    No button is where "Guessed!" was, in case of a double tap.
    """
    view = page.view
    page.game_bar()
    if view.clock is not None and not view.clock.left(page.now):
        page.heading(True)
    else:
        page.put(widgets.heading, page.from_top(40), view.title, None)
    if view.notices:  # without margins, so that three rows of choices stay large enough
        page.bottom += GAP // 2
        page.notices(page.from_bottom(36))
        page.bottom += GAP
    x, y, width, height = foot = page.from_bottom(60 if view.notices else 64)
    if view.word:
        # The tip says why the clock cannot go on. A long word needs its room.
        if view.find("swap") and len(view.word) <= _ONE_LINE_WORD * 3:
            height -= 36
            page.tip((x, y + height, width, 36))
        page.put(widgets.label, (x, y, width, height), view.word, BODY, SAND)
    elif view.hint:
        page.hint(foot)
    else:
        page.tip(foot)
    tools = view.tools + [view.primary] * (view.primary not in view.tools + [None])
    if tools:
        for action, box in zip(tools, columns(len(tools), page.from_top(TARGET)[1], TARGET)):
            page.button(action, box)
    if view.choices:
        _choices(page, view.choices)


def result(page: "Layout") -> None:
    view, card = page.view, page.view.card
    page.game_bar()
    if view.cheers:
        _cheer(page)
    else:
        page.heading()
    page.buttons(view.tools + [view.primary], 64)
    teams = page.kit.status.team_drawings(view)
    drawn = view.on_pad and (teams or page.drawing.has_ink)
    page.footnote(36 if drawn else 48)
    height = _word_height(view.word) if drawn or (card and card.picture) else TERM_BOX[1]
    if drawn and card and card.picture:
        page.put(widgets.card, page.from_top(PICTURE_SIDE + 8), view.word, "", card.picture)
    elif view.cheers:
        page.put(widgets.call, page.from_top(56), view.word, MINT)
    else:
        page.put(widgets.plate, page.from_top(height), view.word, TITLE, CREAM)
    if card and card.hint:
        page.put(widgets.label, page.from_top(36), card.hint, BODY, SAND)
    if view.tip:
        page.tip(page.from_bottom(36))
    room = page.bottom - page.top
    if drawn and room >= 48:
        _replay(page, page.drawing, page.rest(), tuple(teams))
    elif card and card.picture and room >= PICTURE_SIDE + 8:
        page.put(widgets.card, page.rest(), "", "", card.picture)
    elif room >= 26 * len(view.standings):
        _standings(page)


def move(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    page.primary()
    if page.rolling:
        page.put(widgets.tray, page.rest())
        return
    x, y, width, _ = page.from_top(40)
    page.put(widgets.die, (x, y, 40, 40), view.die, CREAM)
    page.put(widgets.heading, (x + 48, y, width - 48, 40), view.title, view.who)
    page.top -= 2
    track.board(page, not view.notices)
    page.bottom += GAP
    if view.notices:
        page.notices(page.from_bottom(36))
    page.hint(page.rest())


def scores(page: "Layout") -> None:
    view = page.view
    page.game_bar()
    title = page.from_top(34)
    page.buttons(view.tools + [view.primary], 64)
    if view.notices:  # ten rows leave room for only two of the three
        page.notices(page.from_bottom(36))
        page.hint(title)
    else:
        page.put(widgets.heading, title, view.title, None)
        page.hint(page.from_bottom(24))
    _standings(page)


def menu(page: "Layout") -> None:
    view = page.view
    page.title_bar(view.primary, view.title)
    page.corner(view.find("home"), True)
    page.primary()
    page.buttons(view.tools)
    if view.race.track:
        track.board(page)
    else:
        _standings(page)


def gallery(page: "Layout") -> None:
    view = page.view
    assert view.picture is not None
    page.title_bar(view.find("game"), view.caption, BODY)
    page.put(widgets.label, page.from_top(TERM_BOX[1] - 12), view.word, TITLE, SAND)
    _replay(page, view.picture.drawing, page.from_top(156 if page.ink_warning() else 200))
    left, middle, right = columns(3, page.from_bottom(64)[1], 64)
    page.button(view.find("previous"), left)
    page.button(view.find("keep"), middle)
    page.button(view.primary, right, icons.RIGHT)
    if page.kit.status.kept and view.notices:
        page.put(widgets.label, page.rest(), f"{icons.CHECK} {view.notices[0]}", SMALL, MINT)
    elif not page.notices(page.rest()):
        page.put(widgets.label, page.rest(), f"{view.title}\n{view.hint}", BODY, CREAM)


def _cheer(page: "Layout") -> None:
    """Lays out the title with twinkling sparks beside it."""
    x, y, width, height = page.from_top(40)
    page.put(widgets.label, (x + 56, y, width - 112, height), page.view.title, TITLE, MINT)
    beat = page.beat(_TWINKLE_MS, _TWINKLES)
    for place, left in enumerate((x, x + 28, x + width - 28, x + width - 56)):
        size, ink = (BODY, CREAM) if (beat + place) % 2 == 0 else (TITLE, SAND)
        page.put(widgets.label, (left, y, 28, height), icons.SPARK, size, ink)


def _word_height(word: str) -> int:
    return 44 if len(word) <= _ONE_LINE_WORD else TERM_BOX[1]


def _card(page: "Layout", top: str, hint: str) -> None:
    """Lays out the word's card.

    It appears above the button, so that the finger does not hide it.
    """
    view, peek = page.view, page.view.find("peek")
    card = view.secret_card
    if card and (card.hint or card.picture):
        page.top = TARGET + 40 + GAP
        box = page.from_top(TERM_BOX[1] + 12)
        tall = (MARGIN, MARGIN, INNER, box[1] + box[3] - MARGIN)
        page.put(widgets.card, tall, card.text, view.secret_hint, card.picture)
    else:
        page.game_bar()
        page.heading(view.all_play and view.screen == "read")
        box = page.from_top(TERM_BOX[1] + 12)
        if card:
            page.put(widgets.plate, box, card.text, TITLE, CREAM)
    if not card:
        page.put(widgets.card_back, box, top, hint, CATEGORY_INKS.get(view.race.category, MUTED))
    if view.reading is not None:
        left = view.reading.left(page.now) * 10 // view.reading.total_ms + 1
        page.put(widgets.block, (MARGIN + 12, page.top - 5, min(left, 10) * 28, 4), CORAL)
        page.beat(100)
    if peek is not None:
        hold = page.from_top(86)
        text = f"{view.icon_of(peek)}  {peek.label}"
        due = view.reader_waits or not view.coming
        page.put(widgets.plate, hold, text, BODY, SAND if due else PANEL)
        page.target(peek, (MARGIN, box[1], INNER, hold[1] + hold[3] - box[1]))


def _choices(page: "Layout", choices: "list[Action]") -> None:
    across = 1 if len(choices) <= 3 else 2 if len(choices) <= 6 else 3
    rows = (len(choices) + across - 1) // across
    height = min(120, (page.bottom - page.top + GAP) // rows - GAP)
    boxes = [box for _ in range(rows) for box in columns(across, page.from_top(height)[1], height)]
    for action, box in zip(choices, boxes):
        if action in page.view.seats:
            page.put(widgets.seat, box, page.view.seats[action], action.label)
        else:
            page.put(widgets.plate, box, action.label, TITLE, CREAM)
        page.target(action, box)


def _replay(page: "Layout", drawing: "Drawing", box: "Box", teams: "Sequence[object]" = ()) -> None:
    page.put(widgets.picture, box, drawing, (page.now - page.age, drawing.revision), teams)
    page.targets.append(("replay", None) + box)


def _standings(page: "Layout") -> None:
    view = page.view
    rows = view.ranking()
    pitch = min(52, (page.bottom - page.top + 2) // len(rows))
    for place, row in enumerate(rows):
        gained = f"+{row.gained}" if row.gained and view.screen != "menu" else ""
        away = row.number in view.away
        if away:
            gained = page.kit.say("left")
        box = (MARGIN, page.top + place * pitch, INNER, pitch - (2 if pitch < 36 else 4))
        page.put(widgets.standing, box, row.number, row.name, gained, view.total_of(row), away)
