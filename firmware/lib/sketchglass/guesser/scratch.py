"""Arrays that the guesser reuses, since garbage collection would stop the sand.

On the boards, a sum of arrays allocates its result, and an assignment to a slice copies the values
first. Only the operators that work in place, such as `+=`, allocate next to nothing.
"""

from ulab import numpy as np

_ZEROS = memoryview(bytearray(6272))  # as large as the largest array of the shipped network


class Scratch:
    """A float array, as `values` for arithmetic and as the bytes of `memory` for copying."""

    def __init__(self, *shape: int) -> None:
        size = 4 * shape[0] * (shape[1] if len(shape) > 1 else 1)
        self.memory = memoryview(bytearray(size))
        self._zeros = _ZEROS[:size] if size <= len(_ZEROS) else bytes(size)
        self.values = np.frombuffer(self.memory).reshape(shape)

    def clear(self) -> "np.ndarray":
        self.memory[:] = self._zeros
        return self.values

    def product(self, left: "np.ndarray", right: "np.ndarray") -> "np.ndarray":
        values = self.copy(left)
        values *= right
        return values

    def copy(self, source: "np.ndarray") -> "np.ndarray":
        values = self.clear()
        values += source
        return values


def rectify(values: "np.ndarray") -> "np.ndarray":
    """Turns negative values to 0, in place."""
    values *= values > 0.0
    return values
