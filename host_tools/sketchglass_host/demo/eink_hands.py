"""Scripted input for the e-ink table unit, using only its four buttons and their labels."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sketchglass_host.demo.hands import PRESS_MS, READ_MS, Hands, click

if TYPE_CHECKING:
    from sketchglass_host.demo.script import Wish

_LEFT, _MINUS, _PLUS, _RIGHT = range(4)


def button_for(wish: "Wish", row: Sequence[Any]) -> int | None:
    """The rightmost button that begins with the action, or else one that opens the way to it."""
    places = [index for index in reversed(range(4)) if row[index] is not None]
    direct = [index for index in places if wish in row[index].chain[:1]]
    beyond = [i for i in places if row[i].inside and button_for(wish, row[i].inside) is not None]
    return (direct + beyond + [None])[0]


class EinkHands(Hands):
    def _press(self, wish: "Wish", app: Any) -> None:
        """Presses one button towards the action.

        It may do more: "next" also shows the word, for example.
        """
        view = app.view
        if app.screen.controls.armed:  # the clock is about to start by itself
            self._world.run(PRESS_MS)
        elif view.secret:
            self._put_word_away(wish, app)
        elif view.options and view.find(*wish) != view.primary:
            click(self._world, self._unit, self._towards_line(wish, app))
        else:
            click(self._world, self._unit, self._towards(wish, app))

    def _put_word_away(self, wish: "Wish", app: Any) -> None:
        self._world.run(READ_MS)
        if self._unit.app is app and app.view.secret:
            presses = {
                "peek": _RIGHT,
                "start": _RIGHT,
                "resume": _RIGHT,
                "swap": _LEFT,
                "other": _LEFT,
            }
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
            action_id, arg = "more" if arg > app.view.number else "less", app.view.options[0].name
        line = app.screen.controls.line
        if (line.id, line.arg) != ("more" if action_id == "less" else action_id, arg):
            return _LEFT
        return _MINUS if action_id == "less" else _PLUS
