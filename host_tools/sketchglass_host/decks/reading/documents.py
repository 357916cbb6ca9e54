"""Parses JSON and YAML into one kind of tree, in which every scalar is kept as text."""

import json
import re
from typing import Any

from sketchglass_host.decks.reading.base import DEEPEST_NESTING, Reading, check_size
from sketchglass_host.errors import UserError

_MOST_NODES = 500_000
_GAP = r"(?:\s|(?://|# )[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+"
_LOOKS_LIKE_JSON = re.compile(rf'{_GAP}(\{{{_GAP}"|\[{_GAP}["{{\[])')
_LOOKS_LIKE_YAML = re.compile(r"---\s*\n\s*(- |\w+:)")
# A list copied from a program, with or without its brackets. YAML reads it.
_SINGLY_QUOTED = re.compile(r"\s*(\[\s*)?'[^'\n]*',\s*['\"]")
_NOT_SPACE = re.compile(r"\S")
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
    check_size(len(value))
    if isinstance(value, list):
        return [_as_tree(item, depth + 1) for item in value]
    if all(type(item) is str for _, item in value):
        return value
    return Pairs((name, _as_tree(item, depth + 1)) for name, item in value)


def _broken(kind: str, place: str, problem: object) -> UserError:
    return UserError(
        f"The {kind} is broken{place}: {problem}. "
        "Fix it there. Or use --separator to read the file as plain text."
    )


def _parse_json(text: str, loose: bool = False) -> list[Node]:
    """The values of a JSON or JSON Lines text."""
    check_size(text.count(","), _MOST_NODES)
    check_size((text.count("]") + text.count("}")) // 2)
    decoder = json.JSONDecoder(
        object_pairs_hook=Pairs, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )
    values: list[Node] = []
    end = 0
    try:
        while start := _NOT_SPACE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(_as_tree(value, 1))
            check_size(len(values))
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        if loose:
            place = f" at line {error.lineno}, column {error.colno}"
            raise _broken("JSON", place, error.msg) from None
        # Blank out comments and trailing commas. Everything else keeps its line and column.
        for pattern in (_COMMENT, _LAST_COMMA):
            text = pattern.sub(lambda match: match[1] or re.sub(".", " ", match[0]), text)
        return _parse_json(text, loose=True)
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


def _parse_yaml(text: str) -> list[Node]:
    """The documents of a YAML text, built event by event so that a limit stops it early."""
    import yaml

    parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    anchors: dict[str | None, tuple[Node, int]] = {}  # each with its size in nodes
    nodes = 0

    def children(depth: int) -> list[Node]:
        nonlocal nodes
        if depth > DEEPEST_NESTING:
            raise _too_deep()
        found: list[Node] = []
        node: Node
        for event in iter(parser.get_event, None):
            before = nodes
            if isinstance(event, yaml.CollectionEndEvent):
                break
            if isinstance(event, yaml.ScalarEvent):
                node, size = event.value, 1 + len(event.value) // 100
            elif isinstance(event, yaml.CollectionStartEvent):
                items, size = children(depth + 1), 1
                node = _mapping(items) if isinstance(event, yaml.MappingStartEvent) else items
            elif not isinstance(event, yaml.AliasEvent):
                continue
            elif event.anchor not in anchors:
                raise _broken("YAML", "", f"*{event.anchor} is an unknown alias, or needs quotes")
            else:
                node, size = anchors[event.anchor]
            nodes += size
            if nodes > _MOST_NODES:
                raise UserError("The YAML is too long, with its aliases written out. Split it.")
            anchors[event.anchor] = node, nodes - before
            found.append(node)
            check_size(len(found))
        return found

    try:
        # Aliases can nest deeper than the text does, so the depth is checked once more.
        return [_as_tree(document, 1) for document in children(0)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        if "nesting depth" in str(problem):  # the scanner looks ahead, and has a limit of its own
            raise _too_deep() from None
        raise _broken("YAML", f" at line {mark.line + 1}" if mark else "", problem) from None


def parse_document(text: str, suffix: str, reading: Reading) -> Node | None:
    """The tree of a JSON or YAML text. None if the text is neither."""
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
