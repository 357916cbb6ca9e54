"""Reads plain text: a term a line, comma lists, CSV, TSV and flash-card exports."""

import html
import re

from sketchglass_host.decks.reading.base import (
    MOST_CELLS,
    MOST_ENTRIES,
    MOST_FILLED_CELLS,
    Reading,
    Row,
    check_size,
    filled_rows,
    quote,
)
from sketchglass_host.decks.reading.columns import (
    SAMPLE,
    has_label_column,
    has_named_columns,
    names_columns,
)
from sketchglass_host.decks.reading.exported import read_exported
from sketchglass_host.decks.reading.fields import read_fields
from sketchglass_host.decks.reading.lines import (
    is_comment,
    outline_headings,
    read_lines,
    with_headings_apart,
    without_bullets,
)
from sketchglass_host.decks.reading.separators import (
    LISTING,
    SEPARATORS,
    Line,
    as_tab_separated,
    guess_separator,
    is_content,
    separator_named,
    split_rows,
    unquote,
    with_commas_kept,
)
from sketchglass_host.decks.reading.table import read_records, read_table, without_comments
from sketchglass_host.decks.reading.vocabulary import role

_SETTING = re.compile(
    r'"?#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)'
    r'|"?(?i:sep)=(.)"?[,;\t]*'
)
# A card's back begins with its front again, up to the rule.
_MARKUP = re.compile(
    r"\A.*<hr id=.?answer[^<>]*>|<!--.*?(?:-->|\Z)|<(style|script)\b.*?(?:</\1>|\Z)"
    r"|</?[a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]"
)
_LINE_BREAK = re.compile(r"</?(br|div|p|li)\b", re.IGNORECASE)
_SURELY_HTML = re.compile(r"</(b|i|u|div|span|font|p)>|<br ?/?>|&(nbsp|amp|[a-zA-Z](acute|uml));")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(::[^{}]*)?\}\}")


def _whole_lines(lines: list[Line], tabular: bool) -> list[Row]:
    """A row for each line, without the quotes and separators that a spreadsheet adds."""
    # A lone semicolon at the end may close "&amp;".
    semicolons = sum(text.rstrip()[-1:] == ";" for _, text in lines) * 2 > len(lines)
    lines = [Line(n, text.rstrip(", \t" + ";" * semicolons).strip()) for n, text in lines]
    if tabular or sum(text[:1] == '"' for _, text in lines) * 2 > len(lines):
        return split_rows(lines, "\uffff", comments=False)  # one column of CSV
    texts = ((n, [unquote(t) if "," in t or '""' in t else t]) for n, t in lines)
    return filled_rows(texts, "line")


def _is_listing(rows: list[Row], lines: list[Line], separator: str, tabular: bool) -> bool:
    """Is every cell a term, as in the comma lists of online games?"""
    content = [row for row in rows[:SAMPLE] if is_content(row)]
    if len(content) == 1 and separator in (*LISTING, *" |\t"):
        clues = separator == "|" and len(content[0].cells) == 2
        return not (clues or has_label_column(content) or names_columns(content[0].cells))
    if separator not in (*LISTING, " ") or has_label_column(content):
        return False
    if has_named_columns(content) or any("" in r.cells for r in content):
        return False
    widths = {len(row.cells) for row in content}
    if tabular:
        return len(widths) > 2 and not any(map(role, content[0].cells))
    headed = any(not (is_content(row) or is_comment(row.cells[0])) for row in rows[:SAMPLE])
    labelled = {": " in row.cells[0] for row in content if len(row.cells) > 1} == {True}
    # A table does not run on after a comma. Many lines of one length may be a table, though.
    texts = [line.text.rstrip() for line in lines[:SAMPLE] if not is_comment(line.text)]
    runs_on = all(text.endswith(",") for text in texts[:-1])
    wide = max(widths, default=0) > 3 or all(text.count(", ") > 1 for text in texts)
    return len(widths) > 1 or headed or labelled or runs_on or (wide and len(content) < 5)


def _plain(markup: str) -> str:
    text = _CLOZE.sub(r"\1", markup.replace("\n", " "))
    return html.unescape(_MARKUP.sub(lambda m: "\n" * bool(_LINE_BREAK.match(m[0])), text)).strip()


def _take_settings(lines: list[Line]) -> dict[str, str]:
    """Removes the lines in which Anki or Excel says how the file is written, and returns them."""
    if not (lines and _SETTING.fullmatch(lines[0].text)):
        return {}
    found = [_SETTING.fullmatch(text) for _, text in lines]  # joined exports have them again
    lines[:] = [line for line, match in zip(lines, found, strict=True) if not match]
    return {m[1] or "sep": (m[3] or m[2].strip(" ")) for m in reversed(found) if m}


def _read_flash_cards(
    rows: list[Row], separator: str, settings: dict[str, str], reading: Reading
) -> None:
    """The term is a card's first field, after any columns that Anki keeps for itself."""
    reading.note("flash cards")
    names = settings.get("columns", "").split(separator)
    own = {value.strip(): name for name, value in settings.items() if name.endswith(" column")}
    header = names + [""] * (max(len(row.cells) for row in rows) - len(names))
    for column in range(len(header)):
        if name := own.get(str(column + 1)):
            header[column] = "theme" if name == "deck column" else "id"
    fields = [column for column in range(len(header)) if str(column + 1) not in own]
    read_records(header, without_comments(rows, reading), reading, default=fields[:1])


def numbered_lines(text: str, skip: int) -> list[Line]:
    """The lines after line `skip`, with their numbers from 1. Refuses a text that is too long.

    Lines with only spaces, tabs, commas or semicolons are left out.
    """
    check_size(sum(map(text.count, "\n\t|;,")), MOST_CELLS)
    most = MOST_FILLED_CELLS if '"' in text else MOST_ENTRIES  # a quoted cell may span lines
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if number > skip and line.strip(" \t,;\xa0"):
            lines.append(Line(number, line))
            check_size(len(lines), most)
    return lines


def read_text(text: str, suffix: str, reading: Reading) -> None:
    read_numbered(numbered_lines(text, reading.options.skip_rows), suffix, reading)


def read_numbered(lines: list[Line], suffix: str, reading: Reading) -> None:
    options = reading.options
    settings = _take_settings(lines)
    if not lines:
        return
    tabular = suffix in (".csv", ".tsv", ".tab") or "sep" in settings
    in_file = settings.pop("sep", settings.get("separator"))
    stated = in_file if options.separator is None else options.separator
    if not (options.literal or options.separator == "none") and read_fields(lines, reading):
        return
    if stated is None and not (tabular or options.literal):
        if heads := outline_headings([text for _, text in lines]):
            lines = [Line(n, t.strip() + ":" * (at in heads)) for at, (n, t) in enumerate(lines)]
        lines = as_tab_separated(lines)
    separator = guess_separator(lines) if stated is None else separator_named(stated)
    if separator:
        rows = split_rows(lines, separator, not options.literal)
    elif options.literal:
        rows = filled_rows(((number, [text.strip()]) for number, text in lines), "line")
    else:
        rows = _whole_lines(lines, tabular)
    if read_exported(rows, reading):
        return

    looks_so = separator == "\t" and any(_SURELY_HTML.search(text) for _, text in lines)
    markup = settings["html"].startswith("true") if "html" in settings else looks_so
    if markup and not options.literal:
        reading.note("HTML removed")
        rows = [row._replace(cells=[_plain(cell) for cell in row.cells]) for row in rows]
        rows = [row for row in rows if any(row.cells)]
    if not rows:
        return
    name = next((n for n, sign in SEPARATORS.items() if sign == separator), quote(separator))
    reading.notes.insert(0, f"separator {name}" if separator else "text, a term a line")
    may_list = not (options.picks_a_column() or options.header)
    if settings.keys() - {"sep", "tags", "deck"}:
        _read_flash_cards(rows, separator or "\t", settings, reading)
    elif may_list and _is_listing(rows, lines, separator, tabular):
        reading.note("every item is a term")
        read_lines(with_headings_apart(rows), reading)
    else:
        if separator == ",":
            rows = with_commas_kept(rows, lines)
        if separator and not (tabular or options.literal):
            rows = without_bullets(rows, reading)
        # Two columns are a flash card. More are as likely a grid pasted from a spreadsheet.
        fronts_up_to = 1 if tabular or separator in LISTING else 2
        read_table(rows, reading, SAMPLE if separator == "|" or markup else fronts_up_to)
