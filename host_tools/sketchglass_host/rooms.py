"""The room that an install sets aside, for what a unit writes away from USB."""

from sketchglass.boards.descriptions import Description
from sketchglass.store import drive_journal, room

_TABLE_SHELF_BLOCKS = 200  # with its margins and folders, 112 KiB
_PAD_SHELF_BLOCKS = 16


def rooms_of(unit: Description) -> dict[str, int]:
    """Each room's name, of up to 8 letters, and its blocks."""
    if unit.kind == "pad":
        return {room.SHELF: _PAD_SHELF_BLOCKS}
    saves = () if unit.has("eeprom") else drive_journal.ROOMS
    return {room.SHELF: _TABLE_SHELF_BLOCKS} | dict.fromkeys(saves, drive_journal.ROOM_BLOCKS)


def size_of(blocks: int) -> int:
    return blocks * room.BLOCK + 2 * room.MARGIN


def room_files(unit: Description) -> dict[str, bytes]:
    """As usb/on_board/rooms.py leaves them, in the order in which they lie on the drive."""
    files = {}
    for name, blocks in rooms_of(unit).items():
        files[f"{room.FOLDER}/{name}.gap"] = bytes(room.MARGIN)
        files[room.path_of(name)] = bytes(size_of(blocks))
    return files


def in_room(path: str) -> bool:
    return path.startswith(f"{room.FOLDER}/")
