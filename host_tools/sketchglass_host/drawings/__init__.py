"""Turns a gallery into files to keep and share."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from sketchglass.store.gallery import Entry
from sketchglass_host.drawings import pictures
from sketchglass_host.drawings.page import gallery_page

PAGE_NAME = "index.html"
_LONGEST_NAME = 40


def with_pictures(entries: Iterable[Entry]) -> list[Entry]:
    """Leaves out words for which the pad was never touched."""
    return [entry for entry in entries if pictures.final_strokes(entry.drawing)]


def missed_words(entries: Iterable[Entry]) -> list[str]:
    """The words that nobody guessed, each once, whether or not they were drawn on the pad."""
    return list(dict.fromkeys(entry.word for entry in entries if not entry.guesser))


def export_gallery(
    entries: Iterable[Entry],
    folder: Path | str,
    on_progress: Callable[[int, int], None] | None = None,
) -> Path:
    """Writes a PNG, an SVG and a GIF of each drawing, and the page, whose path it returns."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    entries = list(entries)
    drawn = with_pictures(entries)
    for place, entry in enumerate(drawn, 1):
        stem = file_stem(place, entry.word)
        pictures.still(entry.drawing).save(folder / f"{stem}.png")
        (folder / f"{stem}.svg").write_text(pictures.svg(entry.drawing, entry.word), "utf-8")
        (folder / f"{stem}.gif").write_bytes(pictures.gif(entry.drawing))
        if on_progress:
            on_progress(place, len(drawn))
    page = folder / PAGE_NAME
    page.write_text(gallery_page(drawn, missed_words(entries)), "utf-8")
    return page


def file_stem(place: int, word: str) -> str:
    """A safe file name for a drawing.

    Its number keeps names unique, and off those Windows reserves.
    """
    parts = re.findall(r"\w+", unicodedata.normalize("NFC", word))
    return "-".join((f"{place:02d}", *parts))[:_LONGEST_NAME].rstrip("-")
