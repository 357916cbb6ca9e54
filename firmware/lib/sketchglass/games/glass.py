"""Runs a game of Beat the Glass: its screens, actions and set-up."""

from sketchglass.games.glass_words import GlassWords
from sketchglass.play.contract import Match
from sketchglass.play.moment import CLOCK, OVER, READ, RESULT, VERDICT
from sketchglass.play.settings import Setting
from sketchglass.play.setup import GameSetup
from sketchglass.rules.glass import WORD_MS, WORDS_A_CARD, GlassGame, points

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.view import Standing, View
    from sketchglass.store.drawing import Drawing

_BEST = Setting("glass_best", 29, 0)
# The guesser stops this long before time is up, so that garbage collection cannot delay the buzzer.
_RESTS_MS = 200
_RECALLED = 3  # how many of the kit's guesses are listed after a missed word


class GlassMatch(Match):
    GAME = "glass"
    WORDS = GlassWords
    needs_pad = True
    rules: GlassGame
    words: GlassWords

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]") -> None:
        super().__init__(kit, seed, setup, WORD_MS)
        players, self._to_beat = setup[:2]
        self.rules = GlassGame(players)
        self._worth = points(0)

    def standings(self) -> "list[Standing]":
        moment, scores = self.moment, self.rules.scores
        lost = len(scores) == 1 and scores[0] <= self._to_beat
        gains = [0] * len(scores)
        if moment.phase == RESULT:
            gains[moment.artist] = moment.gain
        return self.standings_of(scores, gains, () if lost else None)

    def do_start(self, arg: None, now: int) -> None:
        super().do_start(arg, now)
        assert self.words.caller is not None
        self.words.caller.start(now, bool(self.rules.said))
        self._worth = points(WORD_MS - self.clock.left(now))
        self._name_guesses()

    do_resume = do_start

    def work(self, drawing: "Drawing", now: int) -> int:
        caller, rules = self.words.caller, self.rules
        assert caller is not None
        elapsed = WORD_MS - self.clock.left(now)
        if elapsed > WORD_MS - _RESTS_MS:
            return now + _RESTS_MS
        if points(elapsed) != self._worth:
            self._worth, self.changed = points(elapsed), True
        word = caller.work(drawing, rules.said, now)
        if word is not None:
            rules.say(word)
            self.changed = True
            if word + 1 == self.moment.word:
                self.end_word("guessed", now, 0)
                rules.guessed(elapsed)
                self.moment.gain = self._worth
            else:
                self._name_guesses()
                self.kit.sounds.append("guess")
        return caller.due

    def time_is_up(self) -> None:
        self.end_word("missed", 0)
        self.rules.timeout()
        self.moment.gain = 0

    def _name_guesses(self) -> None:
        say, name = self.kit.say, self.words.name
        self.guesses = [say("glass_guess", name(word)) for word in self.rules.said]

    def word_dealt(self) -> None:
        self.rules.deal()
        self.guesses = ()

    def finish_game(self) -> None:
        super().finish_game()
        self._keep_best()

    def after_undo(self) -> None:
        super().after_undo()
        self._keep_best()

    def _keep_best(self) -> None:
        """Updates the stored best score. Undoing the end of a game restores the earlier one."""
        scores = self.rules.scores if self.over else []
        self.kit.settings[_BEST.name] = max([self._to_beat] + scores)

    def guesser_name(self, number: int) -> str:
        return self.kit.say("glass_name")

    def is_consistent(self) -> bool:
        moment = self.moment
        possible = moment.artist < self.rules.players and moment.phase != VERDICT
        return possible and super().is_consistent()

    def describe(self, view: "View") -> None:
        rules, say, phase = self.rules, self.kit.say, self.moment.phase
        if phase == OVER:
            self._describe_ending(view)
            return
        word = (rules.finished_words - (phase == RESULT)) // rules.players
        view.caption = say("glass_word", word + 1, WORDS_A_CARD)
        if rules.players == 1 and self._to_beat:
            view.caption += " · " + say("glass_best", self._to_beat)
        view.task = self._points("glass_worth", self._worth if phase == CLOCK else points(0))
        if phase == READ:
            view.hint = "" if view.primary else say("glass_read_hint")
            view.tip = say("glass_tip")
        elif phase == RESULT:
            self._describe_result(view)
        if view.secret:
            view.brief = say("pad_on")

    def _describe_result(self, view: "View") -> None:
        moment, rules, say = self.moment, self.rules, self.kit.say
        view.who, view.cheers = None, view.outcome == "guessed"
        if view.cheers:
            view.title = say("glass_got_it")
            view.hint = self._points("glass_gain", moment.gain, rules.scores[moment.artist])
        else:
            said = ", ".join([self.words.name(word) for word in rules.said[-_RECALLED:]])
            view.hint = say("glass_thought", said) if said else say("glass_no_idea")

    def _describe_ending(self, view: "View") -> None:
        say, scores = self.kit.say, self.rules.scores
        beaten = max(scores) > self._to_beat
        if len(scores) == 1:
            view.title = say("glass_new_best" if beaten else "game_over")
        view.brief = say("glass_best", max(scores + [self._to_beat]))
        view.hint = view.hint or view.brief

    def _points(self, key: str, count: int, *values: int) -> str:
        say = self.kit.say
        return say(key, say("glass_point" if count == 1 else "glass_points", count), *values)


class GlassSetup(GameSetup):
    MATCH = GlassMatch
    OPTIONS = (Setting("glass_players", 28, 1, (1, 2), label="players"),)

    def __init__(self, kit: "Kit", game: str, replaces_game: bool) -> None:
        super().__init__(kit, game, replaces_game)
        _ = self.words.ready  # loads the guesser now, so that making the view is quick

    def numbers(self, seed: int) -> "list[int]":
        return super().numbers(seed) + [self.kit.settings[_BEST.name]]

    def new_match(self) -> Match:
        """The match takes over the guesser that the set-up screen has loaded."""
        match = super().new_match()
        assert isinstance(match.words, GlassWords) and isinstance(self.words, GlassWords)
        match.words.caller = self.words.caller
        return match

    def offer_options(self, view: "View") -> None:
        super().offer_options(view)
        best = self.kit.settings[_BEST.name]
        view.option("best", self.kit.say("glass_best_score"), str(best) if best else "–", False)


SETUP = GlassSetup
