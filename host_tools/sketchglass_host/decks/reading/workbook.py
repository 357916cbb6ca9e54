"""Reads spreadsheets: picks the sheets, and hands them on as tables."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from xml.etree.ElementTree import ParseError

from sketchglass_host.decks.reading.base import (
    MOST_BYTES,
    NO_LABELS,
    Ambiguous,
    Choice,
    Reading,
    Row,
    filled_rows,
    quote,
    some,
    too_large,
)
from sketchglass_host.decks.reading.columns import find_header
from sketchglass_host.decks.reading.decoding import not_a_list
from sketchglass_host.decks.reading.excel import check_extent, excel_sheets
from sketchglass_host.decks.reading.exported import read_exported
from sketchglass_host.decks.reading.lines import note_title
from sketchglass_host.decks.reading.ods import ods_sheets
from sketchglass_host.decks.reading.table import read_table
from sketchglass_host.decks.reading.vocabulary import by_name, key, names_a_group
from sketchglass_host.errors import UserError

Sheet = tuple[str, Iterable[tuple[int, list[str]]]]  # its name, and its rows with their numbers


DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    LookupError,
    RuntimeError,
    ValueError,
)


def unpack(data: bytes) -> dict[str, bytes]:
    """The files inside a zipped office file, by name.

    Raises an error if they are too large together, or define XML entities.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise too_large("Unpacked, the file")
        parts = {}
        for member in archive.infolist():
            # Asking for no more than the stated size keeps a false one from filling memory.
            with archive.open(member) as file:
                parts[member.filename] = file.read(member.file_size + 1)
    if any(b"<!ENTITY" in part for part in parts.values()):
        raise ValueError("it defines XML entities, as no office program does")
    return parts


def _open(data: bytes) -> tuple[str, Iterable[Sheet]]:
    if not data.startswith(b"PK"):
        return "xls", excel_sheets(data, b"")
    parts = unpack(data)
    if "xl/workbook.xml" in parts:
        check_extent(part for name, part in parts.items() if name.startswith("xl/"))
        return "xlsx", excel_sheets(data, parts.get("xl/styles.xml", b""))
    if b"opendocument.spreadsheet" in parts.get("mimetype", b""):
        return "ods", ods_sheets(parts["content.xml"])
    raise not_a_list()


def _choose(sheets: dict[str, list[Row]], reading: Reading) -> list[str]:
    names = list(sheets)
    wanted = reading.options.sheet
    if wanted is not None:
        named = [name for name in names if name.lower() == wanted.lower()]
        numbered = [name for n, name in enumerate(names, 1) if wanted.lower() in (str(n), "all")]
        if not (named or numbered):
            raise UserError(
                f"There is no sheet {quote(wanted)}. Give --sheet one of {some(map(quote, names))}."
            )
        return named or numbered
    names = [name for name in names if sheets[name]]
    if len(names) < 2:
        return names
    found = [n for n, labels in by_name(names).items() if any(labels[:2]) or names_a_group(n)]
    if len(found) < 2:
        found = [name for name in names if find_header(sheets[name]) is not None]
        if len(found) != 1:
            raise Ambiguous(
                "More than one sheet could hold the terms.",
                *(Choice(f"Sheet {quote(name)}", {"sheet": name}) for name in names[:12]),
                Choice("Every sheet", {"sheet": "all"}),
            )
    if left := [quote(name) for name in names if name not in found]:
        reading.warn(f"Sheets not read: {some(left)}. --sheet all reads every one.")
    return found


def read_workbook(data: bytes, reading: Reading) -> None:
    try:
        kind, found = _open(data)
        skip = reading.options.skip_rows
        sheets = {
            name: filled_rows((r for r in rows if r[0] > skip), "row") for name, rows in found
        }
    except DAMAGE as error:
        raise UserError(
            f"The spreadsheet is damaged, or locked by a password ({quote(str(error))}). "
            "Open it and save it again, as xlsx, ods or CSV."
        ) from None
    reading.note(f"{kind} spreadsheet")
    names = _choose(sheets, reading)
    for name, labels in by_name(names).items():
        reading.note(f"sheet {quote(name)}")
        rows = sheets[name]
        if len(names) > 1:
            if len(rows) > 1 and list(map(key, rows[0].filled())) == [key(name)]:
                note_title(rows[0], reading)
                rows = rows[1:]
            rows = [row._replace(where=f"sheet {quote(name)}, {row.where}") for row in rows]
        if not read_exported(rows, reading):
            read_table(rows, reading, labels=labels if len(names) > 1 else NO_LABELS)
