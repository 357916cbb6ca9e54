"""The earlier game contract, in which a game overrides `_describe`, `_artist` and the like.

It adapts such a game to `play/contract.py`, which new games use. A unit gets this file only if
one of its games imports it.
"""

from sketchglass.play import contract
from sketchglass.play.judged import JudgedMatch
from sketchglass.play.moment import CLOCK, OPENING, OUTCOMES, RESULT, STEPS, VERDICT
from sketchglass.play.page import Page
from sketchglass.play.setup import DeckChoice, GameSetup
from sketchglass.play.view import Race, Shortcut
from sketchglass.rules.checks import leaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.play.kit import Kit
    from sketchglass.play.view import View

_New = contract.Match


def _route(owner: "Any", new: str, old: str, usual: "Any" = None) -> None:
    """Makes the method `new` call `old`, which a game may override. `usual` is its default."""
    setattr(owner, old, usual or getattr(owner, new))
    setattr(owner, new, lambda self, *arguments: getattr(self, old)(*arguments))


class Match(JudgedMatch):
    """With `JUDGED = False` there is no verdict screen, and the game needs the pad."""

    JUDGED = True
    news = False
    # The hooks that `_route` adds below.
    _describe: "Any"
    _artist: "Any"

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]", clock_ms: int) -> None:
        super().__init__(kit, seed, setup, clock_ms)
        self.moment.phase, self.needs_pad = OPENING, not self.JUDGED

    @property
    def changed(self) -> bool:
        return self.news

    @changed.setter
    def changed(self, value: bool) -> None:
        self.news = value

    def offer_clock(self, view: "View") -> None:
        (JudgedMatch if self.JUDGED else _New).offer_clock(self, view)

    def _offer_reading(self, view: "View") -> None:
        (JudgedMatch if self.JUDGED else _New)._offer_reading(self, view)

    def _add_texts(self, view: "Any") -> None:
        """Lets the game write every text itself, and treats each of its choices as a seat."""
        view.track, view.category, view.category_name, view.rolls, view.lineups = view.race
        view.judged, view.on_guessed = self.JUDGED, ()
        self._describe(view)
        view.race = Race(view.track, view.category, view.category_name, view.rolls, view.lineups)
        view.seats = {choice: choice.arg for choice in view.choices}
        chain, clock = view.on_guessed, view if self.clock.running else view.coming
        if chain and clock:
            clock.shortcut = Shortcut(self.kit.say("got_it"), chain)

    def _add_step(self, code: int, who: "int | None") -> None:
        (JudgedMatch if self.JUDGED else _New)._add_step(self, code, who)

    def _remember(self, phase: int, step: str, who: int = -1) -> None:
        self.moment.phase = phase
        _New._add_step(self, STEPS.index(step), who)

    def _before_verdict(self, now: int, outcome: str, who: int = -1) -> None:
        self.clock.stop(now)
        self._remember(VERDICT if self.JUDGED else CLOCK, outcome, who)
        self.moment.artist = self._artist()

    def _end_word(self, outcome: str) -> None:
        moment = self.moment
        moment.phase, moment.public, moment.outcome = RESULT, 1, OUTCOMES.index(outcome)
        self.kit.sounds.append(outcome)

    def _winners(self, totals: "list[int]") -> "list[int]":
        return leaders(totals) if self.over else []

    def _playable(self, now: int = 0) -> bool:
        return super()._playable()


for _new, _old in (
    ("after_undo", "_arrive"),
    ("artist_seat", "_artist"),
    ("deal_word", "_deal"),
    ("describe", "_describe"),
    ("finish_game", "_finish"),
    ("guesser_name", "_side"),
    ("is_consistent", "_consistent"),
    ("new_secret", "_new_secret"),
    ("offer_next", "_offer_next"),
    ("revise", "_revise"),
    ("word_category", "_category"),
    ("word_dealt", "_word_dealt"),
):
    _route(Match, _new, _old)
_route(Match, "offer_guessers", "_offer_guessers", lambda self, view: None)
_route(Page, "step_option", "_step")
_route(DeckChoice, "step_option", "_step")
_route(GameSetup, "offer_options", "_offer_options")
