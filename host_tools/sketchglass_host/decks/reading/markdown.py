"""Reads Markdown."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sketchglass_host.decks.reading.base import Reading, Row
from sketchglass_host.decks.reading.pages import Page, read_page
from sketchglass_host.decks.reading.separators import Line
from sketchglass_host.decks.reading.text import numbered_lines
from sketchglass_host.errors import UserError

_MOST_CHARACTERS = 1_000_000  # the parser takes seconds for this much
_LISTS = ("bullet_list_open", "ordered_list_open", "table_open")
_TICK_BOX = re.compile(r"\[[ xX]\] +")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")


def _lines_of(inline: Token) -> list[str]:
    parts = []
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type in ("s_open", "s_close"):
            parts.append("~~")
        elif token.type.endswith("break"):
            parts.append("\0")  # the parser lets no NUL through, so this marks a new source line
        elif token.content.startswith("<br"):
            parts.append("\n")
    return [line.strip() for line in _WIKI_LINK.sub(r"\1", "".join(parts)).split("\0")]


def _is_all_bold(inline: Token) -> bool:
    kinds = [token.type for token in inline.children or () if token.content or token.nesting]
    return kinds == ["strong_open", "text", "strong_close"]


def _parse(text: str) -> Page:
    source = text.split("\n")
    page = Page()
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    depth = 0
    for at, token in enumerate(tokens):
        number = token.map[0] + 1 if token.map else 0
        if token.type.startswith("list_item"):
            depth += token.nesting
        elif token.type == "table_open":
            page.tables.append((number, []))
            # Columns count as in plain text, where a bar at the left edge ends the first one.
            edge = [""] * source[number - 1].lstrip().startswith("|")
        elif token.type == "tr_open":
            page.tables[-1][1].append(Row(f"line {number}", edge.copy()))
        elif token.type in ("code_block", "fence"):
            page.prose += (Line(*pair) for pair in enumerate(token.content.split("\n"), number))
        elif token.type == "inline":
            lines = [Line(*pair) for pair in enumerate(_lines_of(token), number)]
            opener = tokens[at - 1].type
            if opener in ("th_open", "td_open"):
                page.tables[-1][1][-1].cells.append(lines[0].text)
            elif opener == "heading_open":
                # A rule under a list makes all of its lines one heading.
                (page.headings if len(lines) == 1 else page.prose).extend(lines)
                page.depths[number] = int(tokens[at - 1].tag[1])
            elif depth:
                page.items += ((Line(n, _TICK_BOX.sub("", t, 1)), depth - 1) for n, t in lines if t)
            elif _is_all_bold(token) and any(t.type in _LISTS for t in tokens[at + 2 : at + 3]):
                page.headings += lines
            else:
                page.prose += lines
    page.prose = [line for line in page.prose if line.text.strip()]
    page.headed = {start for start, rows in page.tables if any(rows[0].cells) and rows[1:]}
    page.tables = [(start, [row for row in rows if any(row.cells)]) for start, rows in page.tables]
    return page


def read_markdown(text: str, front_matter: int, reading: Reading) -> None:
    """Reads a Markdown page, leaving out its first `front_matter` lines."""
    if len(text) > _MOST_CHARACTERS:
        raise UserError(
            f"The Markdown is longer than the limit of {_MOST_CHARACTERS:,} characters. "
            "Save only the words in a new file."
        )
    numbered_lines(text, 0)  # for its limits
    text = text.replace("\xa0", " ")  # as copied from a web page; after a dash it makes no bullet
    skip = max(front_matter, reading.options.skip_rows)
    read_page(_parse("\n" * skip + "\n".join(text.split("\n")[skip:])), reading)
    reading.notes.insert(0, "Markdown")
