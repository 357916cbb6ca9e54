"""Which characters a unit can show: with the shipped fonts, and with those that --font adds."""

import io
import logging
import struct
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import filterfalse
from pathlib import Path
from typing import Protocol

from sketchglass.text import TERM_FONTS, Font
from sketchglass.text.direction import is_right_to_left
from sketchglass.text.font import pack_font
from sketchglass_host.errors import UserError
from sketchglass_host.locations import firmware_root

# A unit draws one glyph after another. That is right for these scripts, and wrong for those whose
# letters join, stack or change places. Zyyy is what all scripts share, such as punctuation.
_PLAIN_SCRIPTS = {
    *("Zyyy", "Latn", "Grek", "Cyrl", "Armn", "Geor", "Hebr", "Copt", "Runr", "Tfng"),
    *("Hani", "Hira", "Kana", "Bopo", "Hang", "Yiii", "Ethi", "Cher", "Cans"),
}
_SCRIPT_NAMES = {
    "Han": "Chinese, Han script",
    "Hangul": "Korean, Hangul script",
    "Common": "symbol",
}
_FREE_FONTS = {
    _SCRIPT_NAMES["Han"]: "Noto Sans SC (Noto Sans JP for Japanese)",
    _SCRIPT_NAMES["Hangul"]: "Noto Sans KR",
    "Hiragana": "Noto Sans JP",
    "Katakana": "Noto Sans JP",
    "Hebrew": "Noto Sans Hebrew",
}


@cache
def shipped_font(size: str) -> Font:
    return Font(io.BytesIO((firmware_root() / "fonts" / f"{size}.sgf").read_bytes()))


def term_fonts(extra: Mapping[str, bytes]) -> list[Font]:
    """The fonts in which a unit shows a deck's terms, largest first."""
    return [
        shipped_font(size).with_extra(Font(io.BytesIO(extra[size])) if size in extra else None)
        for size in TERM_FONTS
    ]


@cache
def is_shipped(character: str) -> bool:
    """Do the shipped fonts have the character? Their icons do not count."""
    return unicodedata.category(character) != "Co" and shipped_font("small").has(character)


def missing_glyphs(text: str) -> str:
    """The characters of `text` that the shipped fonts cannot show, each once."""
    if text.isascii() and text.isprintable():
        return ""
    return "".join(dict.fromkeys(filterfalse(is_shipped, text)))


def script_name(character: str) -> str:
    from fontTools.unicodedata import script, script_name

    name: str = script_name(script(character))
    return _SCRIPT_NAMES.get(name, name)


@cache
def why_never_shown(character: str) -> str:
    """Why no font can help with a character, or "" if one can."""
    from fontTools.unicodedata import script

    kind = unicodedata.category(character)
    code = f"U+{ord(character):04X}"
    if kind[0] in "CZ":
        return f"no glyph for {code}, a control, private or unassigned character"
    if script(character) not in (*_PLAIN_SCRIPTS, "Zinh"):
        return f"{script_name(character)} script cannot be shown correctly"
    if kind[0] == "M" or 0x1100 <= ord(character) <= 0x11FF:
        name = unicodedata.name(character, code)
        return f"no glyph for {name}: marks on top of letters cannot be shown correctly"
    if unicodedata.bidirectional(character) in ("R", "AL", "AN") and not is_right_to_left(
        character
    ):
        return f"no glyph for {code}, which cannot be shown correctly"
    return ""


class Glyphs(Protocol):
    """A source of the characters that the shipped fonts lack."""

    name: str

    def has(self, character: str) -> bool: ...

    def subset(self, characters: Iterable[str]) -> dict[str, bytes]: ...


def glyph_problem(missing: str, font: Glyphs | None) -> str:
    """Why these characters cannot be shown, or "" if `font` has them."""
    # A script's name says more than one of its vowel marks would.
    if reasons := sorted(filter(None, map(why_never_shown, missing)), key=len):
        return reasons[0]
    lacking = [character for character in missing if not (font and font.has(character))]
    if not lacking:
        return ""
    script = script_name(lacking[0])
    advice = f"not in {font.name}" if font else "add it with --font"
    if not font and script in _FREE_FONTS:
        advice += f", or install {_FREE_FONTS[script]}, free from fonts.google.com/noto"
    return f"no glyph for {' '.join(lacking[:5])} ({script}): {advice}"


class StoredGlyphs:
    """The extra glyphs that a deck file already holds."""

    name = "the deck's font"

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._fonts = {size: Font(io.BytesIO(data)) for size, data in files.items()}

    def has(self, character: str) -> bool:
        return any(font.has(character) for font in self._fonts.values())

    def subset(self, characters: Iterable[str]) -> dict[str, bytes]:
        text = "".join(characters)
        return {size: font.subset(text) for size, font in self._fonts.items()}


class ExtraFont:
    """A TrueType or OpenType font. `number` chooses among those of a collection."""

    def __init__(self, path: Path, number: int = 0) -> None:
        from fontTools.ttLib import TTFont, TTLibError

        from sketchglass_host.decks.raster import EM, open_face

        logging.getLogger("fontTools").setLevel(logging.ERROR)
        self.path, self.name, self.number = path, path.name, number
        with path.open("rb") as file:
            try:
                self._codes = set(TTFont(file, fontNumber=number, lazy=True).getBestCmap() or ())
                self._faces = {size: open_face(path, EM[size], number) for size in TERM_FONTS}
            except (
                TTLibError,
                OSError,
                LookupError,
                ValueError,
                ImportError,
                AssertionError,
                struct.error,
            ):
                raise self._unusable() from None

    def _unusable(self) -> UserError:
        return UserError(
            f"{self.path} is not a usable font. Give --font a .ttf, .otf or .ttc with outlines."
        )

    def has(self, character: str) -> bool:
        return ord(character) in self._codes

    def subset(self, characters: Iterable[str]) -> dict[str, bytes]:
        """A font file for each size of term. A glyph that comes out blank is left out."""
        from sketchglass_host.decks.raster import render_glyph

        files = {}
        for size, face in self._faces.items():
            line, ascent = shipped_font(size).height, shipped_font(size).ascent
            try:
                glyphs = {c: render_glyph(face, c, line, ascent) for c in characters}
                inked = {c: glyph for c, glyph in glyphs.items() if glyph[1]}
                files[size] = pack_font(line, ascent, inked)
            except (OSError, ValueError, OverflowError):
                raise self._unusable() from None
        return files
