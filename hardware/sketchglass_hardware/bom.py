"""Reads bom.csv, and works out what each kit costs and weighs."""

import csv
from collections.abc import Mapping

from . import HARDWARE, UNITS
from . import dimensions as d
from .pages import table

PATH = HARDWARE / "bom.csv"
Row = dict[str, str]
KITS = {
    "Pad and LCD table unit": ("pad", "lcd"),
    "Pad and e-ink table unit": ("pad", "eink"),
    "LCD table unit alone": ("lcd",),
    "E-ink table unit alone": ("eink",),
    "Pad alone": ("pad",),
}


def read() -> list[Row]:
    # A spreadsheet program may have added a byte order mark.
    with PATH.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_printed(grams: Mapping[str, float]) -> None:
    """Brings the rows of the printed parts, named by their STL file, up to date."""
    rows = read()
    for row in rows:
        if row["maker"] == "printed":
            mass = grams[row["number"]]
            row["grams_each"] = f"{mass:.1f}"
            row["usd_each"] = f"{mass * d.PLA_USD_PER_GRAM:.2f}"
    with PATH.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def total(column: str, units: tuple[str, ...], **where: str) -> float:
    return sum(
        int(row["quantity"]) * float(row[column])
        for row in read()
        if row["unit"] in units and where.items() <= row.items()
    )


def _line(row: Row) -> list[str]:
    number = f"{row['maker']} {row['number']}".strip()
    if row["maker"] == "printed":
        number = f"[{row['number']}](stl/{row['number']})"
    price, mass = (
        ("~" if row[basis] == "estimate" else "") + row[column]
        for column, basis in (("usd_each", "price_basis"), ("grams_each", "mass_basis"))
    )
    return [row["quantity"], row["part"], number, row["alternative"], price, mass]


def blocks() -> dict[str, str]:
    """The tables that the pages include."""
    heads = ["", "Part", "Number", "Alternative", "$ each", "g each"]
    made = {
        f"parts {unit}": table(heads, [_line(row) for row in read() if row["unit"] == unit])
        for unit in UNITS
    }
    costs = [
        [kit, *(f"${total('usd_each', units, **w):.0f}" for w in ({}, {"price_basis": "estimate"}))]
        for kit, units in KITS.items()
    ]
    made["costs"] = table(["Kit", "About", "Of which estimated"], costs)
    shares: tuple[Row, ...] = ({}, {"maker": "printed"}, {"mass_basis": "estimate"})
    masses = [
        [name, *(f"{total('grams_each', (unit,), **where):.0f} g" for where in shares)]
        for unit, name in UNITS.items()
    ]
    made["masses"] = table(["Unit", "Calculated mass", "Of which printed", "Estimated"], masses)
    return made
