"""Instruments firmware so that each basic block adds its estimated cost to `__work__`.

Costs follow from the source alone, so they are the same on every version of CPython.
"""

import ast
from collections.abc import Collection
from typing import Any

from . import rates
from .expressions import Expressions, Price, is_range, placed, work_call, work_member
from .work import growth

# A loop that never calls the hardware still yields at this cost, for Ctrl-C and the watchdog.
_MOST_OWED = 200_000
_BRANCHING = (ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match)
_PAIR_LOOPS = ("enumerate", "zip", "items")


def counted(tree: Any, built_ins: Collection[str]) -> Any:
    """Adds cost counting to a parsed module or expression, in place. Line numbers stay the same."""
    if isinstance(tree, ast.Expression):
        tree.body = Expressions((), (), built_ins).visit(tree.body)
        return tree
    futures = sum(getattr(node, "module", "") == "__future__" for node in tree.body[:2])
    start = futures and 1 + isinstance(tree.body[0], ast.Expr)
    counter = _Statements(Expressions(*_module_names(tree.body), built_ins))
    tree.body[start:] = counter.block(tree.body[start:])
    return tree


def _module_names(body: list[ast.stmt]) -> tuple[set[str], set[str]]:
    """The names that a module binds, and those of them that are `const`."""
    names: set[str] = set()
    constants: set[str] = set()
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names.update((alias.asname or alias.name).split(".")[0] for alias in node.names)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            bound = {n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)}
            is_const = _called(node.value) == "const"
            (constants if is_const else names).update(bound)
        elif isinstance(node, ast.If | ast.Try):
            names |= _module_names(node.body)[0]
    return names, constants


def _called(node: ast.expr | None) -> str:
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "id", None) or getattr(node.func, "attr", ""))


def _additions(price: Price, like: ast.stmt) -> list[ast.stmt]:
    return [
        placed(
            ast.AugAssign(
                work_member(name, like, store=True), ast.Add(), placed(ast.Constant(amount), like)
            ),
            like,
        )
        for name, amount in (
            ("instructions", price.instructions),
            ("allocations", price.allocations),
        )
        if amount
    ]


def _pay_if_overdue(like: ast.stmt) -> ast.stmt:
    limit = placed(ast.Constant(_MOST_OWED), like)
    overdue = placed(ast.Compare(work_member("instructions", like), [ast.Gt()], [limit]), like)
    return placed(ast.If(overdue, [placed(ast.Expr(work_call("pay", like)), like)], []), like)


class _Statements:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._visit = expressions.visit
        self._in_constructor = False
        self._yields = False

    def block(self, body: list[ast.stmt], first: Price | None = None) -> list[ast.stmt]:
        """Adds cost counting to a list of statements. `first` is the cost of reaching it."""
        expressions, result = self._expressions, []
        outer, expressions.price = expressions.price, first or Price()
        run: list[ast.stmt] = []
        for node in body:
            handler = getattr(self, "_" + type(node).__name__.lower(), self._other)
            run.append(handler(node) or node)
            if isinstance(node, _BRANCHING) or node is body[-1]:
                result += _additions(expressions.price, run[0]) + run
                expressions.price, run = Price(), []
        expressions.price = outer
        return result

    def _charge(self, instructions: int) -> None:
        self._expressions.price.instructions += instructions

    def _other(self, node: ast.stmt) -> None:
        self._charge(rates.PLAIN)
        for field, value in ast.iter_fields(node):
            if isinstance(value, ast.expr) and field != "annotation":
                self._yields |= isinstance(value, ast.Yield | ast.YieldFrom)
                setattr(node, field, self._visit(value))

    def _expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self._other(node)

    def _annassign(self, node: ast.AnnAssign) -> None:
        if node.value is not None:
            self._other(node)
            self._count_members(node.target)

    def _augassign(self, node: ast.AugAssign) -> None:
        self._other(node)
        self._charge(rates.PLAIN if isinstance(node.target, ast.Name) else 2 * rates.ATTRIBUTE)

    def _assign(self, node: ast.Assign) -> ast.stmt:
        target, value = node.targets[0], node.value
        self._note_slices(target, value)
        in_pairs = isinstance(target, ast.Tuple) and len(target.elts) == 2
        if in_pairs and isinstance(value, ast.Tuple):  # needs no tuple
            value.elts = self._expressions.visit_all(value.elts)
        else:
            node.value = self._visit(value)
        node.targets = self._expressions.visit_all(node.targets)
        for each in node.targets:
            self._count_members(each)
        match node.targets:
            case [ast.Subscript(owner, ast.Slice(lower, upper, step))]:
                bounds = [part or placed(ast.Constant(None), node) for part in (lower, upper, step)]
                part = placed(
                    ast.Call(placed(ast.Name("slice", ast.Load()), node), bounds, []), node
                )
                return placed(ast.Expr(work_call("put", node, node.value, owner, part)), node)
            case [ast.Subscript(owner, ast.Name(name) as part)] if name in self._expressions.slices:
                return placed(ast.Expr(work_call("put", node, node.value, owner, part)), node)
        return node

    def _note_slices(self, target: ast.expr, value: ast.expr) -> None:
        """Remembers the names that are assigned `SPAN[a:b]`, the firmware's way to make a slice."""
        match target, value:
            case ast.Name(name), ast.Subscript(ast.Name("SPAN")):
                self._expressions.slices = self._expressions.slices | {name}
            case ast.Tuple(targets), ast.Tuple(values):
                for pair in zip(targets, values, strict=False):
                    self._note_slices(*pair)

    def _count_members(self, target: ast.expr) -> None:
        if isinstance(target, ast.Tuple):
            for each in target.elts:
                self._count_members(each)
        elif self._in_constructor and isinstance(target, ast.Attribute):
            self._charge(rates.NEW_MEMBER)
            self._expressions.price.allocations += growth(24)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        self._charge(rates.IMPORT + (rates.ATTRIBUTE + rates.STORE) * len(node.names))

    _importfrom = _import

    def _raise(self, node: ast.Raise) -> None:
        self._other(node)
        self._charge(rates.EXCEPTION)
        self._expressions.price.allocate(32, 32, 48)

    def _if(self, node: ast.If) -> None:
        self._other(node)
        node.body, node.orelse = self.block(node.body), self.block(node.orelse)

    def _while(self, node: ast.While) -> None:
        expressions = self._expressions
        outer, expressions.price = expressions.price, Price(rates.PLAIN)
        node.test = self._visit(node.test)
        each, expressions.price = expressions.price, outer
        outer.instructions += each.instructions
        outer.allocations += each.allocations
        node.body = [_pay_if_overdue(node), *self.block(node.body, each)]
        node.orelse = self.block(node.orelse)

    def _for(self, node: ast.For) -> None:
        each = Price(7 * rates.PLAIN if is_range(node.iter) else rates.NEXT_ITEM + 2 * rates.PLAIN)
        if isinstance(node.target, ast.Tuple):
            each.instructions += rates.NEXT_ITEM + rates.PLAIN * len(node.target.elts)
        if _called(node.iter) in _PAIR_LOOPS:
            each.allocate(16)
        node.iter = self._expressions.looped(node.iter)
        node.body, node.orelse = self.block(node.body, each), self.block(node.orelse)

    def _try(self, node: ast.Try) -> None:
        self._charge(4 * rates.PLAIN)
        for part in ("body", "orelse", "finalbody"):
            setattr(node, part, self.block(getattr(node, part)))
        for handler in node.handlers:
            handler.body = self.block(handler.body, Price(rates.EXCEPTION))

    def _with(self, node: ast.With) -> None:
        for item in node.items:
            item.context_expr = self._visit(item.context_expr)
            self._charge(2 * (rates.METHOD + rates.CALL))
        node.body = self.block(node.body)

    def _functiondef(self, node: ast.FunctionDef) -> None:
        self._charge(rates.STORE + (rates.BUILT_IN + rates.CALL) * len(node.decorator_list))
        self._expressions.price.allocate(32)
        outer = self._in_constructor, self._yields, self._expressions.slices
        self._in_constructor, self._yields = node.name == "__init__", False
        entry = Price(rates.PLAIN)
        if self._in_constructor:
            entry.instructions += rates.METHOD + rates.CALL
            entry.allocate(16, 32)
        elif node.decorator_list:  # a property is found only after the instance has been searched
            entry.instructions += rates.METHOD + rates.CALL
        if node.args.vararg:
            entry.allocate(32)
        if node.args.kwarg:
            entry.allocate(16, 32)
        node.body = self.block(node.body, entry)
        if self._yields:
            generator = Price()
            generator.allocate(96)
            node.body[:0] = _additions(generator, node.body[0])
        self._in_constructor, self._yields, self._expressions.slices = outer

    def _classdef(self, node: ast.ClassDef) -> None:
        self._charge(10 * rates.CALL)
        self._expressions.price.allocate(16, 64, 16 * len(node.body))
        node.body = self.block(node.body)
