"""`JudgedMatch`, the base class of games in which people call out guesses and judge them."""

from sketchglass.play.contract import Match
from sketchglass.play.history import verdict_in
from sketchglass.play.moment import CLOCK, FOUL, VERDICT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.view import View


class JudgedMatch(Match):
    """A match whose clock offers "Guessed!" and "Foul", and which then asks who guessed the word.

    A game must also give `do_guessed`, `do_nobody` and `do_foul`, which call `end_word`.
    """

    def offer_guessers(self, view: "View") -> None:
        """Offers "guessed" for each seat that can have guessed: by default all but the artist."""
        for row in view.standings:
            if row.number != self.artist_seat():
                view.choose("guessed", row.name, row.number, row.number)

    def offer_clock(self, view: "View") -> None:
        view.tools = self.offer(view, "pause")
        view.primary = view.offer("stop", self.kit.say("got_it"))
        view.tools += self.offer(view, "foul")

    def do_stop(self, arg: None, now: int) -> None:
        self.clock.stop(now)
        self.moment.phase = VERDICT
        self.kit.sounds.append("stop")

    def do_cancel(self, arg: None, now: int) -> None:
        """Goes back to the paused clock, if the word can still be drawn."""
        self.moment.phase = CLOCK if self._playable() else VERDICT
        self.secret = self.new_secret()

    def do_undo(self, arg: None, now: int) -> None:
        if self._just_stopped():
            self.do_cancel(arg, now)
        else:
            super().do_undo(arg, now)

    _LAST_PHASE_WITH_WORD = FOUL  # people can give a verdict on a word that the unit has lost

    def _playable(self) -> bool:
        return self.clock.left(0) > 0 and not self.moment.public

    def _just_stopped(self) -> bool:
        moment = self.moment
        asked = moment.phase == VERDICT and moment.sketched > 0
        return moment.phase == FOUL or (asked and self._playable())

    def _add_step(self, code: int, who: "int | None") -> None:
        """Adds an undo step. Undoing a verdict asks for the verdict again."""
        if self.moment.phase in (CLOCK, FOUL) and verdict_in(code):
            self.moment.phase = VERDICT
        super()._add_step(code, who)

    def _offer_reading(self, view: "View") -> None:
        super()._offer_reading(view)
        view.tip = self.kit.say("foul_rule")

    def _offer_verdict(self, view: "View") -> None:
        if not self.moment.sketched:  # the game is asking its own question, before the drawing
            return
        say = self.kit.say
        view.clock, view.tip = self.clock, say("foul_rule")
        nobody = view.offer("nobody", say("nobody"))
        if self.clock.left(0):
            view.title = say("who_guessed")
        else:
            view.title, view.hint = say("time_up"), say("guessed_after_all_hint")
            view.primary = nobody
        if self._playable():
            view.tools.append(self._offer_start(view, "resume", "play_on"))
        elif self.clock.left(0):  # after an undo, as the word has been shown
            view.tip = say("word_is_out")
            self.offer_swap(view)
        self.offer_guessers(view)
        view.tools += self.offer(view, "foul") + [nobody]

    def _offer_undo(self, view: "View") -> None:
        if self._just_stopped():
            view.undoes = self.kit.say("undo_stop")
        super()._offer_undo(view)
