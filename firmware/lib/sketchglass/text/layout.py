"""Breaks text into lines and picks the largest font in which it fits a box."""

from sketchglass.text.direction import display_order, starts_right

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.text.font import Font

# Every term of a deck fits this width and height in one of these fonts.
TERM_BOX = (280, 84)
TERM_FONTS = ("title", "body", "small")

_BREAK_AFTER = "-/–—"
_NEVER_STARTS_LINE = ",.!?:;)、。，．！？：；）」』・ー々ゃゅょっャュョッ"
_NEVER_ENDS_LINE = "(（「『"

# How far line breaking may go: keep words whole, split a word longer than a line, split any word.
_WHOLE_WORDS, _LONG_WORDS, _ANY_WORD = 0, 1, 2


def _is_unspaced(character: str) -> bool:
    """Chinese and Japanese have no spaces, and break between any two characters."""
    code = ord(character)
    return 0x2E80 <= code < 0xA000 or 0xF900 <= code < 0xFB00 or 0xFF00 <= code < 0x40000


def _may_break(before: str, after: str) -> bool:
    if after == " ":
        return False
    if before == " ":
        return True
    if after in _NEVER_STARTS_LINE or before in _NEVER_ENDS_LINE:
        return False
    return before in _BREAK_AFTER or _is_unspaced(before) or _is_unspaced(after)


def _break_paragraph(text: str, font: "Font", width: int, splitting: int) -> "list[str] | None":
    if font.width(text) <= width:
        return [text]
    characters = list(text)  # indexing a str walks its UTF-8 on the boards
    advances = [font.width(character) for character in characters]
    lines = []
    start = 0
    while start < len(characters):
        end, used = start + 1, advances[start]
        while end < len(characters) and (characters[end] == " " or used + advances[end] <= width):
            used += advances[end]
            end += 1
        cut, hyphen = end, ""
        while start < cut < len(characters) and not _may_break(*characters[cut - 1 : cut + 1]):
            cut -= 1
        if cut == start or (splitting == _ANY_WORD and cut < end - 1):
            if splitting == _WHOLE_WORDS:
                return None
            cut = end
            if ord(characters[cut - 1]) < 0x2000:  # Korean is split without a hyphen
                hyphen = "-"
                while cut > start + 1 and used + font.width(hyphen) > width:
                    cut -= 1
                    used -= advances[cut]
                if _may_break(characters[cut - 1], characters[cut]):
                    hyphen = ""
        lines.append("".join(characters[start:cut]).rstrip(" ") + hyphen)
        start = cut
    return lines


def _lines(text: str, font: "Font", width: int, splitting: int, order: bool) -> "list[str]":
    """No lines at all if the text cannot be broken that way."""
    lines: "list[str]" = []
    for paragraph in text.split("\n"):
        broken = _break_paragraph(paragraph, font, width, splitting)
        if broken is None:
            return []
        right = starts_right(paragraph)
        lines.extend(display_order(line, right) if order else line for line in broken)
    return lines


def wrap(text: str, font: "Font", width: int) -> "list[str]":
    """Lines in drawing order. A word longer than a line is split, with a hyphen."""
    return _lines(text, font, width, _LONG_WORDS, True)


def fit(
    text: str, fonts: "Sequence[Font]", width: int, height: int, order: bool = True
) -> "tuple[Font, list[str]] | None":
    """The first font in which the text fits, and its lines. Whole words count before size.

    Without `order`, the lines are left in reading order.
    """
    for splitting in (_WHOLE_WORDS, _LONG_WORDS, _ANY_WORD):
        for font in fonts:
            if font.height <= height:
                lines = _lines(text, font, width, splitting, order)
                if 0 < len(lines) * font.height <= height:
                    return font, lines
    return None


def shorten(text: str, font: "Font", width: int) -> str:
    """One line in drawing order, ending in an ellipsis if it is too wide. For names, not terms."""
    if font.width(text) > width:
        room = width - font.width("…")
        kept = []
        for character in text:
            room -= font.width(character)
            if room < 0:
                break
            kept.append(character)
        text = "".join(kept).rstrip(" ") + "…"
    return display_order(text, starts_right(text))
