"""Seeded evenings with radio outages and a power cut. No stroke goes missing unannounced."""

import random

import pytest

from sketchglass_host.drawings.pictures import final_strokes
from support.lcd import Lcd
from support.shelf import stored_games
from support.turns import stroke

LOSSES = ("Lines may be missing", "The last drawing is lost", "the pad is blank")
WORDS, ROW = 6, 24


class Evening(Lcd):
    """Every stroke has a height of its own, which tells whose it is."""

    warned = False

    def __init__(self, seed):
        super().__init__(pad=True, seed=seed)
        self.luck, self.cuts = random.Random(seed), 1
        self.words_by_row = {}

    def settle(self):
        super().settle()
        notices = " ".join(self.view.notices)
        self.warned = self.warned or any(text in notices for text in LOSSES)

    def wait(self, ms):
        self.run(ms)
        self.settle()

    def mishap(self):
        chance = self.luck.random()
        if chance < 0.16:
            self.world.air.loss = 1 - self.world.air.loss
            self.wait(self.luck.choice([0, 1000, 6000]))
        elif chance < 0.2 and self.cuts:
            self.cuts -= 1
            self.wait(3000)
            self.restart()
            self.wait(self.luck.choice([0, 4000]))
            self.tap("game")
            self.tap(*["resume"] * (self.view.screen == "paused"))

    def play_word(self):
        self.tap(*["next"] * (self.view.screen == "scores"))
        word = self.read()
        self.wait(self.luck.choice([0, 5000]) + 5000 * self.world.air.loss)
        self.tap("start")
        for _ in range(2):
            self.mishap()
            self.wait(2500 * self.world.air.loss + 500)
            row = 1 + len(self.words_by_row)
            stroke(self, [(60 + 30 * step, row * ROW) for step in range(8)])
            self.words_by_row[row] = word
        self.mishap()
        self.tap("foul")
        self.mishap()


@pytest.mark.parametrize("seed", range(10))
def test_every_stroke_is_stored_with_its_word_or_else_the_table_unit_has_warned(seed):
    with Evening(seed) as evening:
        evening.tap("forehead", "begin")
        for _ in range(WORDS):
            evening.mishap()
            evening.play_word()
            if evening.luck.random() < 0.2:
                evening.tap("menu", "end_game")
                evening.mishap()
                evening.tap("forehead", "begin")
            else:
                evening.tap("next")
        evening.world.air.loss = 0
        evening.wait(8000)
        stored = {
            (round(line.points[-1][1] / ROW), entry.word)
            for game in stored_games(evening.unit)
            for entry in game
            for line in final_strokes(entry.drawing)
        }
        drawn = set(evening.words_by_row.items())
        assert stored <= drawn
        assert stored == drawn or evening.warned
