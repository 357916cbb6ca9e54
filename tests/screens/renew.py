"""Renews the recorded screens, and shows before and after: `make screens`."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import click
import numpy as np
from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import records  # noqa: E402
from support.tour import walk  # noqa: E402

SHEETS = records.PICTURES.parent
SHEET_WIDTH = 2000
CAPTION = 18
GAP = 8


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=records.ROOT, capture_output=True).stdout


def picture(checksum):
    path = records.PICTURES / f"{checksum}.png"
    return Image.open(path) if path.exists() else None


def take_old_pictures(display, language):
    """Walks the tour in the commit that last changed its record."""
    commit = git("log", "-1", "--format=%H", records.record_file(display, language)).decode()
    if not commit:
        return
    with tempfile.TemporaryDirectory() as old:
        archive = git("archive", commit.strip(), "firmware", "host_tools", "tests")
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old)
        (Path(old) / "out").symlink_to(SHEETS.parent)
        paths = os.pathsep.join(f"{old}/{part}" for part in ("firmware/lib", "host_tools", "tests"))
        program = (
            "from support import records, tour;"
            f"records.develop(tour.walk({display!r}, {language!r}).pictures)"
        )
        subprocess.run([sys.executable, "-c", program], env=os.environ | {"PYTHONPATH": paths})


def comparison(before, after):
    """Before, after, and the pixels that differ, as far as there are any."""
    parts = [part for part in (before, after) if part]
    if len(parts) == 2 and before.size == after.size:
        differs = (np.asarray(before) != np.asarray(after)).any(axis=2, keepdims=True)
        parts.append(Image.fromarray(np.where(differs, np.uint8([255, 0, 160]), np.uint8(235))))
    return parts


def save_sheet(groups, path):
    """`groups` maps a caption to the pictures that stand side by side under it."""
    placed, x, y, bottom = [], 0, 0, 0
    for caption, parts in groups.items():
        if x + sum(part.width + GAP for part in parts) > SHEET_WIDTH:
            x, y = 0, bottom
        for part in parts:
            placed.append((caption, part, x, y))
            caption, x = "", x + part.width + GAP
            bottom = max(bottom, y + CAPTION + part.height + GAP)
    sheet = Image.new("RGB", (SHEET_WIDTH, max(bottom, 1)), "silver")
    for caption, part, x, y in placed:
        ImageDraw.Draw(sheet).text((x, y + 2), caption, "black", font_size=13)
        sheet.paste(part, (x, y + CAPTION))
    sheet.save(path)


@click.command()
@click.argument("only", nargs=-1)
@click.option("--look", is_flag=True, help="Leave the records as they are.")
def main(only, look):
    """Walks the tours, or those with ONLY in their name: lcd, de, eink-en."""
    for display, language in records.TOURS:
        tour = f"{display}-{language}"
        if only and not {tour, display, language} & set(only):
            continue
        before = records.recorded(display, language)
        tourist = walk(display, language)
        after = records.develop(tourist.pictures)
        for text in sorted(tourist.cut_short):
            click.echo(f"{tour}: cut short on {text}")
        save_sheet({name: [picture(after[name])] for name in after}, SHEETS / f"{tour}.png")
        changed, sheet = records.differing(before, after), SHEETS / f"{tour}-changes.png"
        sheet.unlink(missing_ok=True)
        if any(name in before and not picture(before[name]) for name in changed):
            take_old_pictures(display, language)
        if changed:
            pairs = {
                name: (picture(before.get(name)), picture(after.get(name))) for name in changed
            }
            save_sheet({name: comparison(*pair) for name, pair in pairs.items()}, sheet)
            click.echo(f"{tour}: {len(changed)} of {len(after)} changed, see {sheet}")
        else:
            click.echo(f"{tour}: all {len(after)} as recorded, see {SHEETS / tour}.png")
        if not look:
            records.record(display, language, after)


if __name__ == "__main__":
    main()
