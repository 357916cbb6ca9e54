"""Layouts outside a game."""

from sketchglass.table.lcd import widgets
from sketchglass.table.lcd.layout import columns
from sketchglass.table.lcd.pen import BODY, SMALL, TITLE
from sketchglass.table.lcd.theme import CREAM, GAP, MARGIN, MUTED, PANEL, SAND, TARGET, WIDTH
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.view import Option
    from sketchglass.table.lcd.layout import Box, Layout

_MESSAGE_ICONS = {"searching": icons.LINK, "done": icons.CHECK, "failed": icons.NO_LINK}


def home(page: "Layout") -> None:
    view = page.view
    page.top = MARGIN
    page.status(page.from_top(20))
    page.put(widgets.label, page.from_top(48), f"{icons.HOURGLASS} {view.title}", TITLE, SAND)

    x, y, width, height = page.from_bottom(TARGET)
    gear = (x + width - TARGET, y, TARGET, height)
    page.put(widgets.plate, gear, icons.GEAR, TITLE, PANEL)
    page.target(view.find("settings"), gear)
    beside = (x, y, width - TARGET - GAP, height)
    if "touch" in page.kit.status.faults:
        page.hint(page.from_bottom(36), SMALL)
    if not page.notices(beside):
        page.hint(beside, SMALL)

    tools = [action for action in view.actions if action.id in ("timer", "die")]
    for action, box in zip(tools, columns(len(tools), page.from_bottom(76)[1], 76)):
        icon = icons.DIE if action.id == "die" else icons.HOURGLASS
        page.put(widgets.tile, box, icon, action.label, SAND if action == view.primary else PANEL)
        page.target(action, box)

    if view.find("game"):
        page.button(view.find("game"), page.from_top(64))
    _, y, _, height = page.rest()
    for game, icon, box in zip(
        ("forehead", "teams"), (icons.HEAD, icons.TEAM), columns(2, y, height)
    ):
        chosen = view.find(game)
        assert chosen is not None
        ground = SAND if chosen == view.primary else PANEL
        page.put(widgets.game_tile, box, icon, chosen.label, page.kit.say(game + "_blurb"), ground)
        page.target(chosen, box)


def setup(page: "Layout") -> None:
    view = page.view
    page.title_bar(view.find("home"), view.title)
    options = list(view.options)
    if view.game == "forehead":
        _player_counts(page, options.pop(0))
    elif view.game == "teams":
        _stepper(page, options.pop(0))
    if len(options) % 2:
        _option(page, options.pop(0), page.from_top(TARGET))
    _option_pairs(page, options, TARGET)
    page.primary()
    if view.notices:
        page.notices(page.from_bottom(36))
    if page.bottom - page.top >= 36:
        page.hint(page.rest())


def settings(page: "Layout") -> None:
    view = page.view
    page.title_bar(None, view.title)
    page.primary()
    page.buttons([view.find("pairing"), view.find("self_test")], 70)
    _option_pairs(page, view.options, (page.bottom - page.top + GAP) // 3 - GAP)


def die(page: "Layout") -> None:
    view = page.view
    page.title_bar(view.find("home"), view.title)
    page.put(widgets.die, ((WIDTH - 168) // 2, 124, 168, 168), page.tumbling(view.die), CREAM)
    page.primary()
    page.footnote(48)


def message(page: "Layout") -> None:
    view = page.view
    page.top = 110
    icon = _MESSAGE_ICONS.get(view.outcome, icons.WARNING)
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


def _option_pairs(page: "Layout", options: "list[Option]", height: int) -> None:
    for first in range(0, len(options), 2):
        boxes = columns(2, page.from_top(height)[1], height)
        for option, box in zip(options[first : first + 2], boxes):
            _option(page, option, box)


def _stepper(page: "Layout", option: "Option") -> None:
    x, y, width, height = page.from_top(TARGET)
    side = 72
    middle = (x + side + GAP, y, width - 2 * (side + GAP), height)
    page.put(widgets.option, middle, option.label, option.value, SAND)
    for action_id, sign, left in (("less", "−", x), ("more", "+", x + width - side)):
        page.put(widgets.plate, (left, y, side, height), sign, TITLE, PANEL)
        page.target(page.view.find(action_id, option.name), (left, y, side, height))


def _player_counts(page: "Layout", option: "Option") -> None:
    page.put(widgets.label, page.from_top(18), option.label, SMALL, MUTED)
    page.top -= 4
    boxes = [box for _ in range(2) for box in columns(4, page.from_top(TARGET)[1], TARGET)]
    counts = [action for action in page.view.actions if action.id == "players"]
    for action, box in zip(counts, boxes):
        chosen = action.arg == page.view.number
        page.put(
            widgets.plate, box, action.label, TITLE if chosen else BODY, CREAM if chosen else PANEL
        )
        page.target(action, box)
