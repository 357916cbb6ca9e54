"""Hands at the e-ink table unit. They read its labels and act only through its four buttons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sketchglass_host.demo.hands import GESTURE_MS, PRESS_MS, READ_MS, click
from sketchglass_host.sim import World

if TYPE_CHECKING:
    from sketchglass_host.demo.script import Wish

_LEFT, _MINUS, _PLUS, _RIGHT = range(4)


def button_for(wish: "Wish", row: Sequence[Any]) -> int | None:
    """The rightmost button that begins with the action, or else one that opens the way to it."""
    places = [index for index in reversed(range(4)) if row[index] is not None]
    direct = [index for index in places if wish in row[index].chain[:1]]
    beyond = [i for i in places if row[i].inside and button_for(wish, row[i].inside) is not None]
    return (direct + beyond + [None])[0]


class EinkHands:
    """`gestures` lets every third roll be a shake."""

    def __init__(self, world: World, gestures: bool = True) -> None:
        assert world.table is not None
        self._world = world
        self._unit = world.table
        self._gestures = gestures

    def perform(self, wish: "Wish") -> None:
        """One press. It may do more than was wished: "next" also shows the word, for example."""
        world, unit = self._world, self._unit
        app: Any = unit.app
        if app is None or not app.screen.ready:
            world.run(PRESS_MS)
            return
        view = app.view
        action = view.find(*wish)
        moving = self._gestures and view.number % 3 == 2 and "motion" not in unit.unplugged
        if action is None and not view.secret:
            world.run(PRESS_MS)
        elif view.secret:
            self._put_word_away(wish, app)
        elif moving and action == view.on_shake:
            unit.shake()
            world.run(GESTURE_MS)
        elif view.options and action != view.primary:
            click(world, unit, self._towards_line(wish, app))
        else:
            click(world, unit, self._towards(wish, app))

    def _put_word_away(self, wish: "Wish", app: Any) -> None:
        self._world.run(READ_MS)
        if self._unit.app is app and app.view.secret:
            presses = {"peek": _RIGHT, "start": _RIGHT, "resume": _RIGHT, "swap": _LEFT}
            click(self._world, self._unit, presses.get(wish[0], _MINUS))

    def _towards(self, wish: "Wish", app: Any) -> int:
        screen = app.screen
        index = button_for(wish, screen.buttons)
        if index is not None:
            return index
        if screen.controls.opened:
            return _LEFT
        if app.view.screen == "timer":
            return _RIGHT  # a running hourglass offers its other tools once it is stopped
        raise LookupError(f"{wish} has no button on the {app.view.screen} screen")

    def _towards_line(self, wish: "Wish", app: Any) -> int:
        action_id, arg = wish
        if action_id == "players":
            action_id, arg = "more" if arg > app.view.number else "less", "players"
        line = app.screen.controls.line
        if (line.id, line.arg) != ("more" if action_id == "less" else action_id, arg):
            return _LEFT
        return _MINUS if action_id == "less" else _PLUS
