"""Old names of the winner's screen and the race track."""

from functools import partial
from pkgutil import resolve_name
from typing import Any

from sketchglass.old_names import Names


def _square(
    pen: Any, x: int, y: int, w: int, h: int, category: str, path: str, teams: tuple[int, ...]
) -> None:
    """Paints one square of a track as it looks now, below its teams' markers."""
    track = resolve_name("sketchglass.table.lcd.track")
    groups = track.spread(dict.fromkeys(teams, x + w // 2), w // max(2, len(teams)), x, x + w)
    track._lane(pen, x, y, w, h // 2, tuple(groups), None, "")
    taken = (0,) if teams else ()
    track._row(pen, x, y + h // 2, w, h // 2, (category,), w, taken, False, "F" in path)


MODULES: dict[str, str] = {}
NAMES: Names = {
    "sketchglass.table.lcd.game_screens:winner": partial(
        resolve_name, "sketchglass.table.lcd.finale:winner"
    ),
    "sketchglass.table.lcd.widgets:square": lambda: _square,
}
