"""Breaks text into lines and picks the largest font in which it fits a box."""

from sketchglass.text.direction import display_order, has_hebrew, starts_right
from sketchglass.text.font import codes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.text.font import Font

# Every term of a deck fits this width and height in one of these fonts.
TERM_BOX = (280, 84)
TERM_FONTS = ("title", "body", "small")

_SPACE = 32
_BREAK_AFTER = set(codes("-/–—"))
_NEVER_STARTS_LINE = set(codes(",.!?:;)、。，．！？：；）」』・ー々ゃゅょっャュョッ"))
_STAYS_WITH_WORD = set(codes("0123456789!?:;»"))  # "Player 1", and the French "Trouvé !"
_NEVER_ENDS_LINE = set(codes("(（「『"))

# How far line breaking may go: keep words whole, split a word longer than a line, split any word.
_WHOLE_WORDS, _LONG_WORDS, _ANY_WORD = 0, 1, 2


def _is_unspaced(code: int) -> bool:
    """Whether this character is Chinese or Japanese, where a line may break between any two."""
    return 0x2E80 <= code < 0xA000 or 0xF900 <= code < 0xFB00 or 0xFF00 <= code < 0x40000


def _may_break(before: int, after: int) -> bool:
    if after == _SPACE:
        return False
    if before == _SPACE:
        return after not in _STAYS_WITH_WORD
    if after in _NEVER_STARTS_LINE or before in _NEVER_ENDS_LINE:
        return False
    return before in _BREAK_AFTER or _is_unspaced(before) or _is_unspaced(after)


def _break_paragraph(
    text: str, letters: "Sequence[int]", font: "Font", width: int, splitting: int
) -> "list[str] | None":
    if font.measure(letters) <= width:
        return [text]
    advances, count = font.advances, len(letters)
    lines = []
    start = 0
    while start < count:
        end, used = start + 1, advances[letters[start]]
        while end < count:
            code = letters[end]
            wider = used + advances[code]
            if wider > width and code != _SPACE:
                break
            end, used = end + 1, wider
        cut, hyphen = end, ""
        while start < cut < count and not _may_break(letters[cut - 1], letters[cut]):
            cut -= 1
        if cut == start or (splitting == _ANY_WORD and cut < end - 1):
            if splitting == _WHOLE_WORDS:
                return None
            cut = end
            if letters[cut - 1] < 0x2000:  # Korean is split without a hyphen
                hyphen = "-"
                while cut > start + 1 and used + font.width(hyphen) > width:
                    cut -= 1
                    used -= advances[letters[cut]]
                if _may_break(letters[cut - 1], letters[cut]):
                    hyphen = ""
        end = cut
        while end > start and letters[end - 1] == _SPACE:
            end -= 1
        lines.append(text[start:end] + hyphen if hyphen else text[start:end])
        start = cut
    return lines


def _lines(text: str, font: "Font", width: int, splitting: int, order: bool) -> "list[str]":
    """Breaks the text into lines. Returns none if `splitting` does not allow it to fit."""
    lines: "list[str]" = []
    for paragraph in text.split("\n") if "\n" in text else (text,):
        letters = codes(paragraph)
        broken = _break_paragraph(paragraph, letters, font, width, splitting)
        if broken is None:
            return []
        if order and has_hebrew(letters):
            right = starts_right(paragraph)
            for line in broken:
                lines.append(display_order(line, right))
        else:
            lines += broken
    return lines


def wrap(text: str, font: "Font", width: int) -> "list[str]":
    """Breaks the text into lines, in drawing order. A word longer than a line is hyphenated."""
    return _lines(text, font, width, _LONG_WORDS, True)


def fit(
    text: str,
    fonts: "Sequence[Font]",
    width: int,
    height: int,
    order: bool = True,
    split: bool = True,
) -> "tuple[Font, list[str]] | None":
    """The first font in which the text fits, and its lines. Whole words count before size.

    Without `order`, the lines are left in reading order. Without `split`, only a word that is
    wider than a line is split.
    """
    for splitting in (_WHOLE_WORDS, _LONG_WORDS, _ANY_WORD)[: 2 + split]:
        for font in fonts:
            if font.height <= height:
                lines = _lines(text, font, width, splitting, order)
                if 0 < len(lines) * font.height <= height:
                    return font, lines
    return None


def shorten(text: str, font: "Font", width: int) -> str:
    """The text as one line in drawing order, cut off with an ellipsis if it is too wide."""
    letters = codes(text)
    if font.measure(letters) > width:
        room, kept = width - font.width("…"), 0
        for code in letters:
            room -= font.advances[code]
            if room < 0:
                break
            kept += 1
        text = text[:kept].rstrip(" ") + "…"
    return display_order(text, starts_right(text)) if has_hebrew(letters) else text
