"""Puts a line with Hebrew in it into left-to-right drawing order.

This is the core of the Unicode bidirectional algorithm, without embeddings, marks or Arabic.
The PC compares it with a full implementation for every term that it puts into a deck.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_RIGHT, _LEFT, _NUMBER, _NEUTRAL = 0, 1, 2, 3
_BRACKETS = "()[]{}"
_MIRRORED = _BRACKETS + "<>«»‹›"
_INSIDE_NUMBER = ",.:/+-−"
_BESIDE_NUMBER = "#$%°±¢£¥€₪"


def is_right_to_left(character: str) -> bool:
    return has_hebrew([ord(character)])


def has_hebrew(letters: "Iterable[int]") -> bool:
    """Whether any of these code points is Hebrew. `codes` gives bytes only if none is."""
    if not isinstance(letters, bytes):
        for code in letters:
            if code >= 0x590 and (code <= 0x5FF or 0xFB1D <= code <= 0xFB4F):
                return True
    return False


def _kind(character: str) -> int:
    code = ord(character)
    if is_right_to_left(character):
        return _RIGHT
    if 0x30 <= code <= 0x39:
        return _NUMBER
    if code < 0x80:
        return _LEFT if character.isalpha() else _NEUTRAL
    if code < 0xC0 or character in "×÷" or 0x2000 <= code < 0x2C00 or 0xE000 <= code < 0xF900:
        return _NEUTRAL
    return _LEFT


def starts_right(text: str) -> bool:
    """Whether the text runs from right to left, which its first letter decides."""
    for character in text:
        kind = _kind(character)
        if kind <= _LEFT:
            return kind == _RIGHT
    return False


def _resolve_numbers(line: str, kinds: "list[int]", base: int) -> None:
    """Makes 1.5 and 50% one number each, and a number after a Latin word part of that word."""
    last = len(kinds) - 1
    for i in range(1, last):
        if kinds[i - 1] == kinds[i + 1] == _NUMBER and line[i] in _INSIDE_NUMBER:
            kinds[i] = _NUMBER
    for order, step in ((range(1, last + 1), -1), (range(last - 1, -1, -1), 1)):
        for i in order:
            if kinds[i + step] == _NUMBER and line[i] in _BESIDE_NUMBER:
                kinds[i] = _NUMBER
    letter = base
    for i, kind in enumerate(kinds):
        if kind <= _LEFT:
            letter = kind
        elif kind == _NUMBER and letter == _LEFT:
            kinds[i] = _LEFT


def _sides(kinds: "list[int]") -> "list[int]":
    return [_LEFT if kind == _LEFT else _RIGHT for kind in kinds if kind != _NEUTRAL]


def _resolve_brackets(line: str, kinds: "list[int]", base: int) -> None:
    """Gives both brackets of a pair the same direction."""
    opened = []
    pairs = []
    for i, character in enumerate(line):
        which = _BRACKETS.find(character)
        if which in (0, 2, 4):
            opened.append((i, which))
        elif opened and opened[-1][1] == which - 1:
            pairs.append((opened.pop()[0], i))
    for start, end in sorted(pairs):
        inside = _sides(kinds[start:end])
        if inside:
            before = ([base] + _sides(kinds[:start]))[-1]
            kinds[start] = kinds[end] = base if base in inside else before


def _resolve_neutrals(kinds: "list[int]", base: int) -> None:
    """Gives spaces and punctuation their neighbours' direction if those agree, else the
    paragraph's.
    """
    start, before = 0, base
    for i, kind in enumerate(kinds + [base]):
        if kind != _NEUTRAL:
            after = _LEFT if kind == _LEFT else _RIGHT
            for between in range(start, i):
                kinds[between] = after if after == before else base
            start, before = i + 1, after


def _mirror(character: str) -> str:
    which = _MIRRORED.find(character)
    return character if which < 0 else _MIRRORED[which ^ 1]


def display_order(line: str, right: bool) -> str:
    """Reorders a line to be drawn from left to right.

    `right` is True in a right-to-left paragraph.
    """
    if not right and not has_hebrew(map(ord, line)):
        return line
    base = _RIGHT if right else _LEFT
    kinds = [_kind(character) for character in line]
    _resolve_numbers(line, kinds, base)
    _resolve_brackets(line, kinds, base)
    _resolve_neutrals(kinds, base)
    shown: "list[str]" = []
    run_start = 0  # where the current right-to-left stretch begins
    inner = 0  # how long the left-to-right run at the front of that stretch is
    for character, kind in zip(line, kinds):
        if kind == _RIGHT:
            shown.insert(run_start, _mirror(character))
            inner = 0
        elif right or kind == _NUMBER:
            shown.insert(run_start + inner, character)
            inner += 1
        else:
            shown.append(character)
            run_start, inner = len(shown), 0
    return "".join(shown)
