"""Works out what an install must change on a drive, and changes it."""

import codecs
import io
import json
import re
import zlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from sketchglass.play.dealer import Dealer
from sketchglass.store import pairing
from sketchglass.store.deck import MOST_DECKS, SUFFIX, Deck
from sketchglass_host import drive
from sketchglass_host.decks.played import with_played
from sketchglass_host.decks.shipped import PICTURES, STEM_BY_LANGUAGE, STEMS, builtin_files
from sketchglass_host.errors import UserError
from sketchglass_host.usb.decks import StoredDeck, deck_sizes, what_to_remove, whole_deck
from sketchglass_host.usb.files import Files, Progress, Space, is_plain_path, kib

KEPT_PROGRAM_FOLDER = "before-sketchglass"
WIFI_WARNING = (
    "settings.toml names a Wi-Fi network. Joining it moves the radio to another channel, where "
    "the other unit cannot hear it: delete the CIRCUITPY_WIFI_SSID line."
)
_ADDED = "Added the built-in deck {!r}."
# CircuitPython would run this instead of code.py.
_RIVAL_PROGRAM = "code.txt"
_SAMPLE_PROGRAM = b'print("Hello World!")'
_SETTING = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*(\w+)[ \t]*=[^\r\n]*", re.MULTILINE)
_HEAP_SIZE = re.compile(
    rb'(?mi)^[ \t]*CIRCUITPY_HEAP_START_SIZE[ \t]*=[ \t]*"?(0x[\da-f]+|\d[\d_]*)'
)
_FIRST_SPI_SETTING = re.compile(rb"^(SKETCHGLASS_SPI_MHZ = )24\b", re.MULTILINE)
# A deck keeps its CRC-32 when a letter changes, so these are the decks that format 1 meant.
_FORMAT_1_DECKS = {
    0x09D181B3: "3aa0ffc7a52f1e043e29a20c503005d2fc30153e",
    0x46FD8B2D: "fc3b45f67b4e6f4c1702ba925cf827629469eda2",
}


@dataclass
class Update:
    write: dict[str, bytes] = field(default_factory=dict)
    remove: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rooms: list[str] = field(default_factory=list)
    """Those that had to be set aside."""


@dataclass(frozen=True)
class Record:
    """What the last install wrote."""

    version: str | None = None
    crcs: dict[str, int | str] = field(default_factory=dict)
    """Each file's SHA-1, or in format 1 its CRC-32."""

    def wrote(self, path: str, data: bytes) -> bool:
        noted, digest = self.crcs.get(path), drive.digest(data)
        if isinstance(noted, int):
            return noted == zlib.crc32(data) and _FORMAT_1_DECKS.get(noted, digest) == digest
        return noted == digest


def read_record(files: Files) -> Record:
    try:
        record = json.loads(files.read_if_there(drive.RECORD_FILE) or b"")
        return Record(str(record["version"]), dict(record["files"]))
    except (ValueError, KeyError, TypeError, RecursionError):
        return Record()


def names_wifi(settings: bytes) -> bool:
    return b"CIRCUITPY_WIFI_SSID" in _SETTING.findall(settings)


def raised_heap_size(settings: bytes) -> int | None:
    """The shipped heap size, if these settings ask for more."""
    shipped = (drive.firmware_root() / drive.SETTINGS_FILE).read_bytes()
    most = int(_HEAP_SIZE.findall(shipped)[0])
    sizes = [size.replace(b"_", b"").lower() for size in _HEAP_SIZE.findall(settings)]
    return most if any(int(size, 16 if b"x" in size else 10) > most for size in sizes) else None


def plan_update(
    files: Files,
    kind: str,
    builtin_decks: bool = False,
    board: str | None = None,
    dealer: Callable[[], Dealer] = Dealer,
    compiled: bool = False,
    languages: Collection[str] = (),
    pc_language: str | None = None,
) -> Update:
    """Works out which files an install must write and remove.

    `dealer` gives the unit's used words, so that a renewed deck keeps them. The unit gets the decks
    of `languages`. Without any, it gets that of `pc_language`, unless the user has removed it
    before.
    """
    record, present = read_record(files), deck_sizes(files)
    decks = _builtin_decks_for({*record.crcs, *present}, languages or [pc_language])
    shipped = drive.drive_files(kind, board, compiled, decks=decks)
    put_back = STEMS if builtin_decks else [STEM_BY_LANGUAGE[code] for code in languages]
    update = Update(files.differing(shipped), _stale(files, shipped, record))
    _keep_pairing(files, update)
    _keep_settings(files, update, record)
    _keep_decks(files, update, record, present, set(map(_deck_path, put_back)), dealer)
    _keep_other_program(files, update, record)
    # A fresh board runs none of it until all is there, and keeps showing its drive until boot.py.
    for path in (*drive.START_FILES, drive.RECORD_FILE):
        if path in update.write:
            update.write[path] = update.write.pop(path)
    return update


def leave_out_decks(files: Files, update: Update, reserved: int) -> None:
    """Takes new built-in decks out of an update until it fits and leaves `reserved` bytes free.

    Pictures goes first. The unit is left at least one deck, and loses none that it has.
    """
    present, space = deck_sizes(files), files.space()
    space = replace(space, free=space.free - reserved)
    new = [path for path in map(_deck_path, STEMS) if path in update.write and path not in present]
    new.sort(key=_deck_path(PICTURES).__eq__)
    while len(new) > (not present) and _batches(files, update, space)[1]:
        name = Deck(io.BytesIO(update.write.pop(new.pop()))).name
        update.notes.remove(_ADDED.format(name))
        update.notes.append(
            f"Left out the built-in deck {name!r}, because the drive is too full. Once there is "
            "room, `sketchglass install table --builtin-decks` adds it."
        )


def carry_out(files: Files, update: Update, progress: Progress | None = None) -> None:
    """Applies an update: in one step if old and new fit side by side, else in as few as fit."""
    space = files.space()
    if not update.write or space.needed_for(update.write) <= space.free:
        files.commit(update.write, update.remove, progress)
        return
    batches, short = _batches(files, update, space)
    if short:
        decks = [
            StoredDeck(path, size, PurePosixPath(path).name)
            for path, size in deck_sizes(files).items()
        ]
        raise UserError(
            f"The install does not fit, so nothing was written: the board needs {kib(short)} more "
            f"room. {what_to_remove(files, decks)}"
        )
    files.commit({}, update.remove)
    done, total = 0, sum(map(len, update.write.values()))
    for batch in batches:
        files.commit(batch)
        done += sum(map(len, batch.values()))
        if progress:
            progress(done, total)


def _batches(files: Files, update: Update, space: Space) -> tuple[list[dict[str, bytes]], int]:
    """The files in groups that each fit beside their old versions, and the bytes that lack."""
    found = files.checksums([*update.write, *update.remove])
    held = {path: drive.rounded(size, space.cluster) for path, (size, _) in found.items()}
    free = space.free + sum(held.get(path, 0) for path in update.remove)
    batches: list[dict[str, bytes]] = [{}]
    short = 0
    for path, data in update.write.items():
        if batches[-1] and space.needed_for(batches[-1] | {path: data}) > free:
            free += sum(held.get(name, 0) for name in batches[-1])
            free -= drive.space_taken(batches[-1], space.cluster)
            batches.append({})
        batches[-1][path] = data
        short = max(short, space.needed_for(batches[-1]) - free)
    return batches, short


def _stale(files: Files, shipped: dict[str, bytes], record: Record) -> list[str]:
    libraries = [path for path in record.crcs if path.startswith("lib/") and is_plain_path(path)]
    found = [
        *files.listing("lib/sketchglass"),
        # Another program's fonts may share the folder.
        *(path for path in files.listing("fonts") if path.endswith(".sgf")),
        *files.checksums(set(libraries) - set(shipped)),
    ]
    return sorted(set(found) - set(shipped))


def _keep_pairing(files: Files, update: Update) -> None:
    size, _ = files.checksums([drive.PAIRING_FILE]).get(drive.PAIRING_FILE, (0, 0))
    if size >= pairing.SIZE:
        update.write.pop(drive.PAIRING_FILE, None)


def _keep_settings(files: Files, update: Update, record: Record) -> None:
    if drive.SETTINGS_FILE not in update.write:
        return
    own = files.read_if_there(drive.SETTINGS_FILE) or b""
    if not own.strip() or record.wrote(drive.SETTINGS_FILE, own):
        return
    shipped = update.write.pop(drive.SETTINGS_FILE)
    # The first release shipped a clock that the chip cannot make.
    mended = _FIRST_SPI_SETTING.sub(rb"\g<1>20", own)
    if (merged := with_missing_settings(mended, shipped)) != own:
        update.write[drive.SETTINGS_FILE] = merged
    update.notes.append("Kept the settings that the unit already had.")
    if names_wifi(own):
        update.notes.append(WIFI_WARNING)


def with_missing_settings(own: bytes, shipped: bytes) -> bytes:
    # CircuitPython would miss a setting after a byte order mark, or under a [section].
    own = own.removeprefix(codecs.BOM_UTF8)
    present = set(_SETTING.findall(own))
    missing = [line[0] + b"\n" for line in _SETTING.finditer(shipped) if line[1] not in present]
    return b"".join(missing) + own


def _deck_path(stem: str) -> str:
    return f"{drive.DECKS_FOLDER}/{stem}{SUFFIX}"


def _builtin_decks_for(
    known_paths: Collection[str], languages: Collection[str | None]
) -> dict[str, bytes] | None:
    """The decks of these languages, and those that the unit has or had. None: the usual ones.

    A removed deck is included so that it stays in the install record, which keeps it removed.
    """
    stems = {STEM_BY_LANGUAGE[code] for code in languages if code}
    stems.update(stem for stem in STEM_BY_LANGUAGE.values() if _deck_path(stem) in known_paths)
    return builtin_files({*stems, PICTURES}) if stems else None


def _keep_decks(
    files: Files,
    update: Update,
    record: Record,
    present: Collection[str],
    put_back: Collection[str],
    dealer: Callable[[], Dealer],
) -> None:
    """Plans to renew each built-in deck, unless the user has removed or replaced it."""
    room = MOST_DECKS - len(present)
    for path in [path for path in update.write if path.startswith(f"{drive.DECKS_FOLDER}/")]:
        if path in present:
            data = files.read(path)
            old = whole_deck(data)
            if old is None:
                continue
            if old.built_in or record.wrote(path, data):
                update.write[path] = with_played(update.write[path], data, dealer())
                if update.write[path] == data:
                    del update.write[path]
                continue
            if path in put_back:
                update.notes.append(f"Kept {path}: it is yours. Remove it to get the built-in one.")
        elif path in put_back or path not in record.crcs:
            if (room := room - 1) >= 0:
                deck = Deck(io.BytesIO(update.write[path]))
                update.notes.append(_ADDED.format(deck.name))
                continue
            update.notes.append(f"Left out {path}: a unit holds at most {MOST_DECKS} decks.")
        del update.write[path]


def _keep_other_program(files: Files, update: Update, record: Record) -> None:
    replaced = [] if record.version else [p for p in drive.START_FILES if p in update.write]
    for path in (*replaced, _RIVAL_PROGRAM):
        program = files.read_if_there(path)
        if program is None:
            continue
        if path == _RIVAL_PROGRAM:
            update.remove.append(path)
        if program.strip() not in (b"", _SAMPLE_PROGRAM) and b"sketchglass" not in program.lower():
            update.write[f"{KEPT_PROGRAM_FOLDER}/{path}"] = program
            update.notes.append(f"Moved the board's own {path} to {KEPT_PROGRAM_FOLDER}/.")
