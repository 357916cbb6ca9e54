"""Lists each unit's rooms: the reserved files that it may write to on battery (store/room.py)."""

from sketchglass.boards.descriptions import Description
from sketchglass.store import drive_journal, room

_TABLE_SHELF_BLOCKS = 200  # with its margins and folders, 112 KiB
_PAD_SHELF_BLOCKS = 16
# A room's gap file starts with this if the board placed the room. A PC cannot choose clusters.
BOARD_LABEL = b"Placed and checked by the board.\n"


def rooms_of(unit: Description) -> dict[str, int]:
    """Each room's name, of up to 8 letters, and its blocks."""
    if unit.kind == "pad":
        return {room.SHELF: _PAD_SHELF_BLOCKS}
    saves = () if unit.has("eeprom") else drive_journal.ROOMS
    return {room.SHELF: _TABLE_SHELF_BLOCKS} | dict.fromkeys(saves, drive_journal.ROOM_BLOCKS)


def size_of(blocks: int) -> int:
    return blocks * room.BLOCK + 2 * room.MARGIN


def room_files(unit: Description) -> dict[str, bytes]:
    """The rooms' files as the board makes them, in the order in which they lie on the drive."""
    files = {}
    for name, blocks in rooms_of(unit).items():
        files[f"{room.FOLDER}/{name}.gap"] = BOARD_LABEL.ljust(room.MARGIN, b"\0")
        files[room.path_of(name)] = bytes(size_of(blocks))
    return files


def in_room(path: str) -> bool:
    return path.startswith(f"{room.FOLDER}/")
