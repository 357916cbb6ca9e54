"""Writes .sgd decks (docs/formats/deck.md). The firmware's reader defines the layout."""

import struct
from binascii import crc32
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from sketchglass.store import deck as layout
from sketchglass.text import TERM_FONTS
from sketchglass_host.decks.terms import MOST_TERMS, Term, initial_of
from sketchglass_host.errors import UserError


class Edition(NamedTuple):
    """A deck in one language. The editions of a deck have the same cards in the same order."""

    name: str
    language: str
    terms: Sequence[Term]


def _with_crc(data: bytes, seed: int) -> bytes:
    return data + struct.pack("<I", crc32(data, seed))


def _record(term: Term, language: str, version: int, places: Mapping[bytes, int]) -> bytes:
    text, hint = term.text.encode(), term.hint.encode()
    initial = (initial_of(term.text, language) if term.initial is None else term.initial).encode()
    flags = len(initial) | layout.MARKED * term.all_play | layout.HAS_PICTURE * bool(term.picture)
    picture = struct.pack("<IH", places[term.picture], len(term.picture)) if term.picture else b""
    return bytes((len(text), flags, len(hint))[: 1 + version]) + text + initial + hint + picture


def _blocks(records: list[bytes], first: int) -> list[bytes]:
    return [
        _with_crc(b"".join(records[start : start + layout.BLOCK_TERMS]), number)
        for number, start in enumerate(range(0, len(records), layout.BLOCK_TERMS), first)
    ]


def _names(
    editions: Sequence[Edition], theme_places: Collection[int], version: int
) -> tuple[bytes, int, int]:
    """The header's text, and the two bytes that give its size."""
    if version == 1:
        name, language = editions[0].name.encode(), editions[0].language.encode()
        return name + language, len(name), len(language)
    lines = (
        "\t".join([name, language, *(terms[place].theme or "" for place in theme_places)])
        for name, language, terms in editions
    )
    text = "\n".join(lines).encode()
    return text, len(text) & 255, len(text) >> 8


def pack_deck(
    editions: Sequence[Edition],
    fonts: Mapping[str, bytes],
    played: Collection[str] = (),
    built_in: bool = False,
) -> bytes:
    """A deck file, in format version 1 unless the deck needs version 2.

    `played` holds the texts, in the first edition, of the terms to mark as used.
    """
    terms = editions[0].terms
    if not 0 < len(terms) <= MOST_TERMS:
        raise UserError(f"A deck holds 1 to {MOST_TERMS:,} terms, not {len(terms):,}.")
    theme_places = dict(sorted({t.theme: at for at, t in enumerate(terms) if t.theme}.items()))
    numbers = {theme: number for number, theme in enumerate([None, *theme_places])}
    groups = [
        (
            layout.CATEGORIES.index(t.category),
            layout.DIFFICULTIES.index(t.difficulty),
            numbers[t.theme],
        )
        for t in terms
    ]
    order = sorted(range(len(terms)), key=lambda at: (groups[at], terms[at].text not in played))
    sizes = Counter(groups[at] for at in order)
    if len(sizes) > layout.MOST_GROUPS:
        raise UserError("The deck has more themes than a unit can keep track of. Join some.")
    used = Counter(group for group, t in zip(groups, terms, strict=True) if t.text in played)
    pictures = list(dict.fromkeys(terms[at].picture for at in order if terms[at].picture))
    places = dict(zip(pictures[::-1], accumulate(map(len, pictures[::-1])), strict=True))
    has_more = theme_places or used or pictures or editions[1:] or any(t.hint for t in terms)
    version = 2 if has_more or built_in else 1

    rows = [struct.pack(layout.GROUP[2], *g[:2], size, g[2], used[g]) for g, size in sizes.items()]
    plain_groups = b"".join(row[:4] for row in rows)
    texts = "\n".join(terms[at].text for at in order).encode()
    deck_id = crc32(plain_groups + texts + b"".join(row[5:] for row in rows if used))
    blocks: list[bytes] = []
    for _, language, own in editions:
        blocks += _blocks(
            [_record(own[at], language, version, places) for at in order], len(blocks)
        )
    names, *name_sizes = _names(editions, theme_places.values(), version)
    labels = names + (plain_groups if version == 1 else b"".join(rows))
    font_files = [fonts.get(size, b"") for size in TERM_FONTS]

    index_at = layout.PREAMBLE_SIZE + layout.FIELDS_SIZE + len(labels) + 4
    index = list(accumulate(map(len, blocks), initial=index_at + 4 * (len(blocks) + 1)))
    *font_starts, pictures_at = accumulate(map(len, font_files), initial=index[-1])
    fields = struct.pack(
        layout.FIELDS,
        pictures_at + sum(map(len, pictures)),
        deck_id,
        len(terms),
        layout.HAS_MARKS * any(term.all_play for term in terms) | layout.BUILT_IN * built_in,
        len(sizes),
        *name_sizes,
        *(start if file else 0 for start, file in zip(font_starts, font_files, strict=True)),
    )
    offsets = struct.pack(f"<{len(index)}I", *index)
    body = b"".join([_with_crc(fields + labels, 0), offsets, *blocks, *font_files, *pictures])
    return struct.pack(layout.PREAMBLE, layout.MAGIC, version, crc32(body)) + body


def build_deck(
    name: str,
    terms: Iterable[Term | str],
    language: str = "en",
    fonts: Mapping[str, bytes] | None = None,
) -> bytes:
    """Packs terms as they are. `build_from_file` is what checks that a unit can show them."""
    listed = [Term(term) if isinstance(term, str) else term for term in terms]
    return pack_deck([Edition(name, language, listed)], fonts or {})
