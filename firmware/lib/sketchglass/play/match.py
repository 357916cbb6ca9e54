"""What both games share: deal, read, run the clock, give a verdict, undo."""

from sketchglass.play import dealer
from sketchglass.play.countdown import Countdown
from sketchglass.play.moment import (
    CLOCK,
    FOUL,
    OUTCOMES,
    OVER,
    READ,
    RESULT,
    SIZE,
    VERDICT,
    Moment,
)
from sketchglass.play.numbers import SaveError
from sketchglass.play.page import Page
from sketchglass.play.secret import Secret
from sketchglass.play.view import View
from sketchglass.rules.checks import leaders
from sketchglass.store.deck import DIFFICULTIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.numbers import Reader
    from sketchglass.play.view import Standing
    from sketchglass.rules import ForeheadGame, TeamGame
    from sketchglass.store.deck import Deck, Term

UNDO_STEPS = 8
# By phase; the same order as the constants in `moment`.
_SCREENS = ("opening", "read", "clock", "foul", "verdict", "result", "move", "scores", "winner")


class Match(Page):
    GAME = ""
    clock: Countdown
    rules: "ForeheadGame | TeamGame"

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]", clock_ms: int) -> None:
        super().__init__(kit)
        self.seed = seed
        self.setup = setup
        self.clock = Countdown(clock_ms)
        self.moment = Moment()
        self.secret = Secret()
        self.deck: Deck | None = None
        self.term: Term | None = None
        self.deals = 0  # never goes back, so undo deals no word twice
        self.uses_pad = True
        self._deck_id = 0
        self._level = 0
        self._history: list[list[int]] = []

    @property
    def over(self) -> bool:
        return self.moment.phase == OVER

    @property
    def all_play(self) -> bool:
        return False

    @property
    def pad_mode(self) -> str:
        if self.clock.running:
            return "locked" if self.all_play else "draw"
        if self.moment.phase >= RESULT:
            return "answer"
        return "locked" if self.moment.sketched else "ready"

    @property
    def answer(self) -> str:
        if not self.moment.public:
            return ""
        return self.term.text if self.term else "…"

    @property
    def initial(self) -> str:
        return ""

    def standings(self) -> "list[Standing]":
        raise NotImplementedError

    def sketch_credits(self) -> "tuple[str, str]":
        """The names of the artist and the guesser (or "") of the word just ended."""
        raise NotImplementedError

    def view(self) -> View:
        moment, say = self.moment, self.kit.say
        view = View(_SCREENS[moment.phase])
        view.game, view.number, view.word = self.GAME, moment.number, self.answer
        view.outcome = OUTCOMES[moment.outcome]
        view.standings = self.standings()
        view.all_play, view.on_pad = self.all_play, self.uses_pad and not self.all_play
        if moment.phase == READ:
            self._offer_reading(view)
        elif moment.phase == CLOCK:
            self._offer_clock(view)
        elif moment.phase == VERDICT:
            self._offer_verdict(view)
        elif moment.phase == OVER:
            self._offer_ending(view)
        self._describe(view)
        if not self.clock.running:
            view.notices += self.kit.warnings(self._new_faults(), self.uses_pad)
            if self._history and not view.find("undo"):
                self.offer(view, "undo")
            view.offer("home" if self.over else "menu", say("home" if self.over else "menu"))
        return view

    def take_deck(self, deck: "Deck") -> None:
        """Starts with this deck, or goes on with it. Words of an earlier deck are forgotten."""
        self.deck, self._deck_id, self._level = deck, deck.id, self.kit.settings["difficulty"]
        self.term = None
        earlier = Moment()
        for numbers in self._history:
            earlier.restore(numbers)
            earlier.word, earlier.public = 0, 1
            numbers[:SIZE] = earlier.numbers()
        self.moment.word, self.moment.public = 0, int(self.deals > 0)
        if READ <= self.moment.phase <= FOUL:
            self._deal()

    def find_deck(self) -> None:
        """Looks for the saved game's deck among those on the unit."""
        for deck in self.kit.decks:
            if deck.id == self._deck_id and self.moment.word <= deck.count:
                self.deck = deck
                self._load_term()

    def lose_deck(self) -> None:
        self.deck = self.term = None
        self._deck_id = 0

    def time_is_up(self) -> None:
        self.moment.phase = VERDICT

    def do_peek(self, arg: None, now: int) -> None:
        self.secret.held = True

    def do_swap(self, arg: None, now: int) -> None:
        self._deal()

    def do_start(self, arg: None, now: int) -> None:
        self.moment.phase, self.moment.sketched = CLOCK, 1
        self.clock.start(now)
        self.kit.sounds.append("start")

    do_resume = do_start

    def do_pause(self, arg: None, now: int) -> None:
        self.clock.stop(now)

    def do_stop(self, arg: None, now: int) -> None:
        self.clock.stop(now)
        self.moment.phase = VERDICT
        self.kit.sounds.append("stop")

    def do_cancel(self, arg: None, now: int) -> None:
        self.moment.phase = CLOCK if self._playable(now) else VERDICT

    def do_undo(self, arg: None, now: int) -> None:
        moment = self.moment
        if moment.phase == FOUL or (moment.phase == VERDICT and self._playable(now)):
            self.do_cancel(None, now)  # the last thing done was to stop the clock
            return
        number, public = moment.number, moment.public
        self._restore(self._history.pop())
        if moment.number != number or public:
            moment.public = 1
        self._load_term()
        if moment.public and moment.phase == READ:
            self._deal()

    def end_early(self) -> None:
        phase = self.moment.phase
        self._remember(VERDICT if phase in (CLOCK, FOUL) else phase)
        self._finish()

    def numbers(self, now: int) -> "list[int]":
        numbers = [self.seed, len(self.setup)] + self.setup
        numbers += [self._deck_id, self._level, self.deals, len(self._history)]
        for state in self._history + [self._state(now)]:
            numbers += [len(state)] + state
        return numbers

    def read(self, reader: "Reader") -> None:
        """Reads what `numbers` wrote after the seed and the set-up."""
        self._deck_id, self._level = reader.take(), reader.take(len(DIFFICULTIES) - 1)
        self.deals = reader.take(1 << 20)
        states = [reader.take_list(64) for _ in range(reader.take(UNDO_STEPS) + 1)]
        for state in states:
            self._restore(state)
            if not self._consistent():
                raise SaveError("the phase does not fit the game")
        self._history = states[:-1]

    # What each game adds.

    def _describe(self, view: View) -> None:
        raise NotImplementedError

    def _consistent(self) -> bool:
        raise NotImplementedError

    def _artist(self) -> int:
        """The seat that draws the word in play, or else the next one."""
        raise NotImplementedError

    def _category(self) -> "str | None":
        return None

    def _new_secret(self) -> Secret:
        return Secret()

    def _word_dealt(self) -> None:
        """Tells the rules, if they need to know."""

    # Steps of the flow.

    def _playable(self, now: int) -> bool:
        return self.clock.left(now) > 0 and not self.moment.public

    def _deal(self) -> None:
        assert self.deck is not None
        moment = self.moment
        groups = dealer.pool(self.deck, self._category(), DIFFICULTIES[self._level])
        self.deals += 1
        index, reshuffled = self.kit.dealer.deal(self.deck, groups, self.seed, self.deals)
        self.term = self.deck.term(index)  # first, as a failing deck must leave the game whole
        moment.phase, moment.word, moment.number = READ, index + 1, self.deals
        moment.public = moment.sketched = moment.outcome = 0
        moment.reshuffled = int(reshuffled)
        self.clock.set(self.clock.total_ms)
        self._word_dealt()
        self.secret = self._new_secret()

    def _before_verdict(self, now: int) -> None:
        self.clock.stop(now)
        self._remember(VERDICT)
        self.moment.artist = self._artist()

    def _end_word(self, outcome: str) -> None:
        moment = self.moment
        moment.phase, moment.public, moment.outcome = RESULT, 1, OUTCOMES.index(outcome)
        self.kit.sounds.append(outcome)

    def _finish(self) -> None:
        self.moment.phase = OVER
        self.kit.sounds.append("win")

    def _remember(self, phase: int) -> None:
        """Makes this an undo step, which returns to `phase`."""
        self.moment.phase = phase
        self._history = self._history[1 - UNDO_STEPS :] + [self._state(0)]

    def _state(self, now: int) -> "list[int]":
        self.moment.left_ms = self.clock.left(now)
        return self.moment.numbers() + self.rules.state()

    def _restore(self, state: "list[int]") -> None:
        self.moment.restore(state)
        self.rules.restore(state[SIZE:])
        self.clock.set(self.moment.left_ms)
        self.secret = self._new_secret()

    def _load_term(self) -> None:
        deck, word = self.deck, self.moment.word
        self.term = deck.term(word - 1) if deck and 0 < word <= deck.count else None

    # Parts of the views.

    def _offer_peek(self, view: View) -> None:
        secret = self.secret
        if self.term is None or self.moment.public or not secret.readable:
            return
        self.offer(view, "peek")
        if secret.shown:
            view.secret, view.reading = self.term.text, secret.clock

    def _offer_reading(self, view: View) -> None:
        kit = self.kit
        view.clock = self.clock
        self._offer_peek(view)
        if self.secret.seen or self.moment.sketched:
            view.primary = view.on_turn = view.offer("start", kit.say("start"))
        self.offer(view, "swap")
        if self.moment.reshuffled:
            view.notices.append(kit.say("reshuffled"))
        if view.on_pad and not kit.status.connected:
            view.notices.append(kit.say("no_pad" if kit.status.paired else "not_paired"))

    def _offer_clock(self, view: View) -> None:
        say = self.kit.say
        view.clock, view.initial = self.clock, self.initial
        if self.clock.running:
            view.primary = view.offer("stop", say("got_it"))
            self.offer(view, "pause")
        else:
            view.screen = "paused"
            view.primary = view.on_turn = view.offer("resume", say("resume"))
            view.offer("stop", say("got_it"))
        self.offer(view, "foul")
        if not self.clock.running:
            self.offer(view, "swap")

    def _offer_verdict(self, view: View) -> None:
        say = self.kit.say
        view.clock = self.clock
        time_left = self.clock.left(0) > 0
        view.title = say("who_guessed" if time_left else "time_up")
        view.hint = "" if time_left else say("guessed_after_all_hint")
        nobody = view.offer("nobody", say("nobody"))
        if not time_left:
            view.primary = nobody
        elif not self.moment.public:
            view.offer("resume", say("play_on"))
        self.offer(view, "foul")

    def _offer_ending(self, view: View) -> None:
        say = self.kit.say
        names = [row.name for row in view.standings if row.winner]
        if len(names) == 1:
            view.title = say("wins", names[0])
        else:
            view.title, view.hint = say("shared_win"), ", ".join(names)
        view.who = [row.number for row in view.standings if row.winner][0]
        view.caption = say("game_over")
        view.primary = view.offer(self.GAME, say("play_again"))
        if self.kit.status.pictures:
            view.primary = view.offer("gallery", say("gallery"))

    def _new_faults(self) -> "list[str]":
        """The home screen has named those that the unit started with."""
        status = self.kit.status
        return [fault for fault in status.faults if fault not in status.faults_at_start]

    def _winners(self, totals: "list[int]") -> "list[int]":
        return leaders(totals) if self.over else []
