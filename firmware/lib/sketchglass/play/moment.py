"""Where a game stands, beyond what its rules know. Undo keeps a few of these."""

from sketchglass.play.numbers import SaveError

OPENING, READ, CLOCK, FOUL, VERDICT, RESULT, MOVE, SCORES, OVER = range(9)
OUTCOMES = ("", "guessed", "missed", "foul", "tie")
# What an undo step takes back. Saves of version 1 do not say.
STEPS = OUTCOMES + ("swap", "roll", "end", "seats")

# Name and largest value. The order is the save record's: add only at the end, with 0 as default.
_FIELDS = (
    ("phase", OVER),
    ("word", 1 << 29),
    ("number", 1 << 20),
    ("public", 1),
    ("reshuffled", 1),
    ("sketched", 1),
    ("left_ms", 600_000),
    ("outcome", len(OUTCOMES) - 1),
    ("artist", 29),
    ("credited", 9),
    ("gain", 6),
    ("rolls", 1 << 20),
    ("moved", 6),
    ("step", len(STEPS) - 1),
    ("step_for", 10),
    ("second", 1 << 29),
    ("third", 1 << 29),
    ("choice", 2),
)
SIZE = len(_FIELDS)
FIELD_AT = {field[0]: at for at, field in enumerate(_FIELDS)}


class Moment:
    def __init__(self) -> None:
        self.phase = OPENING
        self.word = 0  # what `Words.deal` gave, plus 1; 0 for none
        self.number = 0  # which deal of the game it was
        self.public = 0  # 1 once it can no longer be a secret
        self.reshuffled = 0
        self.sketched = 0  # 1 once a clock has run for it
        self.left_ms = 0
        self.outcome = 0
        self.artist = 0  # the seat that drew the word just ended
        self.credited = 0  # the seat or team that guessed it
        self.gain = 0  # the chips for it, or the roll
        self.rolls = 0
        self.moved = 0  # squares, which the finish may make fewer than the roll
        self.step = 0  # in an undo step: what was done next
        self.step_for = 0  # and for which seat or team, plus 1
        self.second = self.third = 0  # the other words to choose from, like `word`
        self.choice = 0  # which of the three `word` is

    def numbers(self) -> "list[int]":
        return [getattr(self, name) for name, _ in _FIELDS]

    def restore(self, numbers: "list[int]") -> None:
        if len(numbers) < SIZE:
            raise SaveError("a moment is cut short")
        for (name, most), value in zip(_FIELDS, numbers):
            if value > most:
                raise SaveError(f"bad value for {name}")
            setattr(self, name, value)
