"""`Match`, the base class of every game. docs/maintainers/add-a-game.md has an example."""

from sketchglass.play.awards import awards
from sketchglass.play.countdown import Countdown
from sketchglass.play.history import (
    UNDO_STEPS,
    History,
    counted,
    deal_of,
    read_states,
    step_of,
    verdict_in,
    word_of,
)
from sketchglass.play.moment import (
    CLOCK,
    OUTCOMES,
    OVER,
    OWN,
    READ,
    RESTARTED,
    RESULT,
    SCREENS,
    SIZE,
    STEPS,
    VERDICT,
    Moment,
)
from sketchglass.play.numbers import SaveError
from sketchglass.play.page import Page
from sketchglass.play.secret import Secret
from sketchglass.play.settings import EACH_WORD_ONCE
from sketchglass.play.view import Artist, Shortcut, Standing, View
from sketchglass.play.words import DeckWords
from sketchglass.rules.checks import leaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from sketchglass.play.kit import Kit
    from sketchglass.play.numbers import Reader
    from sketchglass.play.view import Action
    from sketchglass.play.words import Words
    from sketchglass.store.deck import Deck, Term


# The fields of `Moment` that are kept, after `deal_key`, for a word that undo sets aside.
_SET_ASIDE = ("word", "second", "third", "choice", "sketched", "left_ms", "phase", "number")


class Match(Page):
    """One game in progress. It deals words, keeps them secret, runs the clock, undoes and saves.

    A word goes through the phases READ, CLOCK, VERDICT and RESULT. A game adds its rules, and
    the actions that end a word.
    """

    # What a game must give.

    GAME = ""  # its id in the list of games
    rules: "Any"  # has `artist`, `scores`, `over`, `state()` and `restore(state)`

    def describe(self, view: View) -> None:
        """Adds the game's own texts and actions to a view that already has the usual ones."""
        raise NotImplementedError

    # What a game may give.

    WORDS: "type[Words]" = DeckWords
    LEVEL = "difficulty"  # the setting that says how hard its words are
    OWN_STEPS: "tuple[str, ...]" = ()  # the text keys of its own undo steps and outcomes
    needs_pad = False  # the game cannot be played on paper
    uses_pad = True
    team_seats: "list[list[int]] | None" = None  # each team's seats, if the scores are by team
    offers_three = False  # the artist chooses one of three words
    limit = 0  # a value of the setting GAME_ENDS
    guesses: "Sequence[str]" = ()  # words that the kit calls out while the clock runs

    def word_dealt(self) -> None:
        """Called after each deal, when `term` and `moment` have the new word."""

    def word_loaded(self) -> None:
        """Called after a deal, an undo and a restart. It is the place to call `word_text`."""

    def offer_clock(self, view: View) -> None:
        """Offers the buttons of a running clock. Also called before it starts, as a preview."""
        view.primary = self.offer(view, "pause")[0]

    def offer_swap(self, view: View) -> None:
        """Offers another word in place of the one in play."""
        if self.words.left != 0:
            view.tools += self.offer(view, "swap")

    def may_undo(self) -> bool:
        """Whether the last of the undo steps may be taken back."""
        return True

    def time_is_up(self) -> None:
        self.moment.phase = VERDICT

    def do_next(self, arg: None, now: int) -> None:
        if self.ends_next:
            self.finish_game()
        else:
            self.deal_word()

    def standings(self) -> "list[Standing]":
        """The scoreboard: one row for each player or team."""
        return self.standings_of(self.rules.scores)

    def absent_seats(self) -> "list[int]":
        """The rows of the scoreboard whose players have left."""
        return []

    def may_end(self) -> bool:
        """Whether the game may end after this word, now that the minutes of its `limit` are up."""
        return True

    def artist_seat(self) -> int:
        """The seat that draws the word in play, or else the next word."""
        seat: int = self.rules.artist
        return seat

    def artists(self) -> "list[Artist]":
        """Those who draw the word in play, or who drew the word just ended."""
        return [self.artist_at(self.moment.artist if self.word_ended else self.artist_seat())]

    def reader_seats(self) -> "list[int]":
        """The seats that read the word in play. Those who have read it come first."""
        return [self.artist_seat()]

    def open_seats(self) -> "list[int] | None":
        """The seats that play, if `seat_players` may change them now. Otherwise None."""
        return None

    def seat_players(self, seats: "list[int]") -> None:
        """Makes these the seats that play, as far as the rules allow."""

    def guesser_name(self, number: int) -> str:
        """The name for a number that `end_word` credited."""
        return self.kit.player(number)

    def drawn_ms(self) -> int:
        """How long the clock ran for the word just ended."""
        return self.clock.total_ms - self.clock.left(0)

    def word_category(self) -> "str | None":
        """The category to deal the next word from, or None for any."""
        return None

    def deal_key(self) -> int:
        """A number that identifies who reads the next word.

        A word that undo set aside is dealt again only if this number is the same as it was then.
        """
        return self.artist_seat()

    def new_secret(self) -> Secret:
        """Says how many people read the word, and for how long. By default one does, untimed."""
        return Secret()

    def offer_in_menu(self, view: View) -> None:
        """Adds the game's own tools to its menu. They call this match's `do_` methods."""

    def is_consistent(self) -> bool:
        """Whether a loaded phase fits the state of the rules. If not, the saved game is refused."""
        phase = self.moment.phase
        return phase in (RESULT, OVER) or (phase in (READ, CLOCK, VERDICT) and not self.rules.over)

    def after_undo(self) -> None:
        """Called after undo or redo. It replaces a word in play that everybody has seen."""
        self._load_term()
        if self.moment.public and self.moment.phase in (READ, CLOCK) and self.words.ready:
            future = self.history.future
            self.deal_word()
            self.history.future = future

    def numbers(self, now: int) -> "list[int]":
        """The integers that the save record holds for this game.

        A game can append values that undo must not change.
        """
        past, future = self.history.past, self.history.future
        numbers = [self.seed, len(self.setup)] + self.setup + [self.deals, SIZE, len(past)]
        numbers += counted(past + [self._state(now)])  # in place, since a clock saves often
        numbers += [len(future)] + counted(future)
        return numbers

    def read(self, reader: "Reader") -> None:
        """Reads what `numbers` wrote after the seed and the set-up."""
        self.deals, size = reader.take(1 << 20), reader.take(64)
        past = read_states(reader, reader.take(UNDO_STEPS) + 1, size)
        future = read_states(reader, reader.take_or(0, UNDO_STEPS), size)
        moment = self.moment
        for state in future + past:
            self._restore(state)
            known = max(moment.step, moment.outcome) // OWN <= len(self.OWN_STEPS)
            if not (known and self.is_consistent()):
                raise SaveError("the phase does not fit the game")
        self.history.past, self.history.future = past[:-1], future
        if moment.phase == CLOCK:
            self.untimed_deal = moment.number
        if moment.sketched and not self.word_ended:
            self.notice = RESTARTED

    def shed(self) -> bool:
        """Drops one undo or redo step to make the save smaller. False if none is left."""
        for states in (self.history.future, self.history.past):
            if states:
                states.pop(0)
                return True
        return False

    # What a game calls.

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]", clock_ms: int) -> None:
        super().__init__(kit)
        self.seed = seed
        self.setup = setup
        self.clock: Countdown = Countdown(clock_ms)
        self.moment = Moment()
        self.moment.phase = READ
        self.secret = Secret()
        self.words = self.WORDS(kit, self.LEVEL)
        self.term: Term | None = None
        self.deals = 0  # undo does not lower it
        self.played_ms = 0  # nor this
        self.untimed_deal = -1  # a restart may have put this word's clock back
        self.notice = ""  # the key of a text about what the kit did by itself, until the next step
        self._last_answer = (0, "")  # the deal and the word of the last undo step
        self.history: History = History()
        self.corrections: list[tuple[int, str, str]] = []  # deal, guesser, outcome: for the gallery
        self.set_aside: list[int] = []  # a secret word that undo took out of play
        self._asks_first = False  # the last deal led to a question, and not to the word
        self._again: list[int] = []  # the other words that came with it
        self._dealt: list[int] = []  # the word before, the word in play and the others offered

    def end_word(
        self, outcome: str, now: int, credited: "int | None" = None, own_step: str = ""
    ) -> None:
        """Stops the clock and shows the answer. Call it before the rules change, for undo.

        `outcome` is one of OUTCOMES. `own_step`, one of OWN_STEPS, tells outcomes of a kind apart.
        """
        moment, code = self.moment, self._step_code(outcome) + self._step_code(own_step)
        self.clock.stop(now)
        self._add_step(code, credited)
        moment.phase, moment.public, moment.outcome = RESULT, 1, code
        moment.artist, moment.credited = self.artist_seat(), credited or 0
        self._last_answer = (moment.number, self.answer)
        self.kit.sounds.append(outcome)

    def add_undo_step(self, step: str) -> None:
        """Records the current state, so that undo can return to it.

        `step` is in STEPS or OWN_STEPS.
        """
        self._add_step(self._step_code(step), None)

    def deal_word(self) -> None:
        """Deals the next word and goes to the phase READ.

        A word that undo set aside comes first. It brings its time and its drawing back too.
        """
        moment, aside = self.moment, self.set_aside
        kept: dict[str, int] = {}
        if aside and aside[0] == self.deal_key():
            kept, self.set_aside = dict(zip(_SET_ASIDE, aside[1:])), []
            self._again = aside[1 + len(_SET_ASIDE) :]
            if kept["number"] != self.deals:  # other words were dealt since, so its drawing is gone
                kept["number"] = self.deals + 1
                if kept["sketched"]:
                    kept, self._again = {}, []
        self.deals = kept.get("number", self.deals + 1)
        self._dealt, moment.reshuffled = [moment.word], 0
        self._again[:0] = [kept["word"]] if kept else []
        word = self.other_words(1)[0]
        self.term = self.words.card(word - 1)  # first, so that a failing deck leaves the game whole
        moment.phase, moment.word, moment.number = READ, word, self.deals
        moment.public = moment.outcome = 0
        for name in _SET_ASIDE[1:5]:
            setattr(moment, name, kept.get(name, 0))
        self.history.future = []
        self.clock.set(kept.get("left_ms", self.clock.total_ms))
        self.word_dealt()
        self.word_loaded()
        self._asks_first = moment.phase != READ
        if moment.sketched and moment.phase == READ:
            moment.phase = kept["phase"]
        if self.offers_three and not (self.all_play or kept):
            moment.second, moment.third = (self.other_words(2) + [0, 0])[:2]
        self.secret, self._again = self.new_secret(), []

    def other_words(self, count: int) -> "list[int]":
        """Deals more words beside the one in play, as numbers like `moment.word`.

        They are all different, so a tiny deck gives fewer. The previous word is repeated only if
        there is no other.
        """
        dealt, first = self._dealt, len(self._dealt)
        for _ in range(count):
            found, self._again = self._again[:1], self._again[1:]
            for _ in range(0 if found else 2 * len(dealt) + 1):  # enough to outlast a reshuffle
                word, reshuffled = self.words.deal(self.word_category(), self.seed, self.deals)
                self.moment.reshuffled |= reshuffled
                if word + 1 not in dealt[1:]:
                    found = [word + 1]
                    if word + 1 != dealt[0]:
                        break
            dealt += found
        return dealt[first:]

    def word_text(self, word: int) -> str:
        """Reads the text of a number like `moment.word` from its deck, which is slow."""
        card = self.words.card(word - 1) if word else None
        return card.text if card else "…"

    def finish_game(self) -> None:
        self.moment.phase = OVER
        self.kit.sounds.append("win")

    def standings_of(
        self,
        totals: "list[int]",
        gains: "Sequence[int]" = (),
        winners: "Sequence[int] | None" = None,
        name: "Callable[[int], str] | None" = None,
    ) -> "list[Standing]":
        """Scoreboard rows. By default they are players, and the leaders win at the end.

        If nobody has scored, nobody wins.
        """
        if self.over:
            gains, winners = (), winners if any(totals) or winners else ()
        winners = () if not self.over else leaders(totals) if winners is None else winners
        name = name or self.kit.player
        return [
            Standing(at, name(at), total, gains[at] if gains else 0, at in winners)
            for at, total in enumerate(totals)
        ]

    @property
    def ends_next(self) -> bool:
        """After a word: whether the game ends here, by its rules or by its `limit`."""
        if self.limit == EACH_WORD_ONCE:
            return bool(self.rules.over or not (self.words.left or self.set_aside))
        return bool(
            self.rules.over or (0 < self.limit * 60_000 <= self.played_ms and self.may_end())
        )

    def what_is_left(self) -> str:
        """The words or minutes until the game's `limit`, or "" if it has none."""
        say, minutes = self.kit.say, self.limit - self.played_ms // 60_000
        if self.limit == EACH_WORD_ONCE:
            return say("to_come", self.words.left)
        return say("minutes_left" if minutes > 0 else "nearly_over", minutes) if self.limit else ""

    def artist_at(self, seat: int, team: "int | None" = None, may_draw: bool = True) -> Artist:
        """Makes an entry for `artists`. With a team, the artist draws on that team's pad."""
        pads = self.kit.status.pads_for(team, self.drawn_by_all)
        return Artist(seat, team, self.kit.player(seat), pads, may_draw)

    def offer_next(self, view: View, label: str, reader: str = "") -> None:
        """Offers the action "next".

        Given the next reader's name, e-ink also shows them their word.
        """
        if self.limit and self.ends_next:
            label, reader = "to_winner", ""
        view.primary = view.offer("next", self.kit.say(label))
        if reader and not self._asks_first:
            chain = (("next", None), ("peek", None))
            view.shortcut = Shortcut(self.kit.say("only_for", reader), chain)

    def revise(self, change: "Callable[[], None]") -> None:
        """Applies `change` to the current state, and to every state that undo or redo can bring
        back.
        """
        secret, states = self.secret, self.history.past + self.history.future + [self._state(0)]
        for state in states:
            self._restore(state)
            change()
            state[:] = self._state(0)
        self.secret = secret

    @property
    def own_outcome(self) -> str:
        """The `own_step` that was passed to `end_word` for the current result, or ""."""
        return self._own_step(self.moment.outcome)

    # What the table unit asks of a match.

    all_play: "Any" = False  # every team draws the word in play
    initial: "Any" = ""  # the word's first letter, once it is announced

    @property
    def deck(self) -> "Deck | None":
        return self.words.deck

    @property
    def over(self) -> bool:
        return self.moment.phase == OVER

    @property
    def word_ended(self) -> bool:
        return self.moment.phase >= RESULT

    @property
    def drawn_by_all(self) -> bool:
        """Like `all_play`, but it stays true once the word has ended."""
        return self.moment.sketched == 2 if self.word_ended else bool(self.all_play)

    @property
    def pad_mode(self) -> str:
        """The mode for the artists' pads: "ready", "draw", "locked" or "answer"."""
        if self.clock.running:
            return "draw"
        if self.word_ended:
            return "answer"
        return "locked" if self.moment.sketched else "ready"

    @property
    def answer(self) -> str:
        """The word once it is public, and "" until then."""
        if not self.moment.public:
            return ""
        return self.term.text if self.term else "…"

    def sketch_credits(self) -> "tuple[str, str]":
        """The names of the artist and the guesser (or "") of the word just ended."""
        moment = self.moment
        guessed = OUTCOMES[moment.outcome % OWN] == "guessed"
        return self.kit.player(moment.artist), self.guesser_name(moment.credited) if guessed else ""

    def view(self) -> View:
        kit, moment, running = self.kit, self.moment, self.clock.running
        phase = moment.phase
        screen = "paused" if phase == CLOCK and not running else SCREENS[phase]
        view = View(screen, serial=moment.number)
        view.game, view.number, view.word = self.GAME, moment.number, self.answer
        view.card, view.guesses = self.term if moment.public else None, self.guesses
        view.outcome, view.standings = OUTCOMES[moment.outcome % OWN], self.standings()
        view.away = self.absent_seats()
        view.all_play, view.artists, status = self.all_play, self.artists(), kit.status
        # Without any pad, the notice below says how to get one.
        has_pad = status.phones or not (status.pads or view.all_play)
        view.on_pad = self.uses_pad and (has_pad or any(artist.pads for artist in view.artists))
        if phase == READ:
            self._offer_reading(view)
        elif phase == CLOCK:
            self._offer_drawing(view)
        elif phase == VERDICT:
            self._offer_verdict(view)
        elif phase == OVER:
            self._offer_ending(view)
        self._add_texts(view)
        if view.on_pad and phase != OVER:
            # After a restart in mid-word, a pad that was never heard may well have been in use.
            resumed = status.paired and self.untimed_deal == self.moment.number
            view.notices += kit.pad_trouble(phase == READ or resumed, self.needs_pad)
        if status.ink_warning:
            view.notices.append(kit.say(status.ink_warning))
        if self.notice == RESTARTED:
            if status.pad_blank or screen == "paused":
                view.notices.append(kit.say("blank_by_restart" if status.pad_blank else RESTARTED))
        elif self.notice and screen in ("read", "paused") and not (self.needs_pad and view.notices):
            view.notices.append(kit.say(self.notice))
        if not running:
            # The home screen has already named the faults that the unit started with.
            faults = [one for one in kit.status.faults if one not in kit.status.faults_at_start]
            view.notices += kit.warnings(faults, self.uses_pad)
            self._offer_undo(view)
            self.offer(view, "home" if phase == OVER else "menu")
        return view

    def take_deck(self, deck: "Deck | None" = None) -> None:
        """Deals from `deck` from now on, or else from the deck chosen in the set-up.

        It replaces the word in play. Undo keeps its steps, but loses their words.
        """
        self.words.take(deck)
        if self.limit == EACH_WORD_ONCE:
            self.words.play_each_once(self.seed)
        self.term, self.set_aside, self._last_answer = None, [], (0, "")
        self.revise(self._forget_words)
        if READ <= self.moment.phase <= self._LAST_PHASE_WITH_WORD:
            self.deal_word()

    def find_deck(self) -> None:
        """Looks for the saved game's deck among those on the unit."""
        self.words.find(self.moment.word - 1)
        self._load_term()

    def lose_deck(self) -> None:
        self.words.lose()
        self.term = None

    def end_early(self) -> None:
        self.add_undo_step("end")
        if not self.word_ended:
            self.moment.artist = self.artist_seat()  # of an unfinished drawing
        self.finish_game()

    # The actions that every game has.

    def do_peek(self, arg: None, now: int) -> None:
        self.secret.held = True

    def do_swap(self, arg: None, now: int) -> None:
        self.add_undo_step("swap")
        self.deal_word()
        self.notice = "swapped_for_good" if self.limit == EACH_WORD_ONCE else ""

    def do_other(self, arg: None, now: int) -> None:
        moment = self.moment
        words = [word for word in (moment.second, moment.third, moment.word) if word]
        moment.word, moment.second, moment.third = (words + [0])[:3]
        moment.choice = (moment.choice + 1) % len(words)
        self._load_term()
        self.secret = self.new_secret()

    def do_start(self, arg: None, now: int) -> None:
        self.moment.phase, self.moment.sketched = CLOCK, 2 if self.all_play else 1
        self.history.future, self.notice = [], ""
        self.clock.start(now)
        self.kit.sounds.append("start")

    do_resume = do_start

    def do_pause(self, arg: None, now: int) -> None:
        self.clock.stop(now)
        self.secret = self.new_secret()

    def do_undo(self, arg: None, now: int) -> None:
        moment, present = self.moment, self._state(now)
        number, public = moment.number, moment.public
        aside = [self.deal_key()] + [getattr(moment, name) for name in _SET_ASIDE]
        aside += self._dealt[2:] if self._dealt[1:2] == [moment.word] else []
        in_play = moment.word and not public and READ <= moment.phase <= VERDICT
        earlier = self.history.travel(present, True)
        self._restore(earlier)
        step = STEPS[moment.step % OWN]
        if verdict_in(moment.step):
            self.corrections.append((deal_of(earlier), "", ""))
        if moment.number != number:
            if in_play and step != "swap":
                self.set_aside = aside
            # A word that was swapped out, or whose artist left, has never been shown.
            public = step not in ("swap", "seats")
        if public:
            moment.public = 1
            self.history.make_public(moment.number)
        self.after_undo()

    def do_redo(self, arg: None, now: int) -> None:
        state = self.history.future[-1]
        step, who = step_of(state)
        outcome = verdict_in(step)
        if outcome:  # the verdict may come back without its result screen
            guesser = self.guesser_name(who - 1) if outcome == "guessed" and who else ""
            self.corrections.append((deal_of(state), guesser, outcome))
        self._restore(self.history.travel(self._state(now), False))
        if self.moment.number in self.set_aside[len(_SET_ASIDE) :][:1]:
            self.set_aside = []
        self.after_undo()

    # Internal: states.

    _LAST_PHASE_WITH_WORD = VERDICT  # up to here, a word whose deck has gone is replaced

    def _step_code(self, step: str) -> int:
        return STEPS.index(step) if step in STEPS else OWN * (self.OWN_STEPS.index(step) + 1)

    def _own_step(self, code: int) -> str:
        return self.OWN_STEPS[code // OWN - 1] if code >= OWN else ""

    def _add_step(self, code: int, who: "int | None") -> None:
        self.history.remember(self._state(0), code, 0 if who is None else who + 1)
        self.notice = ""

    def _forget_words(self) -> None:
        moment = self.moment
        moment.word = moment.second = moment.third = moment.step_word = 0
        moment.public = int(self.deals > 0)

    def _state(self, now: int) -> "list[int]":
        self.moment.left_ms = self.clock.left(now)
        state: list[int] = self.moment.numbers() + self.rules.state()
        return state

    def _restore(self, state: "list[int]") -> None:
        self.moment.restore(state)
        self.rules.restore(state[SIZE:])
        self.clock.set(self.moment.left_ms)
        self.notice = ""
        self.secret = self.new_secret()

    def _load_term(self) -> None:
        self.term = self.words.card(self.moment.word - 1) if self.moment.word else None
        for state in self.history.past[-1:]:
            if word_of(state):
                self._last_answer = (deal_of(state), self.word_text(word_of(state)))
        self.word_loaded()

    # Internal: parts of the view.

    def _add_texts(self, view: View) -> None:
        """Sets the usual texts, lets the game describe the view, and fills in what it left out."""
        say, moment, over = self.kit.say, self.moment, self.rules.over
        if not self.over:
            view.who = self.artist_seat()
            artist = self.kit.player(view.who)
            view.artist, view.who_draws = "" if over else artist, say("draws", artist)
            view.title = view.title or view.who_draws
        if moment.phase == RESULT:
            guesser = self.sketch_credits()[1]
            view.who = moment.credited if guesser else None
            key = "guessed_by" if guesser else "outcome_" + (view.outcome or "missed")
            view.title = say(self.own_outcome or key, guesser)
        self.describe(view)
        if moment.phase == RESULT and not view.primary:
            self.offer_next(view, "scores" if over else "next_word", view.artist)
        elif moment.phase == READ and not view.hint:
            view.hint = say("pad_on_hint" if view.primary else "read_hint", view.artist)
            view.brief = say("pad_on") if view.primary or view.secret else ""
        elif self.clock.running:
            view.hint = view.hint or view.task

    def _offer_start(self, view: View, action_id: str, label: str) -> "Action":
        view.coming = View("clock")
        self.offer_clock(view.coming)
        return view.offer(action_id, self.kit.say(label))

    def _offer_peek(self, view: View) -> None:
        secret = self.secret
        if self.term is None or self.moment.public or not secret.readable:
            return
        self.offer(view, "peek")
        if secret.shown:
            view.secret, view.secret_card = self.term.text, self.term
            hint = self.term.hint
            view.secret_hint = self.kit.say("draw_both", hint) if " + " in hint else hint
            view.timed_reading, view.reading = secret.timed, secret.clock

    def _offer_reading(self, view: View) -> None:
        say, moment = self.kit.say, self.moment
        view.clock = self.clock
        self._offer_peek(view)
        if self.secret.all_have_read or moment.sketched:
            view.primary = view.on_turn = self._offer_start(view, "start", "start")
        if moment.second and not moment.sketched:
            label = say("other" if moment.third else "other_of_two", moment.choice + 1)
            view.tools.append(view.offer("other", label))
        self.offer_swap(view)
        if moment.reshuffled and not moment.sketched:
            view.notices.append(say("reshuffled"))

    def _offer_drawing(self, view: View) -> None:
        view.clock, view.initial = self.clock, self.initial
        if view.initial and self.term:
            view.clue = self.term.clue
        if self.clock.running:
            self.offer_clock(view)
            return
        view.title = self.kit.say("paused")
        view.primary = view.on_turn = self._offer_start(view, "resume", "resume")
        assert view.coming is not None
        for action in view.coming.actions:
            if action.id != "pause":
                view.tools.append(view.offer(action.id, action.label, action.arg))
        self.offer_swap(view)
        self._offer_peek(view)

    def _offer_verdict(self, view: View) -> None:
        """Adds nothing, because a game offers its own question in `describe`."""

    def _offer_ending(self, view: View) -> None:
        say = self.kit.say
        names = [row.name for row in view.standings if row.winner]
        view.title = view.caption = say("game_over")
        if len(names) == 1:
            view.title = say("wins", names[0])
        elif names:
            view.title, view.hint = say("shared_win"), ", ".join(names)
        elif len(view.standings) > 1:
            view.title = say("no_winner")
        view.awards = awards(self.kit, [row.name for row in view.standings], self.needs_pad)
        view.who = view.ranking()[0].number
        view.primary = view.offer(self.GAME, say("play_again"))
        view.tools = [view.primary]
        if self.kit.status.pictures:
            view.primary = view.offer("gallery", say("gallery"))
            view.tools.append(view.primary)

    def _undo_key(self, step: int) -> str:
        return self._own_step(step) or "undo_" + STEPS[step % OWN]

    def _offer_undo(self, view: View) -> None:
        say, history = self.kit.say, self.history
        if history.past and not view.undoes and self.may_undo():
            state, (deal, word) = history.past[-1], self._last_answer
            step = step_of(state)[0]
            view.undoes = say(self._undo_key(step))
            # Only a verdict has made its word public.
            if verdict_in(step) and deal == deal_of(state) != self.moment.number:
                view.undo_word = word
        if view.undoes and not view.find("undo"):
            word = view.undo_word and view.undo_word + ": "
            view.offer("undo", f"{say('undo')}: {word}{view.undoes}")
        if history.future:
            step, who = step_of(history.future[-1])
            key = "guessed_by" if STEPS[step % OWN] == "guessed" else "undone_" + STEPS[step % OWN]
            guesser = self.guesser_name(max(0, who - 1))
            view.undone = say("undone", say(self._own_step(step) or key, guesser))
            self.offer(view, "redo")
