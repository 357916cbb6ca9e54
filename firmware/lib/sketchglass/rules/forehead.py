"""Forehead: draw blind on your own forehead while everyone else guesses."""

from sketchglass.rules.checks import RuleError, leaders, whole

MIN_PLAYERS = 3
MAX_PLAYERS = 10
TERMS_PER_TURN = 4
MAX_ROUNDS = 6
ATTEMPT_MS = 30_000
# A flag stored with the absent seats: a new player has taken over the last turn.
_LAST_TURN = 1 << MAX_PLAYERS


class ForeheadGame:
    """The state and scoring of a game of Forehead.

    House rules can change `terms`, the words in a turn, and `rounds`, the turns that each player
    gets.
    """

    def __init__(
        self, players: int, first: int = 0, terms: int = TERMS_PER_TURN, rounds: "int | None" = None
    ) -> None:
        self.players = self._at_start = whole("players", players, MIN_PLAYERS, MAX_PLAYERS)
        self.first = self.artist = whole("first", first, 0, players - 1)
        self.terms = whole("terms", terms, 1, 12)
        printed = 2 if players <= 6 else 1
        self.rounds = whole("rounds", printed if rounds is None else rounds, 1, MAX_ROUNDS)
        self.attempt = 1
        self.finished_terms = 0
        self._round = 0
        self._absent = 0  # a bit for each seat
        self._scores = [0] * players
        self._turn_chips = [0] * players

    @property
    def turn(self) -> int:
        return self.finished_terms // self.terms

    @property
    def turns(self) -> int:
        """How many turns the whole game has, if nobody else leaves or joins."""
        if self.over:
            return self.turn
        if self._absent & _LAST_TURN:
            return self.turn + 1
        present, place = self.present, self._place(self.artist)
        waiting = len([seat for seat in present if self._place(seat) >= place])
        return self.turn + waiting + len(present) * (self.rounds - self._round - 1)

    @property
    def term(self) -> int:
        return self.finished_terms % self.terms

    @property
    def between_rounds(self) -> bool:
        """Whether everybody who is there has had the same number of turns in this round."""
        return not self.term and self.artist == min(self.present, key=self._place)

    @property
    def present(self) -> "list[int]":
        return [seat for seat in range(self.players) if not self._absent >> seat & 1]

    @property
    def scores(self) -> "list[int]":
        return list(self._scores)

    @property
    def turn_chips(self) -> "list[int]":
        """The chips that each seat won in the turn of the last finished word."""
        return list(self._turn_chips)

    @property
    def over(self) -> bool:
        return self._round == self.rounds

    @property
    def winners(self) -> "list[int]":
        return leaders(self._scores) if self.over else []

    def guessed(self, guesser: int) -> None:
        self._require_play()
        if whole("guesser", guesser, 0, self.players - 1) == self.artist:
            raise RuleError("the artist cannot be the guesser")
        if self._absent >> guesser & 1:
            raise RuleError("the guesser has left the game")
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

    def swap(self) -> None:
        """Another word takes the place of the one in play, and starts at the first attempt."""
        self._require_play()
        self.attempt = 1

    def leave(self, seat: int) -> None:
        """A player leaves and keeps their chips. In mid-turn only the artist can, which ends it."""
        present = self.present
        if whole("seat", seat, 0, self.players - 1) not in present:
            raise RuleError("that player has left already")
        if seat != self.artist:
            self._require_break()
        self.reseat([other for other in present if other != seat])

    def join(self, seat: int) -> None:
        """Between turns, a player who has left comes back, or a new one takes the next seat."""
        self._require_break()
        if whole("seat", seat, 0, min(self.players, MAX_PLAYERS - 1)) in self.present:
            raise RuleError("that player is in the game already")
        self.reseat(self.present + [seat])

    def reseat(self, seats: "list[int]") -> None:
        """Makes these the seats that play, all at once. New seats follow on from the last.

        If the artist leaves before the last turn and somebody new joins, the newcomer takes it.
        """
        self._require_play()
        if len(seats) < MIN_PLAYERS:
            raise RuleError(f"a game needs {MIN_PLAYERS} players")
        newcomers = whole("seat", max(seats), 0, MAX_PLAYERS - 1) + 1 - self.players
        for _ in range(newcomers):
            self.players += 1
            self._scores.append(0)
            self._turn_chips.append(0)
        absent = [1 << seat for seat in range(self.players) if seat not in seats]
        self._absent = self._absent & _LAST_TURN | sum(absent)
        if self.artist not in seats:
            unplayed = -self.finished_terms % self.terms
            self.finished_terms += unplayed
            self.attempt = 1
            self._pass_on()
            if self.over and newcomers > 0 and not unplayed:
                self._absent |= _LAST_TURN
                self._round, self.artist = self.rounds - 1, self.players - 1

    def correct(self, finished_term: int, changes: "list[tuple[int, int]]") -> None:
        """Corrects the verdict on a finished term. Each change is a seat, and chips to add."""
        whole("term", finished_term, 0, self.finished_terms - 1)
        scores, recent = list(self._scores), list(self._turn_chips)
        for seat, chips in changes:
            scores[whole("seat", seat, 0, self.players - 1)] += whole("chips", chips, -2, 2)
            if finished_term // self.terms == (self.finished_terms - 1) // self.terms:
                recent[seat] += chips
        if min(scores + recent) < 0:
            raise RuleError("that takes away chips that were never won")
        self._scores, self._turn_chips = scores, recent

    def state(self) -> "list[int]":
        """All that changes during a game, as numbers that `restore` takes back."""
        state = [self.finished_terms, self.attempt] + self._scores + self._turn_chips
        seating = [self._absent, self._round, self.artist]
        as_begun = self.players == self._at_start and seating == self._seating(self.turn)
        return state if as_begun else state + seating

    def restore(self, state: "list[int]") -> None:
        reseated = len(state) % 2
        players = (len(state) - 2 - 3 * reseated) // 2
        if not self._at_start <= players <= (MAX_PLAYERS if reseated else self._at_start):
            raise RuleError("the state is of another game")
        most = (MAX_PLAYERS if reseated else players) * self.rounds * self.terms
        terms = whole("finished terms", state[0], 0, most)
        attempt = whole("attempt", state[1], 1, 2)
        chips = [whole("chips", count, 0, 2 * terms) for count in state[2 : 2 + 2 * players]]
        absent, rounds, artist = state[-3:] if reseated else self._seating(terms // self.terms)
        whole("those who left", absent & ~_LAST_TURN, 0, (1 << players) - 1)
        whole("round", rounds, 0, self.rounds)
        self.artist = whole("artist", artist, 0, players - 1)
        self.players, self._absent, self._round = players, absent, rounds
        self.finished_terms, self.attempt = terms, attempt
        self._scores, self._turn_chips = chips[:players], chips[players:]

    def _seating(self, turn: int) -> "list[int]":
        """The absent seats, round and artist that this turn would have if nobody had left or
        joined.
        """
        return [0, turn // self._at_start, (self.first + turn) % self._at_start]

    def _place(self, seat: int) -> int:
        return (seat - self.first) % self.players

    def _pass_on(self) -> None:
        if self._absent & _LAST_TURN:
            self._round = self.rounds
        while not self.over:
            self.artist = (self.artist + 1) % self.players
            self._round += self.artist == self.first
            if not self._absent >> self.artist & 1:
                return

    def _require_break(self) -> None:
        self._require_play()
        if self.term or self.attempt == 2:
            raise RuleError("players leave and join between turns")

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
        self.finished_terms += 1
        self.attempt = 1
        if self.term == 0:
            self._pass_on()
