"""Keeps the results of slow conversions in `__pycache__`, as Python keeps its own bytecode."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_FOLDER = Path(__file__).parent / "__pycache__"


def cached(kind: str, name: str, inputs: bytes, make: Callable[[], bytes]) -> bytes:
    """Returns `make()`, or its last result under this name if the inputs were the same."""
    path, key = _FOLDER / kind / f"{name.replace('/', '.')}.bin", hashlib.sha256(inputs).digest()
    with suppress(OSError):
        if (stored := path.read_bytes()).startswith(key):
            return stored[len(key) :]
    data = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        spare = path.with_name(str(os.getpid()))
        spare.write_bytes(key + data)
        spare.replace(path)
    return data
