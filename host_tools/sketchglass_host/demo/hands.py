"""Hands at the LCD table unit. They act only through its glass, button and motion."""

from typing import TYPE_CHECKING, Any, Protocol

from sketchglass_host.sim import Unit, World

if TYPE_CHECKING:
    from sketchglass_host.demo.script import Wish

PRESS_MS = 70
READ_MS = 1500
GESTURE_MS = 1200


class Hands(Protocol):
    def perform(self, wish: "Wish") -> None:
        """Takes one step towards the action, if the unit is ready for it, and lets time pass.

        Nothing is promised: the caller looks at the view again and asks again.
        """


def click(world: World, unit: Unit, button: int = 0) -> None:
    unit.press(button)
    world.run(PRESS_MS)
    unit.release(button)
    world.run(PRESS_MS)


class LcdHands:
    """`gestures` lets every third word start with a turn-over and roll with a shake."""

    def __init__(self, world: World, gestures: bool = True) -> None:
        assert world.table is not None
        self._world = world
        self._unit = world.table
        self._gestures = gestures

    def perform(self, wish: "Wish") -> None:
        world, unit = self._world, self._unit
        app: Any = unit.app
        if app is None or not app.screen.ready:
            world.run(PRESS_MS)
            return
        view = app.view
        action = view.find(*wish)
        moving = self._gestures and view.number % 3 == 2 and "motion" not in unit.unplugged
        if action is None:
            world.run(PRESS_MS)
        elif moving and action == view.on_turn:
            unit.turn_over()
            world.run(GESTURE_MS)
        elif moving and action == view.on_shake:
            unit.shake()
            world.run(GESTURE_MS)
        elif action == view.primary and action.id in ("start", "stop", "resume", "roll"):
            click(world, unit)
        else:
            self.tap(wish, READ_MS if action.id == "peek" else PRESS_MS)

    def place(self, wish: "Wish") -> tuple[int, int]:
        """The middle of the action's touch target."""
        app: Any = self._unit.app
        for action_id, arg, x, y, width, height in app.screen.targets:
            if (action_id, arg) == wish:
                return x + width // 2, y + height // 2
        raise LookupError(f"{wish} has no touch target on the {app.view.screen} screen")

    def tap(self, wish: "Wish", hold_ms: int = PRESS_MS) -> None:
        self._unit.touch([self.place(wish)])
        self._world.run(hold_ms)
        self._unit.touch([])
        self._world.run(PRESS_MS)
