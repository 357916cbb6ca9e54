"""The pairing: the other unit's radio address and the key that the two share.

A PC writes it to a file. The unit writes it to its shelf, where it counts until the file changes.
A table unit has up to five, one after the other in both places.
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
MOST_PADS = 5
_ENTRY = 1 + 3 * SIZE  # of the slot, for one pairing
_MAGIC = b"SGPR\x01\x00"


def blank_file() -> bytes:
    return bytes(SIZE)


def paired_file(peer_mac: bytes, key: bytes) -> bytes:
    """The bytes of a pairing file: the other unit's address, and the key that both share."""
    if len(peer_mac) != 6 or len(key) != 16:
        raise ValueError("a pairing is a 6-byte address and a 16-byte key")
    record = _MAGIC + bytes(peer_mac) + bytes(key)
    return record + struct.pack("<I", crc32(record))


def parse(data: bytes) -> "Peer | None":
    """The address and key, or None for a blank or damaged file."""
    if len(data) < SIZE or not data[0] or data[:SIZE] != paired_file(data[6:12], data[12:28]):
        return None
    return data[6:12], data[12:28]


def in_use(file: bytes, slot: "bytes | None", number: int = 0) -> "tuple[Peer | None, Peer | None]":
    """The pairing with that number, and a new one that was being tried when the power went."""
    file, slot = file[number * SIZE :], slot and slot[number * _ENTRY :]
    if slot and slot[0] and slot[1 : 1 + SIZE] == _padded(file):
        return parse(slot[1 + SIZE :]), parse(slot[1 + 2 * SIZE :])
    return parse(file), None


class PairingStore:
    """Keeps a unit's pairing in the file at `path`, or, given its drive's `root`, on the shelf.

    On a unit the file is only read: writing it would put the files around it at risk.
    """

    def __init__(self, path: str, root: "str | None" = None, number: int = 0) -> None:
        self.numbers: "list[int]" = []  # of all pairings that `load` found
        self._path, self._root, self._number = path, root, number

    def load(self) -> "tuple[Peer | None, Peer | None]":
        """The pairing, and a new one that was being tried when the power went."""
        slot = None if self._root is None else room.read_slot(self._root, SLOT)
        file = _read(self._path)
        found = [in_use(file, slot, number) for number in range(MOST_PADS)]
        self.numbers = [number for number in range(MOST_PADS) if any(found[number])]
        return found[self._number]

    def first_in_use(self) -> "PairingStore":
        """The store of the pad with the lowest number, which need not be the first."""
        self.load()
        return PairingStore(self._path, self._root, (self.numbers or [0])[0])

    def save(self, peer: "Peer | None", tried: "Peer | None" = None) -> bool:
        """Stores the pairing. False if it cannot be written, as while a PC has the drive."""
        first, second = (paired_file(*one) if one else blank_file() for one in (peer, tried))
        if self._root is not None:
            slot, at = (
                room.read_slot(self._root, SLOT) or bytes(room.SLOT_BYTES),
                self._number * _ENTRY,
            )
            entry = b"\1" + _padded(_read(self._path)[self._number * SIZE :]) + first + second
            return room.write_slot(self._root, SLOT, slot[:at] + entry + slot[at + _ENTRY :])
        try:
            with open(self._path, "wb") as file:
                file.write(first)
        except OSError:
            return False
        return True


class Fixed(PairingStore):
    """A pairing store with a constant peer, for a link over USB, which needs no key."""

    def __init__(self, address: bytes) -> None:
        self._address = address

    def load(self) -> "tuple[Peer | None, Peer | None]":
        return (self._address, b""), None


def on_drive(root: str, number: int = 0) -> PairingStore:
    """The store of the unit whose drive is at `root`, which ends in a slash."""
    return PairingStore(root + PATH[1:], root, number)


def store_at(path: "PairingStore | str") -> PairingStore:
    """For programs that name a store by the path of its file."""
    if isinstance(path, PairingStore):
        return path
    path = str(path)
    root = path[: 1 - len(PATH)]
    on_unit = path == PATH or (path.endswith(PATH) and room.read_slot(root, SLOT) is not None)
    return PairingStore(path, root if on_unit else None)


def load(path: str) -> "Peer | None":
    return store_at(path).load()[0]


def save(path: str, peer_mac: bytes, key: bytes) -> bool:
    return store_at(path).save((peer_mac, key))


def _padded(file: bytes) -> bytes:
    return (file + blank_file())[:SIZE]


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MOST_PADS * SIZE)
    except OSError:
        return b""
