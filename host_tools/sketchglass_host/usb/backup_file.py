"""The backup file (docs/formats/backup.md)."""

import io
import json
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from sketchglass import VERSION
from sketchglass.store.journal import LIMIT as SAVE_LIMIT
from sketchglass_host import drive
from sketchglass_host.errors import UserError
from sketchglass_host.usb.files import is_plain_path

FORMAT = "sketchglass backup"
FORMAT_VERSION = 1
SINGLE_FILES = (drive.NAMES_FILE, drive.NAMES_FONT_FILE, drive.SETTINGS_FILE, drive.PAIRING_FILE)
FOLDERS = (drive.DECKS_FOLDER, drive.DRAWINGS_FOLDER)
MOST_BYTES = 4 << 20
MOST_MEMBERS = 2000

_INDEX = "backup.json"
_SAVE = "save.bin"
_DRIVE = "drive/"
_IN_FOLDER = re.compile(rf"({'|'.join(FOLDERS)})/[^./][^/]{{0,63}}")


@dataclass(frozen=True)
class Backup:
    role: str
    uid: str
    files: dict[str, bytes]
    save: bytes | None = None

    def in_folder(self, folder: str) -> dict[str, bytes]:
        return {path: data for path, data in self.files.items() if path.startswith(f"{folder}/")}


def belongs(path: str) -> bool:
    """Whether a backup may hold this file. Few are allowed, so that a backup cannot carry code."""
    return path in SINGLE_FILES or bool(_IN_FOLDER.fullmatch(path) and is_plain_path(path))


def pack(backup: Backup) -> bytes:
    members = {_DRIVE + path: data for path, data in backup.files.items()}
    if backup.save:
        members[_SAVE] = backup.save
    index = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "made_by": VERSION,
        "role": backup.role,
        "uid": backup.uid,
        "members": list(members),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in {_INDEX: json.dumps(index, indent=1).encode(), **members}.items():
            archive.writestr(name, data)
    return packed.getvalue()


def read_backup(path: Path) -> Backup:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        if len(data) > MOST_BYTES:
            raise ValueError("it is too large")
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _unpack(archive, path)
    except (KeyError, TypeError, RecursionError):
        reason = "a part is missing"
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        reason = str(error)
    raise UserError(
        f"{path} is not a whole Sketchglass backup ({reason}). Give a file that `sketchglass "
        "backup` made."
    )


def _unpack(archive: zipfile.ZipFile, path: Path) -> Backup:
    entries = archive.infolist()
    if len(entries) > MOST_MEMBERS or sum(entry.file_size for entry in entries) > MOST_BYTES:
        raise ValueError("it is too large")
    index = json.loads(_member(archive, _INDEX))
    if index["format"] != FORMAT:
        raise ValueError("it is of another kind")
    if index["version"] != FORMAT_VERSION:
        raise UserError(
            f"{path} has format version {index['version']!r}, which this release does not know. "
            "Update sketchglass and try again."
        )
    if index["role"] not in ("table", "pad"):
        raise ValueError("it names no unit")
    members = {name: _member(archive, name) for name in dict.fromkeys(index["members"])}
    save = members.pop(_SAVE, None)
    if save and len(save) > SAVE_LIMIT:
        raise ValueError("its saved game is too large")
    for name in members:
        if not name.startswith(_DRIVE) or not belongs(name.removeprefix(_DRIVE)):
            raise ValueError(f"{name!r} does not belong in it")
    files = {name.removeprefix(_DRIVE): data for name, data in members.items()}
    return Backup(index["role"], str(index["uid"]), files, save)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unknown way")
    with archive.open(entry) as member:
        # With a limit, so that no more is unpacked than the entry declares.
        return member.read(entry.file_size + 1)
