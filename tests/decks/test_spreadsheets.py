import datetime

import pytest

from sketchglass_host.errors import UserError
from support.lists import brief, ods, ods_row, xlsx


def test_a_sheet_with_a_title_a_header_and_gaps(load):
    rows = [["Our words"], [], [None, "No.", "Word", "Level"], [None, 1, " thé ", "Easy"], []]
    built = load("a.xlsx", xlsx(Words=[*rows, [None, 2, 1789, "HARD"], [None, 3, "THÉ"]]))
    assert brief(built) == "thé/easy | 1789/hard"
    assert built.skipped == [("row 7", "THÉ", "duplicate of row 4")]


def test_numbers_come_out_as_shown_and_dates_are_reported(load):
    def formats(workbook):
        workbook["Words"]["A2"].number_format = "000"
        workbook["Words"]["A3"].number_format = "0%"

    cells = ["owl", 7, 0.5, 3.14, "007 car", datetime.date(2020, 1, 2)]
    built = load("a.xlsx", xlsx(formats, Words=[[cell] for cell in cells]))
    assert brief(built) == "owl | 007 | 50% | 3.14 | 007 car"
    assert [(e.where, e.reason[:18]) for e in built.skipped] == [("row 6", "not stored as text")]


def test_a_sheet_for_each_difficulty(load):
    built = load("a.xlsx", xlsx(Easy=[["owl"]], Hard=[["sulk"], ["Owl"]]))
    assert brief(built) == "owl/easy | sulk/hard"
    assert built.skipped[0].where == 'sheet "Hard", row 2'


def test_the_one_sheet_with_a_header_is_read_and_the_others_are_named(load):
    built = load("a.xlsx", xlsx(Notes=[["Bring crisps"]], Empty=[], List=[["Word"], ["owl"]]))
    assert brief(built) == "owl"
    assert '"Notes"' in built.warnings[0]


def test_sheets_that_look_alike_need_a_choice(load):
    content = xlsx(May=[["owl"]], June=[["fork"]])
    for options in ({}, {"sheet": "July"}):
        with pytest.raises(UserError, match="--sheet"):
            load("a.xlsx", content, **options)
    assert brief(load("a.xlsx", content, sheet="june")) == "fork"
    assert brief(load("a.xlsx", content, sheet="1")) == "owl"
    assert brief(load("a.xlsx", content, sheet="all")) == "owl | fork"


def test_ods_gives_the_shown_text_without_notes_or_padding(load):
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    number = (
        '<table:table-cell office:value="7"><office:annotation><text:p>a note</text:p>'
        "</office:annotation><text:p>007</text:p></table:table-cell>"
    )
    styled = (
        "<table:table-cell><text:p>rain<text:s/><text:span>cloud</text:span></text:p>"
        "</table:table-cell>"
    )
    content = ods(
        ods_row("Word", "Category", padding),
        ods_row(number, "P"),
        ods_row(padding, repeats=5),
        ods_row(styled, "O", repeats=2),
        ods_row(padding, repeats=1_000_000),
    )
    built = load("a.ods", content)
    assert brief(built) == "007/P | rain cloud/O"
    assert built.skipped == [("row 9", "rain cloud", "duplicate of row 8")]
