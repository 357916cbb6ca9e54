"""A model of the Python heap: how full it is, and what allocation and garbage collection cost."""

from array import array
from collections.abc import Iterable
from io import BytesIO
from types import FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any, NamedTuple

from . import rates
from .work import in_blocks, large_count, unpacked

DEFAULT_START_BYTES = 8192
MOST_BYTES = 2_056_000  # what CircuitPython leaves of the 2 MiB of PSRAM
# What stays of a module once it is loaded, for each byte of its source, without comments.
CODE_BYTES_PER_BYTE = 0.65
_POOL_SHARE = 32 / 33  # the rest is the allocator's own tables
_USABLE = 0.9  # the rest is lost in gaps, so the heap counts as full a little early
_GAP_SHARE = 0.1  # the gaps that garbage collection leaves, for each byte of small objects
_OVERFLOW_BYTES = 100_000  # with more small objects than this, the mark stack overflows
_LASTING_BYTES = 2048  # between two counts, an allocation this large is taken to be still live


class Live(NamedTuple):
    """Reachable bytes, split by what they cost the garbage collector."""

    objects: int = 0
    searched: int = 0  # large bytes, str and ulab arrays
    buffers: int = 0  # bitmaps, bytearrays and arrays


class Heap:
    """Sizes are in bytes."""

    def __init__(self, roots: Iterable[object] = (), size: int = DEFAULT_START_BYTES) -> None:
        self.roots = roots
        self.size = size if 0 < size <= MOST_BYTES else DEFAULT_START_BYTES
        self.live = self.used = 0
        self._counted = Live()
        self._code = 0
        self._run = 0.0  # allocated since the search's starting point last moved
        self._gaps = self._gaps_left = 0.0

    @property
    def full(self) -> bool:
        return self.used > self.size * _POOL_SHARE * _USABLE + self.live * (1 - _USABLE)

    @property
    def free(self) -> int:
        """What `gc.mem_free()` says. That includes the memory that the heap could grow into."""
        return max(0, int(self.size * _POOL_SHARE) - self.used) + MOST_BYTES - self.size

    def load(self, source_bytes: int) -> None:
        """Adds the code of a module."""
        size = int(source_bytes * CODE_BYTES_PER_BYTE)
        self._code += size
        self.live += size
        self.used += size

    def count(self) -> int:
        """The live bytes now. Counting does not affect the run."""
        return self._code + live_bytes(self.roots)

    def allocate(self, allocations: int) -> float:
        """Counts allocations, and returns the instructions that the search for free space takes.

        Only an allocation of one block moves the search's starting point, which garbage collection
        puts back to the bottom. Until the gaps are used up, a large one passes all live objects.
        """
        singles, larger, size = unpacked(allocations)
        self.used += size + singles * rates.BLOCK_BYTES
        if size >= _LASTING_BYTES * max(1, larger):
            self.live += size
        runs = singles + 1
        passed = min(self._run + size / 2, self.size / 2) * larger / runs
        self._run = size / runs if singles else self._run + size
        if self._gaps_left > 0:
            passed += large_count(allocations) * self.live * self._gaps_left / self._gaps
            self._gaps_left -= singles * rates.BLOCK_BYTES
        return larger * rates.USUAL_SEARCH + passed / rates.BLOCK_BYTES * rates.SCANNED_BLOCK

    def collect(self, count: bool = True) -> float:
        """Collects garbage, and returns the cost as a multiple of `Assumptions.collect_us`.

        Without `count`, the live bytes are estimated from the last count, which is much quicker.
        """
        if count:
            self._counted = _reachable(self.roots)
            self.live = self._code + sum(self._counted)
        objects, searched = self._code + self._counted.objects, self._counted.searched
        overflows = objects > _OVERFLOW_BYTES
        marking = (
            objects * (rates.OVERFLOWED_OBJECT_BYTE if overflows else rates.MARKED_OBJECT_BYTE)
            + searched * rates.MARKED_BYTES_BYTE
            + (self.live - objects - searched) * rates.MARKED_BUFFER_BYTE
            + overflows * self.size / rates.BLOCK_BYTES * rates.COUNTED_BLOCK
        )
        garbage = max(0, self.used - self.live)
        while self.live > self.size * _POOL_SHARE * _USABLE and self.size < MOST_BYTES:
            self.size = min(MOST_BYTES, 2 * self.size)
        collections = max(1, garbage // max(self.size - self.live, self.size // 10))
        self.used, self._run = min(self.live, self.size * 9 // 10), 0
        self._gaps = self._gaps_left = objects * _GAP_SHARE if count else 0
        return (collections * marking + garbage * rates.SWEPT_BYTE) / rates.COLLECT_INSTRUCTIONS


def live_bytes(roots: Iterable[object]) -> int:
    """The total size, on the board, of all objects that can be reached from the roots."""
    return sum(_reachable(roots))


def _reachable(roots: Iterable[object]) -> Live:
    objects = searched = buffers = 0
    seen, texts = set(), set()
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
            size = _size(item, kind, waiting)
            if kind is BytesIO or kind.__name__ == "ndarray":
                searched += size
            elif kind is bytearray or kind is array or kind.__name__ == "Bitmap":
                buffers += size
            else:
                objects += size
    for text in texts:
        if len(text) >= rates.LARGE_BYTES:
            searched += 16 + in_blocks(len(text) + 1)
        elif len(text) > 10:  # shorter ones are mostly names, which are part of the code
            objects += 16 + in_blocks(len(text) + 1)
    return Live(objects, searched, buffers)


def _size(item: Any, kind: type, waiting: list[Any]) -> int:
    """The item's own bytes. What it refers to is added to `waiting`."""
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
    if kind is BytesIO:
        return 32 + (0 if item.closed else in_blocks(len(item.getvalue())))
    if kind is GeneratorType:
        waiting += item.gi_frame.f_locals.values() if item.gi_frame else ()
        return 96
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
