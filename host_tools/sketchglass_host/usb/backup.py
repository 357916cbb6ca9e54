"""Backs up the user's data from a unit, and restores it."""

import itertools
from dataclasses import replace
from pathlib import PurePosixPath

from sketchglass.store.gallery import GalleryError
from sketchglass_host import drive
from sketchglass_host.errors import UserError
from sketchglass_host.usb.backup_file import FOLDERS, SINGLE_FILES, Backup, belongs
from sketchglass_host.usb.decks import store_decks, whole_deck
from sketchglass_host.usb.files import Checksum, Progress, checksum
from sketchglass_host.usb.repl import BoardError
from sketchglass_host.usb.saves import holds_more, save_of
from sketchglass_host.usb.shelf import UnitShelf, pairings_in
from sketchglass_host.usb.unit import Unit
from sketchglass_host.usb.update import with_missing_settings


def back_up(unit: Unit, progress: Progress) -> tuple[Backup, list[str]]:
    """Reads a backup from the unit. Returns it, and notes for the user."""
    sizes = {path: size for path, (size, _) in unit.files.checksums(SINGLE_FILES).items()}
    for folder in FOLDERS:
        sizes |= {path: size for path, size in unit.files.listing(folder).items() if belongs(path)}
    files: dict[str, bytes] = {}

    def overall(done: int, _: int) -> None:
        progress(done + sum(map(len, files.values())), sum(sizes.values()))

    for path in sizes:
        files[path] = unit.files.read(path, overall)
    shelf = UnitShelf(unit)
    games = {f"{drive.DRAWINGS_FOLDER}/{name}": data for name, data in shelf.games().items()}
    files |= _new_drawings({path: checksum(data) for path, data in files.items()}, games)
    if in_use := shelf.pairing_file():
        files[drive.PAIRING_FILE] = in_use
    save, notes = None, []
    if unit.board.role == "table":
        try:
            save = unit.call("firmware", "ask", "read_save")
        except BoardError as error:
            # A unit with broken firmware is the one most in need of a backup.
            notes.append(f"The saved game is not in the backup. {error}")
    return Backup(str(unit.board.role), unit.board.uid, files, save), notes


class NewerGameError(UserError):
    """The unit's saved game is newer than the backup's, so nothing was written."""


def restore(
    unit: Unit, backup: Backup, progress: Progress, game: str = "replace"
) -> tuple[Backup, list[str]]:
    """Puts a backup on the unit, removing nothing. Returns what was restored, and notes.

    `game` says what becomes of a saved game that the backup lacks: "replace", "keep" or "ask".
    """
    unit.require_writable()
    notes = []
    if backup.save and holds_more(save_of(unit), backup.save):
        if game == "ask":
            raise NewerGameError("The unit has a saved game or used words that the backup lacks.")
        if game == "keep":
            backup = replace(backup, save=None)
            notes.append(
                "Kept the unit's own saved game, settings and used words: the backup lacks some of "
                "them. To take the backup's instead, run this again with --replace-game."
            )
        else:
            notes.append("The unit's own saved game and used words were replaced.")
    decks = {}
    for path, data in backup.in_folder(drive.DECKS_FOLDER).items():
        if whole_deck(data):
            decks[path] = data
        else:
            notes.append(f"Left out {path!r}: it is not a whole deck.")

    files = {path: data for path, data in backup.files.items() if path in SINGLE_FILES}
    if not any(pairings_in(files.get(drive.PAIRING_FILE))):
        files.pop(drive.PAIRING_FILE, None)
    elif backup.uid != unit.board.uid:
        del files[drive.PAIRING_FILE]
        notes.append("Left out the pairing, which belongs to another board. Pair the units again.")
    if drive.SETTINGS_FILE in files:
        shipped = (drive.firmware_root() / drive.SETTINGS_FILE).read_bytes()
        files[drive.SETTINGS_FILE] = with_missing_settings(files[drive.SETTINGS_FILE], shipped)
    drawings = backup.in_folder(drive.DRAWINGS_FOLDER)

    store_decks(unit, list(decks.values()), progress, files, keep_used=not backup.save)
    shelf = UnitShelf(unit)
    if drive.PAIRING_FILE in files:
        shelf.forget_pairing()
    if backup.save:
        unit.call("firmware", "ask", "write_save", backup.save)
    left_out = _restore_drawings(unit, shelf, drawings)
    if left_out:
        notes.append(
            f"The unit has no room for {len(left_out)} of the {len(drawings)} games' drawings. "
            "They stay in the backup: `sketchglass drawings BACKUP` makes their pictures."
        )
    restored = {path: data for path, data in drawings.items() if data not in left_out}
    return replace(backup, files=decks | files | restored), notes


def _restore_drawings(unit: Unit, shelf: UnitShelf, drawings: dict[str, bytes]) -> list[bytes]:
    """Restores drawings as files while the drive has space, then on the shelf.

    Returns those left over.
    """
    present = unit.files.checksums(unit.files.listing(drive.DRAWINGS_FOLDER))
    present |= {f"shelf/{name}": checksum(data) for name, data in shelf.games().items()}
    waiting, left_out = _new_drawings(present, drawings), []
    while waiting:
        space, batch = unit.files.space(), dict[str, bytes]()
        for path, data in waiting.items():
            if space.needed_for(batch | {path: data}) <= space.free:
                batch[path] = data
        if not batch:
            break
        unit.files.commit(batch)
        waiting = {path: data for path, data in waiting.items() if path not in batch}
    for data in waiting.values():
        try:
            stored = shelf.add_game(data)
        except GalleryError:
            stored = False
        if not stored:
            left_out.append(data)
    return left_out


def _new_drawings(present: dict[str, Checksum], drawings: dict[str, bytes]) -> dict[str, bytes]:
    """The drawings that are not present yet, renamed where another file has their name."""
    taken = {path.lower() for path in present}
    added = {}
    for path, data in drawings.items():
        if checksum(data) not in present.values():
            own = PurePosixPath(path)
            others = (str(own.with_stem(f"{own.stem}-{n}")) for n in itertools.count(2))
            free = next(p for p in itertools.chain([path], others) if p.lower() not in taken)
            taken.add(free.lower())
            added[free] = data
    return added
