"""The settings that the table unit remembers. Each is declared once, here or in its game's file."""

from sketchglass.battery import PAD_BRIGHTNESS
from sketchglass.lang import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.games import Game
    from sketchglass.play.numbers import Reader

ON_OFF = ("off", "on")
BRIGHTNESSES = (20, 30, 40, 50, 60, 80, 100)
DECLARED: "dict[str, Setting]" = {}


class Setting:
    """Declares one setting. `slot` is its number in the save record.

    Without `values`, it can hold any number. `show` is the key of a text with a blank for the
    value, or one key for each value. `label` is the key of its caption, by default its name.
    With `needs="x"`, it is offered only if `Status.has_x` is true.
    """

    name: str
    slot: int

    def __init__(
        self,
        name: str,
        slot: int,
        default: int,
        values: "tuple[int, ...] | None" = None,
        show: "str | tuple[str, ...]" = "",
        label: str = "",
        needs: str = "",
    ) -> None:
        for other in DECLARED.values():
            if (other.slot == slot) != (other.name == name):
                raise ValueError(f"{name} in slot {slot} clashes with {other.name} in {other.slot}")
        self.name = name
        self.slot = slot
        self.default = default
        self.values = values or ()
        self.show = show
        self.label = label or name
        self.needs = needs
        DECLARED[name] = self


# The settings screen, in order.
PREFERENCES = (
    Setting("language", 0, 0, tuple(range(len(LANGUAGES))), "this_language"),
    Setting("sound", 1, 1, (0, 2, 3, 1), ("off", "quiet", "middling", "loud")),
    Setting("own_timer", 3, 90, (10, 15, 20, 45, 90, 120, 180, 300), "seconds"),
    Setting("start_as", 26, 0, (0, 1), ("games", "hourglass")),
    Setting("triangles", 4, 5, (0, 10, 5, 3), ("off", "one_in", "one_in", "one_in")),
    Setting("brightness", 2, 50, BRIGHTNESSES, "percent", needs="backlight"),
    Setting("pad_brightness", 15, PAD_BRIGHTNESS, BRIGHTNESSES, "percent"),
    Setting("mirror", 5, 0, (0, 1), ON_OFF, needs="backlight"),
)
Setting("last_timer", 6, 30)
Setting("asleep_in", 27, 0)  # 1 the hourglass, 2 the die; 0 while awake
# 0, or 1 + the number of a word whose ink may still be on a pad + that pad's number << 16.
Setting("awaited_ink", 50, 0)
Setting("last_game", 7, 0)  # its save code minus 1
Setting("difficulty", 13, 0, (0, 1, 2, 3))
Setting("deck", 14, 0)  # the checksum of its name, which stays the same when its words are edited
Setting("theme", 16, 0)
Setting("mix", 17, 0)  # like "deck"
Setting("share", 18, 2, (2, 3, 4, 6))
# The house rules of a game count only while this is on.
HOUSE_RULES = Setting("house_rules", 19, 0, (0, 1), ("printed_rules", "own_rules"))
THREE_WORDS = Setting("three_words", 20, 0, (0, 1), ON_OFF)
EACH_WORD_ONCE = 1  # as a value of GAME_ENDS; those above it are minutes
GAME_ENDS = Setting(
    "game_ends",
    48,
    0,
    (0, 10, 15, 20, 30, 45, 60, EACH_WORD_ONCE),
    ("as_printed",) + ("after_minutes",) * 6 + ("each_word_once",),
)


class Settings:
    """The chosen values, read and written by name: `settings["sound"]`."""

    games: "Sequence[Game]" = ()  # loaded in turn when a setting has not been declared yet

    def __init__(self, games: "Sequence[Game]" = ()) -> None:
        self.games = games or self.games
        self._stored: dict[int, int] = {}  # by slot, with those of other games and later releases
        self._values: dict[str, int] = {}

    def __getitem__(self, name: str) -> int:
        value = self._values.get(name)
        if value is None:
            setting = self.declared(name)
            value = self._stored.get(setting.slot, setting.default)
            if setting.values and value not in setting.values:
                value = setting.default
            self._values[name] = value
        return value

    def __setitem__(self, name: str, value: int) -> None:
        self._values[name] = self._stored[self.declared(name).slot] = value

    def suggest(self, name: str, value: int) -> None:
        """Stands in for the default, as long as the players have not chosen a value."""
        if self.declared(name).slot not in self._stored:
            self._values[name] = value

    def declared(self, name: str) -> Setting:
        for game in self.games:
            if name not in DECLARED:
                game.load()
        return DECLARED[name]

    def step(self, name: str, by: int, among: "tuple[int, ...] | None" = None) -> None:
        """Moves to the next or previous value, and wraps round at the ends."""
        among = among or self.declared(name).values
        at = among.index(self[name]) if self[name] in among else 0
        self[name] = among[(at + by) % len(among)]

    def fill_in(self, other: "Settings") -> None:
        """Copies the other's values for all settings that have not been chosen here."""
        self._values.clear()
        for slot, value in other._stored.items():
            self._stored.setdefault(slot, value)

    def numbers(self) -> "list[int]":
        return [number for pair in sorted(self._stored.items()) for number in pair]

    def read(self, reader: "Reader") -> None:
        self._values.clear()
        while reader.more:
            slot = reader.take()
            self._stored[slot] = reader.take()
