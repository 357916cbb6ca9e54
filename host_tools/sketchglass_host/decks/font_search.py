"""Looks among the PC's fonts for one with the letters that the shipped fonts lack."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sketchglass_host.decks.fonts import ExtraFont, missing_glyphs, script_name, why_never_shown
from sketchglass_host.decks.marks import tidy
from sketchglass_host.errors import UserError

FOLDERS_VARIABLE = "SKETCHGLASS_FONT_PATH"
_FOLDERS = (
    *("~/.local/share/fonts", "~/.fonts", "/usr/local/share/fonts", "/usr/share/fonts"),
    *("~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"),
    *("$LOCALAPPDATA/Microsoft/Windows/Fonts", "$WINDIR/Fonts"),
)
# The same character is drawn differently from country to country. These name fonts for each.
_REGIONAL = {
    "ja": r"jp|yugoth|meiryo|msgothic|ヒラキ|ヒラギ|ipa",
    "ko": r"kr|malgun|applesdgothic|nanum",
    "zh": r"sc\b|cn\b|msyh|simhei|pingfang|sans gb|heiti|wqy",
    "zh-tw": r"tc\b|tw\b|msjh|pingfang|heiti",
}
_PLAIN = re.compile(r"sans|goth|arial|segoe|hebrew", re.IGNORECASE)
_UNFIT = re.compile(r"italic|oblique|thin|light|black|condensed|mono|unifont", re.IGNORECASE)


def _region(letters: str, language: str) -> str:
    scripts = set(map(script_name, letters))
    if scripts & {"Hiragana", "Katakana"}:
        return "ja"
    if any("Hangul" in script for script in scripts):
        return "ko"
    if re.fullmatch("zh-(tw|hk|hant.*)", language):
        return "zh-tw"
    return language[:2] if language[:2] in _REGIONAL else "zh"


def _files() -> Iterator[Path]:
    given = os.environ.get(FOLDERS_VARIABLE)
    for folder in _FOLDERS if given is None else filter(None, given.split(os.pathsep)):
        for path in Path(os.path.expandvars(os.path.expanduser(folder))).rglob("*"):
            # macOS has a font that answers every character with a box.
            if path.suffix.lower() in (".ttf", ".otf", ".ttc") and "LastResort" not in path.name:
                yield path


def _rank(name: str, region: str) -> tuple[bool, ...]:
    """A sort key that puts the best-suited font name first."""
    regional = re.search(_REGIONAL[region], name, re.IGNORECASE)
    return (
        bool(_UNFIT.search(name)),
        not regional,
        not _PLAIN.search(name),
        "bold" not in name.lower(),
    )


def _face_number(path: Path, region: str, blocks: set[int]) -> int | None:
    """The best face in a font file. None if its header lists none of these Unicode blocks."""
    from fontTools.ttLib import TTCollection, TTFont

    try:
        with path.open("rb") as file:
            many = path.suffix.lower() == ".ttc"
            faces = TTCollection(file, lazy=True).fonts if many else [TTFont(file, lazy=True)]
            ranks = {
                number: _rank(face["name"].getBestFullName() or "", region)
                for number, face in enumerate(faces)
                if "OS/2" not in face or blocks & face["OS/2"].getUnicodeRanges()
            }
    except Exception:  # a broken font among hundreds is no reason to stop, whatever it raises
        return None
    return min(ranks, key=ranks.__getitem__, default=None)


def find_font(texts: Iterable[str], language: str) -> ExtraFont | None:
    """The font with most of the missing letters. None if none is missing, or no font has any."""
    missing = missing_glyphs("".join(tidy(text[:200]) for text in texts if not text.isascii()))
    letters = "".join(c for c in missing if c.isalpha() and not why_never_shown(c))
    if not letters:
        return None
    from fontTools.ttLib.tables.O_S_2f_2 import intersectUnicodeRanges

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    region, blocks = _region(letters, language), intersectUnicodeRanges(map(ord, letters))
    best, most = None, 0
    for path in sorted(_files(), key=lambda path: (_rank(path.stem, region), path)):
        if (number := _face_number(path, region, blocks)) is None:
            continue
        try:
            font = ExtraFont(path, number)
        except UserError:
            continue
        if (count := sum(map(font.has, letters))) > most:
            best, most = font, count
        if most == len(letters):
            break
    return best
