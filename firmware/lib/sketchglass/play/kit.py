"""`Kit`: what every page shares, such as the games, decks, names, settings and unit's status."""

from sketchglass import lang
from sketchglass.play.dealer import Dealer
from sketchglass.play.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from sketchglass.games import Game
    from sketchglass.play.view import Action, View
    from sketchglass.store.album.picture import Picture
    from sketchglass.store.album.scoresheet import Played
    from sketchglass.store.deck import Deck
    from sketchglass.store.drawing import Drawing


class Status:
    """The state of the hardware, such as batteries and faults. The main loop keeps it current."""

    def __init__(self) -> None:
        self.battery: int | None = None  # percent
        self.pad_battery: int | None = None
        self.battery_low = False
        self.pad_battery_low = False
        self.low_pad = self.missing_pad = 0  # which of several pads it is, from 1
        # Each pad's battery by its number from 0: None if it is out of reach, -1 if unknown.
        self.pads: dict[int, int | None] = {}
        self.picked_pad = 0  # the one that is being paired or forgotten
        self.phones = False  # a PC offers phones as pads
        self.paired = False
        self.connected = False
        self.pad_missing = ""  # "asleep", "lost" or "absent", once that is certain
        self.pad_silent_ms = 0  # since the artist's pad was last heard
        self.phone_silent_ms = 0  # the same for a phone, once the PC has given up on it
        self.pad_blank = False  # after a restart in mid-word: the artist's pad has no drawing
        self.ink_warning = ""  # the key of a text about strokes that have not come from a pad
        self.ending_lacks_ink = False  # a pad has been away since before the last game ended
        self.pairing: str | None = None
        self.pairing_saved = True
        self.kept: bool | None = None  # whether this game is kept; None if nobody asked
        self.nearly_full = False  # the shelf, once this game is kept
        self.in_the_way = 0  # how many kept drawings must go to make room for this game's
        self.faults: list[str] = []
        self.faults_at_start: list[str] = []
        self.has_backlight = True
        self.sounding = False  # a blocking call now would stretch a note
        self.dozing = False  # the screen is dark, and the next touch or press only wakes it
        # Once a game is over: its drawings, its words in order of play, and its scoresheet's pages.
        self.pictures: Sequence[Picture] = ()
        self.played: Sequence[Played] = ()
        self.scoresheet: Sequence[object] = ()
        self.album: Callable[[], Sequence[Picture]] = tuple  # gives the game's drawings so far
        self.drawings: Sequence[Drawing] = ()  # the present word's, in the order of its artists
        self.on_change: Callable[[], None] = lambda: None

    def team_drawings(self, view: "View") -> "list[tuple[int, Drawing]]":
        """After an All Play: each team that has drawn on a pad, with its drawing."""
        drawings = self.drawings if len(view.artists) > 1 else ()
        return [pair for pair in enumerate(drawings) if pair[1].has_ink]

    def pads_for(self, team: "int | None", all_play: bool) -> "list[int]":
        """The pads that a team may draw on. A single pad is shared, so it rests in an All Play."""
        pads = sorted(self.pads)
        if len(pads) == 1 and not (all_play and self.phones):
            return [] if all_play else pads
        return [pad for pad in pads if team is None or pad == team]

    def set(self, name: str, value: object) -> None:
        """Changes a field, and has the view made again if the value is new."""
        if getattr(self, name) != value:
            setattr(self, name, value)
            self.on_change()


class Kit:
    """What all pages share.

    `random(n)` gives n random bytes. `players` and `teams` are the names that users set.
    """

    games: "Sequence[Game]" = ()

    def __init__(
        self,
        decks: "list[Deck]",
        random: "Callable[[int], bytes]",
        players: "Sequence[str]" = (),
        teams: "Sequence[str]" = (),
        games: "Sequence[Game]" = (),
    ) -> None:
        self.games = games or self.games
        self.decks = decks
        self.damaged_decks: list[str] = []
        self.known_decks: list[int] = []  # a checksum of each one present at the last start
        self.random = random
        self.settings = Settings(self.games)
        self.dealer = Dealer()
        self.status = Status()
        self.sounds: list[str] = []  # to be played, oldest first
        # A unit advances these in idle passes, one step at a time. None where nothing would.
        self.loading: "list[Iterator[None]] | None" = None
        self._game_texts: dict[str, str] = {}  # those that games bring in their own files
        self._default_names: dict[int, str] = {}  # every view has them, and formatting is slow
        self.set_names(players, teams)

    def set_names(
        self, players: "Sequence[str]", teams: "Sequence[str]", members: "Sequence[int | None]" = ()
    ) -> None:
        """`members` has each seat's team, or None, for the next game of Teams."""
        self._players, self._teams, self.members = players, teams, members
        self.status.on_change()

    @property
    def language(self) -> str:
        return lang.LANGUAGES[self.settings["language"]]

    def say(self, key: str, *values: object) -> str:
        """The text with that key in the chosen language, with `values` in place of its {}."""
        if key in self._game_texts:
            return self._game_texts[key].format(*values)
        text = lang.texts(self.language).get(key) or lang.texts("en")[key]
        return text.format(*values) if values else text

    def short_label(self, action: "Action") -> str:
        """An action's label for a narrow button: the text "short_<id>", if there is one and it
        applies.
        """
        texts = self._game_texts if action.id in self._game_texts else lang.texts(self.language)
        usual = texts.get(action.id, action.label) == action.label
        return texts.get("short_" + action.id, action.label) if usual else action.label

    def find_game(self, id_or_code: "str | int") -> "Game":
        for game in self.games:
            if id_or_code in (game.id, game.save_code):
                return game
        raise ValueError("unknown game")

    def last_game(self) -> "Game":
        """The game that was set up last, or else the first in the list."""
        code = self.settings["last_game"] + 1
        return ([game for game in self.games if game.save_code == code] or self.games)[0]

    def player(self, seat: int) -> str:
        return self._name(self._players, seat, "player")

    def team(self, team: int) -> str:
        return self._name(self._teams, team, "team")

    def count_off(self, players: int, hint: str) -> str:
        """Asks the players to count off before the hint, unless they all have names."""
        named = len(self._players) >= players and all(self._players[:players])
        return hint if named else self.say("count_off") + " " + hint

    def lineup(self, numbers: "list[str]", letters: int) -> str:
        """A team's members by name, or as "Player 1, 3" if the names need more letters."""
        names = ", ".join([self.player(int(number) - 1) for number in numbers])
        return names if len(names) <= letters else self.say("player", ", ".join(numbers))

    def chosen_deck(self) -> "Deck | None":
        """The deck picked last, or else one in the screens' language, or else any, or None."""
        fitting = (
            [deck for deck in self.decks if deck.key == self.settings["deck"]]
            or [deck for deck in self.decks if deck.language == self.language]
            or self.decks
        )
        return fitting[0] if fitting else None

    def choose_deck(self, deck: "Deck") -> None:
        if deck is not self.chosen_deck():
            self.settings["theme"] = 0
        self.settings["deck"] = deck.key

    def deck_languages(self) -> "list[str]":
        """The languages of the installed decks. A multilingual deck, like Pictures, is left out."""
        return [deck.language for deck in self.decks if len(deck.editions) == 1]

    def adopt_deck_language(self) -> None:
        """Sets a new unit to the language of its built-in deck, unless it has English words."""
        if self.language not in self.deck_languages():
            for deck in self.decks:
                if deck.built_in and deck.language in lang.LANGUAGES[1:]:
                    self.settings["language"] = lang.LANGUAGES.index(deck.language)
                    return

    def speak(self) -> None:
        """Loads the texts of the chosen language, and switches multilingual decks to it."""
        lang.forget()
        texts = lang.texts(self.language)
        for game in self.games:
            if game.id not in texts:
                for code in ("en", self.language):
                    self._game_texts.update(game.load().TEXTS.get(code, {}))
        for deck in self.decks:
            deck.speak(self.language)

    def notice_new_decks(self) -> bool:
        """Chooses a deck that was flashed since the last start. True if the decks have changed."""
        known, self.known_decks = self.known_decks, []
        for deck in self.decks:
            # Changed words make a user's deck new again. Earlier releases saved only the key.
            mark = deck.key if deck.built_in else deck.key ^ deck.id
            self.known_decks.append(mark)
            # A multilingual deck came with a firmware update, so it is not chosen.
            if known and mark not in known and deck.key not in known and len(deck.editions) == 1:
                self.choose_deck(deck)
        return known != self.known_decks

    def step_deck(self, by: int) -> None:
        deck = self.chosen_deck()
        if deck is not None:
            self.choose_deck(self.decks[(self.decks.index(deck) + by) % len(self.decks)])

    def pad_trouble(self, before_word: bool, needed: bool = False) -> "list[str]":
        """The warning to show if the pad is missing, as a list of one text or none.

        If no pad has been seen at all, it warns only before a word, or if the game cannot do
        without one. While a PC offers phones as pads, it never warns.
        """
        status = self.status
        if status.phones:
            return []
        if status.missing_pad:
            told = before_word or needed or status.pad_missing != "absent"
            return [self.say("that_pad_missing", status.missing_pad)] if told else []
        if status.paired and status.pad_missing != "absent":
            return [self.say("pad_" + status.pad_missing)] if status.pad_missing else []
        key = "pad_absent" if status.paired else "not_paired"
        if needed:
            return [self.say(key + "_needed")]
        return [self.say(key)] if before_word else []

    def warnings(self, faults: "Sequence[str]", with_pad: bool) -> "list[str]":
        notices = [self.say("fault_" + fault) for fault in faults]
        if self.status.battery_low:
            notices.append(self.say("battery_low"))
        if with_pad and self.status.pad_battery_low:
            number = self.status.low_pad
            notices.append(self.say("that_pad_low" if number else "pad_battery_low", number))
        return notices

    def _name(self, names: "Sequence[str]", index: int, kind: str) -> str:
        if index < len(names) and names[index]:
            return names[index]
        key = index << 4 | self.settings["language"] << 1 | (kind == "team")
        if key not in self._default_names:
            self._default_names[key] = self.say(kind, index + 1)
        return self._default_names[key]
