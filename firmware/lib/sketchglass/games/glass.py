"""Runs a game of Beat the Glass: its screens, actions and set-up."""

from sketchglass.games.glass_words import Collection, GlassWords
from sketchglass.play.contract import Match
from sketchglass.play.history import step_of, word_of
from sketchglass.play.moment import CLOCK, FIELD_AT, OVER, PAD_AWAY, READ, RESULT, STEPS, VERDICT
from sketchglass.play.settings import Setting
from sketchglass.play.setup import GameSetup
from sketchglass.rules.glass import (
    MISSES,
    STARS_AT,
    SWAPS,
    WORD_MS,
    WORDS_A_CARD,
    GlassGame,
    points,
    stars,
)
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.numbers import Reader
    from sketchglass.play.page import Page
    from sketchglass.play.view import Standing, View
    from sketchglass.store.drawing import Drawing

_PLAYERS = Setting("glass_players", 28, 1, (1, 2), label="players")
_STREAK = Setting("glass_mode", 41, 0, (0, 1), ("glass_card", "glass_streak"))
_BESTS = (Setting("glass_best", 29, 0).name, Setting("glass_best_streak", 42, 0).name)
# The guesser stops this long before time is up, so that garbage collection cannot delay the buzzer.
_RESTS_MS = 200
# A pad that goes silent in the last seconds would count as lost only after the buzzer.
_LAST_CHANCE_MS, _SILENT_MS = 700, 2000
_RECALLED = 3  # how many of the kit's guesses are listed after a missed word
_GUESSED, _END = STEPS.index("guessed"), STEPS.index("end")
_NEW_WORD = 2
_ICONS = {"collection": icons.STAR}


def _star_row(score: int) -> str:
    return (icons.STAR * stars(score) + icons.NO_STAR * 3)[:3]


class GlassMatch(Match):
    """If the word just guessed is new in the collection, `moment.moved` is 1.

    Its undo step is then for _NEW_WORD, and not for seat 0.
    """

    GAME = "glass"
    WORDS = GlassWords
    needs_pad = True
    rules: GlassGame
    words: GlassWords

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]") -> None:
        super().__init__(kit, seed, setup, WORD_MS)
        players, self._to_beat = setup[:2]
        self.rules = GlassGame(players, any(setup[2:3]))
        self._swaps = [SWAPS] * players  # left for each player
        self._worth, self._left_at_start = points(0), WORD_MS
        self._size = self._visible_from = -1  # of the drawing, when it was last looked at
        self._stale = 0  # how many of the guesses were about ink that has been erased

    def standings(self) -> "list[Standing]":
        moment, rules = self.moment, self.rules
        scores, gains = rules.scores, [0] * rules.players
        won = rules.players > 1 or scores[0] > self._to_beat or self._stars()
        if moment.phase == RESULT:
            gains[moment.artist] = moment.gain
        return self.standings_of(scores, gains, None if won else ())

    def _stars(self) -> "int | None":
        rules = self.rules
        return None if rules.streak or rules.players > 1 else stars(rules.scores[0])

    def do_start(self, arg: None, now: int) -> None:
        super().do_start(arg, now)
        assert self.words.caller is not None
        self.words.caller.start(now, bool(self.rules.said))
        self._left_at_start, self.kit.status.phone_silent_ms = self.clock.left(now), 0
        self._worth = self.rules.worth(self.clock.total_ms - self._left_at_start)
        self._size = self._visible_from = -1
        self._name_guesses()

    do_resume = do_start

    def work(self, drawing: "Drawing", now: int) -> int:
        caller, rules = self.words.caller, self.rules
        left = self.clock.left(now)
        assert caller is not None
        if left < _RESTS_MS:
            return now + _RESTS_MS
        status = self.kit.status
        silent = left < _LAST_CHANCE_MS and status.pad_silent_ms > _SILENT_MS
        pad_gone = (status.pad_missing or silent) and not status.phones
        away_ms = status.pad_silent_ms if pad_gone else status.phone_silent_ms
        if pad_gone or away_ms:
            return self._wait_for_pad(left + away_ms, now)
        elapsed = self.clock.total_ms - left
        worth = rules.worth(elapsed)
        if worth != self._worth:
            self._worth, self.changed = worth, True
        if drawing.size != self._size:
            self._hide_guesses_if_erased(drawing)
        word = caller.work(drawing, rules.said, now)
        if word is not None:
            rules.say(word)
            self.changed = True
            if word + 1 == self.moment.word:
                self.end_word("guessed", now, 0)
                rules.guessed(elapsed)
                self.moment.gain, self.moment.moved = worth, int(self.words.collect(word))
                self.history.past[-1][FIELD_AT["step_for"]] += self.moment.moved
            else:
                self._name_guesses()
                self.kit.sounds.append("guess")
        return caller.due

    def _wait_for_pad(self, left: int, now: int) -> int:
        """Pauses, and puts the clock back to `left`, when the guesser could last see."""
        self.do_pause(None, now)
        self.clock.set(min(left, self._left_at_start))
        self.word_loaded()
        self.notice, self.changed = PAD_AWAY, True
        self.kit.sounds.append("refuse")
        return now

    def _hide_guesses_if_erased(self, drawing: "Drawing") -> None:
        start = drawing.visible_start()
        if self.guesses and (start == drawing.size or self._visible_from not in (-1, start)):
            self.guesses, self._stale, self.changed = (), len(self.rules.said), True
        self._size, self._visible_from = drawing.size, start

    def time_is_up(self) -> None:
        self.end_word("missed", 0)
        self.rules.timeout()
        self.moment.gain = self.moment.moved = 0

    def _name_guesses(self) -> None:
        say, name = self.kit.say, self.words.name
        self.guesses = [say("glass_guess", name(word)) for word in self.rules.said[self._stale :]]

    def word_dealt(self) -> None:
        self.rules.deal()
        self.guesses, self._stale = (), 0

    def word_loaded(self) -> None:
        moment, clock = self.moment, self.clock
        clock.total_ms = self.rules.word_ms(moment.gain if moment.phase == RESULT else 0)
        if not moment.sketched:
            clock.set(clock.total_ms)
        self._worth = self.rules.worth(clock.total_ms - clock.left(0))

    def offer_swap(self, view: "View") -> None:
        left = self._swaps[self.rules.artist]
        if self.moment.sketched:
            return
        if left:
            view.tools.append(view.offer("swap", self.kit.say("glass_swap", left)))
        else:
            view.notices.append(self.kit.say("glass_no_swaps"))

    def do_swap(self, arg: None, now: int) -> None:
        self._swaps[self.rules.artist] -= 1
        super().do_swap(arg, now)

    def may_undo(self) -> bool:
        """Only the end, or a guess at the cost of a swap, and never away from a started word."""
        step, rules = step_of(self.history.past[-1])[0], self.rules
        spare = self._swaps[(rules.finished_words - 1) % rules.players] > 0
        return self.moment.phase != CLOCK and (step == _END or (step == _GUESSED and spare))

    def _undo_key(self, step: int) -> str:
        return "glass_undo" if step == _GUESSED else super()._undo_key(step)

    def _offer_undo(self, view: "View") -> None:
        say, future = self.kit.say, self.history.future
        super()._offer_undo(view)
        if view.cheers:
            view.tip = say("glass_undo_tip" if view.undoes else "glass_no_undo")
        if future and step_of(future[-1])[0] == _GUESSED:
            view.undone = say("glass_undone")

    def do_undo(self, arg: None, now: int) -> None:
        state = self.history.past[-1]
        super().do_undo(arg, now)
        self._travel_guess(state, -1)

    def do_redo(self, arg: None, now: int) -> None:
        self._travel_guess(self.history.future[-1], 1)
        super().do_redo(arg, now)

    def _travel_guess(self, state: "list[int]", by: int) -> None:
        """If the step is a guess, takes (-1) or gives back (1) its swap and its collected word."""
        step, step_for = step_of(state)
        if step == _GUESSED:
            self._swaps[self.rules.artist] = min(SWAPS, self._swaps[self.rules.artist] + by)
            if step_for == _NEW_WORD:
                self.words.collect(word_of(state) - 1, by > 0)

    def do_collection(self, arg: None, now: int) -> "Page":
        return Collection(self.kit, self.words, self)

    def finish_game(self) -> None:
        super().finish_game()
        self._keep_best()

    def after_undo(self) -> None:
        super().after_undo()
        self._keep_best()

    def _keep_best(self) -> None:
        """Updates the stored best score. Undoing the end of a game restores the earlier one."""
        scores = self.rules.scores if self.over else []
        self.kit.settings[_BESTS[self.rules.streak]] = max([self._to_beat] + scores)

    def guesser_name(self, number: int) -> str:
        return self.kit.say("glass_name")

    def numbers(self, now: int) -> "list[int]":
        return super().numbers(now) + self._swaps

    def read(self, reader: "Reader") -> None:
        super().read(reader)
        self._swaps = [reader.take_or(SWAPS, SWAPS) for _ in self._swaps]

    def is_consistent(self) -> bool:
        moment = self.moment
        possible = moment.artist < self.rules.players and moment.phase != VERDICT
        return possible and super().is_consistent()

    def describe(self, view: "View") -> None:
        rules, say, phase = self.rules, self.kit.say, self.moment.phase
        if phase == OVER:
            self._describe_ending(view)
            return
        if rules.streak:
            view.caption = say("glass_run", rules.scores[0], rules.misses, MISSES)
            view.task = say("glass_best", self._to_beat) if self._to_beat else say("glass_streak")
        else:
            word = (rules.finished_words - (phase == RESULT)) // rules.players
            view.caption = say("glass_word", word + 1, WORDS_A_CARD)
            view.caption += " · " + _star_row(rules.scores[0]) if rules.players == 1 else ""
            view.task = self._points("glass_worth", self._worth if phase == CLOCK else points(0))
        if phase == READ:
            view.hint = "" if view.primary else say("glass_read_hint")
            view.tip = say("glass_tip")
        if phase == RESULT:
            self._describe_result(view)
        elif view.on_turn and self.kit.pad_trouble(True, True):  # a notice says what is wrong
            view.actions.remove(view.on_turn)
            view.primary, view.on_turn, view.hint = None, None, say("glass_waits")
        if view.secret:
            view.brief = say("pad_on")

    def _describe_result(self, view: "View") -> None:
        moment, rules, say = self.moment, self.rules, self.kit.say
        view.who, view.cheers = None, view.outcome == "guessed"
        if not view.cheers:
            said = ", ".join([self.words.name(word) for word in rules.said[-_RECALLED:]])
            view.hint = say("glass_thought", said) if said else say("glass_no_idea")
            return
        view.title = say("glass_got_it")
        if rules.streak:
            view.hint = say("glass_next_clock", rules.word_ms() // 1000)
        else:
            view.hint = self._points("glass_gain", moment.gain, rules.scores[moment.artist])
        if moment.moved:
            view.hint += "\n" + say("glass_collected", self.words.tally())

    def _describe_ending(self, view: "View") -> None:
        say, score, earned = self.kit.say, max(self.rules.scores), self._stars()
        view.stars, view.brief = earned, say("glass_best", max(score, self._to_beat))
        if self.rules.streak:
            view.streak = True
            view.title = say("glass_new_streak" if score > self._to_beat else "glass_ran", score)
        elif self.rules.players == 1:
            title = f"glass_stars_{earned}" if earned else "game_over"
            view.title = say("glass_new_best" if score > self._to_beat and earned != 3 else title)
        if earned is not None and earned < len(STARS_AT):
            view.hint = f"{say('glass_next_star', STARS_AT[earned])} · {view.brief}"
        view.hint, view.own_icons = view.hint or view.brief, _ICONS
        view.tools += self.offer(view, "collection")

    def _points(self, key: str, count: int, *values: int) -> str:
        say = self.kit.say
        return say(key, say("glass_point" if count == 1 else "glass_points", count), *values)


class GlassSetup(GameSetup):
    MATCH = GlassMatch
    OPTIONS = (_PLAYERS,)
    words: GlassWords

    def __init__(self, kit: "Kit", game: str, replaces_game: bool) -> None:
        super().__init__(kit, game, replaces_game)
        self.words.load_soon()

    def play_again(self, match: Match) -> None:
        self.keeps_count = True  # the other guests may only be watching

    def numbers(self, seed: int) -> "list[int]":
        settings = self.kit.settings
        players = settings[_PLAYERS.name]
        streak = settings[_STREAK.name] if players == 1 else 0
        return [players, settings[_BESTS[streak]], streak]

    def new_match(self) -> Match:
        """The match takes over the guesser that the set-up screen has loaded."""
        match = super().new_match()
        assert isinstance(match.words, GlassWords)
        match.words.caller = self.words.caller if self.words.ready else None
        return match

    def offer_options(self, view: "View") -> None:
        say, (players, best, streak) = self.kit.say, self.numbers(0)
        super().offer_options(view)
        if players == 1:
            self.offer_settings(view, (_STREAK,))
        if streak:
            view.hint = say("glass_streak_hint")
        shown = str(best) if streak else f"{best} {_star_row(best)}"
        view.option("best", say("glass_best_score"), shown if best else "–", False)
        view.option("collection", say("collection"), self.words.tally())

    def do_more(self, name: str, now: int) -> "Page | None":
        if name == "collection":
            return Collection(self.kit, self.words, self)
        return super().do_more(name, now)

    do_less = do_more  # every other option has two values


SETUP = GlassSetup
