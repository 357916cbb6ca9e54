"""`Evening`: the table unit's logic without its hardware.

It holds the current page, carries out actions, runs the clock and saves.
"""

from sketchglass.loader import load
from sketchglass.play import record
from sketchglass.play.game_pages import GalleryPage, GameMenu, MakeRoomQuestion, WordsQuestion
from sketchglass.play.menus import Home, PadList, Pairing, Preferences, SelfTestQuestion
from sketchglass.play.page import NEVER
from sketchglass.play.tools import Die, Timer
from sketchglass.store.deck import DeckError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from sketchglass.play.contract import Match
    from sketchglass.play.kit import Kit
    from sketchglass.play.page import Page
    from sketchglass.play.view import View
    from sketchglass.store.drawing import Drawing
    from sketchglass.store.journal import BaseJournal

TICKING_SECONDS = 5
# No press counts for so long: whoever was reaching for "Guessed!" must not hit "Nobody" instead.
AFTER_BUZZER_MS = 1500
_SAVE_EVERY_SECONDS = 5
_LONGEST_GAP_MS = 180_000  # between two actions; the rest of a break is not playing time
# The home screen's notice for each unreadable section of the save. A game that has lost its words
# asks for a deck by itself.
_UNREADABLE = (
    (record.GAME, "save_unreadable"),
    (record.SETTINGS, "settings_unreadable"),
    (record.USED_WORDS, "used_words_unreadable"),
)


class Evening:
    def __init__(self, kit: "Kit", journal: "BaseJournal") -> None:
        self.kit = kit
        self.match: Match | None = None
        self.in_game = False  # the current page is the game, or one reached from its menu
        self.requests: list[str] = []  # actions that only the table's loop can carry out
        self._journal = journal
        self._problems: list[str] = []
        self._view: View | None = None
        self._unsaved = False
        self._last_record = journal.load()
        self._second = 0
        self._acted_at: int | None = None  # when a player last acted in a game
        kit.status.on_change = self.changed
        self._load()
        self._take_found()
        self.page: Page = self._first_page()

    @property
    def view(self) -> "View":
        """What to show now. It is the same object until something changes."""
        if self._view is None:
            self._view = self.page.view()
        return self._view

    @property
    def saved(self) -> bool:
        return not self._unsaved and self._journal.saved

    @property
    def ends_at(self) -> "int | None":
        """When the running clock ends; None if none runs."""
        clock = self.page.clock
        return None if clock is None else clock.ends_at

    @property
    def word_held(self) -> bool:
        return self.match is not None and self.match.secret.held

    @property
    def word_waits(self) -> bool:
        """Whether a player wants to see the word, which stays hidden until its deal is saved."""
        return self.match is not None and self.match.secret.held and not self.match.secret.shown

    def changed(self) -> None:
        """Discards the cached view, so that it is built again."""
        self._view = None

    def remember(self, name: str, value: int) -> None:
        """Changes a setting that no player's action has changed, and saves it if it is new."""
        if self.kit.settings[name] != value:
            self.kit.settings[name], self._unsaved = value, True

    def act(self, action_id: str, arg: "int | str | None", now: int) -> bool:
        """Carries out an action. False if it is not on offer, or while a word is held open."""
        self.tick(now)
        if self.view.find(action_id, arg) is None or self.word_held:
            return False
        self._minding_deck(lambda: self._dispatch(action_id, arg, now))
        if self.match and self.in_game and self._acted_at is not None:
            self.match.played_ms += min(now - self._acted_at, _LONGEST_GAP_MS)
        self._acted_at = now if self.in_game else None
        self._unsaved = self._unsaved or action_id != "peek"
        self._view = None
        self._second = self.page.clock.seconds(now) if self.page.clock else 0
        self.tick(now)
        return True

    def act_chain(self, chain: "Sequence[tuple[str, int | str | None]]", now: int) -> bool:
        """Carries out several actions in order, and stops at one that is not offered.

        True if all ran.
        """
        for at, (action_id, arg) in enumerate(chain):
            if at and action_id == "peek" and self.view.all_play:
                return False  # an All Play is announced before anybody reads it
            if not self.act(action_id, arg, now):
                return False
        return True

    def work(self, drawing: "Drawing", now: int) -> int:
        """Lets the page do a little work while its clock runs. Returns when to call it again."""
        page = self.page
        deadline = page.work(drawing, now)
        if page.changed:
            page.changed, self._unsaved, self._view = False, True, None
            return now
        return deadline

    def word_visible(self, now: int) -> None:
        """Starts the reading time. The display calls it once the secret word can be seen."""
        if self.match and self.match.secret.shown:
            self.match.secret.visible(now)
            self._view = None

    def release(self, now: int) -> None:
        """Hides the secret word, because the player has let go of it."""
        if self.match and self.match.secret.held:
            self.match.secret.close(now)
            self._view = None

    def tick(self, now: int) -> int:
        """Updates the clocks, with their sounds and time-outs. Returns when to call it again."""
        if self.match and self.match.secret.held:
            return self._tick_secret(self.match, now)
        clock = self.page.clock
        if clock is None or clock.ends_at is None:
            return now + NEVER
        second = clock.seconds(now)
        if second == 0:
            clock.stop(now)
            self.page.time_is_up()
            self.kit.sounds.append("end")
            self._unsaved, self._view = True, None
            return now
        if second != self._second:
            self._second = second
            if second <= TICKING_SECONDS:
                self.kit.sounds.append("tick")
            smooth = self._journal.safe and not self._journal.pause_ms
            if second % _SAVE_EVERY_SECONDS == 0 and self.in_game and smooth:
                self._unsaved = True
        return clock.ends_at - (second - 1) * 1000

    def save_step(self, now: int, may_block: bool) -> None:
        """Does a little of any saving that is due. Call it until `saved`."""
        if self._unsaved:
            self._unsaved = False
            encoded = record.encode(self.kit, self.match, now)
            if encoded != self._last_record:
                self._last_record = encoded
                self._journal.save(encoded)
        self._journal.step(may_block)
        self._take_found()

    def mind_journal(self) -> None:
        """Checks whether the EEPROM has been unplugged or plugged back in.

        It may block for 0.2 s.
        """
        self._journal.watch()
        self._take_found()

    def seat_players(self, seats: "list[int]") -> None:
        """Lets players join or leave without the menu, if the game is between turns."""
        match = self.match
        if match and self.page is match and not self.word_held and match.open_seats():
            self._minding_deck(lambda: match.seat_players(seats))
            self._unsaved, self._view = True, None

    def go_home(self) -> None:
        self.page, self._view = self.do_home(None, 0), None

    def rest(self, now: int) -> None:
        """Prepares for sleep: hides any secret word and stops any clock."""
        self.release(now)
        if self.page.clock is not None:
            self.page.clock.stop(now)
        self._unsaved, self._view = True, None

    def note_tool(self) -> None:
        """Remembers that the hourglass or the die is in use, to return to it after deep sleep."""
        page = self.page
        self.kit.settings["asleep_in"] = isinstance(page, Timer) + 2 * isinstance(page, Die)

    def _first_page(self) -> "Page":
        settings = self.kit.settings
        tool = settings["asleep_in"]
        if tool:
            settings["asleep_in"], self._unsaved = 0, True
        if tool == 2:
            return self.do_die(None, 0)
        if tool or settings["start_as"]:
            return Timer(self.kit, settings["last_timer"])
        return self.do_home(None, 0)

    def _tick_secret(self, match: "Match", now: int) -> int:
        secret = match.secret
        if not secret.shown and self.saved:
            secret.shown, self._view = True, None
        if secret.clock is None or secret.clock.ends_at is None:
            return now + NEVER
        ends_at = secret.clock.ends_at
        if now >= ends_at:
            self.release(now)
            self.kit.sounds.append("tick")
        return ends_at

    def _load(self) -> None:
        if self._last_record is not None:
            lost: list[int] = []
            try:
                self.match = record.decode(self.kit, self._last_record, lost)
            except ValueError:
                lost.append(record.GAME)
            self._problems += [text for tag, text in _UNREADABLE if tag in lost]
        else:
            self.kit.adopt_deck_language()
        self.kit.speak()
        self.kit.dealer.forget_all_but(self.kit.decks)
        self._unsaved = self.kit.notice_new_decks()
        if self._problems or (self._last_record is None and not self._journal.safe):
            # The real save may be from a later release, or on a loose EEPROM. Treat the present
            # state as saved, so that only a player's action overwrites it.
            self._last_record = record.encode(self.kit, self.match, 0)
        if self.match:
            self._minding_deck(self.match.find_deck)

    def _take_found(self) -> None:
        """Merges in the save of an EEPROM that was plugged in after start-up, if any."""
        found, kit = self._journal.found, self.kit
        if found is None:
            return
        settings, dealer = kit.settings, kit.dealer
        try:
            match = record.decode(kit, found, [])
        except ValueError:
            match = None
        settings.fill_in(kit.settings)
        dealer.merge(kit.dealer)
        kit.settings, kit.dealer = settings, dealer
        kit.speak()
        kit.notice_new_decks()
        # Only a game that was begun meanwhile replaces it.
        if match and self.match is None:
            self.match = match
            self._minding_deck(match.find_deck)
            self.go_home()
        self._view, self._last_record = None, record.encode(kit, self.match, 0)
        self._journal.accept_found(self._last_record)

    def _minding_deck(self, work: "Callable[[], None]") -> None:
        """Runs `work`. If a deck turns out to be damaged, reports it and asks for another deck."""
        try:
            work()
        except (DeckError, OSError):
            match = self.match
            if match is None or not match.words.in_use:
                raise
            match.lose_deck()
            self.page = self._deck_choice(match)

    def _dispatch(self, action_id: str, arg: "int | str | None", now: int) -> None:
        match, name = self.match, "do_" + action_id
        do = getattr(self.page, name, None) or getattr(self, name, None)
        if do is None and self.in_game:
            do = getattr(match, name, None)
        if match and match.over and action_id == match.GAME:  # "Play again"
            do = None
        self.page = (do(arg, now) if do else self._set_up(action_id)) or self.page
        if self.page is self.match:
            self.page = self._game_page()

    def _game_page(self) -> "Page":
        """The game's page, or a question about which deck to go on with if one is due."""
        match, kit = self.match, self.kit
        assert match is not None
        if match.over:
            return match
        if not match.words.ready:
            return self._deck_choice(match)
        deck = match.deck
        # Only a change of language clears the chosen deck.
        changed = deck and not kit.settings["deck"] and deck.language != kit.language
        if deck and changed and kit.language in [other.language for other in kit.decks]:
            return WordsQuestion(match, deck)
        return match

    def _deck_choice(self, match: "Match") -> "Page":
        page: Page = load("sketchglass.play.setup").DeckChoice(self.kit, match.words)
        return page

    def _set_up(self, game: str) -> "Page":
        self.in_game, match = False, self.match
        page = self.kit.find_game(game).load()(self.kit, game, bool(match and not match.over))
        if match and self.page is match:
            page.play_again(match)
        return page

    # Actions that any page may offer.

    def do_home(self, arg: None, now: int) -> "Page":
        self.in_game = False
        return Home(self.kit, self.match, self._problems)

    def do_back(self, arg: None, now: int) -> "Page":
        return self.do_menu(arg, now) if self.in_game else self.do_home(arg, now)

    def do_die(self, arg: None, now: int) -> "Page":
        return Die(self.kit).do_roll(arg, now)

    def do_set_timer(self, seconds: int, now: int) -> Timer:
        return Timer(self.kit, seconds)

    def do_timer(self, seconds: int, now: int) -> "Page":
        timer = Timer(self.kit, seconds)
        timer.do_start(None, now)
        return timer

    def do_settings(self, arg: None, now: int) -> "Page":
        return Preferences(self.kit)

    def do_pairing(self, arg: None, now: int) -> "Page":
        self.requests.append("pairing")
        self.kit.status.pairing = "searching"
        return Pairing(self.kit)

    def do_forget(self, arg: None, now: int) -> "Page":
        self.requests.append("forget")
        return PadList(self.kit)

    def do_self_test(self, arg: None, now: int) -> "Page | None":
        if not isinstance(self.page, SelfTestQuestion):
            return SelfTestQuestion(self.kit)
        self.requests.append("self_test")
        return None

    def do_keep(self, arg: None, now: int) -> "Page":
        return self._with_room("keep")

    def do_make_room(self, arg: None, now: int) -> "Page":
        return self._with_room("make_room")

    def _with_room(self, action_id: str) -> "Page":
        """Requests the action, but asks first if it would overwrite a kept game."""
        page = self.page
        if isinstance(page, MakeRoomQuestion):
            self.requests.append("make_room")
            page = page.behind
        elif self.kit.status.in_the_way:
            return MakeRoomQuestion(self.kit, action_id, page)
        if action_id == "keep":
            self.requests.append("keep")
        return page

    def do_gallery(self, arg: None, now: int) -> "Page":
        return GalleryPage(self.kit)

    def do_menu(self, arg: None, now: int) -> "Page":
        assert self.match is not None
        return GameMenu(self.kit, self.match)

    def do_begin(self, arg: None, now: int) -> "Page":
        self.match = self.page.new_match()  # type: ignore[attr-defined]
        self._problems.clear()
        return self.do_use_deck(arg, now)

    def do_use_deck(self, arg: None, now: int) -> "Page":
        assert self.match is not None
        self.in_game = True
        self.match.take_deck()
        return self.match

    def do_end_game(self, arg: None, now: int) -> "Page":
        assert self.match is not None
        self.match.end_early()
        return self.do_game(arg, now)

    def do_game(self, arg: None, now: int) -> "Page":
        assert self.match is not None
        self.in_game = True
        if self.match.words.ready:
            self.match.find_deck()  # the language may have changed
        return self.match
