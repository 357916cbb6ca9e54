"""Writes a module's private integer constants into the places that use them.

On the board that saves a name on the drive, an entry in memory, and a look-up at every use.
"""

import ast
import re
from collections import Counter

_PRIVATE_CONSTANT = re.compile(r"_[A-Z][A-Z0-9_]*")
_ARITHMETIC = (ast.Constant, ast.Name, ast.Load, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)


def with_constants_inlined(source: bytes) -> bytes:
    """Every remaining statement stays on its line. It takes the output of `compact`."""
    tree, lines = ast.parse(source), source.split(b"\n")
    candidates = _candidates(tree)
    values: dict[str, int] = {}
    starts = Counter(statement.lineno for statement in tree.body)
    emptied: list[int] = []
    for statement in tree.body:
        assigned = _integers(statement, values)
        if assigned and candidates.issuperset(assigned) and starts[statement.lineno] == 1:
            values |= assigned
            emptied += range(statement.lineno - 1, statement.end_lineno or 0)
    uses = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in values]
    for use in sorted(uses, key=lambda use: -use.col_offset):
        line, value = lines[use.lineno - 1], values[use.id]
        text = b"%d" % value if value >= 0 else b"(%d)" % value
        lines[use.lineno - 1] = line[: use.col_offset] + text + line[use.end_col_offset :]
    for number in emptied:
        lines[number] = b""
    return b"\n".join(lines)


def _candidates(tree: ast.Module) -> set[str]:
    """Private names that are bound once, and used only where a number can take their place."""
    bound: list[str] = []
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()):
                bound.append(name)
            case ast.arg(name) | ast.Attribute(ast.Name(name)):
                bound += [name, name]
            case ast.JoinedStr():  # Python 3.11 has no exact positions inside an f-string
                bound += 2 * [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]
    once = (name for name, times in Counter(bound).items() if times == 1)
    return set(filter(_PRIVATE_CONSTANT.fullmatch, once))


def _integers(statement: ast.stmt, known: dict[str, int]) -> dict[str, int]:
    """What the statement assigns, if that is nothing but small integers that are known already."""
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(sums)) if len(targets) == len(sums):
            pairs = list(zip(targets, sums, strict=True))
        case ast.Assign([target], ast.Call(ast.Name("const"), [value]) | value):
            pairs = [(target, value)]
        case _:
            return {}
    assigned = {}
    for target, value in pairs:
        nodes = list(ast.walk(value))
        if (
            not isinstance(target, ast.Name)
            or not all(isinstance(node, _ARITHMETIC) for node in nodes)
            or any(isinstance(node, ast.Name) and node.id not in known for node in nodes)
        ):
            return {}
        assigned[target.id] = eval(ast.unparse(value), {}, known)
    return assigned if all(map(_is_small, assigned.values())) else {}


def _is_small(value: object) -> bool:
    """A longer number would take more room than its name."""
    return type(value) is int and value.bit_length() <= 32
