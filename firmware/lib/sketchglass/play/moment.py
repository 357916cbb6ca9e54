"""Where a game stands, beyond what its rules know. Undo keeps a few of these."""

from sketchglass.play.numbers import SaveError

OPENING, READ, CLOCK, FOUL, VERDICT, RESULT, MOVE, SCORES, OVER = range(9)
OUTCOMES = ("", "guessed", "missed", "foul", "tie")

# Name and largest value. The order is the save record's.
_FIELDS = (
    ("phase", OVER),
    ("word", 1 << 20),
    ("number", 1 << 20),
    ("public", 1),
    ("reshuffled", 1),
    ("sketched", 1),
    ("left_ms", 60_000),
    ("outcome", len(OUTCOMES) - 1),
    ("artist", 29),
    ("credited", 9),
    ("gain", 6),
    ("rolls", 1 << 20),
    ("moved", 6),
)
SIZE = len(_FIELDS)


class Moment:
    def __init__(self) -> None:
        self.phase = OPENING
        self.word = 0  # its place in the deck plus 1; 0 for none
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

    def numbers(self) -> "list[int]":
        return [getattr(self, name) for name, _ in _FIELDS]

    def restore(self, numbers: "list[int]") -> None:
        if len(numbers) < SIZE:
            raise SaveError("a moment is cut short")
        for (name, most), value in zip(_FIELDS, numbers):
            if value > most:
                raise SaveError(f"bad value for {name}")
            setattr(self, name, value)
