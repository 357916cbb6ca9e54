"""Reads Word documents."""

import io

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.exceptions import XmlchemyError
from docx.table import Table
from docx.text.paragraph import Paragraph

from sketchglass_host.decks.reading.base import Reading, Row, check_size, quote
from sketchglass_host.decks.reading.pages import Page, read_page
from sketchglass_host.decks.reading.separators import Line
from sketchglass_host.decks.reading.workbook import DAMAGE, unpack
from sketchglass_host.errors import UserError


def _text(paragraph: Paragraph) -> str:
    """The paragraph's text, marked as in Markdown if all of it is struck out."""
    struck = {run.font.strike for run in paragraph.runs if run.text.strip()} == {True}
    return f"~~{paragraph.text}~~" if struck else paragraph.text


def _rows(table: Table, number: int) -> list[Row]:
    rows = []
    for place, row in enumerate(table.rows, 1):
        # The library gives a merged cell once for each column that it spans.
        cells = row.cells
        texts = [
            "" if at and cell is cells[at - 1] else "\n".join(map(_text, cell.paragraphs)).strip()
            for at, cell in enumerate(cells)
        ]
        if any(texts):
            rows.append(Row(f"table {number}, row {place}", texts))
    return rows


def _parse(data: bytes, skip: int) -> Page:
    check_size(sum(part.count(b"</w:p>") for part in unpack(data).values()))
    document = docx.Document(io.BytesIO(data))
    # A style's id is in the author's language, but its name is always English.
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    page, number = Page(), 0
    for block in document.iter_inner_content():
        number += 1
        if isinstance(block, Table):
            page.tables.append((number, _rows(block, len(page.tables) + 1)[skip:]))
            skip = 0
            continue
        properties = block._p.pPr  # the library has no public way to a paragraph's bullet
        style = styles.get(block._p.style or "", "")
        bullet = None if properties is None else properties.numPr
        lines = [Line(*pair) for pair in enumerate(_text(block).split("\n"), number)]
        number = lines[-1].number
        lines = [line for line in lines if line.text.strip() and line.number > skip]
        skip *= not lines
        if style.startswith(("heading", "title", "subtitle")):
            page.headings += lines
            page.depths[number] = int(style[-1]) if style[-1] in "1234567" else 0
        elif bullet is not None or style.startswith(("list bullet", "list number")):
            depth = getattr(getattr(bullet, "ilvl", None), "val", 0)
            page.items += ((line, depth) for line in lines)
        else:
            page.prose += lines
    return page


def read_word(data: bytes, reading: Reading) -> None:
    try:
        page = _parse(data, reading.options.skip_rows)
    except (*DAMAGE, SyntaxError, AttributeError, TypeError, OpcError, XmlchemyError) as error:
        raise UserError(
            f"The Word document is damaged ({quote(str(error))}). Open it and save it again."
        ) from None
    read_page(page, reading)
    reading.notes.insert(0, "Word document")
