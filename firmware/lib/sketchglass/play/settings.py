"""What the table chose last time. Each setting is declared once: here, or in its game's file."""

from sketchglass.battery import PAD_BRIGHTNESS
from sketchglass.games import GAMES
from sketchglass.lang import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.numbers import Reader

ON_OFF = ("off", "on")
BRIGHTNESSES = (20, 30, 40, 50, 60, 80, 100)
DECLARED: "dict[str, Setting]" = {}


class Setting:
    """`slot` is its number in the save record. Without `values`, any number is stored.

    `show` is the text that takes the value, or one for each value; the label is the text called
    `name`. It is offered only where `Status` has what it `needs`.
    """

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
    Setting("sound", 1, 1, (0, 1), ON_OFF),
    Setting("own_timer", 3, 90, (10, 15, 20, 45, 90, 120, 180, 300), "seconds"),
    Setting("triangles", 4, 5, (0, 10, 5, 3), ("off", "one_in", "one_in", "one_in")),
    Setting("brightness", 2, 50, BRIGHTNESSES, "percent", needs="backlight"),
    Setting("pad_brightness", 15, PAD_BRIGHTNESS, BRIGHTNESSES, "percent"),
    Setting("mirror", 5, 0, (0, 1), ON_OFF, needs="backlight"),
)
Setting("last_timer", 6, 30)
Setting("last_game", 7, 0, tuple(game.save_code - 1 for game in GAMES))
Setting("difficulty", 13, 0, (0, 1, 2, 3))
Setting("deck", 14, 0)  # the checksum of its name, which outlasts a new edition
Setting("theme", 16, 0)
Setting("mix", 17, 0)  # like "deck"
Setting("share", 18, 2, (2, 3, 4, 6))
# The house rules of a game count only while this is on.
HOUSE_RULES = Setting("house_rules", 19, 0, (0, 1), ("printed_rules", "own_rules"))
THREE_WORDS = Setting("three_words", 20, 0, (0, 1), ON_OFF)


def declared(name: str) -> Setting:
    for game in GAMES:
        if name not in DECLARED:
            game.load()
    return DECLARED[name]


class Settings:
    def __init__(self) -> None:
        self._stored: dict[int, int] = {}  # by slot, with those of other games and later releases
        self._values: dict[str, int] = {}

    def __getitem__(self, name: str) -> int:
        value = self._values.get(name)
        if value is None:
            setting = declared(name)
            value = self._stored.get(setting.slot, setting.default)
            if setting.values and value not in setting.values:
                value = setting.default
            self._values[name] = value
        return value

    def __setitem__(self, name: str, value: int) -> None:
        self._values[name] = self._stored[declared(name).slot] = value

    def step(self, name: str, by: int, among: "tuple[int, ...] | None" = None) -> None:
        """Moves to the next or previous value, round and round."""
        among = among or declared(name).values
        at = among.index(self[name]) if self[name] in among else 0
        self[name] = among[(at + by) % len(among)]

    def fill_in(self, other: "Settings") -> None:
        """Takes from the other whatever has not been chosen here."""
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
