"""What every page shares: decks, names, settings, and the unit's news."""

import binascii

from sketchglass.play.dealer import Dealer
from sketchglass.play.settings import LANGUAGES, Settings
from sketchglass.play.texts import TEXTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from sketchglass.store.deck import Deck
    from sketchglass.store.gallery import Entry


def name_key(deck: "Deck") -> int:
    return binascii.crc32(deck.name.encode())


class Status:
    """What the hardware reports. The table's loop fills it in."""

    def __init__(self) -> None:
        self.battery: int | None = None  # percent
        self.pad_battery: int | None = None
        self.battery_low = False
        self.pad_battery_low = False
        self.paired = False
        self.connected = False
        self.pairing: str | None = None
        self.pairing_saved = True
        self.kept: bool | None = None  # whether the last Keep worked
        self.faults: list[str] = []
        self.faults_at_start: list[str] = []
        self.has_backlight = True
        self.sounding = False  # a blocking call now would stretch a note
        self.pictures: Sequence[Entry] = ()


class Kit:
    def __init__(
        self,
        decks: "list[Deck]",
        random: "Callable[[int], bytes]",
        players: "Sequence[str]" = (),
        teams: "Sequence[str]" = (),
    ) -> None:
        self.decks = decks
        self.damaged_decks: list[str] = []
        self.known_decks: list[int] = []  # the name keys of those present at the last start
        self.random = random
        self.settings = Settings()
        self.dealer = Dealer()
        self.status = Status()
        self.sounds: list[str] = []  # to be played, oldest first
        self._players = players
        self._teams = teams

    @property
    def language(self) -> str:
        return LANGUAGES[self.settings["language"]]

    def say(self, key: str, *values: object) -> str:
        return TEXTS[key][self.settings["language"]].format(*values)

    def player(self, seat: int) -> str:
        return self._name(self._players, seat, "player")

    def team(self, team: int) -> str:
        return self._name(self._teams, team, "team")

    def chosen_deck(self) -> "Deck | None":
        """The deck picked last, or else one in the language of the screens."""
        fitting = (
            [deck for deck in self.decks if name_key(deck) == self.settings["deck"]]
            or [deck for deck in self.decks if deck.language == self.language]
            or self.decks
        )
        return fitting[0] if fitting else None

    def notice_new_decks(self) -> bool:
        """A deck that was just flashed is the one to offer. True if the decks have changed."""
        present = [name_key(deck) for deck in self.decks]
        for key in present:
            if self.known_decks and key not in self.known_decks:
                self.settings["deck"] = key
        known, self.known_decks = self.known_decks, present
        return known != present

    def step_deck(self, by: int) -> None:
        deck = self.chosen_deck()
        if deck is not None:
            following = self.decks[(self.decks.index(deck) + by) % len(self.decks)]
            self.settings["deck"] = name_key(following)

    def warnings(self, faults: "Sequence[str]", with_pad: bool) -> "list[str]":
        notices = [self.say("fault_" + fault) for fault in faults]
        if self.status.battery_low:
            notices.append(self.say("battery_low"))
        if with_pad and self.status.pad_battery_low:
            notices.append(self.say("pad_battery_low"))
        return notices

    def _name(self, names: "Sequence[str]", index: int, kind: str) -> str:
        return names[index] if index < len(names) and names[index] else self.say(kind, index + 1)
