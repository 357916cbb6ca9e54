"""Compiles firmware for the PC, with code added that counts its work."""

import __future__

import ast
import hashlib
import marshal
import re
import sys
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType

from ...disk_cache import cached
from ..costs import counting
from .errors import DRIVE_PREFIX

BUILTINS = """
    __build_class__ abs all any bin bool bytearray bytes callable chr classmethod complex delattr
    dict dir divmod enumerate filter float frozenset getattr globals hasattr hash hex id int
    isinstance issubclass iter len list locals map max memoryview min next object oct ord pow
    property range repr reversed round set setattr slice sorted staticmethod str sum super tuple
    type zip eval exec compile Ellipsis NotImplemented
    ArithmeticError AssertionError AttributeError BaseException BrokenPipeError ConnectionError
    EOFError Exception GeneratorExit ImportError IndentationError IndexError KeyError
    KeyboardInterrupt LookupError MemoryError NameError NotImplementedError OSError OverflowError
    RuntimeError StopAsyncIteration StopIteration SyntaxError SystemExit TimeoutError TypeError
    UnicodeError ValueError ZeroDivisionError
""".split()  # noqa: SIM905
_BYTES_PER_TOKEN = 3.6
_LONGEST_INTERNED = 10  # the board interns string constants up to this length


def compiled(source: bytes, name: str, mode: str) -> CodeType:
    """A fresh code object. CPython tunes code to its globals, so sharing one would be slower."""
    return compiled_with_texts(source, name, mode)[0]


def compiled_with_texts(source: bytes, name: str, mode: str) -> tuple[CodeType, list[str], int]:
    """The code, the names that the board interns for it, and how many longer strings it has."""
    result: tuple[CodeType, list[str], int] = marshal.loads(_marshalled(source, name, mode))
    return result


@lru_cache(maxsize=1024)
def source_weight(source: bytes) -> int:
    """The source's size for costing its compilation: its length, or more if it is minified.

    The board's compiler works token by token, so minified source is hardly cheaper.
    """
    return max(len(source), int(_BYTES_PER_TOKEN * len(re.findall(rb"\w+|\S", source))))


@cache
def _prices() -> bytes:
    files = [Path(__file__), *sorted(Path(counting.__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


@lru_cache(maxsize=1024)
def _marshalled(source: bytes, name: str, mode: str) -> bytes:
    if not name.startswith("/lib/"):
        return _compile(source, name, mode)
    kind = f"firmware.{sys.implementation.cache_tag}"
    return cached(kind, name.lstrip("/"), _prices() + source, lambda: _compile(source, name, mode))


def _compile(source: bytes, name: str, mode: str) -> bytes:
    # The board never evaluates annotations, and runs `assert` whatever the PC's -O says.
    flags = __future__.annotations.compiler_flag
    tree = ast.parse(source, DRIVE_PREFIX + name, mode)
    texts = _texts(tree)
    code = compile(counting.counted(tree, BUILTINS), DRIVE_PREFIX + name, mode, flags, True, 0)
    return marshal.dumps((code, *texts))


def _texts(tree: ast.AST) -> tuple[list[str], int]:
    names, long_strings = set(), 0
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)) if len(text) > _LONGEST_INTERNED:
                long_strings += 1
            case (
                ast.Constant(str(name))
                | ast.Name(name)
                | ast.Attribute(_, name)
                | ast.arg(name)
                | ast.alias(name)
                | ast.ImportFrom(str(name))
                | ast.FunctionDef(name)
                | ast.ClassDef(name)
            ):
                names.add(name)
    return sorted(names), long_strings
