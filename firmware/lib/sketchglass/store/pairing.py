"""The pairing: the other unit's radio address and the key that the two share.

A PC writes it to a file. The unit writes it to its shelf, where it counts until the file changes.
"""

import struct
from binascii import crc32

from sketchglass.store import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    Peer = tuple[bytes, bytes]

PATH = "/state/pairing.bin"
SIZE = 32
SLOT = 0
_MAGIC = b"SGPR\x01\x00"


def blank_file() -> bytes:
    return bytes(SIZE)


def paired_file(peer_mac: bytes, key: bytes) -> bytes:
    """Each unit's file names the other unit's address; both hold the same key."""
    if len(peer_mac) != 6 or len(key) != 16:
        raise ValueError("a pairing is a 6-byte address and a 16-byte key")
    record = _MAGIC + bytes(peer_mac) + bytes(key)
    return record + struct.pack("<I", crc32(record))


def parse(data: bytes) -> "Peer | None":
    """The address and key, or None for a blank or damaged file."""
    if len(data) < SIZE or data[:SIZE] != paired_file(data[6:12], data[12:28]):
        return None
    return data[6:12], data[12:28]


def in_use(file: bytes, slot: "bytes | None") -> "tuple[Peer | None, Peer | None]":
    """The pairing, and a new one that was being tried when the power went."""
    if slot and slot[0] and slot[1 : 1 + SIZE] == _padded(file):
        return parse(slot[1 + SIZE :]), parse(slot[1 + 2 * SIZE :])
    return parse(file), None


def load_both(path: str) -> "tuple[Peer | None, Peer | None]":
    slot, path = None, str(path)
    if path.endswith(PATH):
        try:
            with open(_root(path) + room.path_of(room.SHELF), "rb") as file:
                slot = room.Shelf(room.Room(file, False)).rescue(SLOT)
        except (OSError, IndexError):
            pass
    return in_use(_read(path), slot)


def load(path: str) -> "Peer | None":
    return load_both(path)[0]


def save(path: str, peer_mac: bytes, key: bytes) -> bool:
    """False if the drive refuses, as it does while a PC has it."""
    return save_both(path, (peer_mac, key), None)


def save_both(path: str, peer: "Peer | None", tried: "Peer | None") -> bool:
    path = str(path)
    first, second = (paired_file(*one) if one else blank_file() for one in (peer, tried))
    shelf = room.open_shelf(_root(path)) if path.endswith(PATH) else None
    try:
        if shelf:
            shelf.put(SLOT, b"\1" + _padded(_read(path)) + first + second)
            shelf.finish()
        elif path == PATH:
            return False  # on a unit, the file shares its erase sector with others
        else:
            with open(path, "wb") as file:
                file.write(first)
    except OSError:
        return False
    return True


def _root(path: str) -> str:
    return path[: 1 - len(PATH)]


def _padded(file: bytes) -> bytes:
    return (file + blank_file())[:SIZE]


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(SIZE)
    except OSError:
        return b""
