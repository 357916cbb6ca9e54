"""Players at a simulated e-ink unit, who know only what they can read on its panel."""

import functools
import json

import numpy as np

from sketchglass.text import TERM_FONTS, Font
from sketchglass_host.decks import build_deck
from sketchglass_host.demo.eink_hands import EinkHands
from sketchglass_host.demo.hands import click
from sketchglass_host.drive import firmware_root
from sketchglass_host.sim import World

A, B, C, D = range(4)
WORDS = [
    f"{first}{second}"
    for first in ("sun", "moon", "star", "fire", "rain", "snow", "sand", "wind")
    for second in ("fish", "boat", "ball", "bird", "cake", "bell")
]


@functools.cache
def font(name):
    return Font((firmware_root() / "fonts" / f"{name}.sgf").open("rb"))


@functools.cache
def _lettering(text, name):
    face = font(name)
    ink, x = np.zeros((face.height, face.width(text)), np.uint8), 0
    for glyph in map(face.glyph, text):
        advance, left, top, width, height, _ = glyph
        if width and height:
            pixels = np.array(face.pixels(glyph)).reshape(height, width)
            ink[top : top + height, x + left : x + left + width] = pixels
        x += advance
    rows = np.flatnonzero(ink.any(axis=1))
    return ink[rows[0] : rows[-1] + 1] >= 2


def rows_showing(grey, text, fonts=TERM_FONTS, sameness=0.98):
    """Where the text stands in the picture, in one line, black on white or white on black."""
    found = []
    for name in fonts:
        ink = _lettering(text, name)
        row = int(ink.sum(axis=1).argmax())
        for marks in (grey < 128, grey >= 128):
            for y in range(grey.shape[0] - len(ink) + 1):
                line, x = marks[y + row].tobytes(), -1
                while (x := line.find(ink[row].tobytes(), x + 1)) >= 0:
                    same = marks[y : y + len(ink), x : x + ink.shape[1]] == ink
                    if same[ink].all() and same.mean() > sameness:  # lines are set close
                        found.append(y)
    return found


def shows(grey, text, fonts=TERM_FONTS):
    return bool(rows_showing(grey, text, fonts))


def every_button(row):
    for button in filter(None, row):
        yield button
        yield from every_button(button.inside)


class Party(World):
    def __init__(
        self, words=WORDS, names=None, pad=False, panel="ssd1680", refresh="auto", **options
    ):
        decks = {"words.sgd": build_deck("Words", words)} if words else None
        super().__init__(table="eink", pad=pad, decks=decks, **options)
        self.table.use_panel(panel)
        settings = self.table.drive / "settings.toml"
        settings.write_text(settings.read_text().replace('= "auto"', f'= "{refresh}"'))
        if names:
            (self.table.drive / "names.json").write_text(json.dumps(names))
        self.hands = EinkHands(self, gestures=False)
        self.boot()
        self.look()

    @property
    def view(self):
        return self.table.app.view

    @property
    def running(self):
        return self.table.app.evening.ends_at is not None

    @property
    def panel(self):
        return self.table.pixels()[:, :, 0]

    def shows(self, text):
        return shows(self.panel, text)

    def look(self):
        """Waits until the buttons that count are the printed ones."""
        self.run(40)
        for _ in range(2):  # an armed clock starts, and turns deaf, only in the next pass
            self.run_until(lambda: self.table.errors or self.table.app.screen.ready, 20_000, 20)
            assert not self.table.errors
            app, finishing = self.table.app, self.table.app.now
            self.run_until(lambda: self.table.app is not app or app.now != finishing, 2000, 5)  # noqa: B023

    def settle(self):
        self.run_until(lambda: self.table.app.screen.settled, 20_000, 20)

    def click(self, button):
        click(self, self.table, button)

    def press(self, *buttons):
        for button in buttons:
            self.click(button)
            self.look()

    def do(self, action_id, arg=None):
        """Presses whatever leads to the action."""
        assert self.view.find(action_id, arg), (action_id, self.view.screen)
        for _ in range(40):
            before = self.view
            self.hands.perform((action_id, arg))
            self.look()
            controls = self.table.app.screen.controls
            if (action_id, arg) in controls.last_chain or self.view.options != before.options:
                return
        raise AssertionError(f"{action_id} was not reached")

    def forehead(self, players=4):
        """Up to the screen that names the first artist."""
        self.do("forehead")
        while self.view.number != players:
            self.do("players", players)
        self.do("begin")

    def teams(self, people=4, count=2):
        """Up to the opening roll."""
        self.do("teams")
        for _ in range(people - 4):
            self.do("more", "people")
        for _ in range(count - 2):
            self.do("more", "teams")
        self.do("begin")

    def no_extra_all_plays(self):
        self.do("settings")
        self.do("less", "triangles")
        self.do("less", "triangles")
        self.do("back")

    def tone_after(self, hz, ms):
        return next(at for at, heard in self.table.tones if heard == hz and at >= ms)
