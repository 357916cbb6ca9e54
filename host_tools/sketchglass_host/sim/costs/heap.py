"""The Python heap: how full it is, when it grows, and what a collection costs."""

from array import array
from collections.abc import Iterable
from types import FunctionType, MethodType, ModuleType
from typing import Any

from . import rates
from .work import in_blocks, unpacked

DEFAULT_START_BYTES = 8192
MOST_BYTES = 1_950_000  # of the 2 MiB of PSRAM, less the heap's own tables
# What stays of a module once it is loaded, for each byte of its installed source.
CODE_BYTES_PER_BYTE = 0.9
_LASTING_BYTES = 2048  # between two counts, an allocation this large is taken to be still live
_USABLE = 0.85  # the rest is lost in holes, so the heap grows before it is quite full
_SWEEP_SHARE = 0.15  # garbage is swept, but need not be marked


class Heap:
    """Sizes are bytes. Costs are instructions, or for a collection the megabytes it is worth."""

    def __init__(self, roots: Iterable[object] = (), size: int = DEFAULT_START_BYTES) -> None:
        self.roots = roots
        self.size = size if 0 < size <= MOST_BYTES else DEFAULT_START_BYTES
        self.live = self.used = 0
        self._code = 0
        self._run = 0.0

    @property
    def full(self) -> bool:
        return self.used > self.size

    def load(self, source_bytes: int) -> None:
        size = int(source_bytes * CODE_BYTES_PER_BYTE)
        self._code += size
        self.live += size
        self.used += size

    def allocate(self, allocations: int) -> float:
        """Returns the cost of the search for room.

        Only an allocation of one block moves the search's starting point. Each larger one passes
        again over all that was taken since.
        """
        singles, larger, size = unpacked(allocations)
        self.used += size + singles * rates.BLOCK_BYTES
        if size >= _LASTING_BYTES * max(1, larger):
            self.live += size
        runs = singles + 1
        passed = min(self._run + size / 2, self.size / 2) * larger / runs
        self._run = size / runs if singles else self._run + size
        return larger * rates.USUAL_SEARCH + passed / rates.BLOCK_BYTES * rates.SCANNED_BLOCK

    def collect(self, count: bool = True) -> float:
        """Without `count`, what is live is estimated, which takes the PC no time."""
        if count:
            self.live = self._code + live_bytes(self.roots)
        garbage = max(0, self.used - self.live)
        while self.live > self.size * _USABLE and self.size < MOST_BYTES:
            self.size = min(MOST_BYTES, 2 * self.size)
        collections = max(1, garbage // max(self.size - self.live, self.size // 10))
        self.used, self._run = min(self.live, self.size * 9 // 10), 0
        return (collections * self.live + garbage * _SWEEP_SHARE) / 1e6


def live_bytes(roots: Iterable[object]) -> int:
    """What can be reached from the roots, in the sizes that it has on the board."""
    total, seen, texts = 0, set(), set()
    waiting: list[Any] = list(roots)
    while waiting:
        item = waiting.pop()
        kind = type(item)
        if kind is int or item is None or kind is bool or kind is float:
            continue
        if kind is str or kind is bytes:
            texts.add(item)  # by value: which equal texts are one object depends on the CPython
        elif id(item) not in seen:
            seen.add(id(item))
            total += _size(item, kind, waiting)
    # Short texts are mostly names, which are part of the code.
    return total + sum(16 + in_blocks(len(text) + 1) for text in texts if len(text) > 10)


def _size(item: Any, kind: type, waiting: list[Any]) -> int:
    """Also adds what the item refers to."""
    if kind is tuple:
        waiting += item
        return in_blocks(8 + 4 * len(item))
    if kind is list or kind is set:
        waiting += item
        return 16 + in_blocks(6 * len(item))
    if kind is dict:
        waiting += item
        waiting += item.values()
        return 16 + in_blocks(10 * len(item))
    if kind is bytearray or kind is array:
        return 16 + in_blocks(len(item) * getattr(item, "itemsize", 1))
    if kind is memoryview:
        waiting.append(item.obj)
    elif kind is MethodType:
        waiting.append(item.__self__)
    elif hasattr(kind, "_on_heap"):  # a stand-in that says what it holds
        size, *held = item._on_heap()
        waiting += held
        return int(size)
    elif kind is not FunctionType and _is_firmware(item, kind):
        values = [value for name, value in vars(item).items() if not name.startswith("__")]
        waiting += values
        return 16 + in_blocks(10 * len(values))
    return 16


def _is_firmware(item: Any, kind: type) -> bool:
    if kind is ModuleType:
        return "__builtins__" in vars(item)
    owner = item if kind is type else kind
    return hasattr(item, "__dict__") and not owner.__module__.startswith(
        ("sketchglass_host", "builtins", "numpy", "random", "collections", "_")
    )
