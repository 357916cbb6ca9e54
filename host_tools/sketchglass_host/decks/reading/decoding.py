"""Turns a file's bytes into text."""

import codecs
import re

from sketchglass_host.decks.reading.base import Ambiguous, Choice, Reading, quote
from sketchglass_host.errors import UserError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_OTHER_FILES = re.compile(
    rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8[79]a|\x1f\x8b|\x7fELF|SQLite format|\{\\rtf"
    rb"|(?i:(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html))"
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
_SAMPLE = 65_536

# The letters beyond ASCII that one language uses together. Detection libraries need running
# text, and often miss on a short list of single words; this test does not.
_LOANS = "àâäçèéêëîïñôöûü"
_WESTERN = [_LOANS + own for own in ("ß", "ùœÿ", "áíóúòì", "áãíóõú", "åæø")]
_ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": ["ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"],
    "cp1254": ["âçğıİîöşûü"],
    "cp1257": ["ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"],
    "cp1251": ["абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђјљњћџ"],
    "cp1253": ["αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐ"],
    "cp1255": ["אבגדהוזחטיכלמנסעפצקרשתךםןףץ"],
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
}
_NOT_LATIN = ("cp1251", "cp1253", "cp1255")
_RARE = ("mac-roman", "cp850")
_BY_LANGUAGE = {
    language: page
    for page, languages in {
        "cp1250": "pl cs sk hu hr sl ro bs",
        "cp1251": "ru uk be bg mk",
        "cp1252": "is fo",
        "cp1253": "el",
        "cp1254": "tr az",
        "cp1255": "he",
        "cp1257": "lt lv et",
        "cp932": "ja",
        "cp949": "ko",
    }.items()
    for language in languages.split()
}
# Words, cut at ASCII punctuation only: what the other bytes are is the question.
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_FINAL_LETTER_INSIDE = re.compile(r"[ςךםןףץ]\w")


def not_a_list() -> UserError:
    return UserError(
        "This is not a word list: it is a binary file or a document of another kind. "
        "Save the words as text, CSV, xlsx, ods, docx, JSON or YAML."
    )


def _could_be_word(word: str, alphabet: str, latin: bool) -> bool:
    for part in re.split(r"[\xa0’‘´„“”«»–—…•€°¡¿®™]", word):
        own = [letter for letter in part if not letter.isascii()]
        if any(letter not in alphabet and letter.lower() not in alphabet for letter in own):
            return False
        if own and not (part.isupper() or part[1:] == part[1:].lower()):
            return False
        if own and (len(own) == len(part) > 3 if latin else len(own) < max(2, len(part))):
            return False
    return not _FINAL_LETTER_INSIDE.search(word)


def _likelihood(words: list[bytes], page: str) -> float:
    decoded = [word.decode(page, "replace") for word in words]
    latin = page not in _NOT_LATIN
    fitting = (
        sum(_could_be_word(w, letters, latin) for w in decoded) for letters in _ALPHABETS[page]
    )
    return max(fitting) / len(words)


def _east_asian_page(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    found = from_bytes(sample, cp_isolation=["gb18030", "big5", "cp932", "cp949"])
    best = found.best()
    return best.encoding if best and (len(found) == 1 or best.coherence > 0.1) else None


def _guess_code_page(data: bytes, language: str | None) -> str:
    if page := _BY_LANGUAGE.get((language or "").partition("-")[0]):
        return page
    first = re.search(rb"[\x80-\xff]", data)
    assert first
    sample = data[data.rfind(b"\n", 0, first.start()) + 1 :][:_SAMPLE]
    words = [word[:60] for word in _WORD.findall(sample) if not word.isascii()][:300]
    scores = {page: _likelihood(words, page) for page in _ALPHABETS}
    best = max(scores.values())
    pages = [page for page, score in scores.items() if score == best]
    pages = [page for page in pages if page not in _RARE] or pages
    readings = {b" ".join(words).decode(page, "replace") for page in pages}
    if best >= 0.75 and (pages[0] == "cp1252" or len(readings) == 1):
        return pages[0]
    if best < 0.75 and (page := _east_asian_page(sample.rpartition(b"\n")[0] or sample)):
        return page
    examples = b" ".join(words[:3])
    choices = [f"{page} gives {quote(examples.decode(page, 'replace'))}" for page in pages[:3]]
    raise Ambiguous(
        "The file is not UTF-8, and its encoding is unclear. Name it with --encoding "
        f"({'; '.join(choices)}), or save the file as UTF-8.",
        *(Choice(label, {"encoding": page}) for label, page in zip(choices, pages, strict=False)),
    )


def _unmarked_utf16(sample: bytes) -> str | None:
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if len(sample) % 2 or max(even, odd) < max(2, len(sample) // 60, 4 * min(even, odd)):
        return None
    encoding = "utf-16-be" if even > odd else "utf-16-le"
    # In 8-bit text with a few NULs in it, line ends would not stand beside them.
    line_ends = sample.count("\n".encode(encoding))
    return encoding if line_ends * 2 >= sample.count(b"\n") else None


def _is_utf8(data: bytes) -> bool:
    """Also true of UTF-8 with a few bad bytes, which a code page would garble throughout."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return not bad or len(text) - len(text.encode("ascii", "ignore")) - bad > 1.5 * bad


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UserError(
            f"Line {line} is not valid {encoding}. Mend that line, or name the file's "
            "encoding with --encoding."
        ) from None
    except (LookupError, ValueError):
        raise UserError(
            f"--encoding {quote(encoding)} is unknown. Try utf-8, utf-16 or cp1252."
        ) from None


def _refuse_binary(sample: str, share: float) -> None:
    if len(_CONTROLS.findall(sample)) > max(1, share * len(sample)):
        raise not_a_list()


def decode(data: bytes, reading: Reading) -> str:
    """The text, with every kind of line end as "\\n"."""
    if _OTHER_FILES.match(data):
        raise not_a_list()
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = reading.options.encoding or marked or _unmarked_utf16(data[:_SAMPLE])
    guessed = encoding is None and not _is_utf8(data)
    if guessed:
        _refuse_binary(data[:_SAMPLE].decode("latin-1"), 0.02)
        encoding = _guess_code_page(data, reading.options.language)
    encoding = encoding or "utf-8"
    text = _decode_as(data, encoding).lstrip("\ufeff").rstrip("\x1a")
    _refuse_binary(text[:_SAMPLE], 0.25)
    reading.note(f"encoding {encoding}")
    if guessed and (example := re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)):
        reading.warn(
            f"The encoding is a guess. If {quote(example[0])} looks wrong, use --encoding."
        )
    for line_end in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    # Files that were joined each bring their mark, with or without a line end before it.
    text = text.replace("\n\ufeff", "\n")
    return re.sub('\ufeff(?="|#separator|sep=)', "\n", text)
