"""The whole table unit without its hardware: which page is up, its clock, and saving."""

from sketchglass.play import forehead, record, teams
from sketchglass.play.asides import Gallery, GameMenu
from sketchglass.play.kit import name_key
from sketchglass.play.menus import GAMES, Home, Pairing, Preferences
from sketchglass.play.setup import DeckChoice, Setup
from sketchglass.play.tools import Die, Timer
from sketchglass.store.deck import DeckError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.play.kit import Kit
    from sketchglass.play.match import Match
    from sketchglass.play.page import Page
    from sketchglass.play.view import View
    from sketchglass.store.deck import Deck
    from sketchglass.store.journal import Journal

TICKING_SECONDS = 5
_SAVE_EVERY_SECONDS = 5
_NEVER = 3_600_000
# Actions that only the table's loop can carry out.
_REQUESTS = ("pairing", "self_test", "keep")


class Evening:
    def __init__(self, kit: "Kit", journal: "Journal") -> None:
        self.kit = kit
        self.match: Match | None = None
        self.in_game = False  # the game, or a page beside it, is up
        self.requests: list[str] = []
        self._journal = journal
        self._problems: list[str] = []
        self._view: View | None = None
        self._unsaved = False
        self._last_record = journal.load()
        self._second = 0
        self._load()
        self.page: Page = self._home()

    @property
    def view(self) -> "View":
        """The same object until something changes."""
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
    def deck(self) -> "Deck | None":
        """The deck whose text may be on screen: the game's, or else the one on offer."""
        in_play = self.match.deck if self.in_game and self.match else None
        return in_play or self.kit.chosen_deck()

    def changed(self) -> None:
        """Call after changing `kit.status`."""
        self._view = None

    def act(self, action_id: str, arg: "int | str | None", now: int) -> bool:
        """Carries out an action. False if it is not on offer, or while a word is held open."""
        self.tick(now)
        if self.view.find(action_id, arg) is None or (self.match and self.match.secret.held):
            return False
        if action_id in _REQUESTS:
            self.requests.append(action_id)
        self._minding_deck(lambda: self._dispatch(action_id, arg, now))
        self._unsaved = self._unsaved or action_id != "peek"
        self._view = None
        self._second = self.page.clock.seconds(now) if self.page.clock else 0
        self.tick(now)
        return True

    def word_visible(self, now: int) -> None:
        """The screen has finished drawing the secret."""
        if self.match and self.match.secret.shown:
            self.match.secret.visible(now)
            self._view = None

    def release(self, now: int) -> None:
        """Nobody is holding the word open any more."""
        if self.match and self.match.secret.held:
            self.match.secret.close(now)
            self._view = None

    def tick(self, now: int) -> int:
        """Lets time pass. Returns when it next matters."""
        if self.match and self.match.secret.held:
            return self._tick_secret(self.match, now)
        clock = self.page.clock
        if clock is None or clock.ends_at is None:
            return now + _NEVER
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
            if second % _SAVE_EVERY_SECONDS == 0 and self.in_game and self._journal.safe:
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

    def go_home(self) -> None:
        self.page, self._view = self._home(), None

    def rest(self, now: int) -> None:
        """Before sleep: hides any word and stops any clock."""
        self.release(now)
        if self.page.clock is not None:
            self.page.clock.stop(now)
        self._unsaved, self._view = True, None

    def _tick_secret(self, match: "Match", now: int) -> int:
        secret = match.secret
        if not secret.shown and self.saved:
            secret.shown, self._view = True, None
        if secret.clock is None or secret.clock.ends_at is None:
            return now + _NEVER
        ends_at = secret.clock.ends_at
        if now >= ends_at:
            self.release(now)
            self.kit.sounds.append("tick")
        return ends_at

    def _load(self) -> None:
        if self._last_record is not None:
            try:
                self.match = record.decode(self.kit, self._last_record)
            except ValueError:
                self._problems.append("save_unreadable")
        self.kit.dealer.forget_all_but(self.kit.decks)
        self._unsaved = self.kit.notice_new_decks()
        if self._problems or (self._last_record is None and not self._journal.safe):
            # The real game may be a later release's, or on a loose EEPROM: only play replaces it.
            self._last_record = record.encode(self.kit, None, 0)
        if self.match:
            self._minding_deck(self.match.find_deck)

    def _minding_deck(self, work: "Callable[[], None]") -> None:
        """A deck can fail after its check at start-up. Then it is named, and the game asks."""
        try:
            work()
        except (DeckError, OSError):
            match = self.match
            if match is None or match.deck is None:
                raise
            self.kit.decks.remove(match.deck)
            self.kit.damaged_decks.append(match.deck.name)
            match.lose_deck()
            self.page = DeckChoice(self.kit)

    def _home(self) -> "Page":
        self.in_game = False
        return Home(self.kit, self.match, self._problems)

    def _dispatch(self, action_id: str, arg: "int | str | None", now: int) -> None:
        page = self._open_tool(action_id, arg, now) or self._open_menu(action_id)
        page = page or self._open_game(action_id)
        if page is not None:
            self.page = page
        elif action_id not in _REQUESTS:
            getattr(self.page, "do_" + action_id)(arg, now)

    def _open_tool(self, name: str, arg: "int | str | None", now: int) -> "Page | None":
        if name == "die":
            die = Die(self.kit)
            die.do_roll(None, now)
            return die
        if name in ("timer", "set_timer") and isinstance(arg, int):
            timer = Timer(self.kit, arg)
            if name == "timer":
                timer.do_start(None, now)
            return timer
        return None

    def _open_menu(self, name: str) -> "Page | None":
        kit, match = self.kit, self.match
        if name == "home" or (name == "back" and not self.in_game):
            return self._home()
        if name in GAMES:
            self.in_game = False
            return Setup(kit, name, match is not None and not match.over)
        if name == "settings":
            return Preferences(kit)
        if name == "pairing":
            kit.status.pairing = "searching"
            return Pairing(kit)
        if name in ("menu", "back") and match:
            return GameMenu(kit, match)
        return Gallery(kit) if name == "gallery" else None

    def _open_game(self, name: str) -> "Page | None":
        if name not in ("begin", "game", "use_deck", "end_game"):
            return None
        if isinstance(self.page, Setup):
            self.match = self._new_match(self.page)
        match, deck = self.match, self.kit.chosen_deck()
        assert match is not None
        self.in_game = True
        if name == "end_game":
            match.end_early()
        elif name != "game" and deck is not None:
            self.kit.settings["deck"] = name_key(deck)
            match.take_deck(deck)
        return match if match.deck else DeckChoice(self.kit)

    def _new_match(self, setup: Setup) -> "Match":
        kit = self.kit
        drawn = kit.random(8)
        seed = int.from_bytes(drawn[:4], "little") ^ int.from_bytes(drawn[4:], "little")
        self._problems.clear()
        if setup.game == "forehead":
            return forehead.ForeheadMatch(kit, seed, forehead.new_setup(kit, seed, setup.first))
        kit.sounds.append("roll")
        return teams.TeamsMatch(kit, seed, teams.new_setup(kit))
