"""Old names of the games, of the code that they share, and of the table unit's screens."""

from collections import namedtuple
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from sketchglass.old_names import Names


def _setup_class() -> type:
    game_setup = import_module("sketchglass.play.setup").GameSetup

    class Setup(game_setup):  # type: ignore[misc,valid-type]
        """The set-up of any game, named by its id. Each game now has a class of its own."""

        def __new__(cls, kit: Any, game: str, *_: object, **__: object) -> Any:
            own = import_module("sketchglass.games." + game).SETUP
            return object.__new__(type(cls.__name__, (cls, own), {}))

    return Setup


def _setup(kit: Any, game: str) -> Any:
    return import_module("sketchglass.games." + game).SETUP(kit, game, False)


def _forehead_numbers(kit: Any, seed: int, first: int | None) -> Any:
    setup = _setup(kit, "forehead")
    setup.first = first
    return setup.numbers(seed)


def _find_game(id_or_code: str | int) -> Any:
    return import_module("sketchglass.play.kit").Kit([], bytes).find_game(id_or_code)


def _declared(name: str) -> Any:
    return import_module("sketchglass.play.settings").Settings().declared(name)


def _deck_in_use(evening: Any) -> Any:
    return (evening.in_game and evening.match and evening.match.deck) or evening.kit.chosen_deck()


def _text_pairs() -> dict[str, tuple[str, str]]:
    english, german = map(import_module("sketchglass.lang").texts, ("en", "de"))
    return {key: (text, german.get(key, text)) for key, text in english.items()}


def _say_short(kit: Any, key: str, *values: object) -> Any:
    return kit.say("short_" + key if "short_" + key in _text_pairs() else key, *values)


def _kind_as(board: Any, role: str) -> Any:
    return board.described_as(role).kind


def _finish_sketch(sketcher: Any) -> None:
    sketcher.position = sketcher.drawing.visible_start()
    while sketcher.step(1 << 28):
        pass


class _EinkPage(namedtuple("Page", "place row content news seconds")):
    """The first release called the last field `starts_clock`."""

    def __new__(
        cls, place: int, row: Any, content: Any, news: Any, seconds: int = 0, starts_clock: int = 0
    ) -> "_EinkPage":
        return super().__new__(cls, place, row, content, news, seconds or starts_clock)

    starts_clock = property(lambda self: self.seconds)


def _on_pc(name: str) -> Any:
    """Defers an import to the PC, for a name that needs no forwarding module on a unit."""
    return partial(resolve_name, "sketchglass.table." + name)


def _from_race(part: str) -> property:
    """A field of the view that is now a part of `View.race`."""

    def write(view: Any, value: object) -> None:
        view.race = view.race._replace(**{part: value})

    return property(lambda view: getattr(view.race, part), write)


def _judged(view: Any) -> bool:
    return bool(vars(view).get("judged", view.game != "glass"))


def _set_judged(view: Any, value: bool) -> None:
    vars(view)["judged"] = value


MODULES: dict[str, str] = {
    "sketchglass.play.asides": "sketchglass.play.game_pages",
    "sketchglass.play.forehead": "sketchglass.games.forehead",
    "sketchglass.play.teams": "sketchglass.games.teams",
}
NAMES: Names = {
    "sketchglass.games.forehead:ForeheadMatch.JUDGED": lambda: True,
    "sketchglass.games.glass:GlassMatch.JUDGED": lambda: False,
    "sketchglass.games.teams:TeamsMatch.JUDGED": lambda: True,
    "sketchglass.games:find_game": lambda: _find_game,
    "sketchglass.play.asides:Gallery": "sketchglass.play.game_pages:GalleryPage",
    "sketchglass.play.evening:Evening.deck": lambda: property(_deck_in_use),
    "sketchglass.play.forehead:new_setup": lambda: _forehead_numbers,
    "sketchglass.play.kit:Kit.games": "sketchglass.games:GAMES",
    "sketchglass.play.kit:name_key": lambda: lambda deck: deck.key,
    "sketchglass.play.match:UNDO_STEPS": "sketchglass.play.history:UNDO_STEPS",
    "sketchglass.play.page:Page.news": ".changed",
    "sketchglass.play.menus:GAMES": lambda: ("forehead", "teams"),
    "sketchglass.play.settings:Settings.games": "sketchglass.games:GAMES",
    "sketchglass.play.settings:declared": lambda: _declared,
    "sketchglass.play.setup:Setup": _setup_class,
    "sketchglass.play.teams:new_setup": lambda: lambda kit: _setup(kit, "teams").numbers(0),
    "sketchglass.play.texts:TEXTS": _text_pairs,
    "sketchglass.play.view:View.judged": lambda: property(_judged, _set_judged),
    "sketchglass.play.view:View.on_guessed": tuple,
    "sketchglass.table.eink.panel:Panel": _on_pc("eink.panel:Refresher"),
    "sketchglass.table.eink.scores:strip": "sketchglass.table.eink.scores:table",
    "sketchglass.table.eink.screen:Page": lambda: _EinkPage,
    "sketchglass.table.eink.sheet:Sheet": _on_pc("eink.sheet:EinkSheet"),
    "sketchglass.table.eink.texts:TEXTS": _text_pairs,
    "sketchglass.table.eink.texts:say": lambda: _say_short,
    "sketchglass.table.lcd.layout:ICONS": "sketchglass.play.view:ICONS",
    "sketchglass.table.lcd.theme:GROUNDS": lambda: 3,
    "sketchglass.table.lcd.widgets:game_tile": _on_pc("lcd.widgets:game_row"),
    "sketchglass.table.sketcher:Sketcher.finish": lambda: _finish_sketch,
    # Their pictures have left the fonts. A game that chose one gets another.
    "sketchglass.text.icons:MUTE": "sketchglass.text.icons:CROSS",
    "sketchglass.text.icons:SOUND": "sketchglass.text.icons:PLAY",
    "sketchglass_host.usb.boards:Board.kind_as": lambda: _kind_as,
}
for _part in ("track", "category", "category_name", "rolls", "lineups"):
    NAMES[f"sketchglass.play.view:View.{_part}"] = partial(_from_race, _part)
