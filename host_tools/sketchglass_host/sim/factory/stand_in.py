"""An image with the layout of a CircuitPython .bin but no code, for flashing simulated boards."""

import hashlib
import random
import struct
from functools import reduce
from operator import xor

from ...setup.image import PARTITIONS_OFFSET, PROGRAM_MAGIC, PROGRAM_OFFSET
from ...setup.targets import TARGETS, Chip
from ..machine.boards import BUILD_DATE, BUILDS, VERSION_TEXT

_FILLER_BYTES = 40_000
_LOAD_ADDRESS = 0x3C000020


def stand_in_image(board_id: str, version: str | None = VERSION_TEXT) -> bytes:
    """A dummy flash image for that board. With no `version`, its program is not CircuitPython."""
    target = TARGETS[board_id]
    text = f"Adafruit CircuitPython {version} on {BUILD_DATE}; {BUILDS[board_id].machine}"
    text = f"{text}\0{board_id}\0" if version else ""
    partition = struct.pack("<2sBBII20s", b"\xaa\x50", 0, 0x10, PROGRAM_OFFSET, 2 << 20, b"ota_0")
    checksum = b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(partition, usedforsecurity=False).digest()
    filler = random.Random(board_id).randbytes(_FILLER_BYTES)
    image = b""
    for offset, part in (
        (target.chip.bootloader_offset, _program(target.chip, b"bootloader")),
        (PARTITIONS_OFFSET, partition + checksum),
        (PROGRAM_OFFSET, _program(target.chip, filler + text.encode())),
    ):
        image = image.ljust(offset, b"\xff") + part
    return image


def _program(chip: Chip, contents: bytes) -> bytes:
    """Packs a program in Espressif's format: a header, one segment, a checksum and a SHA-256."""
    contents += bytes(-len(contents) % 4)
    header = struct.pack("<BB10xH9xB", PROGRAM_MAGIC, 1, chip.image_id, True)
    data = header + struct.pack("<II", _LOAD_ADDRESS, len(contents)) + contents
    data += bytes(15 - len(data) % 16) + bytes([reduce(xor, contents, 0xEF)])
    return data + hashlib.sha256(data).digest()
