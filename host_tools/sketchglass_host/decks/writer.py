"""Writes .sgd decks (docs/formats/deck.md). The firmware's reader defines the layout."""

import struct
from binascii import crc32
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate

from sketchglass.store import deck as layout
from sketchglass.text import TERM_FONTS
from sketchglass_host.decks.terms import MOST_TERMS, Term, initial_of
from sketchglass_host.errors import UserError


def _group(term: Term) -> tuple[int, int]:
    return layout.CATEGORIES.index(term.category), layout.DIFFICULTIES.index(term.difficulty)


def _with_crc(data: bytes, seed: int) -> bytes:
    return data + struct.pack("<I", crc32(data, seed))


def _record(term: Term, language: str) -> bytes:
    text = term.text.encode()
    initial = (initial_of(term.text, language) if term.initial is None else term.initial).encode()
    return bytes((len(text), len(initial) | layout.MARKED * term.all_play)) + text + initial


def build_deck(
    name: str,
    terms: Iterable[Term | str],
    language: str = "en",
    fonts: Mapping[str, bytes] | None = None,
) -> bytes:
    """Packs terms as they are. `build_from_file` is what checks that a unit can show them."""
    ordered = sorted((Term(term) if isinstance(term, str) else term for term in terms), key=_group)
    if not 0 < len(ordered) <= MOST_TERMS:
        raise UserError(f"A deck holds 1 to {MOST_TERMS:,} terms, not {len(ordered):,}.")
    counts = Counter(map(_group, ordered))
    groups = b"".join(struct.pack("<BBH", *group, count) for group, count in counts.items())
    records = [_record(term, language) for term in ordered]
    blocks = [
        _with_crc(b"".join(records[start : start + layout.BLOCK_TERMS]), number)
        for number, start in enumerate(range(0, len(records), layout.BLOCK_TERMS))
    ]
    font_files = [(fonts or {}).get(size, b"") for size in TERM_FONTS]

    labels = name.encode() + language.encode() + groups
    index_at = layout.PREAMBLE_SIZE + layout.FIELDS_SIZE + len(labels) + 4
    index = list(accumulate(map(len, blocks), initial=index_at + 4 * (len(blocks) + 1)))
    *font_starts, size = accumulate(map(len, font_files), initial=index[-1])
    fields = struct.pack(
        layout.FIELDS,
        size,
        crc32(groups + "\n".join(term.text for term in ordered).encode()),
        len(ordered),
        layout.HAS_MARKS * any(term.all_play for term in ordered),
        len(counts),
        len(name.encode()),
        len(language.encode()),
        *(start if file else 0 for start, file in zip(font_starts, font_files, strict=True)),
    )
    header = _with_crc(fields + labels, 0)
    body = b"".join([header, struct.pack(f"<{len(index)}I", *index), *blocks, *font_files])
    return struct.pack(layout.PREAMBLE, layout.MAGIC, layout.VERSION, crc32(body)) + body
