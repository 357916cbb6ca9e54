"""Uses the LCD unit as an hourglass and a die, and wakes it from dozing."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sketchglass.table.monitor import DOZE_MS
from sketchglass_host.bench.current import CurrentMeter
from sketchglass_host.bench.drawing_run import check_alive
from sketchglass_host.bench.table import TableMeter, fewest_in_a_second
from sketchglass_host.demo.hands import LcdHands, click, leave_alone
from sketchglass_host.sim import Assumptions, Unit, World
from sketchglass_host.sim.probes import Change, DisplayWrite, Event, Pass

_SECONDS = 30
_STREAM = ((128, 192, 160, 244),)  # of the full-screen hourglass, as `TableMeter` takes it
_SWING_DEGREES, _SWING_MS, _HAND_MS = 45, 3000, 20
_SHAKE_MS = 3000


@dataclass(frozen=True)
class ToolUse:
    upright: TableMeter
    tilting: TableMeter
    die_fps: int
    wakes_us: dict[str, float]
    doze_hours: float


class _PictureMeter:
    """A watcher. It notes when the backlight comes on, and each pass that changes a lit picture."""

    def __init__(self) -> None:
        self.lit_us: float | None = None
        self.frames_us: list[float] = []
        self._counted = False

    def __call__(self, event: Event) -> None:
        if isinstance(event, Pass):
            self._counted = False
        elif isinstance(event, Change) and event.name == "backlight" and event.value:
            self.lit_us = self.lit_us or event.time_us
        elif isinstance(event, DisplayWrite) and event.changed and self.lit_us is not None:
            if not self._counted:
                self.frames_us.append(event.time_us)
            self._counted = True


def use_tools(assumptions: Assumptions, board: str | None = None) -> ToolUse:
    with World(seed=1, pad=False, assumptions=assumptions, board=board) as world:
        unit, hands = world.boot().table, LcdHands(world, gestures=False)
        assert unit is not None

        def tap(action: str, arg: int | None = None) -> None:
            world.run(2000)
            hands.tap((action, arg))

        tap("timer", _SECONDS)
        tap("stop")
        upright, tilting = (_run_out(world, unit, degrees) for degrees in (0, _SWING_DEGREES))
        _doze(world, unit)
        current = CurrentMeter(unit.kind, unit.board)
        unit.watch(current)
        world.run(10_000)
        hours = current.hours(world.now_us)
        wake = partial(_wake, world, unit)
        wakes = {"press": wake(partial(click, world, unit), False), "turn": wake(unit.turn_over)}
        tap("die")
        wakes["shake"] = wake(unit.shake)
        wakes["touch"] = wake(partial(unit.touch, [(160, 240)]), False)
        unit.touch([])
        die_fps = _roll(world, unit)
        check_alive(world)
        return ToolUse(upright, tilting, die_fps, wakes, hours)


def _run_out(world: World, unit: Unit, degrees: float) -> TableMeter:
    """Lets the hourglass run out once, while the unit is rocked by `degrees` to each side."""
    meter = TableMeter(world.assumptions.pass_us, 1000 * _SECONDS, _STREAM)
    world.run(2000)
    unit.watch(meter)
    LcdHands(world, gestures=False).tap(("start", None))
    for ms in range(0, 1000 * _SECONDS + 500, _HAND_MS):
        unit.tilt(degrees * math.sin(2 * math.pi * ms / _SWING_MS))
        world.run(_HAND_MS)
    unit.tilt(0)
    unit.hardware.probes.remove(meter)
    return meter


def _doze(world: World, unit: Unit) -> None:
    world.run(3000)
    leave_alone(unit, DOZE_MS)
    world.run_until(lambda: not unit.backlight)
    world.run(500)


def _wake(world: World, unit: Unit, nudge: Callable[[], object], moves: bool = True) -> float:
    """Times a wake-up: from the nudge to the backlight or, if `moves`, to the first new frame."""
    _doze(world, unit)
    meter, began_us = _PictureMeter(), world.now_us
    unit.watch(meter)
    nudge()
    world.run_until(lambda: meter.frames_us if moves else meter.lit_us)
    return (meter.frames_us[0] if moves else meter.lit_us or 0) - began_us


def _roll(world: World, unit: Unit) -> int:
    """The die's lowest frames a second, from the start of a long shake until it lies still."""
    world.run(1000)
    meter = _PictureMeter()
    unit.watch(meter)
    unit.shake(_SHAKE_MS)
    world.run(_SHAKE_MS + 3000)
    return fewest_in_a_second(meter.frames_us, meter.frames_us[-1]) or 0
