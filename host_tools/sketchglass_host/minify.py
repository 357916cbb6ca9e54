"""Shrinks Python source for the drive: short local names, and no spaces that are not needed.

Nothing changes its line, so tracebacks stay the same.
"""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_letters

from sketchglass_host.compact import compact
from sketchglass_host.constants import with_constants_inlined
from sketchglass_host.disk_cache import cached

_STRING = rb'"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(
    b"|".join((_STRING, _STRING.replace(b'"', b"'"), rb"#[^\n]*|\w+|[ \t]+|.")), re.S
)
_STEPS = ("compact", "constants", "minify")
_PRIVATE = re.compile("_[a-z]")
_WORD = re.compile(rb"\w")


def minified(name: str, source: bytes) -> bytes:
    """`compact`, and then smaller still. `name` is the file's path on the drive."""

    def make() -> bytes:
        return _without_spaces(_with_short_locals(with_constants_inlined(compact(source))))

    return cached("minified", name, _own_source() + source, make)


@cache
def _own_source() -> bytes:
    return b"".join(Path(__file__).with_stem(stem).read_bytes() for stem in _STEPS)


def _with_short_locals(source: bytes) -> bytes:
    tree, lines = ast.parse(source), source.split(b"\n")
    outer = list(_outside_functions(tree))
    reserved = set(dir(builtins)).union(*map(_bound_names, outer))
    keywords = {node.arg for node in ast.walk(tree) if isinstance(node, ast.keyword)}
    renamed = [
        pair
        for node in outer
        if isinstance(node, ast.FunctionDef)
        for pair in _new_names(node, reserved, keywords)
    ]
    for node, name in sorted(renamed, key=lambda pair: -pair[0].col_offset):
        line = lines[node.lineno - 1]
        lines[node.lineno - 1] = line[: node.col_offset] + name + line[node.end_col_offset :]
    return b"\n".join(lines)


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, ast.FunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _bound_names(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.alias(name, other):
            return [other or name.partition(".")[0]]
        case ast.ExceptHandler(name=str(name)):
            return [name]
        case ast.Global(names) | ast.Nonlocal(names):
            return names
    return []


def _new_names(
    function: ast.FunctionDef, reserved: set[str], keywords: set[str | None]
) -> list[tuple[ast.Name | ast.arg, bytes]]:
    """Each use of a local variable or `self`, with a letter for it.

    Parameters keep their names, except a private function's that the module never passes by name.
    """
    unnamed = {"self"}
    if _PRIVATE.match(function.name):
        unnamed |= {parameter.arg for parameter in function.args.args} - keywords
    nodes = list(ast.walk(function))
    uses: list[tuple[ast.Name | ast.arg, str]] = []
    local, fixed = set(), set(reserved)
    for node in nodes:
        if isinstance(node, ast.Name):
            uses.append((node, node.id))
            if isinstance(node.ctx, ast.Store):
                local.add(node.id)
        elif isinstance(node, ast.arg) and node.arg in unnamed and not node.annotation:
            uses.append((node, node.arg))
            local.add(node.arg)
        elif isinstance(node, ast.JoinedStr | ast.ClassDef):
            # Python 3.11 has no exact positions inside an f-string. A class's names are public.
            fixed.update(name for inner in ast.walk(node) for name in _bound_names(inner))
        else:
            fixed.update(_bound_names(node))
    counts = Counter(name for _, name in uses)
    free = (letter for letter in ascii_letters if letter not in counts and letter not in fixed)
    wanted = (name for name, _ in counts.most_common() if name in local - fixed and len(name) > 1)
    letters = dict(zip(wanted, free, strict=False))
    return [(node, letters[name].encode()) for node, name in uses if name in letters]


def _without_spaces(source: bytes) -> bytes:
    tokens, kept, depth = _TOKEN.findall(source), [b"\n"], 0
    for token, following in zip(tokens, [*tokens[1:], b"\n"], strict=True):
        if token[0] in b" \t":
            indents = kept[-1] == b"\n" and not depth
            separates = _WORD.match(kept[-1][-1:]) and _WORD.match(following)
            if not indents and not separates and not (kept[-1][-1] == following[0] in b"\"'"):
                continue
        elif token[0] == ord("#") and not token.startswith(b"# SPDX-"):
            continue
        depth += (token in b"([{") - (token in b")]}")
        kept.append(token)
    return b"".join(kept[1:]).rstrip(b"\n")
