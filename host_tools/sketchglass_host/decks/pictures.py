"""Cards' pictures: from an emoji or an image file, and back to an image."""

import base64
import io
import re
import warnings
import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sketchglass.store.deck import PICTURE_SIDE, picture_rows

if TYPE_CHECKING:
    from PIL import Image

EMOJI_FILE = Path(__file__).parent / "builtin" / "emoji.zip"
_MOST_PIXELS = 50_000_000
_WORKING_SIDE = 2000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
# Skin tones and the choice between text and colour make no difference to line art.
_SHADES = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_EMBEDDED = re.compile(r"data:image/[\w.+-]+;base64,")


class PictureError(ValueError):
    """A picture cannot be used. The message continues a sentence that starts with its name."""


def emoji_name(sign: str) -> str:
    """The name of an emoji's picture in EMOJI_FILE."""
    return "-".join(f"{ord(character):x}" for character in _SHADES.sub("", sign))


@cache
def _emoji_pictures() -> dict[str, bytes]:
    with zipfile.ZipFile(EMOJI_FILE) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def emoji_picture(sign: str) -> bytes:
    """An emoji's packed picture, or b"". An unknown compound emoji gives its first part's."""
    pictures = _emoji_pictures()
    first = sign.partition("\u200d")[0]
    return pictures.get(emoji_name(sign)) or pictures.get(emoji_name(first), b"")


def split_emoji(text: str, language: str) -> tuple[str, str]:
    """Splits a term into its words and the first emoji beside them. A lone emoji gives its name."""
    import emoji

    found = emoji.emoji_list(text)
    # These are emoji too, but people write them as text.
    signs = [sign for sign in found if sign["emoji"][0] not in "©®™"]
    start, end = 0, len(text)
    for sign in signs:
        if not text[start : sign["match_start"]].strip(" \u200d\ufe0f"):
            start = sign["match_end"]
    for sign in reversed(signs):
        if sign["match_start"] >= start and not text[sign["match_end"] : end].strip(
            " \u200d\ufe0f"
        ):
            end = sign["match_start"]
    beside = [s["emoji"] for s in signs if not start <= s["match_start"] < end]
    words = text[start:end].strip()
    if not beside or (not words and len(beside) > 1):
        return text, ""
    code = language[:2] if language[:2] in emoji.LANGUAGES else "en"
    return words or emoji.demojize(beside[0], ("", ""), code).replace("_", " "), beside[0]


def pack_picture(image: "Image.Image", line_art: bool = False) -> bytes:
    """Packs a grey image for a deck. Line art keeps only black and white, which is smaller."""
    import numpy as np
    from PIL import Image, ImageOps

    if image.size != (PICTURE_SIDE, PICTURE_SIDE):
        image = image.crop(image.point(lambda grey: 255 * (grey < 240)).getbbox())
        width, height = (max(1, round(n * PICTURE_SIDE / max(image.size))) for n in image.size)
        fitted = ImageOps.autocontrast(image.resize((width, height), Image.Resampling.LANCZOS))
        image = Image.new("L", (PICTURE_SIDE, PICTURE_SIDE), 255)
        image.paste(fitted, ((PICTURE_SIDE - width) // 2, (PICTURE_SIDE - height) // 2))
    ink = 255 - np.asarray(image, np.int16)
    levels = ((ink > 127) * 3 if line_art else (ink + 42) // 85).astype(np.uint8)
    rows = levels[:, 0::4] | levels[:, 1::4] << 2 | levels[:, 2::4] << 4 | levels[:, 3::4] << 6
    return zlib.compress(rows.tobytes(), 9)


def _on_white(source: Path | io.BytesIO) -> "Image.Image":
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"), Image.open(source, formats=_FORMATS) as opened:
        opened.draft("L", (4 * PICTURE_SIDE, 4 * PICTURE_SIDE))
        if opened.width * opened.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        # Each step below copies the image, so a large one is made smaller first.
        opened.thumbnail((_WORKING_SIDE,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
        image = ImageOps.exif_transpose(opened)
        if image.mode.startswith("I"):
            image = image.convert("I").point(lambda grey: grey / 257)
        image = image.convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L")


def file_picture(cell: str, folder: Path) -> bytes:
    """The packed picture of a cell that names an image file in `folder`, or holds a data URL."""
    from PIL import Image

    if "://" in cell[:20]:
        raise PictureError("is a web address: save the image beside the list")
    try:
        if embedded := _EMBEDDED.match(cell):
            return pack_picture(_on_white(io.BytesIO(base64.b64decode(cell[embedded.end() :]))))
        path = folder / cell.replace("\\", "/")
        if not path.is_file():
            raise PictureError("is not there: name it from the list's folder")
        return pack_picture(_on_white(path))
    except Image.DecompressionBombError:
        raise PictureError(f"has over {_MOST_PIXELS // 10**6} million pixels") from None
    except PictureError:
        raise
    except MemoryError:
        raise PictureError("is too large for this PC's memory: save it smaller") from None
    except Exception:  # Pillow raises errors of many kinds for a damaged file
        raise PictureError("is not a whole PNG, JPEG, GIF, WebP, BMP or TIFF image") from None


def picture_image(picture: bytes) -> "Image.Image":
    """Unpacks a deck's picture to a grey image."""
    from PIL import Image

    rows = picture_rows(picture) or b""
    greys = bytes(255 - 85 * (byte >> shift & 3) for byte in rows for shift in (0, 2, 4, 6))
    return Image.frombytes("L", (PICTURE_SIDE,) * 2, greys.ljust(PICTURE_SIDE**2, b"\xff"))


@cache
def _signs() -> dict[bytes, str]:
    names = reversed(_emoji_pictures().items())
    return {data: "".join(chr(int(code, 16)) for code in name.split("-")) for name, data in names}


def picture_cell(picture: bytes) -> str:
    """A picture as text that an import reads back: its emoji, or else a PNG in a data URL."""
    if not picture or picture in _signs():
        return _signs()[picture] if picture else ""
    file = io.BytesIO()
    picture_image(picture).save(file, "PNG", optimize=True)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
