"""Makes Python source smaller for the drive. Every statement that runs stays on its own line."""

import ast
import re
from functools import lru_cache

_LICENCE_LINE = b"# SPDX-"
_MAY_SPAN_LINES = re.compile(rb"\"{3}|'{3}|\\\n")


@lru_cache(maxsize=512)
def compact(source: bytes) -> bytes:
    """Empties comment lines, docstrings and what only mypy reads, and indents with tabs."""
    lines = source.splitlines()
    tree = ast.parse(source)
    _drop_types(tree, lines)
    tree = ast.parse(b"\n".join(lines))
    scopes: list[ast.Module | ast.ClassDef | ast.FunctionDef] = [tree]
    for scope in scopes:
        _empty_docstring(scope.body, lines)
        scopes += [node for node in scope.body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    inside_text: set[int] = set()
    # Walking the whole tree is slow, and few files need it.
    if _MAY_SPAN_LINES.search(b"\n".join(lines)):
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant | ast.JoinedStr):
                inside_text.update(range(node.lineno, node.end_lineno or 0))
    kept = (line if n in inside_text else _shortened(line) for n, line in enumerate(lines))
    return b"".join(line + b"\n" for line in kept)


def _drop_types(tree: ast.Module, lines: list[bytes]) -> None:
    """The board evaluates no annotation, but would store, read and parse them all."""
    for statement in tree.body:
        match statement:
            case ast.If(ast.Name("TYPE_CHECKING"), orelse=[]) | ast.Assign(
                [ast.Name("TYPE_CHECKING")]
            ):
                first, last = statement.lineno - 1, statement.end_lineno or 0
                lines[first:last] = [b""] * (last - first)
    types = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.returns:
            types.append((node.returns, b" -> "))
        elif isinstance(node, ast.arg) and node.annotation:  # noqa: SIM114
            types.append((node.annotation, b": "))
        elif isinstance(node, ast.AnnAssign) and node.value:
            types.append((node.annotation, b": "))
    for kind, sign in sorted(types, key=lambda pair: -pair[0].col_offset):
        line = lines[kind.lineno - 1]
        if kind.lineno == kind.end_lineno and line[: kind.col_offset].endswith(sign):
            lines[kind.lineno - 1] = (
                line[: kind.col_offset - len(sign)] + line[kind.end_col_offset :]
            )


def _empty_docstring(body: list[ast.stmt], lines: list[bytes]) -> None:
    match body:
        case [ast.Expr(ast.Constant(str())) as text, *rest] if text.end_lineno:
            first, last = text.lineno - 1, text.end_lineno - 1
            before, after = lines[first][: text.col_offset], lines[last][text.end_col_offset :]
            if not before.strip() and not after.strip():
                lines[first : last + 1] = [b""] * (last + 1 - first)
                if not rest:
                    lines[first] = before + b"pass"


def _shortened(line: bytes) -> bytes:
    code = line.lstrip(b" ")
    if not code or (code.startswith(b"#") and not code.startswith(_LICENCE_LINE)):
        return b""
    tabs, spaces = divmod(len(line) - len(code), 4)
    return b"\t" * tabs + b" " * spaces + code
