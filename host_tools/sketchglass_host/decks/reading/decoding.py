"""Turns a file's bytes into text."""

import re

from sketchglass_host.decks.reading.base import MOST_BYTES, Reading, quote
from sketchglass_host.errors import UserError

# A short French list can pass for Latvian: "Château" for "Chāteau".
_BALTIC = ("cp1257", "iso8859-13", "iso8859-4")
_OTHER_DOCUMENT = re.compile(r"\{\\rtf|\s*<(\?xml|!doctype|html)", re.IGNORECASE)
# Files that were joined each bring a byte-order mark, with or without a line end before it.
_LINE_END = re.compile('\r{1,2}\n\ufeff?|\n\ufeff|[\r\u2028\u2029]|\ufeff(?="|#separator|sep=)')


def not_a_list() -> UserError:
    return UserError(
        "This is not a word list: it is a binary file or a document of another kind. "
        "Save the words as text, CSV, xlsx, ods, docx, JSON or YAML."
    )


def decode(data: bytes, reading: Reading) -> str:
    """The file's text, with every kind of line end as "\\n"."""
    import chardet

    encoding = given = reading.options.encoding
    if not given:
        encoding = chardet.detect(
            data, max_bytes=MOST_BYTES, compat_names=False, exclude_encodings=_BALTIC
        )["encoding"]
    if encoding is None:
        raise not_a_list()
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"Line {line} is not valid {encoding}. Fix it, or name another --encoding."
        ) from None
    except (LookupError, ValueError):
        raise UserError(f"--encoding {quote(encoding)} is unknown. Try utf-8 or cp1252.") from None
    if _OTHER_DOCUMENT.match(text):
        raise not_a_list()
    if encoding not in ("ascii", "utf-8", "utf-8-sig"):
        reading.note(f"letters stored as {encoding}")
    guessed = not (given or encoding.startswith(("ascii", "utf-8", "utf-16", "utf-32")))
    if guessed and (word := re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)):
        line = len(_LINE_END.sub("\n", text[: word.start()]).split("\n"))
        doubt = f"If {quote(word[0])} looks wrong (line {line}), use --encoding."
        reading.warn(f"Accents and special letters had to be guessed. {doubt}")
    return _LINE_END.sub("\n", text)
