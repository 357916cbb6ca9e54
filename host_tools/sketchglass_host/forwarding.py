"""Keeps the firmware's moved modules and renamed names importable on a unit.

The firmware itself uses none of this, so it costs a unit drive space but next to no time.
"""

from collections import defaultdict
from collections.abc import Mapping

from sketchglass.old_names import MODULES, NAMES


def forwarders(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The modules to add or extend on a drive with these source files, so that old names work."""

    def installed(module: str) -> bool:
        return _path(module) in files or _path(module + ".__init__") in files

    renamed: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for old, new in NAMES.items():
        module, _, name = old.partition(":")
        if isinstance(new, str) and "." not in name and installed(new.partition(":")[0]):
            renamed[module].append((name, *new.partition(":")[::2]))
    made = {
        _path(old): f"from {new} import *\n".encode()
        for old, new in MODULES.items()
        if installed(new)
    }
    for module, names in renamed.items():
        if source := made.get(_path(module)) or files.get(_path(module)):
            made[_path(module)] = source + _look_up(names).encode()
    return made


def _path(module: str) -> str:
    return f"lib/{module.replace('.', '/')}.py"


def _look_up(names: list[tuple[str, str, str]]) -> str:
    lines = ["def __getattr__(name):"]
    for old, module, new in names:
        lines.append(f"    if name == {old!r}: from {module} import {new}; return {new}")
    return "\n".join([*lines, "    raise AttributeError(name)\n"])
