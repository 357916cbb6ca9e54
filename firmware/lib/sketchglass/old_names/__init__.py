"""Keeps what a release offered working under its old name. This package is not installed on units.

Each module here has the tables for one part of the kit:

- MODULES maps an old module or package to the new one.
- NAMES maps "module:name" to "module:name", or to a function that returns the value.
- NAMES also maps "module:Class.member" to ".new_member", or to a function that returns the member.

On a PC an import hook follows the tables. For units, the PC tool writes forwarding modules.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import iter_modules, resolve_name
from types import ModuleType
from typing import Any

Names = dict[str, str | Callable[[], Any]]

MODULES: dict[str, str] = {}
NAMES: Names = {}
for _part in iter_modules(__path__):
    _tables = import_module(f"{__name__}.{_part.name}")
    MODULES |= _tables.MODULES
    NAMES |= _tables.NAMES


class _Renamed:
    """A method or attribute that only has a new name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(owner if instance is None else instance, self._name)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self._name, value)


@cache
def value_of(old: str) -> Any:
    new = NAMES[old]
    if not isinstance(new, str):
        return new()
    return _Renamed(new[1:]) if new.startswith(".") else resolve_name(new)


def _old_names_in(module: str) -> list[str]:
    return [old.partition(":")[2] for old in NAMES if old.startswith(module + ":")]


def _successor(name: str) -> str | None:
    if name in MODULES:
        return MODULES[name]
    package, _, leaf = name.rpartition(".")
    moved = _successor(package) if package else None
    return f"{moved}.{leaf}" if moved and find_spec(f"{moved}.{leaf}") else None


def _star_names(module: ModuleType) -> list[str]:
    return getattr(module, "__all__", None) or [n for n in vars(module) if n[0] != "_"]


def _add_old_names(module: ModuleType, successor: str | None) -> None:
    prefix, old_names = module.__name__ + ":", _old_names_in(module.__name__)

    def look_up(name: str) -> Any:
        if name in old_names:
            return value_of(prefix + name)
        if name == "__all__":
            moved = _star_names(import_module(successor)) if successor else []
            return [n for n in (*vars(module), *moved, *old_names) if n[0] != "_" and "." not in n]
        if successor and not name.startswith("__"):
            return getattr(import_module(successor), name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = look_up
    for old in old_names:
        owner, _, member = old.partition(".")
        if member:
            setattr(getattr(module, owner), member, value_of(prefix + old))


class _StillThere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module, None)


class _Gone(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module, _successor(module.__name__))


class Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(("sketchglass.", "sketchglass_host.")):
            return None
        has_old_names = bool(_old_names_in(name))
        spec = PathFinder.find_spec(name, path)
        if spec is not None and spec.origin is not None:
            if has_old_names:
                spec.loader = _StillThere(name, spec.origin)
            return spec
        if has_old_names or _successor(name):
            return ModuleSpec(name, _Gone(name, __file__), is_package=True)
        return None


sys.meta_path.insert(0, Finder())
