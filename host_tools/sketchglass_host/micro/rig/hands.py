"""Presses and taps for use in a test script."""

from .chips import glass, motion
from .unit import unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .unit import Script

PRESS_MS = 60
_LEAF, _MOST_LEAVES = ("leaf", None), 8


def until(condition: "Callable[[], object]", what: str, patience_ms: int = 30000) -> "Script":
    limit = unit.now + patience_ms
    while not condition():
        if unit.now > limit:
            raise RuntimeError(f"waited in vain for {what}")
        yield 20


def started() -> "Script":
    yield 1
    yield from until(lambda: unit.app, "the game to start")


def ready() -> "Script":
    yield from until(lambda: unit.app and unit.app.screen.ready, "the screen")


def skip(ms: int) -> "Script":
    """Jumps ahead in time, without running the passes in between."""
    unit.now += ms
    yield PRESS_MS


def press(button: int = 0, ms: int = PRESS_MS) -> "Script":
    unit.set_button(button, True)
    yield ms
    unit.set_button(button, False)
    yield PRESS_MS


def tap(x: int, y: int, ms: int = PRESS_MS) -> "Script":
    glass.touch((x, y))
    yield ms
    glass.touch()
    yield PRESS_MS


def tap_action(action_id: str, arg: object = None, ms: int = PRESS_MS) -> "Script":
    """Taps an action's button on the LCD table unit."""
    from sketchglass.table.lcd.controls import FATEFUL, SECOND_TAP_MS

    for _ in range(_MOST_LEAVES):
        yield from ready()
        places = {target[:2]: target[2:] for target in unit.app.screen.targets}
        found = places.get((action_id, arg))
        if found is None and _LEAF not in places:
            break
        x, y, width, height = found or places[_LEAF]
        if found and action_id in FATEFUL:
            yield from skip(SECOND_TAP_MS)
        yield from tap(x + width // 2, y + height // 2, ms if found else PRESS_MS)
        if found:
            return
    raise LookupError(f"no target for {action_id} {arg} on {unit.app.view.screen}")


def shake() -> "Script":
    for jolt in range(10):
        motion.feel(1500 if jolt % 2 else -1500, 1000, 0)
        yield 60
    motion.feel(0, 1000, 0)
    yield 800


def turn_over(upside_down: bool) -> "Script":
    for y in range(900, -1001, -100):
        motion.feel(0, -y if not upside_down else y, 0)
        yield 25
    yield 800
