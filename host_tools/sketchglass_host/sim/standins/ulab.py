"""The part of ulab 6.5.3 that the firmware uses, as CircuitPython 10 builds it.

Arrays have one or two dimensions and hold float32, int8 for `dot`, or the result of `>` as an
operand in place. A number that comes out has the 22 bits of CircuitPython's floats. What the board
would do differently from numpy, such as integer arithmetic or reshaping a view, is refused here. It
also works outside the simulator, where it charges nothing.
"""

import struct
from collections.abc import Callable
from typing import Any

import numpy as np
from greenlet import getcurrent
from numpy.typing import NDArray

from ..costs import rates
from .base import buffer_bytes, offer

FLOAT, INT8 = ord("f"), ord("b")
_DTYPES = {FLOAT: np.float32, INT8: np.int8}

_CALL = 600  # instructions
_HEADER_BYTES = 48
# Besides results, ulab leaves small blocks as garbage. These were counted on a 32-bit build.
_NEW_BLOCKS, _OPERATOR_BLOCKS, _INDEX_BLOCKS = 2, 3, 4
# Instructions for each element, from the loops in ulab's source.
_PRODUCT = 26  # `dot` fetches both factors through a function
_ARITHMETIC = 12
_COPY = 30  # a call to memcpy
_FUNCTION = 60
_SEARCH_STEP = 28
# The ESP32-S2 has no floating-point unit, so each operation is a call into libgcc.
_SOFT_FLOAT = 35


def _charge(
    instructions: float,
    operations: float = 0,
    new_bytes: int = 0,
    blocks: int = _NEW_BLOCKS,
    header: bool = True,
) -> None:
    mcu = getattr(getcurrent(), "mcu", None)
    if mcu:
        soft = _SOFT_FLOAT * operations if mcu.hardware.board.chip == "ESP32S2" else 0
        # Tight loops in C, so at the rate of bitmaptools' and not at the interpreter's.
        each_us = mcu.assume.bitmap_pixel_us / rates.FILLED_PIXEL
        mcu.compute((instructions + soft) * each_us, "ulab")
        mcu.execute(_CALL, "ulab")
        for size in [_HEADER_BYTES] * header + [rates.BLOCK_BYTES] * blocks + [new_bytes]:
            if size:
                mcu.allocate(size)


def _number(value: Any) -> float:
    """Rounds a number to CircuitPython's floats, which lack the last two bits of a float32."""
    (bits,) = struct.unpack("<I", struct.pack("<f", value))
    return float(struct.unpack("<f", struct.pack("<I", bits & ~3))[0])


def _any_kind(array: object) -> NDArray[Any]:
    if not isinstance(array, ndarray):
        raise TypeError("arguments must be ndarrays")
    return array._values


def _floats(value: object) -> Any:
    if type(value) is float or type(value) is int:
        return np.float32(_number(value))
    if _any_kind(value).dtype != np.float32:
        raise NotImplementedError("the simulator's ulab takes integer arrays only in dot")
    return _any_kind(value)


def _new(
    values: NDArray[Any], each: float, operations: float = 0, blocks: int = _NEW_BLOCKS
) -> "ndarray":
    _charge(each * values.size, operations * values.size, values.nbytes, blocks)
    return ndarray(np.ascontiguousarray(values))


def _operand(value: object) -> Any:
    """An operand's values. ulab first makes an array of a number."""
    if not isinstance(value, ndarray):
        _charge(0, new_bytes=4)
    return _floats(value)


def _combine(function: Any, left: object, right: object, operations: int = 1) -> "ndarray":
    try:
        with np.errstate(all="ignore"):
            values = function(_operand(left), _operand(right))
            return _new(values, _ARITHMETIC, operations, _OPERATOR_BLOCKS + 1)
    except ValueError:
        raise ValueError("operands could not be broadcast together") from None


def _operator(function: Any, operations: int = 1) -> tuple[Callable[..., "ndarray"], ...]:
    return (
        lambda self, other: _combine(function, self, other, operations),
        lambda self, other: _combine(function, other, self, operations),
    )


def _in_place(function: Any, operations: int = 1) -> Callable[..., "ndarray"]:
    def operate(self: "ndarray", other: object) -> "ndarray":
        values = _floats(self)
        is_mask = isinstance(other, ndarray) and other._values.dtype == bool
        operand = _any_kind(other) if is_mask else _operand(other)
        if operand is not values and np.shares_memory(operand, values):
            raise NotImplementedError("ulab would read values that it has already changed")
        try:
            with np.errstate(all="ignore"):
                function(values, operand, out=values)
        except ValueError:
            raise ValueError("operands could not be broadcast together") from None
        size = values.size
        _charge(_ARITHMETIC * size, operations * size, blocks=_OPERATOR_BLOCKS, header=False)
        return self

    return operate


def _refuse(*_: object) -> Any:
    raise NotImplementedError("the simulator's ulab lacks this operator")


class ndarray:  # noqa: N801
    __slots__ = ("_values",)

    def __init__(self, values: NDArray[Any]) -> None:
        if not isinstance(values, np.ndarray):
            raise NotImplementedError("the simulator's ulab makes arrays with zeros or frombuffer")
        if values.ndim > 2:
            raise ValueError("maximum number of dimensions is 2")
        if not values.size:
            raise NotImplementedError("ulab's loops run once even over an empty array")
        self._values = values

    __add__, __radd__ = _operator(np.add)
    __sub__, __rsub__ = _operator(np.subtract)
    __mul__, __rmul__ = _operator(np.multiply)
    __truediv__, __rtruediv__ = _operator(np.divide, 4)
    __gt__ = _operator(np.greater)[0]
    __iadd__, __isub__ = _in_place(np.add), _in_place(np.subtract)
    __imul__, __itruediv__ = _in_place(np.multiply), _in_place(np.divide, 4)
    # Python's fallbacks for these would give other results than the board's.
    __eq__ = __ne__ = __bool__ = _refuse

    def __neg__(self) -> "ndarray":
        return _new(-_floats(self), _COPY + _ARITHMETIC)

    def __abs__(self) -> "ndarray":
        return _new(abs(_floats(self)), _COPY + _ARITHMETIC, 1)

    def _on_heap(self) -> tuple[int, object]:
        """The bytes that this array takes on the heap, and the buffer that it lies in, if any."""
        whole = self._values
        while isinstance(whole.base, np.ndarray):
            whole = whole.base
        owns = whole.base is None and 2 * self._values.size > whole.size
        return _HEADER_BYTES + whole.nbytes * owns, whole.base

    def __len__(self) -> int:
        return len(self._values)

    def _part(self, index: Any) -> Any:
        parts = index if type(index) is tuple else (index,)
        if not all(type(part) in (int, slice) for part in parts):
            raise TypeError("indices must be integers or slices")
        if len(parts) > self._values.ndim:
            raise IndexError("too many indices")
        try:
            return self._values[index]
        except IndexError:
            raise IndexError("index is out of bounds") from None

    def __getitem__(self, index: Any) -> Any:
        part = self._part(index)
        _charge(0, blocks=_INDEX_BLOCKS)
        if part.ndim:
            return ndarray(part)
        return _number(part) if part.dtype == np.float32 else int(part)

    def __setitem__(self, index: Any, value: object) -> None:
        part, values = self._part(index), _operand(value)
        if values.ndim and values.shape != part.shape:
            raise ValueError("operands could not be broadcast together")
        _floats(self)[index] = values
        _charge(0, blocks=_INDEX_BLOCKS)
        _charge(_CALL + 2 * _COPY * part.size, 0, values.nbytes, 1)  # it copies the values first

    @property
    def T(self) -> "ndarray":  # noqa: N802
        _charge(0)
        return ndarray(self._values.T)

    def reshape(self, shape: tuple[int, ...], /) -> "ndarray":
        if not self._values.flags.c_contiguous:
            raise NotImplementedError("ulab can mistake such a view for a dense array")
        if np.prod(shape) != self._values.size:
            raise ValueError("cannot reshape array")
        _charge(0)
        return ndarray(self._values.reshape(shape))

    def flatten(self) -> "ndarray":
        return _new(self._values.flatten(), _COPY)


def frombuffer(buffer: Any, /, *, dtype: int = FLOAT, count: int = -1) -> ndarray:
    data, kind = buffer_bytes(buffer), np.dtype(_DTYPES[dtype])
    if len(data) % kind.itemsize:
        raise ValueError("buffer size must be a multiple of element size")
    if count * kind.itemsize > len(data):
        raise ValueError("buffer is smaller than requested size")
    _charge(0)
    return ndarray(np.frombuffer(data, kind, count if count > 0 else -1))


def zeros(shape: int | tuple[int, ...], /) -> ndarray:
    return _new(np.zeros(shape, np.float32), 3)


def arange(stop: int, /, *, dtype: int) -> ndarray:
    return _new(np.arange(stop, dtype=_DTYPES[dtype]), _ARITHMETIC, 1)


def dot(left: ndarray, right: ndarray, /) -> Any:
    first, second = _any_kind(left), _any_kind(right)
    if first.shape[-1] != second.shape[0]:
        raise ValueError("dimensions do not match")
    # Summed in order, as the board does, which also gives every PC the same result.
    rows, columns = np.atleast_2d(first), second.reshape(len(second), -1)
    products = np.multiply(rows.T[:, :, None], columns[:, None, :], dtype=np.float32, order="C")
    sums = np.add.reduce(products) if products[0].size > 1 else np.cumsum(products)[-1:]
    conversions = (first.dtype == np.int8) + (second.dtype == np.int8)
    _charge(_PRODUCT * products.size, (2 + conversions / 2) * products.size, sums.nbytes)
    shape = first.shape[:-1] + second.shape[1:]
    return ndarray(sums.reshape(shape)) if shape else _number(sums[0])


def interp(x: ndarray, xp: ndarray, fp: ndarray, /) -> ndarray:
    wanted, places, values = _floats(x), _floats(xp), _floats(fp)
    if places.ndim != 1 or places.shape != values.shape or len(places) < 2 or wanted.ndim != 1:
        raise ValueError("interp is defined for 1D iterables of equal length")
    right = np.clip(np.searchsorted(places, wanted), 1, len(places) - 1)
    left = right - 1
    with np.errstate(all="ignore"):
        rise = (wanted - places[left]) * (values[right] - values[left])
        found = values[left] + rise / (places[right] - places[left])
    found = np.where(
        wanted < places[0], values[0], np.where(wanted > places[-1], values[-1], found)
    )
    steps = len(places).bit_length()
    return _new(found, _SEARCH_STEP * (steps + 5), steps + 11)


def maximum(left: object, right: object, /) -> ndarray:
    return _combine(np.maximum, left, right)


def clip(array: ndarray, least: float, most: float, /) -> ndarray:
    return maximum(least, _combine(np.minimum, array, most))


def diff(array: ndarray, /) -> ndarray:
    return _new(np.diff(_floats(array)), _FUNCTION, 4)


def sqrt(array: ndarray, /, *, out: ndarray | None = None) -> ndarray:
    values = _floats(array)
    with np.errstate(all="ignore"):
        if out is None:
            return _new(np.sqrt(values), _FUNCTION, 8)
        if _floats(out).shape != values.shape:
            raise ValueError("input and output shapes differ")
        if not out._values.flags.c_contiguous:
            raise NotImplementedError("ulab can mistake such a view for a dense array")
        np.sqrt(values, out=out._values)
    _charge(_FUNCTION * values.size, 8 * values.size, blocks=1, header=False)
    return out


def exp(array: ndarray, /) -> ndarray:
    with np.errstate(all="ignore"):
        return _new(np.exp(_floats(array), dtype=float).astype(np.float32), 2 * _FUNCTION, 20)


def sum(array: ndarray, /) -> float:
    """The sum, computed as ulab does: a running mean, multiplied by the count."""
    values, mean = _floats(array).ravel(), np.float32(0)
    for count, value in zip(np.arange(1, values.size + 1, dtype=np.float32), values, strict=True):
        mean += (value - mean) / count
    _charge(_FUNCTION * values.size, 7 * values.size, header=False)
    return _number(mean * np.float32(values.size))


def argmax(array: ndarray, /) -> int:
    values = _floats(array)
    _charge(_PRODUCT * values.size, values.size, blocks=0, header=False)
    return int(values.argmax())


def max(array: ndarray, /) -> float:
    return _number(_floats(array).flat[argmax(array)])


_OFFERED = (
    ndarray,
    frombuffer,
    zeros,
    arange,
    dot,
    interp,
    maximum,
    clip,
    diff,
    sqrt,
    exp,
    sum,
    argmax,
    max,
)
NUMPY = {item.__name__: item for item in _OFFERED} | {"float": FLOAT, "int8": INT8}
offer("ulab")
offer("ulab.numpy", **NUMPY)
