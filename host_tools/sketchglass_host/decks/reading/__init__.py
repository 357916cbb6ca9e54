"""Finds the entries of a word list, whatever its format, and says how it was read."""

import re

from sketchglass_host.decks.reading.base import Reading
from sketchglass_host.decks.reading.decoding import decode
from sketchglass_host.decks.reading.text import read_text

# Around a list that was copied from a chat or a Markdown page.
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)


def read_list(data: bytes, suffix: str, reading: Reading) -> None:
    # The readers with heavy libraries are imported only for their own files.
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from sketchglass_host.decks.reading.workbook import read_workbook

        read_workbook(data, reading)
        return
    text = _FENCE.sub("", decode(data, reading))
    if reading.options.separator is None:
        from sketchglass_host.decks.reading.documents import parse_document
        from sketchglass_host.decks.reading.tree import read_tree

        tree = parse_document(text, suffix, reading)
        if tree is not None:
            read_tree(tree, reading)
            return
    read_text(text, suffix, reading)
