"""Compiles firmware for the PC, with its charges. The result is kept, as Python keeps its own."""

import __future__

import ast
import contextlib
import hashlib
import marshal
import os
import sys
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType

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
_KEPT = Path(__file__).parent / "__pycache__" / f"firmware.{sys.implementation.cache_tag}"


def compiled(source: bytes, name: str, mode: str) -> CodeType:
    """A fresh copy: CPython tunes code to its globals, so units that shared it would run slower."""
    code: CodeType = marshal.loads(_marshalled(source, name, mode))
    return code


@cache
def _prices() -> bytes:
    files = [Path(__file__), *sorted(Path(counting.__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


@lru_cache(maxsize=1024)
def _marshalled(source: bytes, name: str, mode: str) -> bytes:
    if not name.startswith("/lib/"):
        return _compile(source, name, mode)
    path, key = _KEPT / name.replace("/", "."), hashlib.sha256(_prices() + source).digest()
    with contextlib.suppress(OSError):
        if (kept := path.read_bytes()).startswith(key):
            return kept[len(key) :]
    data = _compile(source, name, mode)
    if not sys.dont_write_bytecode:
        with contextlib.suppress(OSError):
            _KEPT.mkdir(parents=True, exist_ok=True)
            spare = _KEPT / str(os.getpid())
            spare.write_bytes(key + data)
            spare.replace(path)
    return data


def _compile(source: bytes, name: str, mode: str) -> bytes:
    # The board never evaluates annotations, and runs `assert` whatever the PC's -O says.
    flags = __future__.annotations.compiler_flag
    tree = counting.counted(ast.parse(source, DRIVE_PREFIX + name, mode), BUILTINS)
    return marshal.dumps(compile(tree, DRIVE_PREFIX + name, mode, flags, True, optimize=0))
