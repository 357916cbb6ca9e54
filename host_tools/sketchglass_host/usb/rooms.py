"""Creates and checks a unit's rooms (see store/room.py). The board does it: on_board/rooms.py."""

from sketchglass.boards.descriptions import Description
from sketchglass.store import room
from sketchglass_host.rooms import BOARD_LABEL, room_files, rooms_of, size_of
from sketchglass_host.usb.files import Files, kib
from sketchglass_host.usb.update import Update

_NO_SPACE = (
    "The drive has no {} in one piece, which the unit needs to store drawings and its pairing "
    "safely. Remove a deck, and install again."
)
UNCHECKED = (
    "The board has not checked the space that it stores drawings and its pairing in. Until it "
    "has, a power cut while it stores one can damage other files. Run `sketchglass install {}` "
    "once more, with the unit's serial port available."
)


def missing_rooms(files: Files, unit: Description) -> list[str]:
    """The names of the rooms that are absent, or too small, as after a pad became a table unit."""
    blocks = rooms_of(unit)
    return [name for name in blocks if files.size_of(room.path_of(name)) < size_of(blocks[name])]


def space_for_missing_rooms(files: Files, unit: Description) -> int:
    """In bytes, with each room's gap file and folder."""
    blocks = rooms_of(unit)
    return sum(size_of(blocks[name]) + 2 * room.MARGIN for name in missing_rooms(files, unit))


def unchecked_rooms(files: Files, unit: Description) -> list[str]:
    """The names of the rooms that the board did not place itself."""
    labelled = room_files(unit)
    gaps = {f"{room.FOLDER}/{name}.gap": name for name in rooms_of(unit)}
    return [gaps[gap] for gap in files.differing({gap: labelled[gap] for gap in gaps})]


def make_rooms_on_board(files: Files, unit: Description, update: Update) -> None:
    """Has the board create its rooms, over serial. One that may be fragmented is made anew."""
    doubtful = {*missing_rooms(files, unit), *unchecked_rooms(files, unit)}
    for name in rooms_of(unit):
        if name in doubtful or not files.is_unbroken(room.path_of(name)):
            _make(files, unit, name, BOARD_LABEL, update)


def make_rooms_from_pc(files: Files, unit: Description, update: Update) -> None:
    """Creates the rooms through the mounted drive, for when the serial port cannot be used."""
    for name in missing_rooms(files, unit):
        _make(files, unit, name, b"", update)
    if unchecked_rooms(files, unit):
        update.notes.append(UNCHECKED.format("pad" if unit.kind == "pad" else "table"))


def _make(files: Files, unit: Description, name: str, label: bytes, update: Update) -> None:
    path, size = room.path_of(name), size_of(rooms_of(unit)[name])
    if files.set_aside(path, size, label):
        update.rooms.append(path)
    else:
        update.notes.append(_NO_SPACE.format(kib(size)))
