"""Finds the terms in a JSON or YAML tree: plain lists, records, and groups of either."""

import re

from sketchglass_host.decks.reading.base import NO_LABELS, Labels, Reading, Row, printable, quote
from sketchglass_host.decks.reading.documents import Node, Pairs
from sketchglass_host.decks.reading.table import read_records, read_table
from sketchglass_host.decks.reading.vocabulary import group_labels, key, names_a_list, role
from sketchglass_host.errors import UserError

_MOST_FIELDS = 100


def _inside(path: str, name: str) -> str:
    return f"{path}.{printable(name[:40])}" if path else printable(name[:40])


def _item(path: str, number: int) -> str:
    return f"{path}, item {number}" if path else f"item {number}"


def _is_record(node: Pairs) -> bool:
    """Does it describe one term, rather than hold a group of them?"""
    if any(role(name) == "term" and isinstance(value, str) for name, value in node):
        return True
    return not any(
        isinstance(value, list)
        and value
        and role(name) != "other"
        or isinstance(value, Pairs)
        and names_a_list(name)
        and role(name) != "term"
        for name, value in node
    )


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
        self.column_used = False

    def node(self, node: Node, path: str, labels: Labels) -> None:
        if isinstance(node, Pairs):
            self._mapping(node, path, labels)
        elif isinstance(node, list):
            self._sequence(node, path, labels)
        else:
            for number, text in enumerate(node.split("\n" if "\n" in node.strip() else ","), 1):
                if text.strip():
                    self.reading.add(_item(path, number), text, labels)

    def _records(self, records: list[tuple[str, dict[str, str]]], labels: Labels) -> None:
        header = list({key(name): name for _, fields in records for name in fields}.values())
        if len(header) > _MOST_FIELDS:
            raise UserError(f"The records have over {_MOST_FIELDS} fields. Keep the terms only.")
        keys = [key(name) for name in header]
        rows = []
        for where, fields in records:
            by_key = {key(name): value for name, value in fields.items()}
            rows.append(Row(where, [by_key.get(name, "") for name in keys]))
        read_records(header, rows, self._for_table(), labels)

    def _for_table(self) -> Reading:
        if self.column_used and self.reading.options.column:
            return self.reading.without_column()
        return self.reading

    def _sequence(self, items: list[Node], path: str, labels: Labels) -> None:
        places = [(_item(path, number), item) for number, item in enumerate(items, 1)]
        texts = sum(isinstance(item, str) and item != "" for item in items)
        records = [item for item in items if isinstance(item, Pairs) and _is_record(item)]
        named = any(role(name) for record in records for name, _ in record)
        if records and not texts and len(records) == len([item for item in items if item]):
            if (
                named
                or any(len(record) > 1 for record in records)
                or len({r[0][0] for r in records if r}) == 1
            ):
                self._records([(w, _fields(i)) for w, i in places if isinstance(i, Pairs)], labels)
            else:  # - cat: easy
                self._mapping(Pairs(pair for record in records for pair in record), path, labels)
        elif len(items) > 1 and all(
            isinstance(i, list) and len(i) == len(items[0]) and all(isinstance(c, str) for c in i)
            for i in items
        ):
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
        groups = [(name, value) for name, value in node if not isinstance(value, str)]
        meanings = group_labels([name for name, _ in texts])
        lists = [
            pair
            for pair, meaning in zip(texts, meanings, strict=True)
            if meaning != NO_LABELS or key(pair[0]) in ("words", "terms")
        ]
        if (
            not groups
            and any(role(name) == "term" for name, _ in texts)
            and not lists
            and len(texts) < 8
        ):
            self._records([(path or "the record", _fields(node))], labels)
        elif not groups and not (lists and all(role(n) or (n, v) in lists for n, v in texts[:20])):
            self._keys_as_terms(texts, path, labels)
        elif len(groups) > 1 and all(
            isinstance(v, Pairs) and _is_record(v) and any(role(n) for n, _ in v) and not role(name)
            for name, v in groups
        ):
            self._keyed_records(groups, path, labels)
        else:
            own = [
                value
                for name, value in texts
                if role(name) in ("category", "difficulty", "maybe_term")
            ]
            for meaning in group_labels(own):
                labels = meaning.over(labels)
            self._groups([*groups, *(lists if not groups else [])], path, labels)
            if not path:
                self._take_language(texts)

    def _take_language(self, texts: list[tuple[str, str]]) -> None:
        for name, value in texts:
            if key(name) in ("language", "lang") and re.fullmatch(r"[a-z]{2}(-\w{2,4})?", value):
                self.reading.language = value.lower()

    def _keys_as_terms(self, pairs: list[tuple[str, str]], path: str, labels: Labels) -> None:
        """{"cat": "easy"} or {"cat": "a pet"}, but also {"1": "cat"}."""
        rows = [Row(_item(path, n), [a.strip(), b.strip()]) for n, (a, b) in enumerate(pairs, 1)]
        numbered = all(re.fullmatch(r"[a-z_]*\d+", name) for name, _ in pairs)
        read_records([], rows, self._for_table(), labels, default=[1 if numbered else 0])

    def _keyed_records(
        self, groups: list[tuple[str, list[Node] | Pairs]], path: str, labels: Labels
    ) -> None:
        records = []
        for name, record in groups:
            assert isinstance(record, Pairs)
            fields = _fields(record)
            if not any(role(field) in ("term", "maybe_term") for field in fields):
                fields = {"term": name, **fields}
            records.append((_inside(path, name), fields))
        self._records(records, labels)

    def _groups(self, groups: list[tuple[str, Node]], path: str, labels: Labels) -> None:
        wanted = key(self.reading.options.column or "")
        meanings = dict(
            zip(
                (name for name, _ in groups),
                group_labels([name for name, _ in groups]),
                strict=True,
            )
        )
        chosen = [name for name in meanings if wanted and key(name) == wanted]
        self.column_used = self.column_used or bool(chosen)
        languages = [name for name in meanings if role(name) == "language"]
        if len(languages) > 1 and not chosen and wanted != "all":
            raise UserError(
                "The file has terms in several languages. Choose with --column "
                f"{' or '.join(map(quote, languages[:8]))}, or take every one with --column all."
            )
        chosen = chosen or [name for name in meanings if role(name) == "term"]
        chosen = chosen or [name for name in meanings if role(name) != "other"] or list(meanings)
        taken = set(chosen)
        left = [quote(name) for name in meanings if name not in taken]
        if left:
            self.reading.note(f"not read: {', '.join(left[:6])}")
        if not path:
            self.reading.note(
                f"terms under {', '.join(map(quote, chosen[:6]))}" + ", ..." * (len(chosen) > 6)
            )
        for name, value in groups:
            if name in taken:
                self.node(value, _inside(path, name), meanings[name].over(labels))


def read_tree(tree: Node, reading: Reading) -> None:
    _Walk(reading).node(tree, "", NO_LABELS)
