"""What the games share: deal, read, run the clock, give a verdict, undo."""

from sketchglass.play.countdown import Countdown
from sketchglass.play.history import UNDO_STEPS, History, counted, read_states, step_of
from sketchglass.play.moment import (
    CLOCK,
    FOUL,
    OUTCOMES,
    OVER,
    READ,
    RESULT,
    SIZE,
    STEPS,
    VERDICT,
    Moment,
)
from sketchglass.play.numbers import SaveError
from sketchglass.play.page import Page
from sketchglass.play.secret import Secret
from sketchglass.play.view import Shortcut, View
from sketchglass.play.words import DeckWords
from sketchglass.rules.checks import leaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from sketchglass.play.kit import Kit
    from sketchglass.play.numbers import Reader
    from sketchglass.play.view import Standing
    from sketchglass.play.words import Words
    from sketchglass.store.deck import Deck, Term

# By phase; the same order as the constants in `moment`.
_SCREENS = ("opening", "read", "clock", "foul", "verdict", "result", "move", "scores", "winner")


class Match(Page):
    GAME = ""  # its id in the list of games
    WORDS: "type[Words]" = DeckWords
    LEVEL = "difficulty"  # the setting that says how hard its words are
    JUDGED = True  # people stop the clock and give the verdict, so paper would do too
    clock: Countdown
    rules: "Any"  # with state() and restore()
    guesses: "Sequence[str]" = ()  # the kit's own. The pad shows the last while the clock runs

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]", clock_ms: int) -> None:
        super().__init__(kit)
        self.seed = seed
        self.setup = setup
        self.clock = Countdown(clock_ms)
        self.moment = Moment()
        self.secret = Secret()
        self.words = self.WORDS(kit, self.LEVEL)
        self.term: Term | None = None
        self.deals = 0  # never goes back, so undo deals no word twice
        self.uses_pad = True
        self.offers_three = False  # a house rule: the artist chooses one of three words
        self.history = History()
        self.corrections: list[tuple[int, str, str]] = []  # deal, guesser, outcome: for the gallery

    @property
    def deck(self) -> "Deck | None":
        return self.words.deck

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
        moment = self.moment
        guessed = OUTCOMES[moment.outcome] == "guessed"
        return self.kit.player(moment.artist), self._side(moment.credited) if guessed else ""

    def offer_in_menu(self, view: View) -> None:
        """Adds the game's own tools to its menu. They call this match's `do_` methods."""

    def view(self) -> View:
        moment, say = self.moment, self.kit.say
        paused = moment.phase == CLOCK and not self.clock.running
        view = View("paused" if paused else _SCREENS[moment.phase], serial=moment.number)
        view.game, view.number, view.word = self.GAME, moment.number, self.answer
        view.card, view.guesses = self.term if moment.public else None, self.guesses
        view.outcome = OUTCOMES[moment.outcome]
        view.standings, view.judged = self.standings(), self.JUDGED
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
        kit = self.kit
        if view.on_pad and not self.over:
            view.notices += kit.pad_trouble(moment.phase == READ, not self.JUDGED)
        if not self.clock.running:
            view.notices += kit.warnings(self._new_faults(), self.uses_pad)
            self._offer_undo(view)
            view.offer("home" if self.over else "menu", say("home" if self.over else "menu"))
        return view

    def take_deck(self, deck: "Deck | None" = None) -> None:
        """Starts or goes on with the words that the set-up shows. Earlier ones are forgotten."""
        self.words.take(deck)
        self.term = None
        self._revise(self._forget_words)
        if READ <= self.moment.phase <= FOUL:
            self._deal()

    def find_deck(self) -> None:
        """Looks for the saved game's deck among those on the unit."""
        self.words.find(self.moment.word - 1)
        self._load_term()

    def lose_deck(self) -> None:
        self.words.lose()
        self.term = None

    def time_is_up(self) -> None:
        self.moment.phase = VERDICT

    def do_peek(self, arg: None, now: int) -> None:
        self.secret.held = True

    def do_swap(self, arg: None, now: int) -> None:
        self._remember(self.moment.phase, "swap")
        self._deal()

    def do_other(self, arg: None, now: int) -> None:
        moment = self.moment
        moment.word, moment.second, moment.third = moment.second, moment.third, moment.word
        moment.choice = (moment.choice + 1) % 3
        self._load_term()
        self.secret = self._new_secret()

    def do_start(self, arg: None, now: int) -> None:
        self.moment.phase, self.moment.sketched = CLOCK, 1
        self.history.future = []
        self.clock.start(now)
        self.kit.sounds.append("start")

    do_resume = do_start

    def do_pause(self, arg: None, now: int) -> None:
        self.clock.stop(now)
        self.secret = self._new_secret()

    def do_stop(self, arg: None, now: int) -> None:
        self.clock.stop(now)
        self.moment.phase = VERDICT
        self.kit.sounds.append("stop")

    def do_cancel(self, arg: None, now: int) -> None:
        self.moment.phase = CLOCK if self._playable(now) else VERDICT
        self.secret = self._new_secret()

    def do_undo(self, arg: None, now: int) -> None:
        if self._just_stopped():
            self.do_cancel(None, now)
            return
        moment = self.moment
        number, public = moment.number, moment.public
        self._restore(self.history.travel(self._state(now), True))
        # A word that was swapped out has never been shown. One that ended has.
        if STEPS[moment.step] != "swap" and (moment.number != number or public):
            moment.public = 1
        self._arrive()

    def do_redo(self, arg: None, now: int) -> None:
        step, who = step_of(self.history.future[-1])
        if 0 < step < len(OUTCOMES):  # the verdict may come back without its result screen
            guesser = self._side(who - 1) if STEPS[step] == "guessed" and who else ""
            self.corrections.append((self.moment.number, guesser, STEPS[step]))
        self._restore(self.history.travel(self._state(now), False))
        self._arrive()

    def end_early(self) -> None:
        phase = self.moment.phase
        self._remember(VERDICT if phase in (CLOCK, FOUL) and self.JUDGED else phase, "end")
        self._finish()

    def numbers(self, now: int) -> "list[int]":
        past, future = self.history.past, self.history.future
        numbers = [self.seed, len(self.setup)] + self.setup + [self.deals, SIZE, len(past)]
        return numbers + counted(past + [self._state(now)]) + [len(future)] + counted(future)

    def read(self, reader: "Reader") -> None:
        """Reads what `numbers` wrote after the seed and the set-up."""
        self.deals, size = reader.take(1 << 20), reader.take(64)
        past = read_states(reader, reader.take(UNDO_STEPS) + 1, size)
        future = read_states(reader, reader.take_or(0, UNDO_STEPS), size)
        for state in future + past:
            self._restore(state)
            if not self._consistent():
                raise SaveError("the phase does not fit the game")
        self.history.past, self.history.future = past[:-1], future

    def shed(self) -> bool:
        """Forgets the oldest thing that the game can do without, if the save has grown too big."""
        for states in (self.history.future, self.history.past):
            if states:
                states.pop(0)
                return True
        return False

    # What each game adds.

    def _describe(self, view: View) -> None:
        raise NotImplementedError

    def _consistent(self) -> bool:
        raise NotImplementedError

    def _artist(self) -> int:
        """The seat that draws the word in play, or else the next one."""
        raise NotImplementedError

    def _side(self, number: int) -> str:
        """The name of one of those who score."""
        return self.kit.player(number)

    def _offer_guessers(self, view: View) -> None:
        """The choices of a verdict."""

    def _category(self) -> "str | None":
        return None

    def _new_secret(self) -> Secret:
        return Secret()

    def _word_dealt(self) -> None:
        """Tells the rules, if they need to know."""

    # Steps of the flow.

    def _playable(self, now: int) -> bool:
        return self.clock.left(now) > 0 and not self.moment.public

    def _just_stopped(self) -> bool:
        """The last thing done was to stop the clock."""
        return self.moment.phase == FOUL or (self.moment.phase == VERDICT and self._playable(0))

    def _deal(self) -> None:
        moment = self.moment
        self.deals += 1
        before = moment.word
        word, reshuffled = self._fresh_word((before,))
        self.term = self.words.card(word)  # first, as a failing deck must leave the game whole
        moment.phase, moment.word, moment.number = READ, word + 1, self.deals
        moment.public = moment.sketched = moment.outcome = 0
        moment.second = moment.third = moment.choice = 0
        moment.reshuffled = int(reshuffled)
        self.history.future = []
        self.clock.set(self.clock.total_ms)
        self._word_dealt()
        if self.offers_three and not self.all_play:
            second, early = self._fresh_word((before, word + 1))
            third, late = self._fresh_word((before, word + 1, second + 1))
            moment.second, moment.third = second + 1, third + 1
            moment.reshuffled |= early or late
        self.secret = self._new_secret()

    def _fresh_word(self, lately: "tuple[int, ...]") -> "tuple[int, bool]":
        """A dealer avoids the word it dealt last, which of three need not be the one played."""
        reshuffled = False
        for _ in range(len(lately) + 1):
            word, anew = self.words.deal(self._category(), self.seed, self.deals)
            reshuffled = reshuffled or anew
            if not self.offers_three or word + 1 not in lately:
                break
        return word, reshuffled

    def _arrive(self) -> None:
        """After undo or redo. A word that has been shown cannot be drawn again."""
        self._load_term()
        if self.moment.public and self.moment.phase in (READ, CLOCK) and self.words.ready:
            future = self.history.future
            self._deal()
            self.history.future = future

    def _forget_words(self) -> None:
        moment = self.moment
        moment.word = moment.second = moment.third = 0
        moment.public = int(self.deals > 0)

    def _revise(self, change: "Callable[[], None]") -> None:
        """Makes a change to the present, and to every state that undo or redo can bring back."""
        secret, states = self.secret, self.history.past + self.history.future + [self._state(0)]
        for state in states:
            self._restore(state)
            change()
            state[:] = self._state(0)
        self.secret = secret

    def _before_verdict(self, now: int, outcome: str, who: int = -1) -> None:
        self.clock.stop(now)
        self._remember(VERDICT if self.JUDGED else CLOCK, outcome, who)
        self.moment.artist = self._artist()

    def _end_word(self, outcome: str) -> None:
        moment = self.moment
        moment.phase, moment.public, moment.outcome = RESULT, 1, OUTCOMES.index(outcome)
        self.kit.sounds.append(outcome)

    def _finish(self) -> None:
        self.moment.phase = OVER
        self.kit.sounds.append("win")

    def _remember(self, phase: int, step: str, who: int = -1) -> None:
        """Makes this an undo step, which returns to `phase`."""
        self.moment.phase = phase
        self.history.remember(self._state(0), STEPS.index(step), who + 1)

    def _state(self, now: int) -> "list[int]":
        self.moment.left_ms = self.clock.left(now)
        state: list[int] = self.moment.numbers() + self.rules.state()
        return state

    def _restore(self, state: "list[int]") -> None:
        self.moment.restore(state)
        self.rules.restore(state[SIZE:])
        self.clock.set(self.moment.left_ms)
        self.secret = self._new_secret()

    def _load_term(self) -> None:
        self.term = self.words.card(self.moment.word - 1) if self.moment.word else None

    # Parts of the views.

    def _offer_peek(self, view: View) -> None:
        secret = self.secret
        if self.term is None or self.moment.public or not secret.readable:
            return
        self.offer(view, "peek")
        if secret.shown:
            view.secret, view.secret_card = self.term.text, self.term
            view.timed_reading, view.reading = secret.timed, secret.clock

    def _offer_undo(self, view: View) -> None:
        say, history = self.kit.say, self.history
        if self._just_stopped():
            view.undoes = say("undo_stop")
        elif history.past:
            step = step_of(history.past[-1])[0]
            view.undoes = say("undo_verdict" if 0 < step < len(OUTCOMES) else "undo_" + STEPS[step])
        if view.undoes and not view.find("undo"):
            view.offer("undo", say("undo") + ": " + view.undoes)
        if history.future:
            step, who = step_of(history.future[-1])
            what = say("guessed_by", self._side(who - 1)) if who else say("undone_" + STEPS[step])
            view.undone = say("undone", what)
            self.offer(view, "redo")

    def _offer_next(self, view: View, label: str, reader: str = "") -> None:
        """If it is certain who reads the next word, a shortcut leads on to it."""
        view.primary = view.offer("next", self.kit.say(label))
        if reader:
            chain = (("next", None), ("peek", None))
            view.shortcut = Shortcut(self.kit.say("only_for", reader), chain)

    def _offer_reading(self, view: View) -> None:
        kit = self.kit
        view.clock = self.clock
        self._offer_peek(view)
        moment = self.moment
        if self.secret.all_have_read or moment.sketched:
            view.primary = view.on_turn = view.offer("start", kit.say("start"))
        if moment.second and not moment.sketched:
            view.tools.append(view.offer("other", kit.say("other", moment.choice + 1)))
        view.tools += self.offer(view, "swap")
        if moment.reshuffled:
            view.notices.append(kit.say("reshuffled"))
        if self.JUDGED:
            view.tip = kit.say("foul_rule")

    def _offer_clock(self, view: View) -> None:
        say = self.kit.say
        view.clock, view.initial = self.clock, self.initial
        running = self.clock.running
        if running:
            view.tools = self.offer(view, "pause")
        else:
            view.primary = view.on_turn = view.offer("resume", say("resume"))
        if self.JUDGED:
            stop = view.offer("stop", say("got_it"))
            if running:
                view.primary = stop
            else:
                view.tools.append(stop)
            view.tools += self.offer(view, "foul")
        elif running:
            view.primary = view.tools.pop()
        if not running:
            view.tools += self.offer(view, "swap")
            self._offer_peek(view)

    def _offer_verdict(self, view: View) -> None:
        say = self.kit.say
        view.clock = self.clock
        time_left = self.clock.left(0) > 0
        view.title = say("who_guessed" if time_left else "time_up")
        view.hint = "" if time_left else say("guessed_after_all_hint")
        nobody = view.offer("nobody", say("nobody"))
        view.tip = say("foul_rule")
        if not time_left:
            view.primary = nobody
        elif not self.moment.public:
            view.tools.append(view.offer("resume", say("play_on")))
        self._offer_guessers(view)
        view.tools += self.offer(view, "foul") + [nobody]

    def _offer_ending(self, view: View) -> None:
        say = self.kit.say
        names = [row.name for row in view.standings if row.winner]
        if len(names) == 1:
            view.title = say("wins", names[0])
        elif names:
            view.title, view.hint = say("shared_win"), ", ".join(names)
        view.who = view.ranking()[0].number
        view.caption = say("game_over")
        view.primary = view.offer(self.GAME, say("play_again"))
        view.tools = [view.primary]
        if self.kit.status.pictures:
            view.primary = view.offer("gallery", say("gallery"))
            view.tools.append(view.primary)

    def _new_faults(self) -> "list[str]":
        """The home screen has named those that the unit started with."""
        status = self.kit.status
        return [fault for fault in status.faults if fault not in status.faults_at_start]

    def _winners(self, totals: "list[int]") -> "list[int]":
        return leaders(totals) if self.over else []
