"""The cells of Excel files, as text."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sketchglass_host.decks.reading.base import MOST_CELLS, Unreadable
from sketchglass_host.decks.terms import MOST_TERMS
from sketchglass_host.errors import UserError

_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)??r=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>"""
)
# Formats that make a number read as something else: 007, 50%, 1/2.
_DISGUISE = re.compile(rb'formatCode="(00|[^"]*[%?])|<xf [^>]*numFmtId="(9|10|12|13)"')


def check_extent(parts: Iterable[bytes]) -> None:
    """Refuses far-apart cells, since calamine allocates the whole rectangle between them."""
    cells = 0
    for part in parts:
        filled = _FILLED_CELL.findall(part)
        letters = {name.upper() for name in {name for name, _ in filled}}
        rows = max(map(int, {number for _, number in filled}), default=0)
        widths = (sum((c - 64) * 26**i for i, c in enumerate(name[::-1][:4])) for name in letters)
        cells += rows * max(widths, default=0)
    if cells > MOST_CELLS:
        raise UserError(
            f"The sheets reach over more than {MOST_CELLS:,} cells. Copy the terms, at most "
            f"{MOST_TERMS:,}, to the top of a new file."
        )


def _number_formats(data: bytes, sheet: str) -> dict[tuple[int, int], str]:
    """The format of each number, by row and column. Calamine drops them, so openpyxl reads them."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        try:
            rows = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet]
            return {
                (cell.row, cell.column): cell.number_format
                for row in rows.iter_rows()
                for cell in row
                if isinstance(cell.value, int | float)
            }
        except (TypeError, AttributeError, OSError) as error:
            raise ValueError(error) from None


def _as_text(value: object, number_format: str) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float) or "?" in number_format or abs(value) >= 1e15:
        return Unreadable(value)
    if number_format.endswith("%"):
        return f"{value * 100:.12g}%"
    return f"{value:.15g}".zfill(len(number_format) if set(number_format) == {"0"} else 0)


def excel_sheets(
    data: bytes, styles: bytes
) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each visible sheet's name, and its rows with their numbers."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise ValueError(error) from None
        raise
    for name, values in sheets.items():
        disguised = _DISGUISE.search(styles) and any(float in map(type, row) for row in values)
        formats = _number_formats(data, name) if disguised else {}
        rows = [
            [_as_text(value, formats.get((n, c), "")) for c, value in enumerate(row, 1)]
            for n, row in enumerate(values, 1)
        ]
        yield name, enumerate(rows, 1)
