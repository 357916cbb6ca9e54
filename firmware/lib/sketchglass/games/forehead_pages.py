"""Beside a game of Forehead: correcting an earlier verdict, and who is playing."""

from sketchglass.games.forehead import NOBODY
from sketchglass.play.page import Page
from sketchglass.play.view import View
from sketchglass.rules.forehead import MAX_PLAYERS, MIN_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.games.forehead import ForeheadMatch


class Correction(Page):
    """It starts at the last word. Each change counts at once."""

    def __init__(self, match: "ForeheadMatch") -> None:
        super().__init__(match.kit)
        self._match = match
        self._terms = [at for at in sorted(match.verdicts) if at < match.rules.finished_terms]
        self._at, self._word = 0, ""
        self._turn_to(-1)

    def view(self) -> View:
        kit, say, match = self.kit, self.kit.say, self._match
        term = self._terms[self._at]
        artist, guesser, attempt = match.verdicts[term][2:]
        view = View("choices", say("correct_title"), say("correct_hint"))
        label = say("word_by", term + 1, kit.player(artist))
        view.option("word", label, self._word, len(self._terms) > 1)
        guessed = guesser != NOBODY
        view.option("guesser", say("guesser"), kit.player(guesser) if guessed else say("nobody"))
        chips = say("two_chips" if attempt == 1 else "one_chip") if guessed else "0"
        view.option("attempt", say("chips"), chips, guessed)
        view.primary = view.offer("game", say("done"))
        return view

    def _turn_to(self, at: int) -> None:
        self._at = at % len(self._terms)
        self._word = self._match.word_text(self._match.verdicts[self._terms[self._at]][1])

    def step_option(self, name: str, by: int) -> None:
        match, term = self._match, self._terms[self._at]
        artist, guesser, attempt = match.verdicts[term][2:]
        if name == "word":
            self._turn_to(self._at - by)
        elif name == "attempt":
            match.correct(term, guesser, 3 - attempt)
        else:
            seats = [seat for seat in range(match.seats_since(term)) if seat != artist] + [NOBODY]
            at = seats.index(guesser) if guesser in seats else 0
            match.correct(term, seats[(at + by) % len(seats)], attempt)


class Seats(Page):
    def __init__(self, match: "ForeheadMatch") -> None:
        super().__init__(match.kit)
        self._match = match

    def view(self) -> View:
        kit, say, rules = self.kit, self.kit.say, self._match.rules
        view, present = View("choices", say("seats"), say("seats_hint")), rules.present
        for seat in range(rules.players):
            there = seat in present
            changeable = not rules.over and (not there or len(present) > MIN_PLAYERS)
            view.option(
                str(seat), kit.player(seat), say("playing" if there else "left"), changeable
            )
        if rules.players < MAX_PLAYERS and not rules.over:
            view.tools = self.offer(view, "join")
        view.primary = view.offer("game", say("done"))
        return view

    def do_join(self, arg: None, now: int) -> None:
        self._match.reseat(self._match.rules.players)

    def step_option(self, name: str, by: int) -> None:
        self._match.reseat(int(name))
