"""Layouts outside a game."""

from sketchglass.table.lcd import widgets
from sketchglass.table.lcd.layout import columns
from sketchglass.table.lcd.pen import BODY, SMALL, TITLE
from sketchglass.table.lcd.theme import CREAM, GAP, MARGIN, MINT, MUTED, PANEL, SAND, TARGET
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.view import Action, Option
    from sketchglass.table.lcd.layout import Box, Layout


def home(page: "Layout") -> None:
    view = page.view
    page.top = MARGIN
    page.status(page.from_top(20))
    if len(view.choices) < 3 or not view.find("game"):
        page.put(widgets.label, page.from_top(48), f"{icons.HOURGLASS} {view.title}", TITLE, SAND)

    x, y, width, height = beside = page.from_bottom(TARGET)
    if view.find("settings"):
        gear = (x + width - TARGET, y, TARGET, height)
        page.put(widgets.plate, gear, icons.GEAR, TITLE, PANEL)
        page.target(view.find("settings"), gear)
        beside = (x, y, width - TARGET - GAP, height)
    if not page.notices(beside):
        page.hint(beside, SMALL)
    for action, box in zip(view.tools, columns(len(view.tools), page.from_bottom(76)[1], 76)):
        ground = SAND if action == view.primary else PANEL
        page.put(widgets.tile, box, view.icon_of(action), action.label, ground)
        page.target(action, box)

    if view.find("game"):
        page.button(view.find("game"), page.from_top(64))
    if view.choices:
        _games(page, view.choices)
    else:
        page.put(widgets.label, page.rest(), f"{view.hint}\n{view.tip}".strip(), BODY, CREAM)


def setup(page: "Layout") -> None:
    view = page.view
    page.title_bar(view.find("home"), view.title)
    options = list(view.options)
    if view.choices:
        _head_counts(page, options.pop(0))
    elif view.number:
        _stepper(page, options.pop(0))
    page.primary()
    if view.notices:
        page.notices(page.from_bottom(36))
    if not view.notices or page.bottom - page.top >= (len(options) + 1) // 2 * (TARGET + GAP) + 36:
        page.hint(page.from_bottom(36), SMALL if view.screen == "setup" else BODY)
    _options(page, options, TARGET)


def settings(page: "Layout") -> None:
    view = page.view
    page.title_bar(None, view.title)
    page.primary()
    page.buttons(view.tools)
    if view.hint or view.notices:
        box = page.from_bottom(36)
        if not page.notices(box):
            page.hint(box, SMALL)
    _options(page, view.options, TARGET)


def collection(page: "Layout") -> None:
    view = page.view
    found, first, names = view.collection
    page.title_bar(view.find("back"), view.title)
    page.put(widgets.mosaic, page.from_top(100), found, first, len(names))
    page.buttons([view.find("previous"), view.primary])
    page.hint(page.from_bottom(18), SMALL)
    boxes = [box for _ in range(5) for box in columns(2, page.from_top(38)[1], 38)]
    for name, box in zip(names, boxes):
        if name:
            page.put(widgets.plate, box, name, BODY, MINT)
        else:
            page.put(widgets.ghost, box, "?")


def message(page: "Layout") -> None:
    view = page.view
    page.top = 110
    icon = view.icon or icons.WARNING
    page.put(widgets.label, page.from_top(40), icon, TITLE, SAND)
    page.heading()
    page.hint(page.from_top(110))
    y = page.from_bottom(64)[1]
    for action, box in zip(view.actions, columns(len(view.actions) or 1, y, 64)):
        page.button(action, box, icon="")


def _option(page: "Layout", option: "Option", box: "Box") -> None:
    action = page.view.find("more", option.name)
    value = f"{option.value} ›" if action else option.value
    page.put(widgets.option, box, option.label, value, CREAM if action else MUTED)
    page.target(action, box)


def _games(page: "Layout", games: "list[Action]") -> None:
    """Lays out the games: up to three in rows, or more in a grid without their descriptions."""
    view = page.view
    across = 1 if len(games) <= 3 else 2
    rows = (len(games) + across - 1) // across
    height = (page.bottom - page.top + GAP) // rows - GAP
    boxes = [box for _ in range(rows) for box in columns(across, page.from_top(height)[1], height)]
    for game, box in zip(games, boxes):
        ground = SAND if game == view.primary else PANEL
        if len(games) > 3:
            page.put(widgets.tile, box, view.icon_of(game), game.label, ground)
        else:
            blurb = page.kit.say(game.id + "_blurb")
            page.put(widgets.game_row, box, view.icon_of(game), game.label, blurb, ground)
        page.target(game, box)


def _options(page: "Layout", options: "list[Option]", height: int) -> None:
    """Lays out options in two columns. If they do not all fit, the last button shows more."""
    places = max(1, (page.bottom - page.top + GAP) // (height + GAP)) * 2
    if len(options) > places:
        leaves = (len(options) + places - 2) // (places - 1)
        leaf = page.leaf % leaves
        options = options[leaf * (places - 1) :][: places - 1]
        boxes = [
            b for _ in range(places // 2) for b in columns(2, page.from_top(height)[1], height)
        ]
        turn = f"{page.kit.say('more')} {leaf + 1}/{leaves}"
        page.put(widgets.tile, boxes[-1], icons.RIGHT, turn, PANEL)
        page.targets.append(("leaf", None) + boxes[-1])
    else:
        boxes = [page.from_top(height)] if len(options) % 2 else []
        for _ in range(len(options) // 2):
            boxes += columns(2, page.from_top(height)[1], height)
    for option, box in zip(options, boxes):
        _option(page, option, box)


def _stepper(page: "Layout", option: "Option") -> None:
    x, y, width, height = page.from_top(TARGET)
    side = 72
    middle = (x + side + GAP, y, width - 2 * (side + GAP), height)
    page.put(widgets.option, middle, option.label, option.value, SAND)
    for action_id, sign, left in (("less", "−", x), ("more", "+", x + width - side)):
        page.put(widgets.plate, (left, y, side, height), sign, TITLE, PANEL)
        page.target(page.view.find(action_id, option.name), (left, y, side, height))


def _head_counts(page: "Layout", option: "Option") -> None:
    page.put(widgets.label, page.from_top(18), option.label, SMALL, MUTED)
    page.top -= 4
    counts, boxes = page.view.choices, []
    for _ in range(0, len(counts), 4):
        boxes += columns(min(4, len(counts)), page.from_top(TARGET)[1], TARGET)
    for action, box in zip(counts, boxes):
        chosen = action.arg == page.view.number
        page.put(
            widgets.plate, box, action.label, TITLE if chosen else BODY, CREAM if chosen else PANEL
        )
        page.target(action, box)
