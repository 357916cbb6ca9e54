"""Prepares the modules of a precompiled install for the firmware's `loader.load`."""

import ast
from collections.abc import Mapping
from functools import lru_cache

from sketchglass.old_names import MODULES
from sketchglass_host.disk_cache import cached

ORDER_FILE = "lib/sketchglass/load_order.py"
# On a line of its own after the last, so that tracebacks keep their line numbers.
_MODULE_END = b"\nid(__name__)"
_PREFIX = "sketchglass."
_LOADED_FIRST = ("sketchglass", "sketchglass.loader")


def with_load_order(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same source files with the loader's call added, and a module that lists their order."""
    paths = {
        path[4:-3].removesuffix("/__init__").replace("/", "."): path
        for path in sorted(files)
        if path.startswith("lib/sketchglass/") and path.endswith(".py")
    }
    left_out = (*_LOADED_FIRST, *MODULES)  # the firmware itself imports no moved module
    paths = {name: path for name, path in paths.items() if name not in left_out}
    imports = {
        name: [
            other
            for other in (name.rpartition(".")[0], *_imports(path, files[path]))
            if other in paths
        ]
        for name, path in paths.items()
    }

    def order(name: str, seen: set[str]) -> list[str]:
        if name in seen:
            return []
        seen.add(name)
        return [*(each for other in imports[name] for each in order(other, seen)), name]

    # What no module imports at its top is imported on demand.
    on_demand = [name for name in paths if not any(name in used for used in imports.values())]
    needs = {name: order(name, set()) for name in on_demand}
    names = sorted({each for needed in needs.values() for each in needed})
    numbers = {name: bytes(map(names.index, needed)) for name, needed in needs.items()}
    ended = {paths[name]: files[paths[name]] + _MODULE_END for name in names}
    # A package without an __init__.py cannot skip its collection, which is quickest at the start.
    bare = sorted({name.rpartition(".")[0] for name in paths} - {*paths, *_LOADED_FIRST})
    short = " ".join(name.removeprefix(_PREFIX) for name in names)
    lines = [
        *(f"import {package}" for package in bare),
        f"NAMES=[str({_PREFIX.encode()!r}+name,'utf-8') for name in {short.encode()!r}.split()]",
        f"NEEDS={numbers}",
    ]
    return {**files, **ended, ORDER_FILE: "\n".join(lines).encode()}


@lru_cache(maxsize=512)
def _imports(path: str, source: bytes) -> list[str]:
    """What a module always imports, in order. After `from a import b`, both a and a.b."""

    def find() -> bytes:
        names: list[str] = []
        for node in ast.parse(source).body:
            if isinstance(node, ast.ImportFrom) and not node.level:
                names += [str(node.module), *(f"{node.module}.{each.name}" for each in node.names)]
            elif isinstance(node, ast.Import):
                names += [each.name for each in node.names]
        return " ".join(names).encode()

    return cached("imports", path, source, find).decode().split()
