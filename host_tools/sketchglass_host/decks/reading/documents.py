"""Parses JSON and YAML into one kind of tree, in which every scalar stays the text it was."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sketchglass_host.decks.reading.base import DEEPEST_NESTING, MOST_ENTRIES, Reading, too_many
from sketchglass_host.errors import UserError

_MOST_NODES = 500_000
_GAP = r"(?:\s|(?://|# )[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+"
_LOOKS_LIKE_JSON = re.compile(rf'{_GAP}(\{{{_GAP}"|\[{_GAP}["{{\[])')
_LOOKS_LIKE_YAML = re.compile(r"---\s*\n\s*(- |\w+:)")
# A list copied from a program, with or without its brackets. YAML reads it.
_SINGLY_QUOTED = re.compile(r"\s*(\[\s*)?'[^'\n]*',\s*['\"]")
_SPACE = re.compile(r"\s*")
# Strings are matched too, so that nothing inside one is taken for a comment or a comma.
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".jsonc", ".json5")


class Pairs(tuple[tuple[str, "Node"], ...]):
    """A mapping that keeps both entries where a key is repeated."""


Node = str | list["Node"] | Pairs


def _too_deep() -> UserError:
    return UserError(
        f"The file's nesting is deeper than the limit of {DEEPEST_NESTING}. Flatten the list."
    )


def _as_tree(value: Any, depth: int) -> Node:
    if isinstance(value, str):
        return value
    if not isinstance(value, list | Pairs):
        return "" if value is None else str(value).lower()
    if depth > DEEPEST_NESTING:
        raise _too_deep()
    if len(value) > MOST_ENTRIES:
        raise too_many()
    if isinstance(value, list):
        return [_as_tree(item, depth + 1) for item in value]
    if all(type(item) is str for _, item in value):
        return value
    return Pairs((name, _as_tree(item, depth + 1)) for name, item in value)


def _json_values(text: str) -> Iterator[Node]:
    """One value, or one a line."""
    decoder = json.JSONDecoder(
        object_pairs_hook=Pairs, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )
    at = len(text) - len(text.lstrip())
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        yield _as_tree(value, 1)
        space = _SPACE.match(text, at)
        at = space.end() if space else at


def _as_strict_json(text: str) -> str:
    """Blanks comments and trailing commas. Everything else keeps its line and column."""
    for pattern in (_COMMENT, _LAST_COMMA):
        text = pattern.sub(lambda match: match[1] or re.sub(".", " ", match[0]), text)
    return text


def _parse_json(text: str, by_hand: bool = False) -> list[Node]:
    if text.count(",") > _MOST_NODES or text.count("]") + text.count("}") > 2 * MOST_ENTRIES:
        raise too_many()
    try:
        values = list(islice(_json_values(text), MOST_ENTRIES + 1))
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        if not by_hand:
            return _parse_json(_as_strict_json(text), by_hand=True)
        raise UserError(
            f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Mend it there, or use --separator to read the file as plain text."
        ) from None
    if len(values) > MOST_ENTRIES:
        raise too_many()
    return values


def _mapping(items: list[Node]) -> Pairs:
    pairs: list[tuple[str, Node]] = []
    merged: list[tuple[str, Node]] = []
    for name, value in zip(items[::2], items[1::2], strict=True):
        if name == "<<" and isinstance(value, Pairs):
            merged.extend(value)
        elif isinstance(name, str):
            pairs.append((name, value))
        else:
            raise UserError("The YAML has a list where a key should be. Put that line in quotes.")
    own = {name for name, _ in pairs} if merged else ()
    return Pairs(pairs + [pair for pair in merged if pair[0] not in own])


def _yaml_documents(text: str) -> list[Node]:
    """Built from the parser's events, so that depth and aliases are counted before they cost."""
    import yaml

    documents: list[Node] = []
    open_nodes: list[tuple[list[Node], str | None, int]] = [(documents, None, 0)]
    anchors: dict[str | None, tuple[Node, int]] = {}
    nodes = 0
    parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    for event in iter(parser.get_event, None):
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = event.value
            nodes += 1
            if event.anchor:
                anchors[event.anchor] = node, 1 + len(node) // 100
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(open_nodes) > DEEPEST_NESTING:
                raise _too_deep()
            open_nodes.append(([], event.anchor, nodes))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            items, anchor, before = open_nodes.pop()
            node = _mapping(items) if isinstance(event, yaml.MappingEndEvent) else items
            nodes += 1
            anchors[anchor] = node, nodes - before
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise UserError(
                    f"The YAML alias *{event.anchor} stands for nothing, or for itself. "
                    "If it is a term, put it in quotes."
                )
            node, size = anchors[event.anchor]
            nodes += size
            if nodes > _MOST_NODES:
                raise UserError("The YAML aliases expand past the limit. Write the list out.")
        else:
            continue
        if nodes > _MOST_NODES or len(open_nodes[-1][0]) > MOST_ENTRIES:
            raise too_many()
        open_nodes[-1][0].append(node)
    return documents


def _parse_yaml(text: str) -> list[Node]:
    import yaml

    try:
        # Aliases can nest deeper than the text does, so the depth is checked once more.
        documents = _yaml_documents(text)
        return [_as_tree(document, 1) for document in documents] if "*" in text else documents
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        if "nesting depth" in str(problem):  # the scanner looks ahead, and has a limit of its own
            raise _too_deep() from None
        raise UserError(
            f"The YAML is broken{place}: {problem}. "
            "Mend it there, or use --separator to read the file as plain text."
        ) from None


def parse_document(text: str, suffix: str, reading: Reading) -> Node | None:
    """None if the text is neither JSON nor YAML."""
    if suffix in (".yml", ".yaml") or _LOOKS_LIKE_YAML.match(text):
        kind, documents = "YAML", _parse_yaml(text)
    elif (quoted := _SINGLY_QUOTED.match(text)) and (quoted[1] or suffix == ".txt"):
        kind, documents = "quoted list", _parse_yaml(text if quoted[1] else f"[{text}]")
    elif suffix in _JSON_SUFFIXES or _LOOKS_LIKE_JSON.match(text):
        kind, documents = "JSON", _parse_json(text)
    else:
        return None
    if len(documents) == 1 and isinstance(documents[0], str):
        return None  # plain lines, which YAML would run together
    reading.notes.insert(0, kind)
    return documents[0] if len(documents) == 1 else documents
