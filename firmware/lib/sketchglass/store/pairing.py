"""The pairing file: the other unit's radio address and the key that the two share."""

import struct
from binascii import crc32

PATH = "/state/pairing.bin"
SIZE = 32
_MAGIC = b"SGPR\x01\x00"


def blank_file() -> bytes:
    return bytes(SIZE)


def paired_file(peer_mac: bytes, key: bytes) -> bytes:
    """Each unit's file names the other unit's address; both hold the same key."""
    if len(peer_mac) != 6 or len(key) != 16:
        raise ValueError("a pairing is a 6-byte address and a 16-byte key")
    record = _MAGIC + bytes(peer_mac) + bytes(key)
    return record + struct.pack("<I", crc32(record))


def parse(data: bytes) -> "tuple[bytes, bytes] | None":
    """The address and key, or None for a blank or damaged file."""
    if len(data) < SIZE or data[:SIZE] != paired_file(data[6:12], data[12:28]):
        return None
    return data[6:12], data[12:28]


def load(path: str) -> "tuple[bytes, bytes] | None":
    try:
        with open(path, "rb") as file:
            return parse(file.read(SIZE))
    except OSError:
        return None


def save(path: str, peer_mac: bytes, key: bytes) -> bool:
    """False if the drive refuses, as it does while a PC has it."""
    # Overwriting in place leaves the drive's allocation table alone, so a power cut cannot
    # cost other files. Creating the file is for a drive that has lost it.
    for mode in ("r+b", "wb"):
        try:
            with open(path, mode) as file:
                file.write(paired_file(peer_mac, key))
            return True
        except OSError:
            pass
    return False
