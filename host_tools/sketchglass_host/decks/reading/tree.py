"""Finds the terms in a JSON or YAML tree: plain lists, records, and groups of either."""

import re

from sketchglass_host.decks.reading.base import (
    MOST_ENTRIES,
    NO_LABELS,
    Ambiguous,
    Choice,
    Labels,
    Reading,
    Row,
    quote,
    some,
    too_many,
)
from sketchglass_host.decks.reading.documents import Node, Pairs
from sketchglass_host.decks.reading.table import read_records, read_table
from sketchglass_host.decks.reading.vocabulary import (
    group_labels,
    holds_a_list,
    key,
    labels_with_themes,
    names_a_group,
    role,
)
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable

_MOST_FIELDS = 100
_NAMING_A_TERM = ("text", "front", "item", "entry", "answer", "value")
_NAMING_A_GROUP = ("category", "difficulty", "maybe_term")


def _inside(path: str, name: str) -> str:
    return f"{path}.{printable(name[:40])}" if path else printable(name[:40])


def _item(path: str, number: int) -> str:
    return f"{path}, item {number}" if path else f"item {number}"


def _holds_terms(name: str) -> bool:
    return holds_a_list(name) or role(name) == "term" or group_labels([name]) != [NO_LABELS]


def _has_clues(groups: list[tuple[str, Node]]) -> bool:
    """Like {"owl": ["night", "hoot"], ...}: several keys, each with the same few words."""
    sizes = {len(value) if isinstance(value, list) else 0 for _, value in groups}
    known = any(names_a_group(name) for name, _ in groups[:3])
    even = len(groups) >= 3 and len(sizes) == 1 and sizes <= set(range(2, 11))
    nearly = len(groups) >= 5 and len(sizes) <= 3 and sizes <= set(range(1, 8))
    return (even or nearly) and not known and not any(role(name) for name, _ in groups[:3])


def _is_record(node: Pairs) -> bool:
    """Does it describe one term, rather than hold a group of them?"""
    if any(role(name) == "term" and isinstance(value, str) for name, value in node):
        return True
    named = any(key(name) in _NAMING_A_TERM and isinstance(value, str) for name, value in node)
    if named and not any(_holds_terms(name) for name, value in node if not isinstance(value, str)):
        return True
    has_list = any(isinstance(v, list) and v and role(name) != "other" for name, v in node)
    has_group = any(isinstance(v, Pairs) and holds_a_list(name) for name, v in node)
    return not (has_list or has_group)


def _describes_its_key(node: Pairs) -> bool:
    """Like the inner part of {"owl": {"level": "easy"}}."""
    return _is_record(node) and any(role(name) for name, _ in node)


def _is_grid(items: list[Node]) -> bool:
    rows = [item for item in items if isinstance(item, list)]
    even = len(rows) == len(items) > 1 and len(set(map(len, rows))) == 1
    return even and all(isinstance(cell, str) for row in rows for cell in row)


def _as_columns(groups: list[tuple[str, Node]]) -> list[list[str]]:
    """A table stored column by column, as pandas does it. Empty for anything else."""
    roles = [role(name) for name, _ in groups]
    if roles.count("term") != 1 or not {"category", "difficulty"}.intersection(roles):
        return []
    items = [[v for _, v in node] if isinstance(node, Pairs) else node for _, node in groups]
    columns = [[cell.strip() for cell in cells if isinstance(cell, str)] for cells in items]
    even = len({len(cells) for cells in (*items, *columns)}) == 1
    plural = any(key(name) in ("categories", "kategorien") for name, _ in groups)
    return columns if even and not plural and not any(isinstance(c, str) for c in items) else []


def _fields(record: Pairs) -> dict[str, str]:
    fields: dict[str, str] = {}
    for name, value in record:
        if isinstance(value, Pairs):  # {"word": {"en": ..., "de": ...}}
            for inner, text in value:
                if isinstance(text, str):
                    fields.setdefault(inner, text.strip())
        elif isinstance(value, str):
            fields[name] = value.strip()
    return fields


class _Walk:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.column_used = False  # --column named a key
        self.saw_table = False

    def node(self, node: Node, path: str, labels: Labels) -> None:
        if isinstance(node, Pairs):
            self._mapping(node, path, labels)
        elif isinstance(node, list):
            self._sequence(node, path, labels)
        else:
            separator = "\n" if "\n" in node.strip() else ","
            if node.count(separator) > 2 * MOST_ENTRIES:
                raise too_many()
            for number, text in enumerate(node.split(separator), 1):
                if text.strip():
                    self.reading.add(_item(path, number), text, labels)

    def _records(self, records: list[tuple[str, dict[str, str]]], labels: Labels) -> None:
        names = dict.fromkeys(name for _, fields in records for name in fields)
        header = list({key(name): name for name in names}.values())
        if len(header) > _MOST_FIELDS:
            raise UserError(f"The records have over {_MOST_FIELDS} fields. Keep the terms only.")
        keys = [key(name) for name in header]
        columns = {name: keys.index(key(name)) for name in names}
        rows = []
        for where, fields in records:
            cells = [""] * len(header)
            for name, value in fields.items():
                cells[columns[name]] = value
            rows.append(Row(where, cells))
        read_records(header, rows, self._for_table(), labels)

    def _for_table(self) -> Reading:
        self.saw_table = True
        return self.reading.without_column() if self.column_used else self.reading

    def _sequence(self, items: list[Node], path: str, labels: Labels) -> None:
        places = [(_item(path, number), item) for number, item in enumerate(items, 1) if item]
        records = [(w, item) for w, item in places if isinstance(item, Pairs) and _is_record(item)]
        if records and len(records) == len(places):
            pairs = Pairs(pair for _, record in records for pair in record)
            names = {name for name, _ in pairs}
            if len(pairs) == len(records) and len(names) > 1 and not all(map(role, names)):
                self._mapping(pairs, path, labels)  # "- owl: easy"
            else:
                self._records([(where, _fields(record)) for where, record in records], labels)
        elif _is_grid(items):
            rows = [Row(where, [str(cell).strip() for cell in item]) for where, item in places]
            read_table([row for row in rows if any(row.cells)], self._for_table(), labels=labels)
        else:
            for where, item in places:
                self._mixed_item(item, where, labels)

    def _mixed_item(self, item: Node, where: str, labels: Labels) -> None:
        if isinstance(item, str):
            if item.strip():
                self.reading.add(where, item, labels)
        elif isinstance(item, list) or not _is_record(item):
            self.node(item, where, labels)
        elif any(role(name) in ("term", "maybe_term") for name, _ in item):
            self._records([(where, _fields(item))], labels)
        elif item:
            text = ", ".join(f"{name}: {value}" for name, value in _fields(item).items())
            self.reading.add(where, text, problem="read as a key and a value: put it in quotes")

    def _mapping(self, node: Pairs, path: str, labels: Labels) -> None:
        texts = [(name, value) for name, value in node if isinstance(value, str)]
        groups: list[tuple[str, Node]] = [pair for pair in node if not isinstance(pair[1], str)]
        if not groups:
            names = [name for name, _ in texts]
            meanings = zip(names, group_labels(names), strict=True)
            lists = {n for n, m in meanings if m != NO_LABELS or key(n) in ("words", "terms")}
            if any(map(names_a_group, names)) and all("," in value for _, value in texts):
                lists = set(names)  # "Kitchen" beside "Animals"
            if not all(role(name) or name in lists for name in names):
                return self._keys_as_terms(texts, path, labels)
            if not lists:
                return self._records([(path or "the record", _fields(node))], labels)
            groups = [pair for pair in texts if pair[0] in lists]  # {"easy": "owl, fork"}
        if columns := _as_columns(groups):
            rows = [
                Row(_item(path, n), list(cells))
                for n, cells in enumerate(zip(*columns, strict=True), 1)
            ]
            return read_records([name for name, _ in groups], rows, self._for_table(), labels)
        keyed = [(n, v) for n, v in groups if isinstance(v, Pairs) and _describes_its_key(v)]
        if len(keyed) == len(groups) > 1 and not all(role(name) for name, _ in keyed):
            return self._keyed_records(keyed, path, labels)
        own = [value for name, value in texts if role(name) in _NAMING_A_GROUP]
        for meaning in labels_with_themes(own):
            labels = meaning.over(labels)
        if not path:
            self._take_language(texts)
        return self._groups(groups, path, labels)

    def _take_language(self, texts: list[tuple[str, str]]) -> None:
        for name, value in texts:
            if key(name) in ("language", "lang") and re.fullmatch(r"[a-z]{2}(-\w{2,4})?", value):
                self.reading.language = value.lower()

    def _keys_as_terms(self, pairs: list[tuple[str, str]], path: str, labels: Labels) -> None:
        """{"cat": "easy"} or {"cat": "a pet"}, but also {"1": "cat"}."""
        rows = [Row(_item(path, n), [a.strip(), b.strip()]) for n, (a, b) in enumerate(pairs, 1)]
        numbered = all(re.fullmatch(r"[a-z_]*\d+", name) for name, _ in pairs)
        read_records([], rows, self._for_table(), labels, default=[1 if numbered else 0])

    def _keyed_records(self, groups: list[tuple[str, Pairs]], path: str, labels: Labels) -> None:
        records = []
        for name, record in groups:
            fields = _fields(record)
            if not any(role(field) in ("term", "maybe_term") for field in fields):
                fields = {"term": name, **fields}
            records.append((_inside(path, name), fields))
        self._records(records, labels)

    def _groups(self, groups: list[tuple[str, Node]], path: str, labels: Labels) -> None:
        wanted = key(self.reading.options.column or "")
        names = [name for name, _ in groups]
        meanings = dict(zip(names, labels_with_themes(names), strict=True))
        chosen = [name for name in meanings if wanted and key(name) == wanted]
        if wanted == "keys" and not chosen and not any(map(_holds_terms, meanings)):
            self.column_used = True
            for name in meanings:
                self.reading.add(_inside(path, name), name, labels)
            return
        if not wanted and _has_clues(groups):
            raise Ambiguous(
                f"Keys like {quote(groups[0][0])} could be the terms, with clues under them, or "
                "the names of groups.",
                Choice(f"The terms are {some(map(quote, names[:3]))}", {"column": "keys"}),
                Choice("The terms are the words under them", {"column": "all"}),
            )
        self.column_used = self.column_used or bool(chosen)
        languages = [name for name in meanings if role(name) == "language"]
        if len(languages) > 1 and not chosen and wanted != "all":
            raise Ambiguous(
                "The file has terms in several languages.",
                *(Choice(name, {"column": name}) for name in languages[:8]),
                Choice("Every language", {"column": "all"}),
            )
        chosen = chosen or [name for name in meanings if role(name) == "term" and wanted != "all"]
        chosen = chosen or [name for name in meanings if role(name) != "other"] or list(meanings)
        taken = set(chosen)
        left = [quote(name) for name in meanings if name not in taken]
        if left:
            self.reading.note(f"not read: {some(left)}")
        if doubted := [quote(n) for n in meanings if n not in taken and not (wanted or role(n))]:
            self.reading.warn(f"Not read: {some(doubted)}. --column all reads every list.")
        if not path:
            self.reading.note(f"terms under {some(map(quote, chosen))}")
        for name, value in groups:
            if name in taken:
                self.node(value, _inside(path, name), meanings[name].over(labels))


def read_tree(tree: Node, reading: Reading) -> None:
    walk = _Walk(reading)
    walk.node(tree, "", NO_LABELS)
    column = reading.options.column
    if column and column.lower() != "all" and not (walk.column_used or walk.saw_table):
        raise UserError(f"The file has no key {quote(column)}. Try it without --column.")
