"""A player who walks through the kit with real presses and photographs what the glass shows.

So that a picture depends on nothing but the firmware's screens, luck is fixed, the deck is the
tour's own, and a running clock always reads three fifths full until `buzzer` ends it.
"""

import random

from sketchglass_host.decks import Term, build_deck
from sketchglass_host.decks.pictures import emoji_picture
from sketchglass_host.demo.eink_hands import EinkHands
from sketchglass_host.demo.hands import LcdHands
from sketchglass_host.sim import World

# One word for each category, so that the shuffle decides little. "P" is marked as an All Play.
WORDS = {
    "P": "Mermaid",
    "O": "Lighthouse",
    "A": "Juggling",
    "D": "Jet lag",
    "AP": "Hot-air balloon",
}
HOUSE = ((140, 260), (140, 150), (240, 60), (340, 150), (340, 260), (140, 260), (340, 150))
CHARGE = 85


def _decks():
    terms = [Term(word, category, "easy", category == "P") for category, word in WORDS.items()]
    kite = Term("Kite", hint="It flies on a string", picture=emoji_picture("🪁"))
    return {"tour.sgd": build_deck("Tour", terms), "spare.sgd": build_deck("Spare", [kite])}


class Tourist:
    """`pictures` maps the name of each shot to its pixels."""

    def __init__(self, display, language, **options):
        self.display, self.language = display, language
        self.world = World(table=display, decks=_decks(), **options)
        self.table, self.pad, self.run = self.world.table, self.world.pad, self.world.run
        self.hands = (EinkHands if display == "eink" else LcdHands)(self.world, gestures=False)
        self.pictures, self.screens, self._done = {}, set(), []
        self.cut_short = set()
        self.table.cell_percent = self.pad.cell_percent = CHARGE
        self._await_start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = self.table.errors + self.pad.errors
        self.world.close()
        assert not errors, errors[0]

    @property
    def app(self):
        return self.table.app

    @property
    def view(self):
        return self.app.view

    def until(self, condition, timeout_ms=40_000):
        self.world.run_until(condition, timeout_ms, 25)

    def do(self, action_id, arg=None):
        """Presses whatever leads to the action."""
        self._done.clear()
        for _ in range(40):
            # On e-ink, a press made while an option is painted is only read afterwards.
            self.until(lambda: self.app.screen.settled or not self.view.options)
            self.until(lambda: self.app.screen.ready)
            if (action_id, arg) in self._done:
                return
            self.hands.perform((action_id, arg))
        raise AssertionError(f"{action_id, arg} was not reached from {self.view.screen}")

    def choose(self, name, value):
        """Steps an option until it shows `value`."""
        for _ in range(25):
            if next(o.value for o in self.view.options if o.name == name) == value:
                return
            self.do("more", name)
        raise AssertionError(f"{name} never shows {value}")

    def offered(self, action_id):
        return [action.arg for action in self.view.actions if action.id == action_id]

    def shot(self, name, moving=False):
        """`moving` waits for a replay or an animation to end."""
        self.until(lambda: self.app.screen.ready and self.app.screen.settled)
        if self.display == "lcd" and self.view.screen == "timer":
            self._repaint()
        self.run(60)
        self.until(lambda: self.app.screen.settled)
        self.screens.add(self.view.screen)
        sand = self.display == "lcd" and self.view.clock  # it rests before its last, fine frame
        self.keep(f"{self.display} {name}", self.table, 900 if moving else 400 if sand else 60)

    def pad_shot(self, name, rows=slice(None)):
        """The pad is the same beside any table unit, so one tour records it."""
        if self.display == "lcd":
            self.run(400)
            self.keep(f"pad {name}", self.pad, 200, rows)

    def keep(self, name, unit, still_ms, rows=slice(None)):
        assert name not in self.pictures, f"two shots are called {name}"
        for _ in range(40):
            before = unit.pixels()[rows].copy()
            self.run(still_ms)
            if (unit.pixels()[rows] == before).all():
                # Ghosts on e-ink follow from the count of refreshes, and so from timing.
                ghostless = (before > 128).astype(before.dtype) * 255
                self.pictures[name] = ghostless if unit.kind == "eink" else before
                return
        raise AssertionError(f"{name} never stands still")

    def read(self, shot=None):
        """Reads the word, as every reader in turn."""
        if shot and self.display == "lcd":
            self.until(lambda: self.app.screen.ready)
            self.hands.land(("peek", None))
            self.until(lambda: self.view.secret)
            self.run(600)
            self.shot(shot)
            self.table.touch([])
            self.until(lambda: not self.view.secret)
        elif shot:
            if not self.view.secret:
                self.do("peek")
            self.shot(shot)
        while (not self.view.secret or self.view.more_readers) and not (
            self.offered("start") or self.offered("resume")
        ):
            self.do("peek")

    def start(self):
        self.read()
        self.do("start")

    def doodle(self):
        """The finger rests on each corner, so the pad sees the same ones at any speed."""
        self.until(lambda: self.pad.app.link.mode == "draw")
        self.run(150)
        for (x, y), (to_x, to_y) in zip(HOUSE, HOUSE[1:], strict=False):
            for fifth in range(5):
                self.pad.touch([(x + (to_x - x) * fifth // 5, y + (to_y - y) * fifth // 5)])
                self.run(40)
        self.pad.touch([])
        self.run(200)

    def hold_clocks(self):
        """Call once, when a clock is in view."""
        countdown = type(self.view.clock)
        left = countdown.left

        def held(clock, now):
            real = left(clock, now)
            return clock.total_ms * 3 // 5 if clock.running and real else real

        countdown.left = held
        if self.display == "lcd":  # the stream's grains move by frames, and not by the clock
            stream = type(self.app.screen._pen.sand._stream)
            stream._tick = property(lambda _: 0, lambda *_: None)

    def buzzer(self):
        self.until(lambda: self.app.screen.settled)
        clock = self.view.clock
        clock.ends_at = self.app.now
        self.until(lambda: not clock.running)

    def fix_luck(self, seed):
        self.app.evening.kit.random = random.Random(seed).randbytes

    def restart(self, meanwhile):
        self.until(lambda: self.app.evening.saved)
        self.table.power_off()
        meanwhile()
        self.table.power_on()
        self._await_start()

    def _repaint(self):
        """The grains of a heap depend on the steps by which it grew, and so on timing."""
        screen = self.app.screen
        draw = screen.draw

        def afresh(*arguments):
            del screen.draw
            screen._scene.show([])
            screen._view = None
            screen._pen.sand.placed = False
            return draw(*arguments)

        screen.draw = afresh
        self.run(600)

    def _await_start(self):
        self.world.boot()
        self._watch_for_cuts()
        evening = self.app.evening
        act = evening.act

        def noted(action_id, arg, *rest):
            done = act(action_id, arg, *rest)
            if done:
                self._done.append((action_id, arg))
            return done

        evening.act = noted

    def _watch_for_cuts(self):
        screen = self.app.screen
        painter = screen._sheet.line if self.display == "eink" else screen._pen.write
        names = painter.__func__.__globals__
        self.all_screens = set(screen.draw.__globals__.get("LAYOUTS", ()))
        shorten = names["shorten"]

        def watched(text, font, width):
            shown = shorten(text, font, width)
            may_be_cut = text == self.view.undo_word
            if shown.count("…") > text.count("…") and not may_be_cut:
                self.cut_short.add(f"{self.view.screen}: {text} > {shown}")
            return shown

        names["shorten"] = watched
        if self.display != "eink":
            screen.draw.__globals__["widgets"].shorten = watched
