"""Reads cards that have a line for each field, such as "Q: What hops?" above "A: rabbit"."""

import re

from sketchglass_host.decks.reading.base import Reading, Row
from sketchglass_host.decks.reading.lines import under_headings, without_bullets
from sketchglass_host.decks.reading.separators import Line, unquote
from sketchglass_host.decks.reading.table import read_records
from sketchglass_host.decks.reading.vocabulary import key, role

_FIELD = re.compile(r"([^\W\d]{1,20}) ?\d* ?(?:[:=,;\t]|[.)] | [-–] )\s*(\S.*)")
_QUIZ = re.compile("q a|f a|question (answer|réponse)|frage antwort|pregunta respuesta")


def read_fields(lines: list[Line], reading: Reading) -> bool:
    """Reads the cards as a table, with questions as hints. False if the list is not like that."""
    sample = [key(m[1]) for _, text in lines[:40] if (m := _FIELD.search(text[:40]))]
    if not 0 < len(set(sample)) * 2 <= len(sample):
        return False
    trial = Reading(reading.options)
    rows = [Row(f"line {number}", [text.strip()]) for number, text in lines]
    rows = list(under_headings(without_bullets(rows, trial), trial))
    matches = [(row, _FIELD.fullmatch(row.cells[0])) for row in rows]
    fields = [(row, match[1].lower(), unquote(match[2])) for row, match in matches if match]
    names = list(dict.fromkeys(name for _, name, _ in fields))
    if not 2 <= len(names) <= 6 or len(fields) < 0.75 * len(rows) or fields[1][1] == names[0]:
        return False
    asking = [all(text[-1:] == "?" for _, n, text in fields if n == name) for name in names]
    quiz = _QUIZ.fullmatch(" ".join(names[:2])) or asking[:2] == [True, False]
    if not (quiz or (all(map(role, names)) and {"term", "maybe_term"} & set(map(role, names)))):
        return False
    cards: list[Row] = []
    for row, name, text in fields:
        if name == names[0] or cards[-1].cells[names.index(name)]:
            cards.append(row._replace(cells=[""] * len(names)))
        cards[-1].cells[names.index(name)] = text
    reading.note("cards with a line for each field")
    reading.entries += trial.entries
    for stray in (row for row, match in matches if not match):
        reading.add(stray.where, stray.cells[0], problem="no field of a card")
    read_records(["clue", "answer", *names[2:]] if quiz else names, cards, reading)
    return True
