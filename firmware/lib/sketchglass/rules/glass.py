"""Beat the Glass: one or two people draw, and the kit guesses."""

from sketchglass.rules.checks import RuleError, leaders, whole

WORDS_A_CARD = 6
WORD_MS = 30_000
MAX_PLAYERS = 2
MOST_POINTS = 3
STARS_AT = (6, 11, 16)  # points
SWAPS = 3  # for each player, in a game
MISSES = 3  # end a streak
_SHORTEST_MS = 8000


def points(elapsed_ms: int) -> int:
    """The points for a right guess after this much of the time has passed."""
    return max(1, MOST_POINTS - elapsed_ms * MOST_POINTS // WORD_MS)


def stars(score: int) -> int:
    return sum(score >= least for least in STARS_AT)


class GlassGame:
    """The state and scoring of Beat the Glass. Two players take turns, one word each.

    `said` lists the kit's guesses at the current word. In a streak, one player scores a point a
    word, on an ever shorter clock, until the third miss.
    """

    def __init__(self, players: int = 1, streak: bool = False) -> None:
        self.players = whole("players", players, 1, 1 if streak else MAX_PLAYERS)
        self.streak = streak
        self.finished_words = 0
        self.scores = [0] * players
        self.said: list[int] = []

    @property
    def artist(self) -> int:
        return self.finished_words % self.players

    @property
    def misses(self) -> int:
        """So far in a streak."""
        return self.finished_words - self.scores[0]

    @property
    def over(self) -> bool:
        if self.streak:
            return self.misses >= MISSES
        return self.finished_words == self.players * WORDS_A_CARD

    @property
    def winners(self) -> "list[int]":
        return leaders(self.scores) if self.over else []

    def word_ms(self, points_ago: int = 0) -> int:
        """The time for the current word, or as it was that many points ago."""
        lost = 1000 * (self.scores[0] - points_ago) if self.streak else 0
        return max(_SHORTEST_MS, WORD_MS - lost)

    def worth(self, elapsed_ms: int) -> int:
        return 1 if self.streak else points(elapsed_ms)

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
        self.scores[self.artist] += self.worth(whole("elapsed_ms", elapsed_ms, 0, self.word_ms()))
        self.finished_words += 1

    def timeout(self) -> None:
        self._require_play()
        self.finished_words += 1

    def state(self) -> "list[int]":
        return [self.finished_words] + self.scores + self.said

    def restore(self, state: "list[int]") -> None:
        end = 1 + self.players
        if len(state) < end or (state[0] > self.players * WORDS_A_CARD and not self.streak):
            raise RuleError("not a state of this game")
        self.finished_words, self.scores, self.said = state[0], state[1:end], state[end:]

    def _require_play(self) -> None:
        if self.over:
            raise RuleError("the game is over")
