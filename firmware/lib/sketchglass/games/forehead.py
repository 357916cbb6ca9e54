"""Runs a game of Forehead: its screens, actions and set-up. The scoring is in rules/forehead.py."""

from sketchglass.loader import load
from sketchglass.play import chance
from sketchglass.play.history import step_of
from sketchglass.play.judged import JudgedMatch
from sketchglass.play.moment import (
    CLOCK,
    FIELD_AT,
    OUTCOMES,
    OVER,
    READ,
    RESULT,
    SCORES,
    STEPS,
    VERDICT,
)
from sketchglass.play.settings import EACH_WORD_ONCE, GAME_ENDS, THREE_WORDS, Setting
from sketchglass.play.setup import GameSetup
from sketchglass.play.view import Shortcut
from sketchglass.rules.forehead import (
    ATTEMPT_MS,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MIN_PLAYERS,
    TERMS_PER_TURN,
    ForeheadGame,
)
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.play.kit import Kit
    from sketchglass.play.numbers import Reader
    from sketchglass.play.page import Page
    from sketchglass.play.view import Standing, View
    from sketchglass.store.deck import Deck

_LEVEL = Setting("forehead_difficulty", 21, 1, (0, 1, 2, 3))
_TERMS = Setting("words_a_turn", 23, TERMS_PER_TURN, (1, 2, 3, 4, 5, 6))
_HOUSE = (
    Setting("forehead_seconds", 22, ATTEMPT_MS // 1000, (15, 20, 30, 45, 60), "seconds", "time"),
    _TERMS,
    Setting("turns_each", 24, 0, (0, 1, 2, 3), ("as_printed", "", "", "")),
    THREE_WORDS,
    GAME_ENDS,
)
_ICONS = {"correct": icons.PENCIL, "seats": icons.TEAM}
NOBODY = MAX_PLAYERS  # stands for "nobody" where a guesser's seat is stored
_FOUL = NOBODY + 1  # and this for a foul, in the undo step of a fix
_FIX, _MISSED = STEPS.index("fix"), STEPS.index("missed")


def _rules(players: int, first: int, terms: int, rounds: int, limit: int) -> ForeheadGame:
    """With a limit and no set number of turns, the rounds go on until the limit is reached."""
    return ForeheadGame(players, first, terms, rounds or (MAX_ROUNDS if limit else None))


def _next_step(states: "list[list[int]]") -> int:
    return step_of(states[-1])[0] if states else 0


class ForeheadMatch(JudgedMatch):
    """In a second try, `moment.moved` is how many milliseconds the first one took."""

    GAME = "forehead"
    LEVEL = _LEVEL.name
    OWN_STEPS = ("undo_swap",)  # a word that undo has shown gets no second try, and is no miss
    rules: ForeheadGame

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]") -> None:
        players, first = setup[:2]
        house = setup[2:] + [rule.default for rule in _HOUSE[len(setup) - 2 :]]
        seconds, terms, rounds, three, self.limit = house[:5]
        super().__init__(kit, seed, setup, 1000 * seconds)
        self._vacant = house[5:]  # the seats of those who left in the game before
        self.rules = _rules(players, first, terms, rounds, self.limit)
        if self._vacant:
            self.rules.reseat([seat for seat in range(players) if seat not in self._vacant])
        self.offers_three = bool(three) and self.limit != EACH_WORD_ONCE
        # For each finished term, by its index: deal number, word, artist, guesser and attempt.
        self.verdicts: dict[int, tuple[int, ...]] = {}

    @property
    def initial(self) -> str:
        # Not before the second clock starts: that would be free guessing time.
        announced = self.rules.attempt == 2 and self.moment.phase in (CLOCK, VERDICT)
        return self.term.initial if announced and self.term else ""

    def standings(self) -> "list[Standing]":
        moment, gains = self.moment, self.rules.turn_chips
        if moment.phase == RESULT:  # beside an answer, only that word's chips
            gains = [0] * len(gains)
            if OUTCOMES[moment.outcome] == "guessed":
                gains[moment.artist] = gains[moment.credited] = moment.gain
        rows = self.standings_of(self.rules.scores, gains)
        if not self._vacant:
            return rows
        vacant = [seat for seat in self.absent_seats() if seat in self._vacant]
        return [row for row in rows if row.total or row.number not in vacant]

    def absent_seats(self) -> "list[int]":
        present = self.rules.present
        return [seat for seat in range(self.rules.players) if seat not in present]

    def may_end(self) -> bool:
        return self.rules.between_rounds

    def drawn_ms(self) -> int:
        return super().drawn_ms() + self.moment.moved

    def offer_in_menu(self, view: "View") -> None:
        view.own_icons = _ICONS
        if self.correctable():
            view.tools += self.offer(view, "correct")
        if not (self.rules.over or self.over):
            view.tools += self.offer(view, "seats")

    @property
    def in_mid_turn(self) -> bool:
        return bool(self.rules.term or (self.moment.sketched and self.moment.phase < RESULT))

    def correctable(self) -> "list[int]":
        """The indexes of the finished words whose verdicts can still be corrected, oldest first."""
        last, verdicts = self.rules.finished_terms - 1, self.verdicts
        known = sorted(verdicts) if last in verdicts else []
        return [at for at in known if at <= last and verdicts[at][2] != verdicts[at][3]]

    def do_correct(self, arg: None, now: int) -> "Page":
        page: Page = load("sketchglass.games.forehead_pages").Correction(self)
        return page

    def do_seats(self, arg: None, now: int) -> "Page":
        page: Page = load("sketchglass.games.forehead_pages").Seats(self)
        return page

    def reseat(self, seat: int) -> None:
        """Makes the player in this seat leave, or join if they are not playing."""
        self.seat_players(list(set(self.rules.present) ^ {seat}))

    def open_seats(self) -> "list[int] | None":
        between = self.moment.phase in (READ, SCORES) and not (self.in_mid_turn or self.rules.over)
        return self.rules.present if between else None

    def seat_players(self, seats: "list[int]") -> None:
        """Makes these the seats that play, as one undo step."""
        rules, moment = self.rules, self.moment
        seats = [seat for seat in seats if seat < MAX_PLAYERS]
        if len(seats) < MIN_PLAYERS or seats == rules.present:
            return
        artist, term = rules.artist, rules.finished_terms
        self.add_undo_step("seats")
        rules.reseat(seats)
        for unplayed in range(term, rules.finished_terms):
            self._note_verdict(unplayed, artist, artist)
        if rules.over:
            moment.artist = moment.artist if self.word_ended else artist
            self.finish_game()
        elif rules.finished_terms != term:
            moment.phase = SCORES
        elif moment.phase < RESULT and rules.artist != artist:
            self.deal_word()  # whoever left may have read the word

    def seats_since(self, term: int) -> int:
        """The number of seats that have existed in every undo state since that word ended."""
        counts = []

        def note() -> None:
            if self.rules.finished_terms > term:
                counts.append(self.rules.players)

        self.revise(note)
        return min(counts)

    def chip_changes(self, term: int, guesser: int, attempt: int) -> "list[tuple[int, int]]":
        """The chips that each seat would gain or lose by this verdict on an earlier word."""
        artist, wrong_guesser, wrong_attempt = self.verdicts[term][2:]
        changes = []
        for seat, chips in ((guesser, 3 - attempt), (wrong_guesser, wrong_attempt - 3)):
            changes += [(artist, chips), (seat, chips)] if seat != NOBODY else []
        return changes

    def correct(self, term: int, guesser: int, attempt: int) -> None:
        """Changes one earlier verdict, and nothing that came after it, as an undo step."""
        if self.verdicts[term][3:] != (guesser, attempt):
            before = self._state(0)
            self.history.remember(before, _FIX, self._exchange(term, guesser, attempt))

    def _exchange(self, term: int, guesser: int, attempt: int) -> int:
        """Puts a verdict in place of the present one. Returns that, packed for an undo step."""
        moment, (number, word, artist, before, tries) = self.moment, self.verdicts[term]
        outcome = "guessed" if guesser < NOBODY else "foul" if guesser == _FOUL else "missed"
        guesser = min(guesser, NOBODY)
        known = [one.outcome for one in self.kit.status.album() if one.deal == number]
        self.rules.correct(term, self.chip_changes(term, guesser, attempt))
        if moment.number == number:
            known = [OUTCOMES[moment.outcome]]
            moment.outcome, moment.credited = OUTCOMES.index(outcome), guesser % NOBODY
            moment.gain = 3 - attempt
        self.verdicts[term] = (number, word, artist, guesser, attempt)
        name = "" if guesser == NOBODY else self.kit.player(guesser)
        self.corrections.append((number, name, outcome))
        return (term * 12 + (_FOUL if "foul" in known else before)) * 2 + tries - 1

    def _travel_fix(self, back: bool) -> bool:
        """Undoes or redoes the next step if it is a fix. The word in play stays as it is."""
        states = self.history.past if back else self.history.future
        if _next_step(states) != _FIX:
            return False
        packed = step_of(states[-1])[1]
        replaced = self._exchange(packed // 24, packed // 2 % 12, packed % 2 + 1)
        states[-1][FIELD_AT["step_for"]] = replaced
        self.history.travel(self._state(0), back)
        self._load_term()  # and the word of the step below
        return True

    def do_undo(self, arg: None, now: int) -> None:
        if self._just_stopped() or not self._travel_fix(True):
            super().do_undo(arg, now)

    def do_redo(self, arg: None, now: int) -> None:
        if not self._travel_fix(False):
            super().do_redo(arg, now)

    def numbers(self, now: int) -> "list[int]":
        numbers, before = super().numbers(now), 0
        first = min(self.verdicts) if self.verdicts else 0
        numbers += [first, len(self.verdicts)]
        for term in range(first, first + len(self.verdicts)):
            number, word, artist, guesser, attempt = self.verdicts[term]
            numbers += [max(0, number - before), word, (artist * 11 + guesser) * 2 + attempt - 1]
            before = number
        return numbers

    def read(self, reader: "Reader") -> None:
        super().read(reader)
        first, number = reader.take_or(0), 0
        for term in range(first, first + reader.take_or(0, 1000)):
            number, word, rest = number + reader.take(), reader.take(), reader.take(219)
            self.verdicts[term] = (number, word, rest // 22, rest // 2 % 11, rest % 2 + 1)

    def take_deck(self, deck: "Deck | None" = None) -> None:
        self.verdicts = {at: one[:1] + (0,) + one[2:] for at, one in self.verdicts.items()}
        super().take_deck(deck)

    def shed(self) -> bool:
        steps = [step_of(state)[0] for state in self.history.past + self.history.future]
        if len(self.verdicts) <= 2 * TERMS_PER_TURN or _FIX in steps:  # a fix needs its verdict
            return super().shed()
        del self.verdicts[min(self.verdicts)]
        return True

    def do_guessed(self, seat: int, now: int) -> None:
        self._end_term("guessed", now, seat)
        self.moment.gain = 3 - self.rules.attempt
        self.rules.guessed(seat)

    def do_nobody(self, arg: None, now: int) -> None:
        last_try = self.rules.attempt == 2
        if last_try:
            self._end_term("missed", now)
        else:
            self.add_undo_step("undo_swap" if self.moment.public else "missed")
        self.rules.timeout()
        if last_try:
            return
        if self.moment.public:
            self.deal_word()
            self.notice = "word_was_shown"
        else:
            self.moment.phase, self.moment.moved = READ, self.drawn_ms()
            self.clock.set(self.clock.total_ms)

    def do_foul(self, arg: None, now: int) -> None:
        self._end_term("foul", now)
        self.rules.foul()

    def do_next(self, arg: None, now: int) -> None:
        if self.moment.phase == RESULT and self.rules.term == 0 and not self.ends_next:
            self.moment.phase = SCORES
        else:
            super().do_next(arg, now)

    def _end_term(self, outcome: str, now: int, seat: "int | None" = None) -> None:
        """Ends the word, and notes its verdict so that it can be corrected later."""
        self.end_word(outcome, now, seat)
        rules = self.rules
        self._note_verdict(rules.finished_terms, rules.artist, NOBODY if seat is None else seat)

    def _note_verdict(self, term: int, artist: int, guesser: int) -> None:
        """Records a word's verdict. A word that was never played gets its artist as its guesser."""
        moment, verdicts = self.moment, self.verdicts
        # The save holds consecutive terms, so verdicts that were undone are dropped.
        for other in [other for other in verdicts if other >= term or term - 1 not in verdicts]:
            del verdicts[other]
        verdicts[term] = (moment.number, moment.word, artist, guesser, self.rules.attempt)

    def word_dealt(self) -> None:
        self.rules.swap()
        self.moment.moved = 0

    def offer_guessers(self, view: "View") -> None:
        kit, rules = self.kit, self.rules
        for seat in rules.present:
            if seat != rules.artist:
                view.choose("guessed", kit.player(seat), seat, seat)
        if rules.attempt == 1 and view.primary and not view.word:
            view.brief = kit.say("look", kit.player(rules.artist))
            view.shortcut = Shortcut(kit.say("second_try"), (("nobody", None), ("start", None)))

    def is_consistent(self) -> bool:
        return self.moment.phase == SCORES or super().is_consistent()

    def describe(self, view: "View") -> None:
        rules, say, phase = self.rules, self.kit.say, self.moment.phase
        if phase in (SCORES, OVER):
            self.offer_in_menu(view)
        if phase == OVER:
            return
        turn, term = divmod(rules.finished_terms - (phase == RESULT), rules.terms)
        view.caption = say("turn_and_term", turn + 1, rules.turns, term + 1, rules.terms)
        if self.limit:
            terms = term + 1 if self.words.left == 0 else rules.terms
            view.caption = f"{self.what_is_left()} · {say('glass_word', term + 1, terms)}"
        view.attempt, status = rules.attempt, self.kit.status
        any_pad = len(status.pads) > 1
        view.task = say("first_attempt" if rules.attempt == 1 else "second_attempt")
        if rules.attempt == 2 and self.term:
            view.coming_initial, view.coming_clue = self.term.initial, self.term.clue
        if phase == READ and self.moment.sketched:
            view.title = view.task if rules.attempt == 2 else view.title
            view.hint, view.brief = say("look_hint", view.artist), say("look", view.artist)
            if _next_step(self.history.past) == _MISSED:
                view.tools.insert(0, view.offer("undo", say("guessed_after_all")))
        elif phase == READ and view.primary and any_pad:
            view.hint = view.brief = say("any_pad_on")
        elif phase == CLOCK:
            view.hint = view.task
        elif phase == RESULT:
            self._describe_result(view)
        elif phase == SCORES:
            key = "draws_next" if any_pad or status.phones else "pass_pad"
            view.title, view.hint = say("scores"), say(key, view.artist)
            view.caption = self.what_is_left() or say("after_turn", rules.turn, rules.turns)
            self.offer_next(view, "next_turn", view.artist)
        if view.secret:
            view.brief = say("pad_on")

    def _describe_result(self, view: "View") -> None:
        say, (drew, guesser) = self.kit.say, self.sketch_credits()
        if guesser:
            view.hint = say("chips_each" if self.moment.gain == 2 else "chip_each", drew, guesser)
        else:
            view.hint = say("foul_rule" if view.outcome == "foul" else "no_chips")
        if not self.rules.term:
            self.offer_next(view, "scores")


class ForeheadSetup(GameSetup):
    MATCH = ForeheadMatch
    OPTIONS = (Setting("players", 8, 4, tuple(range(MIN_PLAYERS, MAX_PLAYERS + 1))),)
    HOUSE = _HOUSE
    first: "int | None" = None  # None draws the first artist at random
    _kept: "list[int] | None" = None  # the last game's seats, if some between them are vacant

    def play_again(self, match: "Any") -> None:
        """Those who finished that game keep their seats, and so their numbers and names."""
        seats = match.rules.present
        self.kit.settings["players"] = len(seats)
        self._kept = seats if seats[-1] >= len(seats) else None

    def _seats(self) -> "list[int]":
        return self._kept or list(range(self.kit.settings["players"]))

    def numbers(self, seed: int) -> "list[int]":
        seats = self._seats()
        drawn = chance.below(len(seats), seed, chance.FIRST_ARTIST, 0)
        numbers = [seats[-1] + 1, seats[drawn if self.first is None else self.first]]
        if not self._kept:
            return numbers + self.house_numbers()
        house = [self.rule(rule) for rule in _HOUSE]
        house[2] = _rules(len(seats), 0, house[1], house[2], house[4]).rounds  # by the head count
        return numbers + house + [seat for seat in range(seats[-1]) if seat not in seats]

    def most_of(self, rule: Setting) -> "int | None":
        if rule is _TERMS:  # so that everybody gets a turn
            return max(1, self.words.count() // self.kit.settings["players"])
        return super().most_of(rule)

    def estimate(self) -> "tuple[int, int]":
        seconds, terms, rounds, _, limit = [self.rule(rule) for rule in _HOUSE]
        rules = _rules(self.kit.settings["players"], 0, terms, rounds, limit)
        return rules.turns * terms, seconds + 20  # both tries, and reading and passing the pad

    def do_players(self, count: int, now: int) -> None:
        super().do_players(count, now)
        self.first = self._kept = None

    def offer_options(self, view: "View") -> None:
        kit = self.kit
        super().offer_options(view)
        first = kit.say("random") if self.first is None else kit.player(self._seats()[self.first])
        view.hint = kit.count_off(view.number, view.hint)
        if self._kept:
            view.away = [seat for seat in range(self._kept[-1]) if seat not in self._kept]
            view.hint = kit.say("same_seats", ", ".join([str(seat + 1) for seat in self._kept]))
        view.option("first", kit.say("first_artist"), first)

    def step_option(self, name: str, by: int) -> None:
        if name == "first":
            choice = (0 if self.first is None else self.first + 1) + by
            choice %= self.kit.settings["players"] + 1
            self.first = choice - 1 if choice else None
        else:
            super().step_option(name, by)
            if name == "players":
                self.first = self._kept = None


SETUP = ForeheadSetup
