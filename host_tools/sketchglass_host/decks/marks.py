"""Removes the marks that people add to a term: a triangle, a tag, a star or an emoji."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from sketchglass_host.decks.pictures import split_emoji
from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import NO_LABELS, Entry, cite
from sketchglass_host.decks.terms import LONGEST_TERM

# Soft hyphens, zero-width spaces, direction marks and variation selectors, as pasted from the web.
_INVISIBLE = re.compile(
    "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]"
)
# Ligatures from a PDF, and the bold or italic letters of chat programs.
_STYLED = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff]")
_TRIANGLE = re.compile(f"^[>{vocabulary.TRIANGLES}] ?(?=.)|(?<=.) ?[{vocabulary.TRIANGLES}]$")
_TAG = re.compile(r"(?<=.) ?#([^\W\d]\w*)$")
_STAR = re.compile(r"(?<=\w[\w)]) ?(\*{1,3}|\(\*\)|[†‡★☆])$|^(\*|[†‡★☆]) ?(?=\w\w[^*]*$)")
_MAY_BE_EMOJI = re.compile("[\u203c-\u3299\U0001f000-\U0001faff]")
# Putting accents in order takes quadratic time, and no longer text could become a term.
_LONGEST_COMPOSED = 5 * LONGEST_TERM


def tidy(text: str) -> str:
    """Normalises spaces, accents and ligatures, and drops invisible characters."""
    plain = text.isascii()
    # Millions of words on one line are too long anyway, and must not fill the memory first.
    text = " ".join((text if plain else _INVISIBLE.sub("", text)).split(maxsplit=1000))
    if plain or len(text) > _LONGEST_COMPOSED:
        return text
    text = _STYLED.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    return unicodedata.normalize("NFC", text)


def _without_tags(entries: dict[int, Entry], warn: Callable[[str], None]) -> None:
    """Turns tags into labels. #h is a level; others count only if several terms have one."""
    tagged = {at: m for at, e in entries.items() if "#" in e.text and (m := _TAG.search(e.text))}
    meanings = vocabulary.by_name(match[1] for match in tagged.values())
    unknown = []
    for at, match in tagged.items():
        entry, level = entries[at], vocabulary.difficulty(match[1])
        if level or len(tagged) > 1:
            own = (
                entry.labels._replace(difficulty=level)
                if level
                else meanings[match[1]].over(entry.labels)
            )
            entries[at] = entry._replace(text=entry.text[: match.start()], labels=own)
            if not level and meanings[match[1]] == NO_LABELS:
                unknown.append(entry._replace(text=match[0].strip()))
    if unknown:
        warn(f"Tags that mean nothing here were dropped: {cite(unknown)}. --literal keeps them.")


def _without_stars(entries: dict[int, Entry], warn: Callable[[str], None]) -> None:
    # With another star in it, as in "**owl**", the one at the end is no footnote.
    bare = {at: _STAR.sub("", entry.text) for at, entry in entries.items()}
    starred = [at for at, text in bare.items() if text != entries[at].text and "*" not in text]
    if starred:
        example = cite([entries[starred[0]]])
        warn(f"The stars on terms such as {example} were dropped. --literal keeps them.")
    for at in starred:
        entries[at] = entries[at]._replace(text=bare[at])


def _without_signs(entry: Entry, language: str) -> Entry:
    text = entry.text
    if _TRIANGLE.search(text):
        text = _TRIANGLE.sub("", text)
        entry = entry._replace(text=text, labels=entry.labels._replace(marked=True))
    if _MAY_BE_EMOJI.search(text):
        text, sign = split_emoji(text, language)
        entry = entry._replace(text=text, picture=entry.picture or sign)
    return entry


def take_marks(
    entries: Iterable[Entry], language: str, literal: bool, warn: Callable[[str], None]
) -> list[Entry]:
    tidied = [e if (text := tidy(e.text)) == e.text else e._replace(text=text) for e in entries]
    # Most terms are plain words, and need no closer look.
    marked = {
        at: _without_signs(entry, language)
        for at, entry in enumerate(tidied)
        if not (literal or entry.literal or entry.problem or entry.text.replace(" ", "").isalnum())
        and len(entry.text) <= 2 * LONGEST_TERM
    }
    _without_tags(marked, warn)
    _without_stars(marked, warn)
    return [marked.get(at, entry) for at, entry in enumerate(tidied)]
