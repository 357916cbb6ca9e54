"""Reads plain text: a term a line, comma lists, CSV and its kin, flash-card exports."""

import csv
import html
import re
from typing import NamedTuple

from sketchglass_host.decks.reading.base import (
    MOST_CELLS,
    MOST_ENTRIES,
    MOST_FILLED_CELLS,
    Reading,
    Row,
    quote,
    too_many,
)
from sketchglass_host.decks.reading.columns import (
    SAMPLE,
    find_header,
    has_label_column,
    has_named_columns,
    names_columns,
)
from sketchglass_host.decks.reading.exported import read_exported
from sketchglass_host.decks.reading.lines import (
    heading_of,
    is_comment,
    read_lines,
    with_headings_apart,
)
from sketchglass_host.decks.reading.table import (
    read_records,
    read_table,
    without_comments,
)
from sketchglass_host.decks.reading.vocabulary import role
from sketchglass_host.decks.terms import LONGEST_TERM
from sketchglass_host.errors import UserError

SEPARATORS = {"tab": "\t", "pipe": "|", "semicolon": ";", "comma": ",", "space": " ", "colon": ":"}
_NO_SEPARATOR = ("none", "line", "lines", "newline", "\\n", "\n", "")
# The likelier a character is to stand inside a term, the later it is tried.
_TRIED = ("\t", "|", ";", " - ", " – ", " = ", ",", "，", "、")
_LISTING = (";", ",", "，", "、")
_UNUSED_SEPARATOR = "\uffff"

_SETTING = re.compile(r'"?#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)')
_EXCEL_SETTING = re.compile(r'"?sep=(.)"?[,;\t]*', re.I)
_RULE_CELL = re.compile(r":?-{3,}:?|")
_TAG = re.compile(r"</?([a-zA-Z]+)[^<>]*>|\[sound:[^\[\]]*\]")
_SURELY_HTML = re.compile(r"</(b|i|u|div|span|font|p)>|<br ?/?>|&(nbsp|amp|[a-zA-Z](acute|uml));")
_CARD = re.compile(r"[^\t]+\t[^\t]+|[^\t,]+,[^\t,\s\d][^\t,]*")
_PADDED = re.compile(r"[^\s\d.)*•-] {2,}\S")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(::[^{}]*)?\}\}")


class _Line(NamedTuple):
    number: int
    text: str


def _separator_named(name: str) -> str:
    if name.lower() in _NO_SEPARATOR:
        return ""
    return SEPARATORS.get(name.lower(), "\t" if name == "\\t" else name)


def _split(lines: list[_Line], separator: str, comments: bool) -> list[Row]:
    """Rows as CSV has them. A line whose quotes make no sense as CSV keeps them as text."""
    rows = []
    at, gap, filled = 0, False, 0
    while at < len(lines):
        number, text = lines[at]
        gap = gap or (at > 0 and number > lines[at - 1].number + 1)
        if text.count(separator) > 2 * MOST_ENTRIES:
            raise too_many()
        cells, used = text.split(separator), 1
        if comments and is_comment(text) and not names_columns([c.strip() for c in cells]):
            cells = [text.rstrip(separator)]
        elif '"' in text and len(separator) == 1 and separator != '"':
            following = (lines[i].text + "\n" for i in range(at, min(at + 50, len(lines))))
            reader = csv.reader(
                following, delimiter=separator, strict=True, skipinitialspace=separator != " "
            )
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                cells = [_unquote(cell.strip()) for cell in cells]
        at += used
        cells = [cell.strip() for cell in cells]
        filled += len(cells) - cells.count("")
        if filled > MOST_FILLED_CELLS:
            raise too_many()
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            gap = True
        elif len(cells) == 1 or not all(map(_RULE_CELL.fullmatch, cells)):
            rows.append(Row(f"line {number}", cells, gap))
            gap = False
    return rows


def _unquote(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        return text[1:-1].replace('""', '"')
    return text


def _is_content(row: Row) -> bool:
    return len(row.cells) > 1 or not (is_comment(row.cells[0]) or heading_of(row.cells[0]))


def _guess_separator(lines: list[_Line]) -> str:
    sample = [_Line(number, text[:2000]) for number, text in lines[:SAMPLE]]
    present = [s for s in _TRIED if any(s in line.text for line in sample)]
    splits = {s: [row for row in _split(sample, s, True) if _is_content(row)] for s in present}
    for separator, rows in splits.items():
        if len(rows) > 1 and has_named_columns(rows):
            return separator
    shares = {
        separator: sum(len(row.cells) > 1 for row in rows) / len(rows)
        for separator, rows in splits.items()
        if rows and not (len(separator) > 1 and len(rows) < 3)
    }
    for separator, share in shares.items():
        rows = splits[separator]
        all_but_last = len(rows) > 1 and all(len(row.cells) > 3 for row in rows[:-1])
        if share >= (0.9 if len(separator) > 1 else 0.66) or all_but_last:
            return separator
    for separator, share in shares.items():
        rows = splits[separator]
        if share and (
            separator == "\t" or has_label_column(rows) or (separator == "|" and share > 0.3)
        ):
            return separator
    for separator in _LISTING:
        split = [row for row in splits.get(separator, []) if len(row.cells) > 1]
        lists = [r for r in split if len(r.cells) > 5 and len("".join(r.cells)) > LONGEST_TERM]
        if split and (shares[separator] >= 0.5 or len(lists) * 10 > len(splits[separator])):
            raise UserError(
                f"Some lines have {quote(separator)} in them, such as {split[0].where}, and some "
                f"do not. Use --separator {quote(separator)} if it parts terms or columns, or "
                "--separator none if each line is one term."
            )
    content = [line.text for line in sample if not is_comment(line.text)]
    if len(content) > 2 and sum(": " in text.strip() for text in content) >= 0.9 * len(content):
        raise UserError(
            'Nearly every line has a colon. Use --separator ": " if it parts a term from its clue '
            "or label, or --separator none if each line is one term."
        )
    return ""


def _as_tab_separated(lines: list[_Line]) -> list[_Line]:
    """Mends two shapes: columns lined up with spaces, and Quizlet's cards on one line."""
    if len(lines) == 1 and 0 < lines[0].text.count(";") <= MOST_ENTRIES:
        cards = lines[0].text.rstrip("; ").split(";")
        if len(cards) > 1 and all(_CARD.fullmatch(card) for card in cards):
            return [
                _Line(lines[0].number, card if "\t" in card else card.replace(",", "\t"))
                for card in cards
            ]
    sample = [text[:2000].strip() for _, text in lines[:SAMPLE]]
    padded = sum(bool(_PADDED.search(text)) for text in sample)
    if (
        len(sample) > 2
        and padded >= 0.9 * len(sample)
        and not any(s in t for s in _TRIED for t in sample)
    ):
        return [
            _Line(number, re.sub(" {2,}", "\t", text.strip(), count=SAMPLE))
            for number, text in lines
        ]
    return lines


def _with_commas_kept(rows: list[Row], lines: list[_Line]) -> list[Row]:
    """In CSV typed by hand, a row with too many cells has a term like "hop, skip" in it."""
    header = find_header(rows)
    texts = {f"line {number}": text for number, text in lines if ", " in text and '"' not in text}
    if header is None or rows[header].where in texts:
        return rows
    width = len(rows[header].cells)
    return [
        row._replace(
            cells=[cell.strip() for cell in re.split(",(?! )", texts[row.where].rstrip(", "))]
        )
        if len(row.cells) > width and row.where in texts
        else row
        for row in rows
    ]


def _whole_lines(lines: list[_Line], tabular: bool, literal: bool) -> list[Row]:
    if not literal:
        # A lone semicolon at the end may close "&amp;".
        ends = (
            ",; \t"
            if sum(text.rstrip()[-1:] == ";" for _, text in lines) * 2 > len(lines)
            else ", \t"
        )
        lines = [_Line(number, text.rstrip(ends).strip()) for number, text in lines]
    if not literal and (tabular or sum(text[:1] == '"' for _, text in lines) * 2 > len(lines)):
        return _split(lines, _UNUSED_SEPARATOR, comments=False)
    rows = []
    previous = lines[0].number
    for number, text in lines:
        # A spreadsheet saving as text quotes what has a comma or a quote in it.
        if not literal and ("," in text or '""' in text):
            text = _unquote(text)
        if text := text.strip():
            rows.append(Row(f"line {number}", [text], number > previous + 1))
            previous = number
    return rows


def _is_listing(rows: list[Row], separator: str, tabular: bool, runs_on: bool) -> bool:
    """Is every cell a term, as in the comma lists of online games?"""
    content = [row for row in rows[:SAMPLE] if _is_content(row)]
    if len(content) == 1 and separator in (*_LISTING, *" |\t"):
        clues = separator == "|" and len(content[0].cells) == 2
        return not (clues or has_label_column(content) or names_columns(content[0].cells))
    if separator not in (*_LISTING, " ") or has_label_column(content):
        return False
    if has_named_columns(content) or any("" in r.cells for r in content):
        return False
    widths = {len(row.cells) for row in content}
    if tabular:
        return len(widths) > 2 and not any(map(role, content[0].cells))
    headed = any(heading_of(row.cells[0]) and not is_comment(row.cells[0]) for row in rows)
    labelled = {": " in row.cells[0] for row in content if len(row.cells) > 1} == {True}
    return len(widths) > 1 or max(widths, default=0) > 3 or headed or labelled or runs_on


def _plain(markup: str) -> str:
    def replace(tag: re.Match[str]) -> str:
        return " " if (tag[1] or "").lower() in ("br", "div", "p", "li") else ""

    return html.unescape(_TAG.sub(replace, _CLOZE.sub(r"\1", markup))).strip()


def _take_settings(lines: list[_Line]) -> dict[str, str]:
    """Removes the lines at the top in which Anki or Excel says how the file is written."""
    settings = {}
    count = 0
    for _, text in lines[:20]:
        if match := _EXCEL_SETTING.fullmatch(text):
            settings["sep"] = match[1]
        elif match := _SETTING.fullmatch(text):
            settings[match[1]] = match[2].strip(" ")
        else:
            break
        count += 1
    del lines[:count]
    return settings


def _read_flash_cards(
    rows: list[Row], names: list[str], settings: dict[str, str], reading: Reading
) -> None:
    """The term is a card's first field, after any columns that Anki keeps for itself."""
    own = {value.strip() for name, value in settings.items() if name.endswith(" column")}
    width = max(len(row.cells) for row in rows)
    fields = [column for column in range(width) if str(column + 1) not in own]
    header = [names[column] if column < len(names) else "" for column in range(width)]
    read_records(header, without_comments(rows, reading), reading, default=fields[:1])


def read_text(text: str, suffix: str, reading: Reading) -> None:
    options = reading.options
    if sum(map(text.count, "\n\t|;,")) > MOST_CELLS:
        raise too_many()
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if number > options.skip_rows and line.strip(" \t,;\xa0"):
            lines.append(_Line(number, line))
            if len(lines) > MOST_ENTRIES:
                raise too_many()
    settings = _take_settings(lines)
    if not lines:
        return
    tabular = suffix in (".csv", ".tsv", ".tab") or "sep" in settings
    stated = (
        options.separator
        if options.separator is not None
        else settings.pop("sep", settings.get("separator"))
    )
    if stated is None and not (tabular or options.literal):
        lines = _as_tab_separated(lines)
    separator = _guess_separator(lines) if stated is None else _separator_named(stated)
    if separator:
        rows = _split(lines, separator, not options.literal)
    else:
        rows = _whole_lines(lines, tabular, options.literal)
    if rows and read_exported(rows, reading):
        return

    cards = bool(settings.keys() - {"sep", "tags", "deck"})
    markup = (
        settings["html"].startswith("true")
        if "html" in settings
        else _SURELY_HTML.search(text) and separator == "\t"
    )
    if markup and not options.literal:
        reading.note("HTML removed")
        rows = [row._replace(cells=[_plain(cell) for cell in row.cells]) for row in rows]
        rows = [row for row in rows if any(row.cells)]
    if not rows:
        return
    names = {character: name for name, character in SEPARATORS.items()}
    parted = (
        f"separator {names.get(separator) or quote(separator)}" if separator else "a term a line"
    )
    may_list = separator and not (options.column or options.header)
    # Tables neither run on after a comma nor, when wide, put a space after each one.
    texts = [line.text.rstrip() for line in lines[:SAMPLE] if not is_comment(line.text)]
    runs_on = all(t.endswith(",") for t in texts[:-1]) or all(t.count(", ") > 1 for t in texts)
    if cards:
        reading.notes.insert(0, f"flash cards, {parted}")
        _read_flash_cards(
            rows, settings.get("columns", "").split(separator or "\t"), settings, reading
        )
    elif may_list and _is_listing(rows, separator, tabular, runs_on):
        reading.notes.insert(0, f"list of terms, {parted}")
        read_lines(with_headings_apart(rows), reading)
    else:
        reading.notes.insert(0, f"table, {parted}" if separator else f"text, {parted}")
        if separator == ",":
            rows = _with_commas_kept(rows, lines)
        # Two columns are a flash card. More are as likely a grid pasted from a spreadsheet.
        fronts_up_to = 1 if tabular or separator in _LISTING else 2
        has_clues = separator == "|" or markup
        read_table(rows, reading, SAMPLE if has_clues else fronts_up_to)
