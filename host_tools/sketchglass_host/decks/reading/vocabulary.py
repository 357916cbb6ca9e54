"""The words by which lists name their columns, categories and difficulties."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from sketchglass_host.decks.reading.base import NO_LABELS, Labels
from sketchglass_host.decks.terms import LONGEST_THEME

_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@lru_cache(maxsize=1024)
def key(label: str) -> str:
    """The label without case, accents, spaces or punctuation: "All-Play:" is "allplay"."""
    return "".join(c for c in unicodedata.normalize("NFKD", label[:80]).lower() if c.isalnum())


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(key, f"{words} {words.translate(_WITHOUT_UMLAUTS)}".split()))


def _meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, names in words.items() for word in _keys(names)}


_CATEGORIES = _meanings(
    P="p person persons people place places animal animals personplaceanimal personplaceoranimal "
    "personplace peopleplacesanimals personen ort orte tier tiere personorttier personortodertier",
    O="o object objects thing things objekt objekte gegenstand gegenstände ding dinge objet objeto",
    A="a action actions verb verbs activity activities aktion aktionen tätigkeit tätigkeiten "
    "verben acción",
    D="d difficult challenge schwierig schwierige schwieriges difficile difícil",
    AP="ap allplay allespielen allezeichnen",
)
_ONLY_IN_COLUMN = _meanings(D="hard schwer", AP="all alle")
_DIFFICULTIES = _meanings(
    easy="e easy veryeasy simple beginner leicht leichte einfach einfache facile fácil легко "
    "лёгкий",
    medium="m medium med normal moderate intermediate mittel mittlere mittelschwer "
    "mittelschwere moyen medio средний",
    hard="h hard veryhard reallyhard strong tough difficult expert advanced schwer schwere "
    "schwierig schwierige difficile difícil сложно сложный",
)
_LEVELS = {"1": "easy", "2": "medium", "3": "hard"}
_YES = _keys("x y yes true 1 ja j wahr oui vrai si ap allplay triangle")
TRIANGLES = "▲△▴▵►▶▸▷🔺"

# The likeliest to be meant as a hint comes first.
_EXTRAS = {
    "hint": "hint hints hinweis hinweise tipp indice pista clue clues translation translations "
    "übersetzung traduction traducción back rückseite meaning bedeutung definition définition "
    "definición description beschreibung",
    "theme": "theme topic group thema themen tema",
    "picture": "picture emoji image bild imagen photo foto",
}
_EXTRA_RANKS = {
    kind: {name: rank for rank, word in enumerate(words.split()) for name in _keys(word)}
    for kind, words in _EXTRAS.items()
}
_ROLES = _meanings(
    term="word words term terms phrase phrases prompt prompts wordlist keyword begriff begriffe "
    "wort wörter wortliste suchbegriff mot mots palabra palabras parola parole palavra woord "
    "woorden słowo hasło slovo kelime слово слова λέξη λέξεις 词语 单词 単語 단어 מילה",
    # These name the terms only where nothing better does, and may be terms themselves.
    maybe_term="name text front item entry card title label value answer question vorderseite "
    "vocabulary vocab expression lösung vokabel",
    category="category categories type kind kategorie kategorien typ catégorie categoría "
    "kategori kategoria категория",
    difficulty="difficulty level diff difficultylevel schwierigkeit schwierigkeitsgrad stufe "
    "niveau difficulté dificultad difficoltà nivel zorluk сложность",
    mark="triangle allplay isallplay ap marked mark dreieck",
    other="id no nr num number index nummer lfdnr note notes comment comments tags tag taboo "
    "forbidden author authors source date added created points score count frequency length "
    "initial language lang url example meta metadata info license version notiz notizen bemerkung "
    "kommentar datum punkte synonyms synonyme aliases alternatives timestamp zeitstempel columns "
    "article artikel artículo plural pluriel gender genus pronunciation ipa "
    + " ".join(_EXTRAS.values()),
    language="en de fr es it nl pt pl ru tr el zh ja ko he english german french spanish italian "
    "dutch portuguese polish russian turkish greek chinese japanese korean hebrew deutsch "
    "englisch französisch spanisch italienisch français anglais allemand español inglés italiano",
)
# Subjects by which people sort their lists. They head columns of terms, but mean no category.
THEMES = _keys(
    "food foods drinks sport sports jobs professions occupations movie movies film films books "
    "songs music nature plants vehicles transport clothes clothing household tools toys games "
    "hobbies countries cities characters celebrities emotions feelings idioms sayings nouns "
    "adjectives "
    "misc random other essen getränke berufe filme bücher lieder musik natur pflanzen fahrzeuge "
    "kleidung haushalt werkzeuge spiele hobbys länder städte gefühle redewendungen sonstiges"
)
_LIST_KEYS = _keys(
    "words terms items entries cards list data values results children rows deck decks questions"
)
_LIST_WORDS = re.compile(
    r"\b(words|list|terms|deck|wordlist|to draw)\b|wörter|begriffe|liste\b", re.IGNORECASE
)
_OF_TERMS = re.compile(r"(?<=\w{3}) +(words|terms|phrases|cards|wörter|begriffe|karten)$", re.I)
_COUNT = re.compile(r" *\(\d+( \w+)?\)$")
_NUMBERED = re.compile(r"((card|karte|sheet|tabelle|feuil|hoja) ?#?)?[\W\d]+", re.IGNORECASE)
# What programs call a column that nobody has named.
_UNNAMED = re.compile(r"(column|spalte|field|feld)( ?\d+| [a-z])|unnamed: \d+", re.IGNORECASE)


@lru_cache(maxsize=1024)
def role(heading: str) -> str | None:
    """What a column with this heading holds. A remark in brackets does not count."""
    if heading == "#":
        return "other"
    if heading and heading in TRIANGLES:
        return "mark"
    return _ROLES.get(key(heading)) or _ROLES.get(key(heading.partition("(")[0]))


def extra_columns(header: Sequence[str], kind: str) -> list[int]:
    """The columns whose heading means `kind` (hint, theme or picture), the likeliest first."""
    ranks = [_EXTRA_RANKS[kind].get(key(heading.partition("(")[0])) for heading in header]
    return [c for _, c in sorted((rank, c) for c, rank in enumerate(ranks) if rank is not None)]


def is_placeholder(heading: str) -> bool:
    return bool(_UNNAMED.fullmatch(heading))


def holds_a_list(name: str) -> bool:
    return key(name) in _LIST_KEYS


def sounds_like_title(text: str) -> bool:
    return bool(_LIST_WORDS.search(text))


@lru_cache(maxsize=1024)
def category(label: str) -> str | None:
    # "P - Person/Place/Animal" and "Object (O)" say it twice.
    parts = {_CATEGORIES.get(key(part)) for part in re.split(r"[(:=–]| - ", label[:80])}
    return _CATEGORIES.get(key(label)) or (parts.pop() if len(parts) == 1 else None)


def category_in_column(label: str) -> str | None:
    """Like `category`, but in a column of categories "hard" and "all" are categories too."""
    return category(label) or _ONLY_IN_COLUMN.get(key(label))


def difficulty(label: str, numbers: bool = False) -> str | None:
    level = _LEVELS.get(label.removesuffix(".0")) if numbers else None
    return level or _DIFFICULTIES.get(key(label))


def yes_or_no(label: str) -> str:
    ticked = key(label) in _YES or (label != "" and label in TRIANGLES + ">*✓✔")
    return "yes" if ticked else "no"


def group_labels(names: Sequence[str]) -> list[Labels]:
    """What the names of sibling groups mean. "Difficult" is a difficulty only beside "easy"."""
    names = [_OF_TERMS.sub("", _COUNT.sub("", name[:80])) for name in names]
    graded = any(difficulty(name) in ("easy", "medium") for name in names)
    # A list sorted under A, B, C is not sorted by category.
    alphabet = any(len(name) == 1 and name.upper() not in "POADEMH" for name in names)
    labels = []
    for name in names:
        name = "" if alphabet and len(name) == 1 else name
        level = difficulty(name) if graded or not category(name) else None
        labels.append(Labels(difficulty=level) if level else Labels(category(name)))
    # A third and last group after "easy" and "medium" is the hard one, unless it is a subject.
    levels = [meaning.difficulty for meaning in labels]
    if levels == ["easy", "medium", None] and labels[2] == NO_LABELS and _theme(names[2]):
        labels[2] = NO_LABELS if key(names[2]) in THEMES else Labels(difficulty="hard")
    return labels


def _theme(name: str) -> str | None:
    name = " ".join(_OF_TERMS.sub("", _COUNT.sub("", name[:80])).replace("_", " ").split())
    unfit = role(name) or holds_a_list(name) or is_placeholder(name) or _NUMBERED.fullmatch(name)
    if unfit or not 1 < len(name) <= LONGEST_THEME or not name.isprintable():
        return None
    return name[0].upper() + name[1:]


def labels_with_themes(names: Sequence[str]) -> list[Labels]:
    """Like `group_labels`, but other names become themes. Beside "Food", so does "Animals"."""
    pairs = list(zip(group_labels(names), map(_theme, names), strict=True))
    if not any(theme and labels == NO_LABELS for labels, theme in pairs):
        return [labels for labels, _ in pairs]
    return [
        labels._replace(theme=theme)
        if labels == NO_LABELS or (labels.category in ("P", "O", "A") and theme)
        else labels
        for labels, theme in pairs
    ]


def by_name(names: Iterable[str]) -> dict[str, Labels]:
    """The result of `labels_with_themes` for each distinct name."""
    distinct = list(dict.fromkeys(names))
    return dict(zip(distinct, labels_with_themes(distinct), strict=True))


def names_a_group(name: str) -> bool:
    """Is it a category, a difficulty or a usual theme, written out?"""
    return len(name) > 2 and (key(name) in THEMES or group_labels([name]) != [Labels()])
