"""Reads a CircuitPython image, .bin or .uf2, and checks that it is whole and the right one.

A .bin is the flash from address 0: bootloader, partition table and program. A .uf2 holds only the
program. The checks find damage and mix-ups, but cannot tell who made the file.
"""

import hashlib
import re
import struct
from dataclasses import dataclass
from pathlib import Path

from sketchglass_host.errors import UserError
from sketchglass_host.setup.targets import TARGETS, Target
from sketchglass_host.usb.boards import RECOMMENDED_VERSION

PARTITIONS_OFFSET = 0x8000
PROGRAM_OFFSET = 0x10000
MOST_BYTES = 16 << 20
PROGRAM_MAGIC = 0xE9
UF2_BLOCK = struct.Struct("<8I476sI")
UF2_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)

_HEADER_BYTES = 24
_UF2_HAS_FAMILY = 0x2000
_UF2_PAYLOAD = 256
_BANNER = re.compile(rb"Adafruit CircuitPython ([\w.+-]{1,60}) on [\d-]+; ([ -~]{1,100})")


@dataclass(frozen=True)
class Image:
    """A checked CircuitPython image."""

    target: Target
    version: str
    program: bytes
    flash: bytes | None
    """The whole .bin, which esptool needs. None if the file was a .uf2."""

    def as_uf2(self) -> bytes:
        """The program in the form that a UF2 bootloader's drive takes."""
        first, second, last = UF2_MAGIC
        starts = range(0, len(self.program), _UF2_PAYLOAD)
        family = self.target.chip.uf2_family
        return b"".join(
            UF2_BLOCK.pack(
                *(first, second, _UF2_HAS_FAMILY, start, _UF2_PAYLOAD, number, len(starts), family),
                self.program[start : start + _UF2_PAYLOAD],
                last,
            )
            for number, start in enumerate(starts)
        )


def read_image(path: Path) -> Image:
    with path.open("rb") as file:
        return recommended_image(file.read(MOST_BYTES + 1), str(path))


def recommended_image(data: bytes, source: str) -> Image:
    """Refuses all but the recommended version for one of the kit's boards, naming `source`."""
    try:
        image = parse_image(data)
    except ValueError as error:
        raise UserError(f"{source} cannot be used: {error}.") from None
    if image.version != RECOMMENDED_VERSION:
        raise UserError(
            f"{source} is CircuitPython {image.version}, and the kit needs {RECOMMENDED_VERSION}."
        )
    return image


def parse_image(data: bytes) -> Image:
    """Reads an image of any CircuitPython version. Raises ValueError with the reason."""
    if len(data) > MOST_BYTES:
        raise ValueError("it is larger than any board's memory")
    is_uf2 = data.startswith(struct.pack("<2I", *UF2_MAGIC[:2]))
    chip_id, program = checked_program(_from_uf2(data) if is_uf2 else data[PROGRAM_OFFSET:])
    banner = _BANNER.search(program)
    if not banner:
        raise ValueError("it holds another program, not CircuitPython")
    for target in TARGETS.values():
        if target.chip.image_id == chip_id and target.board_id.encode() + b"\0" in program:
            break
    else:
        raise ValueError(f"it is for another board, the {banner[2].decode()}")
    if not is_uf2:
        checked_program(data[target.chip.bootloader_offset : PARTITIONS_OFFSET])
        _check_partitions(data[PARTITIONS_OFFSET:PROGRAM_OFFSET])
    return Image(target, banner[1].decode(), program, None if is_uf2 else data)


def checked_program(data: bytes) -> tuple[int, bytes]:
    """The chip id and the bytes of the ESP32 program at the start of `data`.

    Its header and segments are followed by a checksum byte, padded to 16, and their SHA-256.
    """
    if len(data) < _HEADER_BYTES or data[0] != PROGRAM_MAGIC:
        raise ValueError("it is not a CircuitPython .bin or .uf2 file for an ESP32")
    end = _HEADER_BYTES
    for _ in range(data[1]):
        end += 8 + int.from_bytes(data[end + 4 : end + 8], "little")
    end += 16 - end % 16
    if len(data) < end + 32:
        raise ValueError("its end is missing")
    if hashlib.sha256(data[:end]).digest() != data[end : end + 32]:
        raise ValueError("it is damaged")
    return int.from_bytes(data[12:14], "little"), data[: end + 32]


def _check_partitions(table: bytes) -> None:
    """A partition table has entries of 32 bytes each, and then one that ends in their MD5."""
    end = 0
    while table[end : end + 2] == b"\xaa\x50":
        end += 32
    if hashlib.md5(table[:end], usedforsecurity=False).digest() != table[end + 16 : end + 32]:
        raise ValueError("it is damaged")


def _from_uf2(data: bytes) -> bytes:
    if len(data) % UF2_BLOCK.size:
        raise ValueError("its end is missing")
    program = bytearray()
    for first, second, _, address, size, _, _, _, payload, last in UF2_BLOCK.iter_unpack(data):
        if (first, second, last) != UF2_MAGIC:
            raise ValueError("it is damaged")
        if address != len(program):
            raise ValueError("it is damaged, or not for an ESP32")
        program += payload[:size]
    return bytes(program)
