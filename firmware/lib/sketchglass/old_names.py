"""Keeps what has moved or been renamed importable under its old name. PC only: not installed.

MODULES maps an old module or package to the new one. NAMES maps "module:name" or
"module:Class.member" to "module:name", or to a function that returns the value.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# ruff: noqa: E501
# fmt: off
MODULES: dict[str, str] = {
    "sketchglass.boards.accelerometer": "sketchglass.chips.accelerometer",
    "sketchglass.boards.axp2101": "sketchglass.chips.axp2101",
    "sketchglass.boards.chip": "sketchglass.chips",
    "sketchglass.boards.drive_journal": "sketchglass.store.drive_journal",
    "sketchglass.boards.eeprom": "sketchglass.chips.eeprom",
    "sketchglass.boards.epaper": "sketchglass.chips.epaper",
    "sketchglass.boards.epaper_chips": "sketchglass.chips.epaper_chips",
    "sketchglass.boards.epaper_stock": "sketchglass.chips.epaper_stock",
    "sketchglass.boards.es8311": "sketchglass.chips.es8311",
    "sketchglass.boards.gauge": "sketchglass.chips.gauge",
    "sketchglass.boards.glass": "sketchglass.boards.touch_lcd",
    "sketchglass.boards.motion": "sketchglass.chips.lis3dh",
    "sketchglass.boards.radio": "sketchglass.chips.radio",
    "sketchglass.boards.touch": "sketchglass.chips.touch",
    "sketchglass.cell": "sketchglass.battery",
    "sketchglass.play.asides": "sketchglass.play.game_pages",
    "sketchglass.play.forehead": "sketchglass.games.forehead",
    "sketchglass.play.teams": "sketchglass.games.teams",
    "sketchglass.table.pad_desk": "sketchglass.table.pad_sync",
    "sketchglass.table.upkeep": "sketchglass.table.monitor",
    "sketchglass_host.bench.micro": "sketchglass_host.micro",
    "sketchglass_host.sim.web.guards": "sketchglass_host.web.guards",
    "sketchglass_host.sim.web.lan": "sketchglass_host.web.lan",
}

NAMES: dict[str, str | Callable[[], Any]] = {
    "sketchglass.boards.chip:Bus": "sketchglass.boards.bus:Bus",
    "sketchglass.boards.glass:GlassBoard": "sketchglass.boards.touch_lcd:TouchLcdBoard",
    "sketchglass.boards.identity:make_app": "sketchglass.runner:make_app",
    "sketchglass.boards.motion:Motion": "sketchglass.chips.lis3dh:Lis3dh",
    "sketchglass.boards.waveshare_table:Qmi8658": "sketchglass.chips.qmi8658:Qmi8658",
    "sketchglass.link.messages:LANGUAGES": "sketchglass.lang:LANGUAGES",
    "sketchglass.play.asides:Gallery": "sketchglass.play.game_pages:GalleryPage",
    "sketchglass.play.forehead:new_setup": lambda: _forehead_numbers,
    "sketchglass.pad.words:say": lambda: lambda phrase, language: "\n".join(phrase) if language is None else phrase[language == "de"],
    "sketchglass.play.kit:name_key": lambda: attrgetter("key"),
    "sketchglass.play.match:UNDO_STEPS": "sketchglass.play.history:UNDO_STEPS",
    "sketchglass.play.evening:Evening.deck": lambda: property(lambda self: (self.in_game and self.match and self.match.deck) or self.kit.chosen_deck()),
    "sketchglass.play.menus:GAMES": lambda: ("forehead", "teams"),
    "sketchglass.play.setup:Setup": lambda: _setup,
    "sketchglass.play.teams:new_setup": lambda: lambda kit: _setup(kit, "teams", False).numbers(0),
    "sketchglass.play.texts:TEXTS": lambda: _text_pairs(),
    "sketchglass.table.eink.scores:strip": "sketchglass.table.eink.scores:table",
    "sketchglass.table.eink.texts:TEXTS": lambda: _text_pairs(),
    "sketchglass.table.eink.texts:say": lambda: _say_short,
    "sketchglass.table.lcd.layout:ICONS": "sketchglass.play.view:ICONS",
    "sketchglass.table.pad_desk:PadDesk": "sketchglass.table.pad_sync:PadSync",
    "sketchglass.table.upkeep:Upkeep": "sketchglass.table.monitor:Monitor",
    "sketchglass_host.cli.bench:DOUBLED_BITMAP_PIXEL_US": lambda: 0.66,
    "sketchglass_host.sim.web.server:HEARTBEAT_S": "sketchglass_host.web.serving:HEARTBEAT_S",
    "sketchglass_host.sim.web.server:LONGEST_MESSAGE": "sketchglass_host.web.serving:LONGEST_MESSAGE",
    "sketchglass_host.sim.web.server:listen": "sketchglass_host.web.serving:listen",
    "sketchglass_host.sim.console.ports:RECEIVE_BUFFERS": "sketchglass_host.sim.machine.usb:FIFO_BYTES",
    "sketchglass.boards.pins:FEATHER_ID": lambda: _described("pad").board_id,
    "sketchglass.boards.pins:MAGTAG_ID": lambda: _described("eink").board_id,
    "sketchglass.boards.pins:PAD_PINS": lambda: _wired_pins("pad"),
    "sketchglass.boards.pins:LCD_PINS": lambda: _wired_pins("lcd"),
    "sketchglass.boards.pins:EINK_PINS": lambda: _wired_pins("eink"),
    "sketchglass.boards.pins:PAD_ADDRESSES": lambda: _described("pad").addresses(),
    "sketchglass.boards.pins:LCD_ADDRESSES": lambda: _described("lcd").addresses(),
    "sketchglass.boards.pins:EINK_ADDRESSES": lambda: _described("eink").addresses(),
    "sketchglass.boards.identity:IS_MAGTAG": lambda: resolve_name("sketchglass.boards.identity:THIS").key == "magtag",  # noqa: E501
    "sketchglass.boards.settings:Settings": "sketchglass.boards.settings:Corrections",
}
# fmt: on


def _setup(kit: Any, game: str, replaces_game: bool) -> Any:
    return import_module("sketchglass.games." + game).SETUP(kit, game, replaces_game)


def _forehead_numbers(kit: Any, seed: int, first: int | None) -> Any:
    setup = _setup(kit, "forehead", False)
    setup.first = first
    return setup.numbers(seed)


def _text_pairs() -> dict[str, tuple[str, str]]:
    english, german = map(import_module("sketchglass.lang").texts, ("en", "de"))
    return {key: (text, german.get(key, text)) for key, text in english.items()}


def _say_short(kit: Any, key: str, *values: object) -> Any:
    return kit.say("short_" + key if "short_" + key in _text_pairs() else key, *values)


def _described(kind: str) -> Any:
    return resolve_name("sketchglass.boards.descriptions:describe")(kind)


def _wired_pins(kind: str) -> dict[str, str]:
    return {
        job: pin
        for job, pin in _described(kind).pins.items()
        if job != "i2c_power" and "EPD" not in pin
    }


def _value(old: str) -> Any:
    new = NAMES[old]
    return resolve_name(new) if isinstance(new, str) else new()


def _successor(name: str) -> str | None:
    if name in MODULES:
        return MODULES[name]
    package, _, leaf = name.rpartition(".")
    moved = _successor(package) if package else None
    return f"{moved}.{leaf}" if moved and find_spec(f"{moved}.{leaf}") else None


def _add_old_names(module: ModuleType, successor: str | None) -> None:
    prefix = module.__name__ + ":"

    def look_up(name: str) -> Any:
        if prefix + name in NAMES:
            return _value(prefix + name)
        if successor and not name.startswith("__"):
            return getattr(import_module(successor), name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = look_up
    for old in NAMES:
        owner, _, member = old.removeprefix(prefix).partition(".")
        if old.startswith(prefix) and member:
            setattr(getattr(module, owner), member, _value(old))


class _StillThere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module, None)


class _Gone(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module, _successor(module.__name__))


class Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(("sketchglass.", "sketchglass_host.")):
            return None
        has_old_names = any(old.startswith(name + ":") for old in NAMES)
        spec = PathFinder.find_spec(name, path)
        if spec is not None and spec.origin is not None:
            if has_old_names:
                spec.loader = _StillThere(name, spec.origin)
            return spec
        if has_old_names or _successor(name):
            return ModuleSpec(name, _Gone(name, __file__), is_package=True)
        return None


sys.meta_path.insert(0, Finder())
