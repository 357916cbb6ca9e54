"""Carries out an action on either table unit, through its glass or its buttons."""

from rig.hands import press, ready, skip, tap_action, until
from rig.unit import unit


def view():
    return unit.app.view


def _on_lcd(wish):
    if view().primary and view().primary[:2] == wish:
        yield from press()
    else:
        yield from tap_action(wish[0], wish[1], 900 if wish[0] == "peek" else 60)


def _reaches(button, wish):
    inner = [other for other in button.inside if other]
    return wish in button.chain[:1] or any(_reaches(other, wish) for other in inner)


def _eink_button(wish):
    """Which button brings the wish nearer, and whether that press carries it out."""
    screen = unit.app.screen
    if view().secret:
        going = wish[0] in ("peek", "start", "resume")
        return 3 if going else 0 if wish[0] == "swap" else 1, going
    if view().options and view().primary != view().find(*wish):
        name, arg = wish
        if name == "players":
            name, arg = "more" if arg > view().number else "less", name
        if screen.controls.line[:2] != ("more" if name == "less" else name, arg):
            return 0, False
        return 1 if name == "less" else 2, True
    for index in (3, 2, 1, 0):
        button = screen.buttons[index]
        if button and _reaches(button, wish):
            return index, not button.inside
    if screen.controls.opened:
        return 0, False
    assert view().screen == "timer", (wish, view().screen)
    return 3, True


def wait_until_ready():
    """The panel's seconds pass in leaps."""
    for _ in range(30):
        if unit.kind == "lcd" or not unit.app or unit.app.screen.ready:
            break
        yield from skip(450)
    yield from ready()


def do(action_id, arg=None):
    wish, done = (action_id, arg), False
    while not done:
        yield from wait_until_ready()
        if unit.kind == "lcd":
            assert view().find(*wish), (wish, view().screen)
            yield from _on_lcd(wish)
            return
        if not view().secret and not view().find(*wish):
            return  # one press of the e-ink unit may have done this too
        button, done = _eink_button(wish)
        yield from press(button)


def look(screen):
    """Waits until that screen is on the glass."""
    yield from wait_until_ready()
    yield from until(lambda: view().screen == screen and unit.app.screen.settled, screen)
