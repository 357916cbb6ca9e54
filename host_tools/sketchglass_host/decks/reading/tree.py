"""Finds the terms in a JSON or YAML tree: plain lists, records, and groups of either."""

import re

from sketchglass_host.decks.reading import vocabulary
from sketchglass_host.decks.reading.base import (
    NO_LABELS,
    Ambiguous,
    Choice,
    Labels,
    Reading,
    Row,
    check_size,
    quote,
    some,
)
from sketchglass_host.decks.reading.documents import Node, Pairs
from sketchglass_host.decks.reading.lines import names_are_terms
from sketchglass_host.decks.reading.table import read_records, read_table
from sketchglass_host.decks.reading.vocabulary import group_labels, holds_a_list, key, role
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable

_MOST_FIELDS = 100
_NAMING_A_TERM = ("text", "front", "item", "entry", "answer", "value")

_Fields = dict[str, str]


def _item(path: str, number: int) -> str:
    return f"{path}, item {number}".removeprefix(", ")


def _holds_terms(name: str) -> bool:
    return holds_a_list(name) or role(name) == "term" or group_labels([name]) != [NO_LABELS]


def _texts(node: Pairs) -> _Fields:
    return {name: value.strip() for name, value in node if isinstance(value, str)}


def _branches(node: Pairs) -> list[tuple[str, Node]]:
    return [(name, value) for name, value in node if not isinstance(value, str)]


def _fields(record: Pairs) -> _Fields:
    """A record's texts, with those one level down, as in {"word": {"en": ..., "de": ...}}."""
    inner = [pair for _, value in record if isinstance(value, Pairs) for pair in value]
    return _texts(Pairs([*record, *inner])) | _texts(record)


def _is_record(node: Pairs) -> bool:
    """Does the mapping describe one term, rather than hold a group of them?"""
    texts, branches = _texts(node), _branches(node)
    if "term" in map(role, texts):
        return True
    if any(key(name) in _NAMING_A_TERM for name in texts):
        return not any(_holds_terms(name) for name, _ in branches)
    return not any(role(n) != "other" if type(v) is list else holds_a_list(n) for n, v in branches)


def _own_names(group: Pairs) -> list[str]:
    """A group's own labels, as in {"name": "Farm", "level": "easy", "words": [...]}."""
    return [
        text
        for name, text in _texts(group).items()
        if role(name) in ("category", "difficulty", "maybe_term")
        or vocabulary.extra_columns([name], "theme")
    ]


def _likely_terms(record: Pairs) -> list[str]:
    texts = _texts(record).items()
    return [
        text for name, text in texts if role(name) in (None, "maybe_term") and not text.isdecimal()
    ]


def _clue_count(node: Node) -> int | None:
    """The length of a plain list that could be one term's clues. None for anything else."""
    if isinstance(node, Pairs):
        branches = [(name, value) for name, value in _branches(node) if role(name) != "other"]
        alone = len(branches) == 1 and not _holds_terms(branches[0][0])
        return _clue_count(branches[0][1]) if alone else None
    return len(node) if all(isinstance(item, str) for item in node) else None


def _as_records(node: Pairs) -> list[_Fields]:
    """The records of a table that is stored by column, or by term. Empty for anything else."""
    branches = _branches(node)
    names = [name for name, _ in branches]
    roles = [role(name) for name in names if key(name) not in ("categories", "kategorien")]
    if roles.count("term") == 1 and {"category", "difficulty"}.intersection(roles):
        columns = [[v for _, v in b] if isinstance(b, Pairs) else b for _, b in branches]
        if len(set(map(len, columns))) == 1 and None not in (_clue_count(c) for c in columns):
            rows = zip(*columns, strict=True)
            return [_texts(Pairs(zip(names, row, strict=True))) for row in rows]
    records = [
        fields if {"term", "maybe_term"} & set(map(role, fields)) else {"term": name, **fields}
        for name, value in branches
        if isinstance(value, Pairs) and _is_record(value) and any(role(n) for n, _ in value)
        for fields in [_fields(value)]
    ]
    return records if len(records) == len(names) > 1 and not all(map(role, names)) else []


class _Walk:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.column_used = False  # --column named a key, so it names no table's column
        self.saw_table = False

    def node(self, node: Node, path: str, labels: Labels) -> None:
        if isinstance(node, Pairs):
            self._mapping(node, path, labels)
        elif isinstance(node, list):
            self._sequence(node, path, labels)
        else:
            separator = "\n" if "\n" in node.strip() else ","
            check_size(node.count(separator) // 2)
            self._sequence([*node.split(separator)], path, labels)

    def _for_table(self) -> Reading:
        self.saw_table = True
        return self.reading.without_column() if self.column_used else self.reading

    def _records(self, records: list[_Fields], path: str, labels: Labels, first: int = 1) -> None:
        header = {key(name): name for record in records for name in record}
        if len(header) > _MOST_FIELDS:
            raise UserError(f"The records have over {_MOST_FIELDS} fields. Keep the terms only.")
        rows = []
        for number, record in enumerate(records, first):
            cells = {key(name): text for name, text in record.items()}
            rows.append(Row(_item(path, number), [cells.get(name, "") for name in header]))
        read_records(list(header.values()), rows, self._for_table(), labels)

    def _are_terms(self, groups: list[tuple[str, Node]], path: str, labels: Labels) -> bool:
        """Adds the groups' names as terms, if what is under them is only their clues."""
        sizes = {name: n for name, group in groups if (n := _clue_count(group)) is not None}
        if len(sizes) * 2 <= len(groups) or not names_are_terms(sizes, self.reading):
            return False
        self.column_used = True
        self._sequence([name for name, _ in groups], path, labels)
        return True

    def _sequence(self, items: list[Node], path: str, labels: Labels) -> None:
        lists = [item for item in items if isinstance(item, list) and not isinstance(item, Pairs)]
        if 1 < len(items) == sum(list(map(type, item)) == [str, list] for item in lists):
            return self._mapping(Pairs((str(name), group) for name, group in lists), path, labels)
        mappings = [item if isinstance(item, Pairs) else Pairs() for item in items]
        if any(mappings) and all(isinstance(item, Pairs) for item in items if item):
            pairs = Pairs(pair for mapping in mappings for pair in mapping)
            names = {name for name, _ in pairs}
            if max(map(len, mappings)) == 1 < len(names) and not all(map(role, names)):
                return self._mapping(pairs, path, labels)  # "- owl: easy"
            if all(map(_is_record, mappings)):
                return self._records(list(map(_fields, mappings)), path, labels)
            named = [(name, group) for group in mappings for name in _likely_terms(group)[:1]]
            if self._are_terms([*named], path, labels):
                return None
        rows = [item for item in items if isinstance(item, list) and _clue_count(item)]
        if len(rows) == len(items) > 1 and len(set(map(len, rows))) == 1:
            grid = [Row(_item(path, n), [str(c).strip() for c in r]) for n, r in enumerate(rows, 1)]
            return read_table([r for r in grid if any(r.cells)], self._for_table(), labels=labels)
        for number, item in enumerate(items, 1):
            where = _item(path, number)
            if isinstance(item, str):
                self.reading.add(where, item, labels)
            elif isinstance(item, list) or not _is_record(item):
                self.node(item, where, labels)
            elif any(role(name) in ("term", "maybe_term") for name, _ in item):
                self._records([_fields(item)], path, labels, number)
            elif item:
                text = ", ".join(f"{name}: {value}" for name, value in _fields(item).items())
                self.reading.add(where, text, problem="read as a key and a value: put it in quotes")
        return None

    def _mapping(self, node: Pairs, path: str, labels: Labels) -> None:
        if records := _as_records(node):
            return self._records(records, path, labels)
        texts = _texts(node)
        groups = _branches(node)
        if not groups:
            # The texts may be comma lists: {"easy": "owl, fork"}, or "Kitchen" beside "Animals".
            commas = all("," in text for text in texts.values())
            listed = commas and any(map(vocabulary.names_a_group, texts))
            named = {n for n, label in vocabulary.by_name(texts).items() if any(label[:2])}
            lists = {n for n in texts if listed or n in named or key(n) in ("words", "terms")}
            if not all(role(name) or name in lists for name in texts):
                # {"cat": "easy"} or {"cat": "a pet"}, but also {"1": "cat"}.
                rows = [Row(_item(path, n), [*pair]) for n, pair in enumerate(texts.items(), 1)]
                numbered = all(re.fullmatch(r"[a-z_]*\d+", name) for name in texts)
                return read_records([], rows, self._for_table(), labels, [int(numbered)])
            if not lists:
                return self._records([texts], path, labels)
            groups = [(name, value) for name, value in node if name in lists]
        elif self._are_terms(groups, path, labels):
            return None
        for meaning in vocabulary.labels_with_themes(_own_names(node)):
            labels = meaning.over(labels)
        language = texts.get("language") or texts.get("lang", "")
        if not path and re.fullmatch(r"[a-z]{2}(-\w{2,4})?", language):
            self.reading.language = language.lower()
        return self._groups(groups, path, labels)

    def _groups(self, groups: list[tuple[str, Node]], path: str, labels: Labels) -> None:
        wanted = key((self.reading.options.column or "").partition(",")[0])
        names = list(dict.fromkeys(name for name, _ in groups))
        chosen = [name for name in names if wanted and key(name) == wanted]
        self.column_used = self.column_used or bool(chosen)
        languages = [name for name in names if role(name) == "language"]
        if len(languages) > 1 and not chosen and wanted != "all":
            raise Ambiguous(
                "The file has terms in several languages.",
                *(Choice(name, {"column": name}) for name in languages[:8]),
                Choice("Every language", {"column": "all"}),
            )
        chosen = chosen or [name for name in names if role(name) == "term" and wanted != "all"]
        chosen = chosen or [name for name in names if role(name) != "other"] or names
        meanings = vocabulary.by_name(chosen)
        if left := [name for name in names if name not in meanings]:
            self.reading.note(f"not read: {some(map(quote, left))}")
        if doubted := [quote(name) for name in left if not (wanted or role(name))]:
            self.reading.warn(f"Not read: {some(doubted)}. --column all reads every list.")
        if not path:
            self.reading.note(f"terms under {some(map(quote, chosen))}")
        # The key of a group's only list, such as "questions", must not replace the group's name.
        theme = Labels(theme=labels.theme if len(chosen) == 1 else None)
        for name, value in groups:
            if name in meanings:
                inside = f"{path}.{printable(name[:40])}".removeprefix(".")
                self.node(value, inside, theme.over(meanings[name]).over(labels))


def read_tree(tree: Node, reading: Reading) -> None:
    walk = _Walk(reading)
    walk.node(tree, "", NO_LABELS)
    column = reading.options.column
    if column and column.lower() != "all" and not (walk.column_used or walk.saw_table):
        raise UserError(f"The file has no key {quote(column)}. Try it without --column.")
