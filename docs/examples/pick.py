"""Pick: one player draws, and the next picks the word from four. If it is right, both score."""

from sketchglass.play import chance
from sketchglass.play.contract import Match
from sketchglass.play.kit import Kit
from sketchglass.play.moment import OVER, RESULT, VERDICT
from sketchglass.play.settings import Setting
from sketchglass.play.setup import GameSetup
from sketchglass.play.view import View


class Rules:
    def __init__(self, players: int) -> None:
        self.players, self.words = players, 2 * players  # everybody draws twice
        self.restore([0] * (1 + players))

    def state(self) -> list[int]:
        return [self.played] + self.scores + self.offered

    def restore(self, state: list[int]) -> None:
        self.played, self.scores = state[0], state[1 : 1 + self.players]
        self.offered = state[1 + self.players :]  # the four words to pick from
        self.artist, self.picker = self.played % self.players, (self.played + 1) % self.players
        self.over = self.played >= self.words

    def score(self, points: int) -> None:
        self.scores[self.artist] += points
        self.scores[self.picker] += points
        self.restore([self.played + 1] + self.scores)


class PickMatch(Match):
    GAME = "pick"

    def __init__(self, kit: Kit, seed: int, setup: list[int]) -> None:
        super().__init__(kit, seed, setup, 20_000)
        self.rules = Rules(setup[0])

    def word_dealt(self) -> None:
        words = self.other_words(3)
        words.insert(chance.below(4, self.seed, 100, self.moment.number), self.moment.word)
        self.rules.offered = words

    def word_loaded(self) -> None:
        self.labels = [self.word_text(word) for word in self.rules.offered]

    def offer_clock(self, view: View) -> None:
        view.tools = self.offer(view, "pause")
        view.primary = view.offer("done", self.kit.say("done"))

    def do_done(self, arg: None, now: int) -> None:
        self.clock.stop(now)
        self.moment.phase = VERDICT

    def do_pick(self, place: int, now: int) -> None:
        if self.rules.offered[place] == self.moment.word:
            self.end_word("guessed", now, self.rules.picker)
            self.rules.score(1)
        else:
            self.end_word("missed", now)
            self.rules.score(0)

    def describe(self, view: View) -> None:
        say, rules, phase = self.kit.say, self.rules, self.moment.phase
        picker = self.kit.player(rules.picker)
        if phase != OVER:
            view.caption = say("pick_word", rules.played + (phase != RESULT), rules.words)
            view.task = say("pick_task", picker)
        if phase == VERDICT:
            view.title, view.who = say("pick_question", picker), rules.picker
            for place, label in enumerate(self.labels):
                view.choose("pick", label, place)
        elif phase == RESULT:
            view.hint = say("pick_points" if view.outcome == "guessed" else "pick_no_points")


class PickSetup(GameSetup):
    MATCH = PickMatch
    OPTIONS = (Setting("pick_players", 100, 3, (2, 3, 4, 5, 6), label="players"),)
    TEXTS = {
        "en": {
            "pick": "Pick",
            "pick_blurb": "2–6 players pick one of four",
            "pick_hint": "One draws, and the next picks the word from four.",
            "pick_word": "Word {}/{}",
            "pick_task": "Draw for {}",
            "pick_question": "{}, which word?",
            "pick_points": "A point each!",
            "pick_no_points": "No points.",
        },
    }


SETUP = PickSetup
