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
VERSION = 2
SUFFIX = ".sgd"
MOST_DECKS = 8
MOST_GROUPS = 64  # each has a cursor in the save record
PICTURE_SIDE = 80
CLUE_HEIGHT = 32
_ROW_BYTES = PICTURE_SIDE // 4
CATEGORIES = (None, "P", "O", "A", "D", "AP")
DIFFICULTIES = (None, "easy", "medium", "hard")

# Magic, version, CRC of the rest of the file; then FIELDS.
PREAMBLE = "<3sBI"
PREAMBLE_SIZE = 8
# File size, id, terms, flags, groups, two bytes that size the names, three font offsets.
FIELDS = "<IIHBBBBIII"
FIELDS_SIZE = 26
# Category, difficulty and terms; from version 2 also the theme and the terms already played.
GROUP = ("", "<BBH", "<BBHBH")
HAS_MARKS, BUILT_IN = 0x01, 0x02
MARKED, HAS_PICTURE = 0x80, 0x40
BLOCK_TERMS = 16
_LARGEST_BLOCK = BLOCK_TERMS * (3 + 255 + 63 + 255 + 6) + 4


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
        hint: str = "",
        picture: bytes = b"",
    ) -> None:
        self.text = text
        self.initial = initial
        self.category = category
        self.difficulty = difficulty
        self.all_play = all_play  # marked with a triangle
        self.hint = hint
        self.picture = picture  # compressed

    @property
    def rows(self) -> bytes:
        """The picture, unpacked by `picture_rows`. Empty if there is none."""
        return bytes((self.picture and picture_rows(self.picture)) or b"")  # boards give bytearrays

    @property
    def clue(self) -> bytes:
        """The top two fifths of the pictured thing: a hint for those who cannot read a letter."""
        rows = self.rows
        first = (len(rows) - len(rows.lstrip(b"\0"))) // _ROW_BYTES
        height = (len(rows.rstrip(b"\0")) + _ROW_BYTES - 1) // _ROW_BYTES - first
        height = height * CLUE_HEIGHT // PICTURE_SIDE
        return rows[first * _ROW_BYTES : (first + height) * _ROW_BYTES]


def picture_rows(picture: bytes) -> "bytes | None":
    """Decompresses a card's picture, or returns None if it is damaged.

    It has four pixels a byte, the first in the lowest bits, from 0 (paper) to 3 (ink).
    """
    import zlib  # here, since MicroPython lacks it and must still read decks

    try:
        rows = zlib.decompress(picture)
    except Exception:  # ValueError on the boards, zlib.error on CPython
        return None
    return rows if len(rows) == PICTURE_SIDE * _ROW_BYTES else None


def _text(data: bytes) -> str:
    try:
        return str(data, "utf-8")
    except UnicodeError:
        raise DeckError("text is damaged")


def _checked(data: bytes, seed: int) -> bytes:
    """Checks the CRC at the end of `data`, and returns the bytes before it. Raises DeckError."""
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
        if not 0 < version <= VERSION:
            raise DeckError(f"format version {version} is unknown to this release")
        self.version: int = version
        fields: "tuple[int, ...]" = struct.unpack(FIELDS, self._read(PREAMBLE_SIZE, FIELDS_SIZE))
        self._size, self.id, self.count, flags, groups, low, high = fields[:7]
        self._fonts = fields[7:]
        self.has_marks = bool(flags & HAS_MARKS)
        self.built_in = bool(flags & BUILT_IN)
        groups_at = FIELDS_SIZE + low + (high if version == 1 else high << 8)
        header_size = groups_at + struct.calcsize(GROUP[version]) * groups + 4
        header = _checked(self._read(PREAMBLE_SIZE, header_size), 0)
        if file.seek(0, 2) != self._size:
            raise DeckError("wrong size")
        names = header[FIELDS_SIZE:groups_at]
        # For each language that the deck has: its name, the language's code, and the themes.
        self.editions = (
            [[_text(names[:low]), _text(names[low:])]]
            if version == 1
            else [line.split("\t") for line in _text(names).split("\n")]
        )
        self._read_groups(header[groups_at:])
        self._index_at = PREAMBLE_SIZE + header_size
        # The deck's id in the settings. It stays the same in every language and through edits.
        self.key = crc32(self.editions[0][0].encode())
        self.speak("")

    def speak(self, language: str) -> None:
        """Switches the deck's name and words to this language, or else to its first."""
        languages = [edition[1] for edition in self.editions]
        number = languages.index(language) if language in languages else 0
        edition = self.editions[number]
        self.name, self.language, self.themes = edition[0], edition[1], edition[2:]
        self._first_block = number * ((self.count + BLOCK_TERMS - 1) // BLOCK_TERMS)

    def _read(self, offset: int, size: int) -> bytes:
        try:
            self._file.seek(offset)
            data = self._file.read(size)
        except (OSError, OverflowError):
            raise DeckError("cannot be read")
        if len(data) != size:
            raise DeckError("cut short")
        return data

    def _read_groups(self, table: bytes) -> None:
        self.groups: "list[tuple[str | None, str | None, int, int]]" = []
        self.group_themes: "list[int]" = []  # a place in `themes`, counted from 1; 0 for none
        self.played: "list[int]" = []  # how many, from the first, were played before an edit
        themes = min(map(len, self.editions)) - 2
        start, layout = 0, GROUP[self.version]
        for at in range(0, len(table), struct.calcsize(layout)):
            group = struct.unpack_from(layout, table, at) + (0, 0)
            category, difficulty, count, theme, played = group[:5]
            known = category < len(CATEGORIES) and difficulty < len(DIFFICULTIES)
            if not (known and count and theme <= themes and played <= count):
                raise DeckError("unknown group")
            self.groups.append((CATEGORIES[category], DIFFICULTIES[difficulty], start, count))
            self.group_themes.append(theme)
            self.played.append(played)
            start += count
        if not start or start != self.count or len(self.groups) > MOST_GROUPS:
            raise DeckError("groups do not add up")

    def verify(self) -> None:
        crc = 0
        for at in range(PREAMBLE_SIZE, self._size, 4096):
            crc = crc32(self._read(at, min(4096, self._size - at)), crc)
        if crc != self._crc:
            raise DeckError("wrong checksum")

    def term(self, index: int) -> Term:
        if not 0 <= index < self.count:
            raise DeckError("no such term")
        number = self._first_block + index // BLOCK_TERMS
        start, end = struct.unpack("<II", self._read(self._index_at + 4 * number, 8))
        if end > self._size or not 4 < end - start <= _LARGEST_BLOCK:
            raise DeckError("index is damaged")
        block = _checked(self._read(start, end - start), number)
        at = text_at = initial_at = hint_at = picture_at = flags = 0
        for _ in range(index % BLOCK_TERMS + 1):
            text_at = at + 1 + self.version
            if text_at > len(block):
                raise DeckError("term is missing")
            flags = block[at + 1]
            initial_at = text_at + block[at]
            hint_at = initial_at + (flags & ~(MARKED | HAS_PICTURE))
            picture_at = hint_at + (block[at + 2] if self.version > 1 else 0)
            at = picture_at + (6 if flags & HAS_PICTURE else 0)
        if at > len(block) or initial_at == text_at:
            raise DeckError("term is missing")
        picture = b""
        if flags & HAS_PICTURE:
            from_end, size = struct.unpack_from("<IH", block, picture_at)
            picture = self._read(max(0, self._size - from_end), size)
        for group in self.groups:
            if index < group[2] + group[3]:
                break
        text, initial = _text(block[text_at:initial_at]), _text(block[initial_at:hint_at])
        hint = _text(block[hint_at:picture_at])
        return Term(text, initial, group[0], group[1], bool(flags & MARKED), hint, picture)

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
    """Opens the first MOST_DECKS intact decks by file name.

    Also returns the damaged files' names.
    """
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
                    deck.name = deck.editions[0][0] = name
                    deck.key = crc32(name.encode())
                decks.append(deck)
            except (DeckError, OSError):
                damaged.append(name)
    return decks, damaged
