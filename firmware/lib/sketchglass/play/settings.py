"""What the table chose last time: preferences and the set-up of each game."""

from sketchglass.play.numbers import SaveError
from sketchglass.rules import forehead, lineup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.numbers import Reader

LANGUAGES = ("en", "de")

# Name, default and the values on offer. The order is the save record's: add only at the end.
_FIELDS: "tuple[tuple[str, int, tuple[int, ...] | None], ...]" = (
    ("language", 0, (0, 1)),
    ("sound", 1, (0, 1)),
    ("brightness", 50, (50, 60, 80, 100)),
    ("own_timer", 90, (10, 15, 20, 45, 90, 120, 180, 300)),
    ("triangles", 5, (0, 10, 5, 3)),
    ("mirror", 0, (0, 1)),
    ("last_timer", 30, None),
    ("last_game", 0, (0, 1)),
    ("players", 4, tuple(range(forehead.MIN_PLAYERS, forehead.MAX_PLAYERS + 1))),
    ("people", 4, tuple(range(lineup.MIN_PEOPLE, lineup.MAX_PEOPLE + 1))),
    ("teams", 2, (2, 3, 4, 5)),
    ("short_track", 0, (0, 1)),
    ("team_pad", 0, (0, 1)),
    ("difficulty", 0, (0, 1, 2, 3)),
    ("deck", 0, None),  # the checksum of its name, which outlasts a new edition
)


class Settings:
    def __init__(self) -> None:
        self._values = {name: default for name, default, _ in _FIELDS}

    def __getitem__(self, name: str) -> int:
        return self._values[name]

    def __setitem__(self, name: str, value: int) -> None:
        self._values[name] = value

    def step(self, name: str, by: int, among: "tuple[int, ...] | None" = None) -> None:
        """Moves to the next or previous value, round and round."""
        among = among or [values for field, _, values in _FIELDS if field == name][0]
        assert among is not None
        at = among.index(self[name]) if self[name] in among else 0
        self[name] = among[(at + by) % len(among)]

    def numbers(self) -> "list[int]":
        return [len(_FIELDS)] + [self[name] for name, _, _ in _FIELDS]

    def read(self, reader: "Reader") -> None:
        for (name, _, values), value in zip(_FIELDS, reader.take_list(255)):
            if values is not None and value not in values:
                raise SaveError(f"bad value for {name}")
            self[name] = value
