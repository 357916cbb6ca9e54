"""Estimates an expression's cost on CircuitPython, and wraps the parts that depend on values."""

import ast
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from . import rates
from .work import allocation, growth

Node = TypeVar("Node", bound=ast.AST)

WORK = "__work__"
_BUILDERS = {"bytes", "bytearray", "dict", "list", "set", "sorted", "str", "tuple", "repr", "chr"}
_BUILDING_METHODS = set(
    """join encode decode format replace strip lstrip rstrip lower upper copy read readline array
    pack unpack unpack_from to_bytes hexlify unhexlify hex dumps loads a2b_base64 b2a_base64
    decompress urandom""".split()  # noqa: SIM905
)
_SPLITTING_METHODS = {"split", "rsplit", "splitlines", "partition", "rpartition"}
_SMALL_OBJECTS = {"enumerate", "zip", "range", "reversed", "memoryview", "divmod", "super", "map"}
_SCANNERS = {"sum", "min", "max", "any", "all"}
_SEQUENCES = (ast.List, ast.Tuple, ast.JoinedStr, ast.ListComp)
_WORTH_A_CALL = 1500  # a cheaper branch of `and`, `or` or `if` is simply charged at half


class Price:
    __slots__ = ("allocations", "instructions")

    def __init__(self, instructions: int = 0) -> None:
        self.instructions, self.allocations = instructions, 0

    def allocate(self, *sizes: int) -> None:
        self.instructions += rates.ALLOCATION * len(sizes)
        self.allocations += sum(map(allocation, sizes))


def placed(node: Node, like: Any) -> Node:
    """Gives a new node the line of an old one, so that tracebacks stay true."""
    new: Any = node
    new.lineno, new.col_offset = like.lineno, like.col_offset
    new.end_lineno, new.end_col_offset = like.lineno, like.col_offset
    return node


def work_member(name: str, like: ast.AST, store: bool = False) -> ast.Attribute:
    owner = placed(ast.Name(WORK, ast.Load()), like)
    return placed(ast.Attribute(owner, name, ast.Store() if store else ast.Load()), like)


def work_call(method: str, like: ast.AST, *arguments: ast.expr | int) -> ast.Call:
    nodes = [placed(ast.Constant(a), like) if isinstance(a, int) else a for a in arguments]
    return placed(ast.Call(work_member(method, like), nodes, []), like)


def _is_sequence(node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str | bytes)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.attr in ("made", "built")
    return isinstance(node, _SEQUENCES)


def is_range(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range"


class Expressions:
    """Walks expressions, and adds their cost to `price`, the total for the current basic block."""

    def __init__(
        self, module_names: Collection[str], constants: Collection[str], built_ins: Collection[str]
    ) -> None:
        self.price = Price()
        self._names = dict.fromkeys(built_ins, rates.BUILT_IN)
        self._names |= dict.fromkeys(module_names, rates.GLOBAL)
        self._names |= dict.fromkeys(constants, rates.PLAIN)
        self._constants = constants
        self.slices = {"span"}  # the local variables that hold a slice object

    def visit(self, node: Any) -> Any:
        if node is None:
            return None
        if self.is_constant(node):
            self.price.instructions += rates.PLAIN
            return node
        handler = getattr(self, "_" + type(node).__name__.lower(), self._other)
        return handler(node) or node

    def visit_all(self, nodes: Sequence[Any]) -> list[Any]:
        return [self.visit(node) for node in nodes]

    def is_constant(self, node: ast.expr) -> bool:
        """Whether the board's compiler folds this node: integers, `const` names and tuples of
        those.
        """
        if isinstance(node, ast.Tuple):
            return isinstance(node.ctx, ast.Load) and all(map(self.is_constant, node.elts))
        return isinstance(node, ast.Constant) or self._is_number(node)

    def _is_number(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return node.id in self._constants
        if isinstance(node, ast.BinOp):
            return self._is_number(node.right) and self._is_number(node.left)
        if isinstance(node, ast.UnaryOp):
            return self._is_number(node.operand)
        return isinstance(node, ast.Constant) and type(node.value) is int

    def looped(self, node: ast.expr) -> ast.expr:
        """Estimates the cost of a `for` loop's iterable.

        A loop over `range` compiles to a counter.
        """
        if is_range(node):
            assert isinstance(node, ast.Call)
            node.args = self.visit_all(node.args)
            return node
        self.price.instructions += rates.NEXT_ITEM
        return work_call("looped", node, self.visit(node))

    def _other(self, node: ast.expr) -> None:
        self.price.instructions += rates.PLAIN
        for field, value in ast.iter_fields(node):
            if isinstance(value, ast.expr):
                setattr(node, field, self.visit(value))

    def _name(self, node: ast.Name) -> None:
        self.price.instructions += self._names.get(node.id, rates.PLAIN)

    def _attribute(self, node: ast.Attribute) -> None:
        node.value = self.visit(node.value)
        loading = isinstance(node.ctx, ast.Load)
        self.price.instructions += rates.ATTRIBUTE if loading else rates.STORE

    def _subscript(self, node: ast.Subscript) -> ast.expr:
        node.value = self.visit(node.value)
        if isinstance(node.slice, ast.Slice):
            self._other(node.slice)
            node.value = work_call("slicing", node, node.value)
        else:
            node.slice = self.visit(node.slice)
        loading = isinstance(node.ctx, ast.Load)
        self.price.instructions += rates.SUBSCRIPT if loading else rates.STORE
        is_slice = isinstance(node.slice, ast.Slice) or getattr(node.slice, "id", "") in self.slices
        sliced = loading and is_slice
        return work_call("made", node, node) if sliced else node

    def _slice(self, node: ast.Slice) -> None:
        self._other(node)
        self.price.allocate(16)

    def _tuple(self, node: ast.Tuple | ast.List | ast.Set) -> None:
        node.elts = self.visit_all(node.elts)
        self.price.instructions += rates.NEXT_ITEM
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            return
        size = 4 * len(node.elts)
        self.price.allocate(*((8 + size,) if isinstance(node, ast.Tuple) else (16, size)))

    _list = _set = _tuple

    def _dict(self, node: ast.Dict) -> None:
        node.keys, node.values = self.visit_all(node.keys), self.visit_all(node.values)
        self.price.instructions += rates.STORE * len(node.keys)
        self.price.allocate(16, 8 * len(node.keys))

    def _joinedstr(self, node: ast.JoinedStr) -> ast.expr:
        self.price.instructions += rates.METHOD + rates.CALL
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                part.value = self.visit(part.value)
                self.price.instructions += rates.CALL
        return work_call("made", node, node)

    def _binop(self, node: ast.BinOp) -> ast.expr:
        self._other(node)
        builds = _is_sequence(node.left) or _is_sequence(node.right)
        return work_call("made", node, node) if builds else node

    def _compare(self, node: ast.Compare) -> None:
        node.left, node.comparators = self.visit(node.left), self.visit_all(node.comparators)
        self.price.instructions += rates.PLAIN * (4 * len(node.ops) - 3)
        if isinstance(node.ops[-1], ast.In | ast.NotIn):
            self.price.instructions += rates.SEARCH
            if not self.is_constant(node.comparators[-1]):
                node.comparators[-1] = work_call("searched", node, node.comparators[-1])

    def _boolop(self, node: ast.BoolOp) -> None:
        node.values = [self.visit(node.values[0]), *map(self._branch, node.values[1:])]

    def _ifexp(self, node: ast.IfExp) -> None:
        node.test = self.visit(node.test)
        node.body, node.orelse = self._branch(node.body), self._branch(node.orelse)

    def _apart(self, node: ast.expr, instructions: int = 0) -> tuple[ast.expr, Price]:
        outer, self.price = self.price, Price(instructions)
        node = self.visit(node)
        price, self.price = self.price, outer
        return node, price

    def _charged(self, node: ast.expr, price: Price) -> ast.expr:
        charge = work_call("add", node, price.instructions, price.allocations)
        return placed(ast.BoolOp(ast.And(), [charge, node]), node)

    def _branch(self, node: ast.expr) -> ast.expr:
        node, price = self._apart(node)
        self.price.instructions += rates.PLAIN
        if price.allocations or price.instructions >= _WORTH_A_CALL:
            return self._charged(node, price)
        self.price.instructions += price.instructions // 2
        return node

    def _lambda(self, node: ast.Lambda) -> None:
        self.price.allocate(16, 32)
        node.body = self._charged(*self._apart(node.body, rates.PLAIN))

    def _listcomp(self, node: Any) -> None:
        """Estimates a comprehension's cost, as a function that is created and called at once."""
        self.price.instructions += rates.CALL
        self.price.allocate(16, 32, 16, 96 if isinstance(node, ast.GeneratorExp) else 16)
        outer = self.price
        charges: list[tuple[list[ast.expr], int, Price]] = []

        def begin(tests: list[ast.expr], instructions: int) -> None:
            self.price = Price(instructions)
            charges.append((tests, len(tests), self.price))

        for loop in node.generators:
            loop.iter = work_call("looped", node, self.visit(loop.iter))
            tests, loop.ifs = loop.ifs, []
            begin(loop.ifs, rates.NEXT_ITEM + rates.PLAIN)
            loop.target = self.visit(loop.target)
            for test in tests:
                loop.ifs.append(self.visit(test))
                begin(loop.ifs, rates.PLAIN)
        for field in ("key", "value") if isinstance(node, ast.DictComp) else ("elt",):
            setattr(node, field, self.visit(getattr(node, field)))
        if isinstance(node, ast.GeneratorExp):
            self.price.instructions += rates.CALL
        else:
            self.price.instructions += rates.STORE
            self.price.allocations += growth(8)
        for tests, at, price in reversed(charges):
            tests.insert(at, work_call("add", node, price.instructions, price.allocations))
        self.price = outer

    _setcomp = _dictcomp = _generatorexp = _listcomp

    def _call(self, node: ast.Call) -> ast.expr:
        price, function, method = self.price, "", ""
        if isinstance(node.func, ast.Attribute):
            method, node.func.value = node.func.attr, self.visit(node.func.value)
            price.instructions += rates.METHOD
        else:
            function, node.func = getattr(node.func, "id", ""), self.visit(node.func)
        node.args = self.visit_all(node.args)
        for keyword in node.keywords:
            keyword.value = self.visit(keyword.value)
        price.instructions += rates.CALL + rates.KEYWORD * len(node.keywords)
        if any(isinstance(argument, ast.Starred) for argument in node.args):
            price.instructions += rates.ALLOCATION  # the arguments are spread out on the stack
        elif len(node.args) == 1 and (function in _SCANNERS or method == "extend"):
            node.args[0] = work_call("added" if method else "scanned", node, node.args[0])
        if function in _SMALL_OBJECTS:
            price.allocate(16)
        elif method == "append":
            price.allocations += growth(4)
        elif method == "sort" and isinstance(node.func, ast.Attribute):
            node.func.value = work_call("scanned", node, node.func.value, rates.SORTED_ITEM)
        elif method in _SPLITTING_METHODS:
            return work_call("pieces", node, node)
        elif method in _BUILDING_METHODS:
            built = work_call("built", node, node.func, *node.args)
            built.keywords = node.keywords
            return built
        elif function in _BUILDERS:
            made = work_call("made", node, node)
            sorts = function == "sorted"
            return work_call("scanned", node, made, rates.SORTED_ITEM) if sorts else made
        return node
