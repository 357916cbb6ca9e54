"""Makes Python source smaller for the drive. Every statement stays as it is, on its own line."""

import ast
import re
from functools import lru_cache

_LICENCE_LINE = b"# SPDX-"
_MAY_SPAN_LINES = re.compile(rb"\"{3}|'{3}|\\\n")


@lru_cache(maxsize=512)
def compact(source: bytes) -> bytes:
    """Empties comment lines and docstrings, and indents with tabs."""
    lines = source.splitlines()
    tree = ast.parse(source)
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
