"""Games in files of their own, which are tried on the simulator without being listed."""

import importlib.util
import sys
import traceback
import zlib
from collections.abc import Sequence
from pathlib import Path

from sketchglass import lang
from sketchglass.games import GAMES, Game
from sketchglass.text import icons
from sketchglass_host.errors import UserError

_LIST = "lib/sketchglass/games/__init__.py"
_FIRST_SAVE_CODE = 100


def entry_for(path: Path) -> Game:
    """Its entry for the list of games. The save code follows from the file's name."""
    return Game(path.stem, _FIRST_SAVE_CODE + zlib.crc32(path.stem.encode()) % 10_000, icons.PENCIL)


def add_games(files: dict[str, bytes], paths: Sequence[Path]) -> None:
    """Adds the games to a table unit's source files, and to its list of games."""
    for path in paths:
        game = entry_for(path)
        files[f"lib/sketchglass/games/{game.id}.py"] = path.read_bytes()
        files[_LIST] += f"GAMES += (Game({game.id!r}, {game.save_code}, {game.icon!r}),)\n".encode()


def load_game(path: Path) -> Game:
    """Imports the file on the PC, and names any mistake that would stop a unit from starting."""
    game = entry_for(path)
    if not (game.id.isascii() and game.id.isidentifier()) or path.suffix != ".py":
        raise UserError(f"Name the file like my_game.py, not {path.name}: it is the game's id.")
    if game.id in lang.texts("en"):
        raise UserError(f"The kit already uses the name {game.id}. Rename {path.name}.")
    for listed in GAMES:
        listed.load()  # so that a setting's slot is checked against theirs
    spec = importlib.util.spec_from_file_location(f"sketchglass.games.{game.id}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        setup = game.load()
        named, texts = getattr(setup.MATCH, "GAME", ""), setup.TEXTS.get("en", {})
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {one.lineno}" for one in frames if one.filename == spec.origin]
        raise UserError(f"{path}{''.join(lines[-1:])}: {error}") from None
    if named != game.id:
        raise UserError(f'{path}: its match needs GAME = "{game.id}", like the name of the file.')
    needed = [game.id, game.id + "_blurb", game.id + "_hint"]
    if missing := [key for key in needed if key not in texts]:
        raise UserError(f'{path}: TEXTS["en"] of its set-up lacks {", ".join(missing)}.')
    return game
