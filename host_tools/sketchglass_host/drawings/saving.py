"""Fetches drawings from a table unit or from files, and saves them in a folder for each game."""

import itertools
import os
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from sketchglass.store.gallery import SUFFIX, read_game
from sketchglass_host.drawings import export_gallery, missed_words, with_pictures
from sketchglass_host.drawings.keepsakes import FILM, POSTER, RECORD
from sketchglass_host.drive import DRAWINGS_FOLDER
from sketchglass_host.printable import printable

if TYPE_CHECKING:
    from sketchglass_host.usb.unit import Unit

COPY_NAME = f"gallery{SUFFIX}"
Say = Callable[[str], None]


def fetch_games(
    unit: "Unit", out: Path, delete: bool = False, say: Say = lambda _: None
) -> list[Path]:
    """Copies every game on the unit to a gallery file under `out`. Quick: it makes no pictures."""
    from sketchglass_host.usb.shelf import UnitShelf

    paths = sorted(path for path in unit.files.listing(DRAWINGS_FOLDER) if path.endswith(SUFFIX))
    copies = []
    for path in paths:
        say(f"Fetching {printable(path)}")
        copies.append(store_game(out, path, unit.files.read(path)))
    shelf = UnitShelf(unit)
    games = shelf.games()
    copies += [store_game(out, name, data) for name, data in games.items()]
    if delete and copies:
        unit.require_writable()
        unit.files.commit({}, remove=paths)
        if games:
            shelf.delete_games()
    return copies


def store_game(out: Path, name: str, data: bytes) -> Path:
    """Puts a gallery file safely on disk, in a folder that no other game has."""
    name = PurePosixPath(name).name.removesuffix(SUFFIX)
    name = "".join(ch if ch.isalnum() else "-" for ch in name)[:40].strip("-") or "game"
    for attempt in itertools.count(1):
        copy = out / (name if attempt == 1 else f"{name}-{attempt}") / COPY_NAME
        if copy.is_file() and copy.read_bytes() == data:
            return copy
        if not copy.parent.exists():
            break
    copy.parent.mkdir(parents=True)
    with copy.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return copy


def folder_remark(copy: Path) -> str:
    """Why a game's folder has a second number, or "" if it has none."""
    first = re.fullmatch(r"(game-\d+)-\d+", copy.parent.name)
    if not first or not copy.parent.with_name(first[1]).is_dir():
        return ""
    return (
        f"This is {first[0]} because {first[1]} already holds an earlier state of this game, "
        "or another game. Nothing is overwritten."
    )


def export_game(
    copy: Path, say: Say = lambda _: None, on_progress: Callable[[int, int], None] | None = None
) -> dict[str, Any]:
    """Makes all of a game's files beside a gallery file. Raises GalleryError."""
    entries, scoresheet = read_game(copy.read_bytes())

    def report(done: int, total: int) -> None:
        if on_progress:
            on_progress(done, total)
        if done % 8 == 0 or done == total:
            say(f"{printable(copy.parent.name)}: {done} of {total} drawings")

    folder, drawn = copy.parent, with_pictures(entries)
    page = export_gallery(entries, folder, report, scoresheet)
    return {
        "folder": str(folder),
        "poster": str(folder / POSTER),
        "film": str(folder / FILM) if drawn else None,
        "page": str(page),
        "record": str(folder / RECORD),
        "drawings": [
            {"word": entry.word, "artist": entry.artist, "guesser": entry.guesser or None}
            for entry in drawn
        ],
        "missed": missed_words(entries),
    }
