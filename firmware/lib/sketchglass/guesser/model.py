"""Loads and runs the guesser's neural network. docs/formats/model.md describes its file."""

import struct
from binascii import crc32

from ulab import numpy as np

from sketchglass.guesser.fresh_start import fresh_start
from sketchglass.guesser.sight import DIRECTIONS, look
from sketchglass.guesser.words import names_checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from sketchglass.guesser.trail import Trail

PATH = __file__.rsplit(".", 1)[0] + ".sgm"
MAGIC = b"SGM\x01"
HEADER = "<4sIIB"  # magic, CRC of all that follows the header, CRC of the words, layers
LAYER = "<BBH"  # window, stride, outputs
# The multiplications done in one step. Small blocks also fit the gaps of a fragmented heap.
_BLOCK = 8192
_SURE = 0.85  # of a fresh start, from which the whole sheet is not worth a look


class ModelError(ValueError):
    pass


class _Layer:
    """One convolution layer on a square grid. A window as large as the grid makes a dense layer."""

    def __init__(self, read: "Callable[[int], bytes]", channels: int) -> None:
        self.window, self.stride, self.outputs = struct.unpack(LAYER, read(4))
        self.channels = channels
        inputs = self.window * self.window * channels
        if not (0 < inputs <= _BLOCK and self.stride and 0 < self.outputs <= 1024):
            raise ModelError("the guesser's model is damaged")
        self.scales = np.frombuffer(read(4 * self.outputs))
        self.biases = np.frombuffer(read(4 * self.outputs))
        self.blocks = []
        for first in range(0, self.outputs, _BLOCK // inputs):
            rows = min(_BLOCK // inputs, self.outputs - first)
            weights = np.frombuffer(read(rows * inputs), dtype=np.int8).reshape((rows, inputs))
            self.blocks.append((first, first + rows, weights))

    def run(self, grid: "np.ndarray", rectify: bool) -> "Generator[None, None, np.ndarray]":
        window, stride, channels = self.window, self.stride, self.channels
        places = (len(grid) - window) // stride + 1
        sums = np.zeros((places * places, self.outputs))
        for place in range(places * places):
            top, left = place // places * stride, place % places * stride * channels
            patch = grid[top : top + window, left : left + window * channels].flatten()
            for first, end, weights in self.blocks:
                sums[place, first:end] = np.dot(weights, patch)
                yield
        sums = sums * self.scales + self.biases
        return (np.maximum(sums, 0.0) if rectify else sums).reshape((places, places * self.outputs))


class Model:
    def __init__(self, path: str = PATH) -> None:
        """Loads the network from a file. Raises OSError or ModelError."""
        with open(path, "rb") as file:
            self._crc = 0

            def read(size: int) -> bytes:
                data = file.read(size)
                if len(data) < size:
                    raise ModelError("the guesser's model is cut short")
                self._crc = crc32(data, self._crc)
                return data

            magic, crc, words, count = struct.unpack(HEADER, read(struct.calcsize(HEADER)))
            if magic != MAGIC or words != names_checksum():
                raise ModelError("the guesser's model was made for other firmware or other words")
            self._crc, channels = 0, DIRECTIONS
            self._layers = []
            for _ in range(count):
                self._layers.append(_Layer(read, channels))
                channels = self._layers[-1].outputs
        if self._crc != crc or not count:
            raise ModelError("the guesser's model is damaged")

    def chances(self, trail: "Trail") -> "Generator[None, None, np.ndarray]":
        """Runs the network, yielding between steps, and returns each word's probability.

        They add up to less than 1: the rest is the probability of a meaningless scribble.
        If an attempt seems to be crossed out, it also runs without that, and weighs the two.
        """
        first, likely = yield from fresh_start(trail)
        chances = yield from self._run(trail, first)
        if first and likely < _SURE:
            whole = yield from self._run(trail, 0)
            return chances * likely + whole * (1 - likely)
        return chances

    def _run(self, trail: "Trail", first: int) -> "Generator[None, None, np.ndarray]":
        grid = yield from look(trail, first)
        for layer in self._layers:
            grid = yield from layer.run(grid, layer is not self._layers[-1])
        raised = np.exp(grid[0] - np.max(grid))
        return raised[:-1] / np.sum(raised)
