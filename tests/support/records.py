"""What each screen looked like when it was last approved: one line a picture, one file a tour.

Only checksums are committed. The pictures themselves are kept under out/, named by checksum.
"""

import hashlib
from pathlib import Path

from PIL import Image

from sketchglass.lang import LANGUAGES

ROOT = Path(__file__).parents[2]
RECORDS = ROOT / "tests" / "screens"
PICTURES = ROOT / "out" / "screens" / "all"
TOURS = [(display, language) for display in ("lcd", "eink") for language in LANGUAGES]


def record_file(display, language):
    return RECORDS / f"{display}-{language}.txt"


def recorded(display, language):
    """After a merge a name may stand twice; the later line counts."""
    path = record_file(display, language)
    lines = path.read_text().splitlines() if path.exists() else []
    return dict(line.rsplit(" ", 1) for line in lines)


def record(display, language, checksums):
    lines = [f"{name} {checksum}\n" for name, checksum in checksums.items()]
    record_file(display, language).write_text("".join(lines))


def develop(pictures, folder=PICTURES):
    """Files the pictures, and returns their checksums by name."""
    folder.mkdir(parents=True, exist_ok=True)
    checksums = {}
    for name, pixels in pictures.items():
        checksums[name] = hashlib.sha1(pixels.tobytes()).hexdigest()[:12]
        path = folder / f"{checksums[name]}.png"
        if not path.exists():
            Image.fromarray(pixels).save(path, compress_level=1)
    return checksums


def differing(before, after):
    return [name for name in after | before if before.get(name) != after.get(name)]
