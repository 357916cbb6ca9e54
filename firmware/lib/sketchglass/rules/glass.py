"""Beat the Glass: one or two people draw, and the kit guesses."""

from sketchglass.rules.checks import RuleError, leaders, whole

WORDS_A_CARD = 6
WORD_MS = 30_000
MAX_PLAYERS = 2
MOST_POINTS = 3


def points(elapsed_ms: int) -> int:
    """The points for a right guess after this much of the time has passed."""
    return max(1, MOST_POINTS - elapsed_ms * MOST_POINTS // WORD_MS)


class GlassGame:
    """The state and scoring of Beat the Glass. Two players take turns, one word each.

    `said` lists the kit's guesses at the current word.
    """

    def __init__(self, players: int = 1) -> None:
        self.players = whole("players", players, 1, MAX_PLAYERS)
        self.finished_words = 0
        self.scores = [0] * players
        self.said: list[int] = []

    @property
    def artist(self) -> int:
        return self.finished_words % self.players

    @property
    def over(self) -> bool:
        return self.finished_words == self.players * WORDS_A_CARD

    @property
    def winners(self) -> "list[int]":
        return leaders(self.scores) if self.over else []

    def deal(self) -> None:
        self._require_play()
        self.said = []

    def say(self, word: int) -> None:
        self._require_play()
        if word in self.said:
            raise RuleError("that guess has been made")
        self.said.append(word)

    def guessed(self, elapsed_ms: int) -> None:
        self._require_play()
        self.scores[self.artist] += points(whole("elapsed_ms", elapsed_ms, 0, WORD_MS))
        self.finished_words += 1

    def timeout(self) -> None:
        self._require_play()
        self.finished_words += 1

    def state(self) -> "list[int]":
        return [self.finished_words] + self.scores + self.said

    def restore(self, state: "list[int]") -> None:
        end = 1 + self.players
        if len(state) < end or state[0] > self.players * WORDS_A_CARD:
            raise RuleError("not a state of this game")
        self.finished_words, self.scores, self.said = state[0], state[1:end], state[end:]

    def _require_play(self) -> None:
        if self.over:
            raise RuleError("the game is over")
