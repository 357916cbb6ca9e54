"""Forehead: draw blind on your own forehead while everyone else guesses."""

from sketchglass.rules.checks import RuleError, leaders, whole

MIN_PLAYERS = 3
MAX_PLAYERS = 10
TERMS_PER_TURN = 4
ATTEMPT_MS = 30_000


class ForeheadGame:
    def __init__(self, players: int, first: int = 0) -> None:
        self.players = whole("players", players, MIN_PLAYERS, MAX_PLAYERS)
        self.first = whole("first", first, 0, players - 1)
        self.turns = players * 2 if players <= 6 else players
        self.attempt = 1
        self._finished_terms = 0
        self._scores = [0] * players
        self._turn_chips = [0] * players

    @property
    def turn(self) -> int:
        return self._finished_terms // TERMS_PER_TURN

    @property
    def term(self) -> int:
        return self._finished_terms % TERMS_PER_TURN

    @property
    def artist(self) -> int:
        return (self.first + self.turn) % self.players

    @property
    def scores(self) -> "list[int]":
        return list(self._scores)

    @property
    def turn_chips(self) -> "list[int]":
        """The chips of the turn in which the last term ended."""
        return list(self._turn_chips)

    @property
    def over(self) -> bool:
        return self.turn == self.turns

    @property
    def winners(self) -> "list[int]":
        return leaders(self._scores) if self.over else []

    def guessed(self, guesser: int) -> None:
        self._require_play()
        if whole("guesser", guesser, 0, self.players - 1) == self.artist:
            raise RuleError("the artist cannot be the guesser")
        self._end_term((self.artist, guesser))

    def timeout(self) -> None:
        self._require_play()
        if self.attempt == 1:
            self.attempt = 2
        else:
            self._end_term(())

    def foul(self) -> None:
        self._require_play()
        self._end_term(())

    def state(self) -> "list[int]":
        """All that changes during a game, as numbers that `restore` takes back."""
        return [self._finished_terms, self.attempt] + self._scores + self._turn_chips

    def restore(self, state: "list[int]") -> None:
        if len(state) != 2 + 2 * self.players:
            raise RuleError("the state is of another game")
        terms = whole("finished terms", state[0], 0, self.turns * TERMS_PER_TURN)
        attempt = whole("attempt", state[1], 1, 2)
        chips = [whole("chips", count, 0, 2 * terms) for count in state[2:]]
        self._finished_terms, self.attempt = terms, attempt
        self._scores, self._turn_chips = chips[: self.players], chips[self.players :]

    def _require_play(self) -> None:
        if self.over:
            raise RuleError("the game is over")

    def _end_term(self, paid: "tuple[int, ...]") -> None:
        if self.term == 0:
            self._turn_chips = [0] * self.players
        chips = 2 if self.attempt == 1 else 1
        for seat in paid:
            self._scores[seat] += chips
            self._turn_chips[seat] += chips
        self._finished_terms += 1
        self.attempt = 1
