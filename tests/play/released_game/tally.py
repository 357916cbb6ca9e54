"""A small game as the guide of release 95b07cd described one. Do not update it: it must still run.

That guide put texts in lang/. Here they are in the last lines, so that it is a single file.
"""

from sketchglass.play.match import Match
from sketchglass.play.moment import CLOCK, OVER, READ, RESULT, VERDICT
from sketchglass.play.settings import Setting
from sketchglass.play.setup import GameSetup
from sketchglass.play.view import Standing


class Tally:
    def __init__(self, players):
        self.points, self.words = [0] * players, 0

    def state(self):
        return [self.words] + self.points

    def restore(self, state):
        self.words, self.points = state[0], state[1:]


class TallyMatch(Match):
    GAME = "tally"
    JUDGED = True

    def __init__(self, kit, seed, setup):
        super().__init__(kit, seed, setup, 10_000)
        self.rules = Tally(setup[0])
        self.moment.phase = READ

    def standings(self):
        winners = self._winners(self.rules.points)
        return [
            Standing(seat, self.kit.player(seat), points, 0, seat in winners)
            for seat, points in enumerate(self.rules.points)
        ]

    def _artist(self):
        return self.rules.words % len(self.rules.points)

    def _consistent(self):
        return self.moment.phase in (READ, CLOCK, VERDICT, RESULT, OVER)

    def _describe(self, view):
        say, phase = self.kit.say, self.moment.phase
        view.caption = say("tally")
        if phase in (READ, CLOCK):
            view.artist = self.kit.player(self._artist())
            view.title = view.who_draws = say("draws", view.artist)
        elif phase == RESULT:
            view.title, view.cheers = say("scores"), view.outcome == "guessed"
            self._offer_next(view, "next_word")

    def _offer_guessers(self, view):
        for seat in range(len(self.rules.points)):
            if seat != self._artist():
                view.choices.append(view.offer("guessed", self.kit.player(seat), seat))

    def do_guessed(self, seat, now):
        self._before_verdict(now, "guessed", seat)
        self.moment.credited = seat
        self.rules.points[seat] += 1
        self.rules.words += 1
        self._end_word("guessed")

    def do_nobody(self, arg, now, outcome="missed"):
        self._before_verdict(now, outcome)
        self.rules.words += 1
        self._end_word(outcome)

    def do_foul(self, arg, now):
        self.do_nobody(arg, now, "foul")

    def do_next(self, arg, now):
        if self.rules.words == 6:
            self._finish()
        else:
            self._deal()


class TallySetup(GameSetup):
    MATCH = TallyMatch
    OPTIONS = (Setting("tally_players", 90, 3, (3, 4), label="players"),)

    def _offer_options(self, view):
        super()._offer_options(view)
        view.option("words", self.kit.say("words_a_turn"), "1", False)


SETUP = TallySetup
SETUP.TEXTS = {"en": {"tally": "Tally", "tally_blurb": "Six words", "tally_hint": "Guess first."}}
