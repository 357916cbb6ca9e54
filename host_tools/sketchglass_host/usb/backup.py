"""Copies what is the user's from a unit, and back."""

import itertools
from dataclasses import replace
from pathlib import PurePosixPath

from sketchglass.store import pairing
from sketchglass_host import drive
from sketchglass_host.usb.backup_file import FOLDERS, SINGLE_FILES, Backup, belongs
from sketchglass_host.usb.decks import store_decks, whole_deck
from sketchglass_host.usb.files import Files, Progress, checksum
from sketchglass_host.usb.repl import BoardError
from sketchglass_host.usb.unit import Unit
from sketchglass_host.usb.update import with_missing_settings


def back_up(unit: Unit, progress: Progress) -> tuple[Backup, list[str]]:
    """Also returns what the user should know."""
    sizes = {path: size for path, (size, _) in unit.files.checksums(SINGLE_FILES).items()}
    for folder in FOLDERS:
        sizes |= {path: size for path, size in unit.files.listing(folder).items() if belongs(path)}
    files: dict[str, bytes] = {}

    def overall(done: int, _: int) -> None:
        progress(done + sum(map(len, files.values())), sum(sizes.values()))

    for path in sizes:
        files[path] = unit.files.read(path, overall)
    save, notes = None, []
    if unit.board.role == "table":
        try:
            save = unit.call("firmware", "ask", "read_save")
        except BoardError as error:
            # A unit with broken firmware is the one most in need of a backup.
            notes.append(f"The saved game is not in the backup. {error}")
    return Backup(str(unit.board.role), unit.board.uid, files, save), notes


def restore(unit: Unit, backup: Backup, progress: Progress) -> tuple[Backup, list[str]]:
    """Removes nothing from the unit. Returns what was restored, and notes for the user."""
    unit.require_writable()
    notes = []
    decks = {}
    for path, data in backup.in_folder(drive.DECKS_FOLDER).items():
        if whole_deck(data):
            decks[path] = data
        else:
            notes.append(f"Left out {path!r}: it is not a whole deck.")

    files = {path: data for path, data in backup.files.items() if path in SINGLE_FILES}
    if not pairing.parse(files.get(drive.PAIRING_FILE, b"")):
        files.pop(drive.PAIRING_FILE, None)
    elif backup.uid != unit.board.uid:
        del files[drive.PAIRING_FILE]
        notes.append("Left out the pairing, which belongs to another board. Pair the units again.")
    if drive.SETTINGS_FILE in files:
        shipped = (drive.firmware_root() / drive.SETTINGS_FILE).read_bytes()
        files[drive.SETTINGS_FILE] = with_missing_settings(files[drive.SETTINGS_FILE], shipped)
    drawings = backup.in_folder(drive.DRAWINGS_FOLDER)

    store_decks(unit, list(decks.values()), progress, files | _new_drawings(unit.files, drawings))
    if backup.save:
        unit.call("firmware", "ask", "write_save", backup.save)
    return replace(backup, files=decks | files | drawings), notes


def _new_drawings(files: Files, drawings: dict[str, bytes]) -> dict[str, bytes]:
    """A later game may have been kept under the same name, and stays."""
    present = files.checksums(files.listing(drive.DRAWINGS_FOLDER))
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
