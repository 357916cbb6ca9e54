"""Finds the entries of a word list, whatever its format, and says how it was read."""

import re

from sketchglass_host.decks.reading.base import Reading
from sketchglass_host.decks.reading.decoding import decode
from sketchglass_host.decks.reading.text import read_text
from sketchglass_host.errors import UserError

# Around a list that was copied from a chat or a Markdown page.
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?:[\w-]+ *[:=].*\n)(?:.*\n){0,100}?\1 *\n")
# A table's rule, bold type, or a link.
_MARKDOWN = re.compile(r"^\|? *:?-{3,}:? *\||\*\*\w[^*\n]{0,60}\*\*|\]\(https?:", re.MULTILINE)
_FLASH_CARDS = re.compile(r"\A#separator|\S\t\S")
_TEXT_SUFFIXES = ("", ".txt", ".text")
_MARKDOWN_SUFFIXES = (".md", ".markdown")
_OLD_WORD = "WordDocument".encode("utf-16-le")


def _read_office_file(data: bytes, reading: Reading) -> None:
    if data.startswith(b"PK") and re.search(rb"word/document\d?\.xml", data):
        from sketchglass_host.decks.reading.word import read_word

        read_word(data, reading)
    elif not data.startswith(b"PK") and _OLD_WORD in data:
        raise UserError("This is Word's old .doc format. Open it and save it as .docx.")
    else:
        from sketchglass_host.decks.reading.workbook import read_workbook

        read_workbook(data, reading)


def read_list(data: bytes, suffix: str, reading: Reading) -> None:
    # The readers with heavy libraries are imported only for their own files.
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        _read_office_file(data, reading)
        return
    text = _FENCE.sub("", decode(data, reading))
    front_matter = _FRONT_MATTER.match(text)
    start = front_matter.end() if front_matter else 0
    headed = front_matter and re.search(r"^#+ ", text[start : start + 5000], re.MULTILINE)
    marked_up = _MARKDOWN.search(text, 0, 50_000) and not _FLASH_CARDS.search(text, 0, 50_000)
    looks_so = suffix in _TEXT_SUFFIXES and (headed or marked_up)
    is_markdown = suffix in _MARKDOWN_SUFFIXES or looks_so
    if reading.options.separator is None and not (is_markdown and front_matter):
        from sketchglass_host.decks.reading.documents import parse_document
        from sketchglass_host.decks.reading.tree import read_tree

        tree = parse_document(text, suffix, reading)
        if tree is not None:
            read_tree(tree, reading)
            return
    if is_markdown and not reading.options.literal:
        from sketchglass_host.decks.reading.markdown import read_markdown

        read_markdown(text, text.count("\n", 0, start), reading)
    else:
        read_text(text, suffix, reading)
