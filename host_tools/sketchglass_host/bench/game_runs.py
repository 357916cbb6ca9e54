"""Plays on the table units: whole games, clocks that run out, and a walk through the menus."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle

from sketchglass.play.view import View
from sketchglass.rules.forehead import ATTEMPT_MS
from sketchglass.rules.glass import WORD_MS
from sketchglass.rules.teams import DRAW_MS
from sketchglass_host.bench.backlight import BacklightMeter
from sketchglass_host.bench.contenders import baseline_files
from sketchglass_host.bench.current import CurrentMeter
from sketchglass_host.bench.drawing_run import BOOT_MS, check_alive, trace
from sketchglass_host.bench.listener import Listener
from sketchglass_host.bench.memory import HeapMeter
from sketchglass_host.bench.table import TableMeter
from sketchglass_host.bench.waits import WaitMeter
from sketchglass_host.decks import builtin_decks
from sketchglass_host.demo.eink_hands import EinkHands
from sketchglass_host.demo.hands import LcdHands, click
from sketchglass_host.demo.party import Party
from sketchglass_host.demo.script import Script
from sketchglass_host.demo.strokes import Sketch
from sketchglass_host.errors import UserError
from sketchglass_host.sim import Assumptions, Unit, World

PLAYERS = 3
BETWEEN_TERMS_MS = 20_000
_SEED = 1
_LOOK_MS = 3000  # at each drawing in a gallery
_STUCK_MS = 10 * 60_000
_TOUR: tuple[tuple[str, int | str | None], ...] = (
    ("settings", None),
    ("more", "own_timer"),
    ("back", None),
    ("die", None),
    ("roll", None),
    ("home", None),
    ("timer", 30),
    ("stop", None),
    ("home", None),
    ("teams", None),
    ("more", "people"),
    ("less", "people"),
    ("home", None),
)


@dataclass(frozen=True)
class Drain:
    hours: float
    milliamps: dict[str, float]
    dim_ms: float  # with a picture on the display, at less than the stated brightness


@dataclass
class Played:
    meter: TableMeter
    drains: dict[str, Drain] = field(default_factory=dict)  # by the unit's name
    between_terms_ms: list[float] = field(default_factory=list)
    waits: list[WaitMeter] = field(default_factory=list)  # the table unit's first
    heap_peak_bytes: dict[str, int] = field(default_factory=dict)  # by the unit's kind
    collections_on_clock: int = 0
    longest_collection_us: dict[str, float] = field(default_factory=dict)  # by the unit's kind


class _Unlucky(Script):
    """Scripted players who never guess, so that every clock runs out."""

    def wish(self, view: View, now: int) -> tuple[str, int | str | None] | None:
        if view.screen == "clock":
            return None
        return ("nobody", None) if view.screen == "verdict" else super().wish(view, now)


class _Late(Script):
    """Scripted players who guess only after time is up, and miss one first try in four."""

    def wish(self, view: View, now: int) -> tuple[str, int | str | None] | None:
        if view.screen == "clock":
            return None
        if view.screen != "verdict":
            return super().wish(view, now)
        missed = view.attempt == 1 and view.number % 4 == 0
        return ("nobody", None) if missed else view.choices[view.number % 9][:2]


class Patient(Script):
    """Scripted players who never stop a clock."""

    def wish(self, view: View, now: int) -> tuple[str, int | str | None] | None:
        return None if view.screen == "clock" else super().wish(view, now)


class Meters:
    """All the meters of one world. They measure from the moment that this is made."""

    def __init__(self, world: World) -> None:
        assert world.table is not None
        self._world = world
        self.played = Played(TableMeter(world.assumptions.pass_us, ATTEMPT_MS))
        world.table.watch(self.played.meter)
        self._units = [(u, CurrentMeter(u.kind, u.board), BacklightMeter(u)) for u in world.units]
        self._heaps = {
            u.kind: HeapMeter(u, lambda: self.played.meter.clock_runs) for u in world.units
        }
        for unit, current, backlight in self._units:
            unit.watch(self._heaps[unit.kind])
            self.played.waits.append(WaitMeter(unit))
            unit.watch(self.played.waits[-1])
            unit.watch(current)
            if unit.kind != "eink":
                unit.watch(backlight)

    def finish(self) -> Played:
        check_alive(self._world)
        now = self._world.now_us
        for unit, current, backlight in self._units:
            drain = Drain(current.hours(now), current.mean_milliamps(now), backlight.dim_ms(now))
            self.played.drains[unit.name] = drain
        for kind, heap in self._heaps.items():
            self.played.heap_peak_bytes[kind] = heap.peak_bytes
            self.played.longest_collection_us[kind] = heap.longest_collection_us
            self.played.collections_on_clock += heap.collections_on_clock
        return self.played


class Players:
    """Scripted players who wait a random moment before each move, to avoid lockstep."""

    def __init__(self, world: World, script: Script, sketches: Sequence[Sketch]) -> None:
        self.world, self.script = world.boot(), script
        self.party = Party(world, script, sketches, result_ms=0)
        self._hands = (EinkHands if self.party.table.kind == "eink" else LcdHands)(world, False)
        self.phases = random.Random(_SEED)
        self._terms, self._moved_ms = 0, world.now_ms

    @property
    def view(self) -> View:
        view: View = self.party.table.app.view
        return view

    def step(self) -> bool:
        world = self.world
        if len(self.script.terms) != self._terms:
            self._terms, self._moved_ms = len(self.script.terms), world.now_ms
        if world.now_ms - self._moved_ms > _STUCK_MS:
            raise UserError(f"The game stopped after {self._terms} words. Please report this.")
        world.run(self.phases.uniform(0, 40))
        return self.party.step()

    def play(self, words: int | None) -> None:
        """Plays so many words, or to the winner."""
        while not self.step() and len(self.script.terms) != words:
            pass

    def leave(self, pictures: int) -> None:
        """Ends the game, looks at up to so many drawings in its gallery, and goes home."""
        self._press_until("winner", "end_game", "menu", "next")
        self.world.run(_LOOK_MS)
        if self.view.find("gallery"):
            self._press_until("gallery", "gallery")
            for _ in range(pictures):
                self.world.run(_LOOK_MS)
                self._hands.perform(("next", None))
        self._press_until("home", "home", "game")

    def _press_until(self, screen: str, *actions: str) -> None:
        """Keeps choosing the first of the actions that is on offer, or else the main one."""
        limit_ms = self.world.now_ms + _STUCK_MS
        while self.view.screen != screen:
            if self.world.now_ms > limit_ms:
                raise UserError(f"The {screen} screen never came. Please report this.")
            self.world.run(self.phases.uniform(900, 1200))
            action = next(filter(None, map(self.view.find, actions)), self.view.primary)
            if action and self.view.screen != screen:
                self._hands.perform((action.id, action.arg))


def play_game(
    kind: str,
    pad: bool,
    sketches: Sequence[Sketch],
    assumptions: Assumptions,
    words: int | None,
    board: str | None = None,
    pads: int = 1,
) -> Played:
    """Plays and measures Forehead, to the end or for this many words."""
    with World(_SEED, kind, pad, assumptions=assumptions, board=board, pads=pads) as world:
        table = Players(world, Script("forehead", PLAYERS, _SEED), sketches)
        while table.view.screen != "read":
            table.step()
        meters = Meters(world)
        meter, gaps = meters.played.meter, meters.played.between_terms_ms
        talked_over, clocks, talk_ended_ms, handling_ms = 0, None, 0.0, BETWEEN_TERMS_MS / 2
        while not table.step() and len(gaps) != words:
            view = table.view
            if view.screen == "result" and view.number != talked_over and meter.ended_us:
                # The talk takes what is left once the next word has been read and started.
                due_ms = meter.ended_us / 1000 + BETWEEN_TERMS_MS - handling_ms
                owed_ms = BETWEEN_TERMS_MS * len(gaps) - sum(gaps)
                world.run(max(0, due_ms + owed_ms - world.now_ms))
                talked_over, clocks, talk_ended_ms = view.number, len(meter.pauses_us), world.now_ms
            elif clocks is not None and len(meter.pauses_us) > clocks:
                gaps.append(meter.pauses_us[clocks] / 1000)
                clocks, handling_ms = None, world.now_ms - talk_ended_ms
        return meters.finish()


def run_out_clocks(
    kind: str,
    sketches: Sequence[Sketch],
    assumptions: Assumptions,
    clocks: int,
    board: str | None = None,
) -> TableMeter:
    """Measures clocks that run out while the pad draws and saves run.

    The LCD is turned over in each.
    """
    with World(seed=_SEED, table=kind, assumptions=assumptions, board=board) as world:
        table = Players(world, _Unlucky("forehead", 6, _SEED), sketches)
        unit, meter, turned = table.party.table, TableMeter(assumptions.pass_us, ATTEMPT_MS), -1
        unit.watch(meter)
        while (ended := len(meter.end_errors_us)) < clocks and not table.step():
            if kind == "lcd" and table.view.screen == "clock" and turned != ended:
                # Every other time, the redraw of the whole screen meets the buzzer.
                before_end_ms = table.phases.uniform(*((500, 1500) if ended % 2 else (2000, 25000)))
                assert table.view.clock is not None
                world.after(table.view.clock.left(unit.app.now) - before_end_ms, unit.turn_over)
                turned = ended
        check_alive(world)
        return meter


def scribble(ms: int = 30_000) -> Sketch:
    """A sketch in which the finger hardly rests, at 80 reports a second."""
    points = [
        (
            240 + 150 * math.sin(n / 37) + 60 * math.sin(n / 5.3),
            160 + 100 * math.sin(n / 49) + 45 * math.cos(n / 6.1),
            12.5 * n,
        )
        for n in range(ms * 80 // 1000)
    ]
    return Sketch("", [points[at : at + 190] for at in range(0, len(points), 200)])


def play_busy_game(assumptions: Assumptions, words: int | None, board: str | None = None) -> Played:
    """Plays and measures a game of ten players who scribble all the time."""
    with World(seed=_SEED, assumptions=assumptions, board=board) as world:
        table = Players(world, _Late("forehead", 10, _SEED), [scribble()])
        meters = Meters(world)
        table.play(words)
        return meters.finish()


def play_evening(
    kind: str,
    assumptions: Assumptions,
    words: int | None,
    later_words: int,
    board: str | None = None,
) -> Played:
    """The worst evening: all three games and their galleries, with the picture deck and the TV.

    Every clock runs out, under a scribbling finger where there is a pad. Forehead has ten players
    and so many `words`, or goes to the winner. The other two games have `later_words` each.
    """
    decks = {name: data for name, data in builtin_decks().items() if name.startswith("pictures")}
    with World(_SEED, kind, decks=decks, assumptions=assumptions, board=board) as world:
        unit, meters = world.boot().table, Meters(world)
        assert unit is not None
        Listener(world, unit)
        for script, length_ms, count in (
            (_Late("forehead", 10, _SEED), ATTEMPT_MS, words),
            (Patient("teams", 12, _SEED), DRAW_MS, later_words),
            (Script("glass", 2, _SEED), WORD_MS, later_words),
        ):
            if world.pad and world.pad.status == "asleep":  # after a long game on paper
                click(world, world.pad)
            table, meters.played.meter.length_ms = Players(world, script, [scribble()]), length_ms
            table.play(count)
            table.leave(min(later_words, len(script.terms)))
        return meters.finish()


def play_teams(kind: str, assumptions: Assumptions, words: int, board: str | None = None) -> Played:
    """Plays Teams on paper, to measure how long its screens take."""
    with World(_SEED, kind, False, assumptions=assumptions, board=board) as world:
        table = Players(world, Script("teams", 12, _SEED), [])
        meters = Meters(world)
        meters.played.meter.length_ms = DRAW_MS
        table.play(words)
        return meters.finish()


def tour_menus(assumptions: Assumptions, rounds: int, board: str | None = None) -> TableMeter:
    return walk_menus(assumptions, rounds, board).meter


def walk_menus(assumptions: Assumptions, rounds: int, board: str | None = None) -> Played:
    with World(seed=_SEED, assumptions=assumptions, board=board) as world:
        unit, meters = world.boot().table, Meters(world)
        assert unit is not None
        hands, phases = LcdHands(world, gestures=False), random.Random(_SEED)
        for wish in _TOUR * rounds:
            world.run_until(lambda: unit.app.screen.ready)
            world.run(phases.uniform(400, 900))
            hands.tap(wish, hold_ms=150)
        world.run(1000)
        return meters.finish()


def play_baseline(
    baseline: str,
    kind: str,
    sketches: Sequence[Sketch],
    assumptions: Assumptions,
    clocks: int,
    alone: bool = False,
) -> Played:
    """Measures a baseline program.

    It has no game, so each word is a 30 s clock and then some taps.
    """
    alone = alone or kind == "eink"
    files = {"table": baseline_files(baseline, kind, alone), "pad": baseline_files(baseline, "pad")}
    with World(table=kind, pad=not alone, assumptions=assumptions, files=files) as world:
        unit, pad, phases = world.table, world.pad, random.Random(_SEED)
        assert unit is not None
        world.run(BOOT_MS)
        meters = Meters(world)
        for _, sketch in zip(range(clocks), cycle(sketches), strict=False):
            began_ms = world.now_ms
            click(world, unit)
            if pad:
                trace(world, pad, sketch, ATTEMPT_MS - 1000)
            world.run(began_ms + ATTEMPT_MS + 1000 - world.now_ms)
            if pad:
                click(world, pad)
            if kind == "lcd":
                _tap_about(world, unit, phases)
            rest_ms = began_ms + ATTEMPT_MS + BETWEEN_TERMS_MS - world.now_ms
            world.run(rest_ms + phases.uniform(-50, 50))
        return meters.finish()


def _tap_about(world: World, unit: Unit, phases: random.Random) -> None:
    for _ in range(6):
        unit.touch([(160, 440)])
        world.run(250)
        unit.touch([])
        world.run(phases.uniform(1500, 2500))
