"""The built-in word lists, checked as the plain text they are kept in."""

import re
import unicodedata
from collections import Counter
from importlib.resources import files

import pytest
from spylls.hunspell import Dictionary

CATEGORIES = ("P", "O", "A", "D", "AP")
DIFFICULTIES = ("easy", "medium", "hard")
TERMS_PER_CATEGORY = {"english": 500, "deutsch": 250}
# Players filter by difficulty, and one long game should not use up a category.
SMALLEST_GROUP = 50

ENDINGS = {"english": ("s", "es", "ing"), "deutsch": ("e", "n", "en", "er", "s")}
# Unrelated words that only look like two forms of one.
LOOKALIKES = {("Nase", "nass")}
# Correct, but missing from the American dictionary that comes with spylls.
UNLISTED_ENGLISH = {
    "backflip",
    "decker",
    "dodgeball",
    "Dumpty",
    "Humpty",
    "Loch",
    "meerkat",
    "Ness",
    "orca",
    "piñata",
    "pogo",
    "scaredy",
    "shoebox",
    "teleporting",
    "walkie",
}

each_deck = pytest.mark.parametrize("deck", TERMS_PER_CATEGORY)


def read_rows(deck):
    source = files("sketchglass_host") / "decks" / "builtin" / f"{deck}.txt"
    lines = source.read_text(encoding="utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    assert header == ["term", "category", "difficulty"]
    return rows


def read_terms(deck):
    return [term for term, _, _ in read_rows(deck)]


def letters(term):
    return re.sub(r"\W", "", term.casefold())


def inflections(word, endings):
    """Regular forms, generously: box/boxes, dive/diving, run/running, puppy/puppies."""
    stems = {word, word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)}
    return {stem + ending for stem in stems for ending in endings} - {word}


@each_deck
def test_every_category_is_full(deck):
    counts = Counter(category for _, category, _ in read_rows(deck))
    assert counts == dict.fromkeys(CATEGORIES, TERMS_PER_CATEGORY[deck])


@each_deck
def test_every_category_can_be_played_at_every_difficulty(deck):
    counts = Counter((category, difficulty) for _, category, difficulty in read_rows(deck))
    assert set(counts) == {(c, d) for c in CATEGORIES for d in DIFFICULTIES}
    assert min(counts.values()) >= SMALLEST_GROUP


@each_deck
def test_terms_are_plain_words_without_digits_or_stray_spaces(deck):
    tidy = re.compile(r"[^\W\d_]+(?:(?:'?[ -]|')[^\W\d_]+)*")
    terms = read_terms(deck)
    assert [term for term in terms if not tidy.fullmatch(term)] == []
    assert [term for term in terms if not unicodedata.is_normalized("NFC", term)] == []


@each_deck
def test_no_term_appears_twice_whatever_its_case_spaces_or_hyphens(deck):
    counts = Counter(letters(term) for term in read_terms(deck))
    assert [term for term, count in counts.items() if count > 1] == []


@each_deck
def test_no_term_is_a_regular_plural_or_verb_form_of_another(deck):
    terms = {letters(term): term for term in read_terms(deck)}
    twins = {
        (term, terms[form])
        for word, term in terms.items()
        for form in inflections(word, ENDINGS[deck])
        if form in terms
    }
    assert twins - LOOKALIKES == set()


def test_english_is_spelled_the_american_way():
    dictionary = Dictionary.from_files("en_US")
    words = {word.rstrip("'") for term in read_terms("english") for word in re.split("[ -]", term)}
    assert {word for word in words if not dictionary.lookup(word)} == UNLISTED_ENGLISH
