"""Lets a program on the PC read a simulated unit's objects by their released names.

The firmware itself gets no such help, because a board would give none.
"""

from collections import defaultdict
from functools import cache
from types import ModuleType
from typing import Any

from greenlet import getcurrent

from sketchglass.old_names import NAMES, value_of


@cache
def _by_class() -> dict[str, dict[str, str]]:
    """For each class, by its present name, its old members and their keys in NAMES."""
    members: dict[str, dict[str, str]] = defaultdict(dict)
    for key in NAMES:
        owner, _, member = key.rpartition(".")
        if ":" in owner:
            members[str(NAMES.get(owner, owner)).partition(":")[2]][member] = key
    return dict(members)


def add_old_members(module: ModuleType) -> None:
    for name, members in _by_class().items():
        found = vars(module).get(name)
        if isinstance(found, type) and found.__module__ == module.__name__:
            _answer_for(found, members)


def _answer_for(owner: Any, members: dict[str, str]) -> None:
    otherwise = getattr(owner, "__getattr__", object.__getattribute__)

    def look_up(self: object, name: str) -> Any:
        if name not in members or hasattr(getcurrent(), "mcu"):
            return otherwise(self, name)
        member = value_of(members[name])
        return member.__get__(self, owner) if hasattr(member, "__get__") else member

    owner.__getattr__ = look_up
