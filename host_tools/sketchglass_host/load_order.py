"""Prepares the modules of an install for the firmware's `loader.load`."""

import ast
import json
import zlib
from base64 import b64encode
from collections.abc import Mapping
from functools import lru_cache

from sketchglass.old_names import MODULES
from sketchglass_host.disk_cache import cached

ORDER_FILE = "lib/sketchglass/load_order.py"
# On a line of its own after the last, so that tracebacks keep their line numbers.
_MODULE_END = b"\nid(__name__)"
_LOADED_FIRST = ("sketchglass", "sketchglass.loader")


def with_load_order(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same source files with the loader's call added, and a module that lists their imports."""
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

    names = list(paths)
    # For each module, the numbers of those that it imports. They count from 1, and 0 separates.
    needs = b"\0".join(
        bytes(names.index(other) + 1 for other in dict.fromkeys(imports[name]) if other != name)
        for name in names
    )
    ended = {paths[name]: files[paths[name]] + _MODULE_END for name in names}
    # A package without an __init__.py cannot skip its collection, which is quickest at the start.
    bare = sorted({name.rpartition(".")[0] for name in paths} - {*paths, *_LOADED_FIRST})
    listed = zlib.compress(json.dumps(names, separators=(",", ":")).encode(), 9)
    lines = [
        *(f"import {package}" for package in bare),
        "import binascii,json,zlib",
        f'NAMES=json.loads(zlib.decompress(binascii.a2b_base64("{b64encode(listed).decode()}")))',
        f"NEEDS=dict(zip(NAMES,{needs!r}.split(b'\\0')))",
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
