"""A game of Forehead at the table."""

from sketchglass.play import chance
from sketchglass.play.match import Match
from sketchglass.play.moment import CLOCK, OUTCOMES, OVER, READ, RESULT, SCORES, VERDICT
from sketchglass.play.view import Standing
from sketchglass.rules import ForeheadGame
from sketchglass.rules.forehead import ATTEMPT_MS, TERMS_PER_TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.view import View


def new_setup(kit: "Kit", seed: int, first: "int | None") -> "list[int]":
    players = kit.settings["players"]
    return [
        players,
        chance.below(players, seed, chance.FIRST_ARTIST, 0) if first is None else first,
    ]


class ForeheadMatch(Match):
    GAME = "forehead"
    rules: ForeheadGame

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]") -> None:
        super().__init__(kit, seed, setup, ATTEMPT_MS)
        players, first = setup
        self.rules = ForeheadGame(players, first)
        self.moment.phase = READ

    @property
    def initial(self) -> str:
        # Not before the second clock starts: that would be free guessing time.
        announced = self.rules.attempt == 2 and self.moment.phase in (CLOCK, VERDICT)
        return self.term.initial if announced and self.term else ""

    def standings(self) -> "list[Standing]":
        scores, chips = self.rules.scores, self.rules.turn_chips
        winners = self._winners(scores)
        return [
            Standing(seat, self.kit.player(seat), score, chips[seat], seat in winners)
            for seat, score in enumerate(scores)
        ]

    def sketch_credits(self) -> "tuple[str, str]":
        moment = self.moment
        guessed = OUTCOMES[moment.outcome] == "guessed"
        return self.kit.player(moment.artist), self.kit.player(moment.credited) if guessed else ""

    def do_guessed(self, seat: int, now: int) -> None:
        self._before_verdict(now)
        self.moment.credited, self.moment.gain = seat, 3 - self.rules.attempt
        self.rules.guessed(seat)
        self._end_word("guessed")

    def do_nobody(self, arg: None, now: int) -> None:
        self._before_verdict(now)
        self.rules.timeout()
        if self.rules.attempt == 1:
            self._end_word("missed")
        elif self.moment.public:
            self._deal()
        else:
            self.moment.phase = READ
            self.clock.set(ATTEMPT_MS)

    def do_foul(self, arg: None, now: int) -> None:
        self._before_verdict(now)
        self.rules.foul()
        self._end_word("foul")

    def do_next(self, arg: None, now: int) -> None:
        if self.rules.over:
            self._finish()
        elif self.moment.phase == RESULT and self.rules.term == 0:
            self.moment.phase = SCORES
        else:
            self._deal()

    def _artist(self) -> int:
        return self.rules.artist

    def _consistent(self) -> bool:
        phase = self.moment.phase
        return phase in (RESULT, SCORES, OVER) or (
            phase in (READ, CLOCK, VERDICT) and not self.rules.over
        )

    def _describe(self, view: "View") -> None:
        rules, say, phase = self.rules, self.kit.say, self.moment.phase
        if phase == OVER:
            return
        artist = self.kit.player(rules.artist)
        view.attempt, view.who = rules.attempt, rules.artist
        view.caption = say("turn_and_term", rules.turn + 1, rules.turns, rules.term + 1)
        view.artist = "" if rules.over else artist
        view.turn_ends = phase == RESULT and rules.term == 0
        if rules.attempt == 2 and self.term:
            view.coming_initial = self.term.initial
        if phase == READ:
            self._describe_reading(view, artist)
        elif phase == CLOCK:
            view.title = say("draws", artist) if self.clock.running else say("paused")
            view.hint = say("first_attempt" if rules.attempt == 1 else "second_attempt")
            if not self.clock.running:
                self._offer_peek(view)
        elif phase == VERDICT:
            for seat in range(rules.players):
                if seat != rules.artist:
                    view.offer("guessed", self.kit.player(seat), seat)
        elif phase == RESULT:
            self._describe_result(view)
        else:
            view.title, view.hint = say("scores"), say("pass_pad", artist)
            view.caption = say("after_turn", rules.turn, rules.turns)
            view.primary = view.offer("next", say("next_turn"))

    def _describe_reading(self, view: "View", artist: str) -> None:
        say = self.kit.say
        view.title = say("draws", artist) if view.attempt == 1 else say("second_attempt")
        if self.moment.sketched:
            view.hint = say("look_hint", artist)
            if self._history:
                view.offer("undo", say("guessed_after_all"))
        else:
            view.hint = say("pad_on_hint" if view.primary else "read_hint", artist)

    def _describe_result(self, view: "View") -> None:
        moment, rules, say = self.moment, self.rules, self.kit.say
        drew, guesser = self.sketch_credits()
        turn, term = divmod(rules.turn * TERMS_PER_TURN + rules.term - 1, TERMS_PER_TURN)
        view.caption = say("turn_and_term", turn + 1, rules.turns, term + 1)
        if guesser:
            view.title, view.who = say("guessed_by", guesser), moment.credited
            view.hint = say("chips_each" if moment.gain == 2 else "chip_each", drew, guesser)
        else:
            view.title, view.who = say("outcome_" + view.outcome), None
            view.hint = say("no_chips")
        view.primary = view.offer("next", say("next_word" if rules.term else "scores"))
