"""The counters that instrumented firmware adds to, and the costs that depend on a value's size."""

from array import array
from collections.abc import Callable
from typing import Any, TypeVar

from ..machine.errors import DRIVE_PREFIX
from . import rates

T = TypeVar("T")

# Allocations are tallied in one integer, so that a basic block needs only one addition for them.
_FIELD = 32
_MASK = (1 << _FIELD) - 1
_BUFFERS = (bytes, bytearray, memoryview, array)
_RESIZABLE = (list, bytearray, array)
_CONTAINERS = (list, set, frozenset, dict)


def in_blocks(size: int) -> int:
    return (size + rates.BLOCK_BYTES - 1) & -rates.BLOCK_BYTES


def allocation(size: int) -> int:
    """What to add to `Work.allocations` for one allocation of that many bytes."""
    if size <= rates.BLOCK_BYTES:
        return 1
    return (1 | in_blocks(size) << _FIELD | (size >= rates.LARGE_BYTES) << 2 * _FIELD) << _FIELD


def growth(size: int) -> int:
    """The same, for bytes that are added to an allocation that exists."""
    return size << 2 * _FIELD


def unpacked(allocations: int) -> tuple[int, int, int]:
    """Decodes `Work.allocations`: the count of one-block ones, of larger ones, and their bytes."""
    return allocations & _MASK, allocations >> _FIELD & _MASK, allocations >> 2 * _FIELD & _MASK


def large_count(allocations: int) -> int:
    """How many of the allocations were of `rates.LARGE_BYTES` or more."""
    return allocations >> 3 * _FIELD


class Work:
    """Work that has not yet been turned into virtual time. Firmware sees it as `__work__`."""

    __slots__ = ("allocations", "instructions", "name_search", "pay")

    def __init__(self, pay: Callable[[], None]) -> None:
        self.instructions: float = 0
        self.allocations = 0
        self.name_search = 0  # the cost of one search through the interned names
        self.pay = pay

    def add(self, instructions: int, allocations: int) -> bool:
        self.instructions += instructions
        self.allocations += allocations
        return True

    def made(self, value: T) -> T:
        """Charges for a value that C code has just built."""
        made: Any = value
        kind = type(made)
        if kind is str:
            self.instructions += rates.NEW_TEXT + self.name_search + rates.TEXT_BYTE * len(made)
            size = len(made) + 1 if len(made) > 1 else 0
        elif kind is memoryview:
            size = 0
        elif kind in _BUFFERS:
            size = len(made) * (made.itemsize if kind is array else 1)
            self.instructions += rates.COPIED_BYTE * size
        elif kind is tuple:  # its items lie in the object itself
            self.add(rates.ALLOCATION + rates.ITEM * len(made), allocation(8 + 4 * len(made)))
            return value
        elif kind in _CONTAINERS:
            self.instructions += rates.ITEM * len(made)
            size = len(made) * (12 if kind is dict else 4)
        else:
            return value
        self.instructions += rates.ALLOCATION * (2 if size else 1)
        self.allocations += 1 + allocation(size) if size else 1
        return value

    def built(self, method: Callable[..., T], /, *arguments: Any, **keywords: Any) -> T:
        """Calls a method such as `read`. Its result is new unless the firmware defines it."""
        value = method(*arguments, **keywords)
        code = getattr(method, "__code__", None)
        return value if code and code.co_filename.startswith(DRIVE_PREFIX) else self.made(value)

    def number(self, value: T) -> T:
        """Charges for a number that C code has just worked out."""
        if isinstance(value, int) and not -rates.LONG_INTEGER <= value < rates.LONG_INTEGER:
            self.add(2 * rates.ALLOCATION, 2)
        return value

    def slicing(self, value: T) -> T:
        """Charges for the slice object of `value[a:b]`, which two types keep on the stack."""
        if type(value) is not memoryview and type(value) is not bytearray:
            self.add(rates.ALLOCATION, 1)
        return value

    def added(self, value: T) -> T:
        """Charges for the argument of `extend`."""
        if isinstance(value, (*_BUFFERS, list, tuple)):
            self.allocations += growth(len(value) * (1 if isinstance(value, _BUFFERS) else 4))
        return self.scanned(value)

    def pieces(self, value: T) -> T:
        """Charges for the list that `split` gives, and for each piece."""
        if isinstance(value, list | tuple):
            for piece in value:
                self.made(piece)
        return self.made(value)

    def looped(self, value: T) -> T:
        """Charges for looping over a value.

        For a str, the board makes a new str of each character.
        """
        if type(value) is str:
            self.instructions += (rates.NEW_TEXT + self.name_search) * len(str(value))
        return value

    def scanned(self, value: T, each: int = rates.ITEM) -> T:
        """Charges for C code that goes through all of a sequence."""
        if isinstance(value, list | tuple | range | bytes | bytearray | array):
            self.instructions += each * len(value)
        return value

    def searched(self, value: T) -> T:
        """Charges for `in`, which on average stops half-way."""
        if isinstance(value, list | tuple):
            self.instructions += rates.ITEM // 2 * len(value)
        elif isinstance(value, str | bytes | bytearray):
            self.instructions += rates.TEXT_BYTE * len(value)
        return value

    def put(self, value: Any, target: Any, part: slice) -> None:
        """Does `target[part] = value`, and charges for moving the whole tail, as the board does."""
        before = len(target) if isinstance(target, _RESIZABLE) else 0
        target[part] = value
        if isinstance(target, list | bytearray | memoryview | array):
            each = 4 if isinstance(target, list) else getattr(target, "itemsize", 1)
            tail = len(target) - part.indices(len(target))[0]
            self.instructions += rates.COPIED_BYTE * each * tail
            if isinstance(target, _RESIZABLE) and len(target) > before:
                self.allocations += growth(each * (len(target) - before))
