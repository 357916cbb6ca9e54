"""Forehead's two extra pages: correcting an earlier verdict, and changing who is playing."""

from sketchglass.games.forehead import NOBODY
from sketchglass.play.page import Page
from sketchglass.play.view import View
from sketchglass.rules.forehead import MAX_PLAYERS, MIN_PLAYERS, ForeheadGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.games.forehead import ForeheadMatch


class Correction(Page):
    """Lets players change an earlier verdict.

    It opens at the last word, and applies each change at once.
    """

    def __init__(self, match: "ForeheadMatch") -> None:
        super().__init__(match.kit)
        self._match = match
        self._terms = match.correctable()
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
    """Lets players leave and join. Nothing changes in the game until Done is pressed."""

    def __init__(self, match: "ForeheadMatch") -> None:
        super().__init__(match.kit)
        self._match = match
        self._seats = match.rules.players
        self._playing = match.rules.present

    def view(self) -> View:
        kit, say, rules, playing = self.kit, self.kit.say, self._match.rules, self._playing
        view = View("choices", say("seats"), say("seats_hint"))
        fewest = len(playing) <= MIN_PLAYERS
        turn_goes_on = self._match.in_mid_turn and rules.artist in playing
        may_join = fewest or not turn_goes_on
        for seat in range(self._seats):
            if seat in playing:
                changeable = not fewest and (seat == rules.artist or not turn_goes_on)
            else:
                changeable = may_join
            value = say("playing" if seat in playing else "left")
            view.option(str(seat), kit.player(seat), value, changeable)
        if self._seats < MAX_PLAYERS and may_join:
            view.tools = self.offer(view, "join")
        trial = ForeheadGame(self._match.setup[0], rules.first, rules.terms, rules.rounds)
        trial.restore(rules.state())
        trial.reseat(playing)
        if trial.over or fewest or turn_goes_on:
            key = "ends_game" if trial.over else "fewest" if fewest else "mid_turn"
            view.notices.append(say("seats_" + key))
        view.primary = view.offer("game", say("done"))
        return view

    def do_join(self, arg: None, now: int) -> None:
        self._playing.append(self._seats)
        self._seats += 1

    def do_game(self, arg: None, now: int) -> Page:
        if sorted(self._playing) != self._match.rules.present:
            self._match.seat_players(self._playing)
        return self._match

    def step_option(self, name: str, by: int) -> None:
        seat, match = int(name), self._match
        if seat in self._playing:
            self._playing.remove(seat)
        elif seat == match.rules.artist and match.in_mid_turn:  # the turn goes on after all
            self._playing = match.rules.present + list(range(match.rules.players, self._seats))
        else:
            self._playing.append(seat)
