"""Measures `sketchglass deck check --json`, as a whole process, on lists of growing size.

Usage: python tools/bench_import.py
"""

import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
import yaml

SIZES = (5_000, 10_000, 20_000)
RUNS = 3
HEADER = ["word", "category", "difficulty"]
Rows = list[list[str]]

# A process inherits its parent's peak memory, so a small one in between takes the figures.
METER = """
import os, subprocess, sys
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
unit = 1 if sys.platform == "darwin" else 1024
print(used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 1e6)
sys.exit(status != 0)
"""


def make_rows(count: int) -> Rows:
    chance = random.Random(1)
    return [
        [
            "".join(chance.choices("abcdefghiklmnoprstuäé", k=chance.randint(3, 12))) + f" {n}",
            chance.choice(["P", "O", "A", "D", "AP"]),
            chance.choice(["easy", "medium", "hard"]),
        ]
        for n in range(count)
    ]


def records(rows: Rows) -> list[dict[str, str]]:
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


def as_csv(rows: Rows) -> bytes:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([HEADER, *rows])
    return file.getvalue().encode()


def as_xlsx(rows: Rows) -> bytes:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in [HEADER, *rows]:
        sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def as_ods(rows: Rows) -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [HEADER, *rows]
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<table:table {spaces}>{table}</table:table>")
    return file.getvalue()


FORMATS: dict[str, Callable[[Rows], bytes]] = {
    "txt": lambda rows: "\n".join(row[0] for row in rows).encode(),
    "csv": as_csv,
    "xlsx": as_xlsx,
    "ods": as_ods,
    "json": lambda rows: json.dumps(records(rows)).encode(),
    "yaml": lambda rows: yaml.safe_dump(records(rows), allow_unicode=True).encode(),
}


def measure(path: Path, count: int) -> tuple[float, float]:
    """Seconds of CPU time and peak megabytes."""
    command = [sys.executable, "-m", "sketchglass_host", "deck", "check", str(path), "--json"]
    output = subprocess.check_output([sys.executable, "-c", METER, *command], text=True)
    result, figures = output.splitlines()
    assert len(json.loads(result)["terms"]) == count
    seconds, megabytes = map(float, figures.split())
    return seconds, megabytes


def main() -> None:
    print("| Format |", " | ".join(f"{size:,} terms" for size in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, write in FORMATS.items():
            cells = []
            for size in SIZES:
                path = Path(folder, f"words.{suffix}")
                path.write_bytes(write(make_rows(size)))
                seconds, megabytes = sorted(measure(path, size) for _ in range(RUNS))[RUNS // 2]
                cells.append(f"{seconds:.2f} s, {megabytes:.0f} MB")
            print(f"| {suffix} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
