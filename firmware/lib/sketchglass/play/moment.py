"""The part of a game's state that all games have: the phase, the word and the time left."""

from sketchglass.play.numbers import SaveError

OPENING, READ, CLOCK, FOUL, VERDICT, RESULT, MOVE, SCORES, OVER = range(9)
SCREENS = ("opening", "read", "clock", "foul", "verdict", "result", "move", "scores", "winner")
OUTCOMES = ("", "guessed", "missed", "foul", "tie")
# The kinds of undo step. Saves of version 1 do not record the kind.
STEPS = OUTCOMES + ("swap", "roll", "end", "seats", "fix")
# A step or an outcome is saved as its place above, plus OWN times its place in a game's
# OWN_STEPS, counted from 1.
OWN = 16
RESTARTED = "paused_by_restart"  # a match's notice after a restart in mid-word
PAD_AWAY = "paused_by_pad"  # and while its clock waits for a silent pad

# In the save record's order: add only at the end. Each starts as 0.
_FIELDS = (
    "phase",
    "word",  # what `Words.deal` gave, plus 1; 0 for none
    "number",  # which deal of the game it was
    "public",  # 1 once it is no longer a secret
    "reshuffled",  # 1 if the deck was reshuffled for it
    "sketched",  # 1 once a clock has run for it; 2 if that was for an All Play
    "left_ms",
    "outcome",
    "artist",  # the seat that drew the word just ended
    "credited",  # the seat or team that guessed it
    "gain",  # for the game's own use: the points for that word, or a roll
    "rolls",  # for the game's own use: how often the die was rolled
    "moved",  # for the game's own use: such as the squares last moved
    "step",  # in an undo step: what was done next
    "step_for",  # and for which seat or team, plus 1
    "second",  # the other words to choose from, like `word`
    "third",
    "choice",  # which of the three `word` is
    "step_deal",  # in an undo step: the deal that it is about, or 0 in an earlier release's
    "step_word",  # and that deal's word
)
SIZE = len(_FIELDS)
FIELD_AT = {name: at for at, name in enumerate(_FIELDS)}


class Moment:
    """The state that all games have, with one attribute for each of _FIELDS. Undo keeps copies of
    it.
    """

    phase = word = number = public = reshuffled = sketched = left_ms = outcome = artist = 0
    credited = gain = rolls = moved = step = step_for = second = third = choice = 0
    step_deal = step_word = 0

    def numbers(self) -> "list[int]":
        self._check()
        return [getattr(self, name) for name in _FIELDS]

    def restore(self, numbers: "list[int]") -> None:
        for name, value in zip(_FIELDS, numbers):
            setattr(self, name, value)
        if len(numbers) < SIZE:
            raise SaveError("a moment is cut short")
        self._check()

    def _check(self) -> None:
        known = self.outcome % OWN < len(OUTCOMES) and self.step % OWN < len(STEPS)
        if self.phase > OVER or not known:
            raise SaveError("a moment has an unknown phase, outcome or step")
