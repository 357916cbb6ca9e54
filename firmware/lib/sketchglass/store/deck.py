"""Reads .sgd decks by seeking, so memory does not depend on size (docs/formats/deck.md)."""

import os
import struct
from binascii import crc32

from sketchglass.text.font import Font
from sketchglass.text.layout import TERM_FONTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

MAGIC = b"SGD"
VERSION = 1
SUFFIX = ".sgd"
MOST_DECKS = 8
CATEGORIES = (None, "P", "O", "A", "D", "AP")
DIFFICULTIES = (None, "easy", "medium", "hard")

# Magic, version, CRC of the rest of the file; then FIELDS.
PREAMBLE = "<3sBI"
PREAMBLE_SIZE = 8
# File size, id, terms, flags, groups, bytes of name, bytes of language, three font offsets.
FIELDS = "<IIHBBBBIII"
FIELDS_SIZE = 26
HAS_MARKS = 0x01
MARKED = 0x80
BLOCK_TERMS = 16
_LARGEST_BLOCK = BLOCK_TERMS * (2 + 255 + 127) + 4


class DeckError(ValueError):
    pass


class Term:
    def __init__(
        self,
        text: str,
        initial: str,
        category: "str | None",
        difficulty: "str | None",
        all_play: bool,
    ) -> None:
        self.text = text
        self.initial = initial
        self.category = category
        self.difficulty = difficulty
        self.all_play = all_play  # marked with a triangle


def _text(data: bytes) -> str:
    try:
        return str(data, "utf-8")
    except UnicodeError:
        raise DeckError("text is damaged")


def _checked(data: bytes, seed: int) -> bytes:
    """Returns what stands before the CRC at the end of `data`."""
    if crc32(data[:-4], seed) != int.from_bytes(data[-4:], "little"):
        raise DeckError("wrong checksum")
    return data[:-4]


class Deck:
    def __init__(self, file: "BinaryIO") -> None:
        self._file = file
        self.file_name = ""  # set by open_decks
        magic, version, self._crc = struct.unpack(PREAMBLE, self._read(0, PREAMBLE_SIZE))
        if magic != MAGIC:
            raise DeckError("not a deck")
        if version != VERSION:
            raise DeckError(f"format version {version} is unknown to this release")
        fields: "tuple[int, ...]" = struct.unpack(FIELDS, self._read(PREAMBLE_SIZE, FIELDS_SIZE))
        self._size, self.id, self.count, flags, groups, name_size, language_size = fields[:7]
        self._fonts = fields[7:]
        self.has_marks = bool(flags & HAS_MARKS)
        language_at = FIELDS_SIZE + name_size
        groups_at = language_at + language_size
        header_size = groups_at + 4 * groups + 4
        header = _checked(self._read(PREAMBLE_SIZE, header_size), 0)
        if file.seek(0, 2) != self._size:
            raise DeckError("wrong size")
        self.name = _text(header[FIELDS_SIZE:language_at])
        self.language = _text(header[language_at:groups_at])
        self.groups = self._read_groups(header[groups_at:])
        self._index_at = PREAMBLE_SIZE + header_size

    def _read(self, offset: int, size: int) -> bytes:
        try:
            self._file.seek(offset)
            data = self._file.read(size)
        except (OSError, OverflowError):
            raise DeckError("cannot be read")
        if len(data) != size:
            raise DeckError("cut short")
        return data

    def _read_groups(self, table: bytes) -> "list[tuple[str | None, str | None, int, int]]":
        groups = []
        start = 0
        for at in range(0, len(table), 4):
            category, difficulty, count = struct.unpack_from("<BBH", table, at)
            if category >= len(CATEGORIES) or difficulty >= len(DIFFICULTIES) or not count:
                raise DeckError("unknown group")
            groups.append((CATEGORIES[category], DIFFICULTIES[difficulty], start, count))
            start += count
        if not start or start != self.count:
            raise DeckError("groups do not add up")
        return groups

    def verify(self) -> None:
        crc = 0
        for at in range(PREAMBLE_SIZE, self._size, 1024):
            crc = crc32(self._read(at, min(1024, self._size - at)), crc)
        if crc != self._crc:
            raise DeckError("wrong checksum")

    def term(self, index: int) -> Term:
        if not 0 <= index < self.count:
            raise DeckError("no such term")
        number = index // BLOCK_TERMS
        start, end = struct.unpack("<II", self._read(self._index_at + 4 * number, 8))
        if end > self._size or not 4 < end - start <= _LARGEST_BLOCK:
            raise DeckError("index is damaged")
        block = _checked(self._read(start, end - start), number)
        at = text_at = initial_at = flags = 0
        for _ in range(index % BLOCK_TERMS + 1):
            text_at = at + 2
            if text_at > len(block):
                raise DeckError("term is missing")
            flags = block[at + 1]
            initial_at = text_at + block[at]
            at = initial_at + (flags & ~MARKED)
        if at > len(block) or initial_at == text_at:
            raise DeckError("term is missing")
        group = [group for group in self.groups if group[2] <= index][-1]
        text, initial = _text(block[text_at:initial_at]), _text(block[initial_at:at])
        return Term(text, initial, group[0], group[1], bool(flags & MARKED))

    def extra_font(self, size_name: str) -> "Font | None":
        """The glyphs that the deck brings for one of TERM_FONTS. They share the deck's file."""
        start = self._fonts[TERM_FONTS.index(size_name)]
        if not start:
            return None
        try:
            return Font(self._file, start)
        except (ValueError, OSError, OverflowError):
            raise DeckError("font is damaged")

    def close(self) -> None:
        self._file.close()


def _open_verified(path: str) -> Deck:
    file = open(path, "rb")
    try:
        deck = Deck(file)
        deck.verify()
        return deck
    except (DeckError, OSError):
        file.close()
        raise


def open_decks(folder: str) -> "tuple[list[Deck], list[str]]":
    """The first MOST_DECKS whole decks by file name, and the names of the damaged files."""
    decks: "list[Deck]" = []
    damaged = []
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        names = []
    for name in names:
        # macOS leaves a "._name.sgd" beside each file that it copies.
        if name.lower().endswith(SUFFIX) and name[0] != "." and len(decks) < MOST_DECKS:
            try:
                deck = _open_verified(f"{folder}/{name}")
                deck.file_name = name
                # The choice of deck is saved by name, so no two may share one.
                if deck.name in [other.name for other in decks]:
                    deck.name = name
                decks.append(deck)
            except (DeckError, OSError):
                damaged.append(name)
    return decks, damaged
