"""The cells of OpenDocument spreadsheets, as the text that each one shows.

The libraries for this format give a cell's value, which turns 007 into 7, and they expand
repeated rows and columns without limit. The file has the shown text, so it is taken from there.
"""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from sketchglass_host.decks.reading.base import MOST_CELLS, check_size

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_SPACES = {f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"}
_PARAGRAPH, _ROW, _SHEET = f"{_TEXT}p", f"{_TABLE}table-row", f"{_TABLE}table"
_REPEATED_COLUMNS = f"{_TABLE}number-columns-repeated"


def _shown(cell: Element) -> str:
    paragraphs = ["".join(child.itertext()) for child in cell if child.tag == _PARAGRAPH]
    return (
        "\n".join(paragraphs).strip()
        or cell.get(f"{_OFFICE}string-value")
        or cell.get(f"{_OFFICE}value", "")
    )


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        repeats = max(1, int(cell.get(_REPEATED_COLUMNS, 1)))
        if text := _shown(cell):
            check_size(column + repeats)
            cells += [""] * (column - len(cells)) + [text] * repeats
        column += repeats
    return cells


def ods_sheets(content: bytes) -> Iterator[tuple[str, list[tuple[int, list[str]]]]]:
    rows: list[tuple[int, list[str]]] = []
    number, total = 1, 0
    for _, element in iterparse(io.BytesIO(content)):
        tag = element.tag
        if tag in _SPACES:
            element.text = " "
        elif tag == _ROW:
            repeats = max(1, int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            if cells := _cells(element):
                total += repeats * len(cells)
                check_size(total, MOST_CELLS)
                check_size(len(rows) + repeats)
                rows += [(number + repeat, cells) for repeat in range(repeats)]
            number += repeats
            element.clear()
        elif tag == _SHEET:
            yield element.get(f"{_TABLE}name", ""), rows
            rows, number = [], 1
