"""Loads and runs the guesser's neural network. docs/formats/model.md describes its file."""

import struct
from binascii import crc32

from ulab import numpy as np

from sketchglass.guesser.fresh_start import fresh_start
from sketchglass.guesser.scratch import Scratch, rectify
from sketchglass.guesser.sight import SIDE, Sight
from sketchglass.guesser.words import names_checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from sketchglass.guesser.trail import Trail

PATH = __file__.rsplit(".", 1)[0] + ".sgm"
MAGIC = b"SGM\x01"
HEADER = "<4sIIB"  # magic, CRC of all that follows the header, CRC of the words, layers
LAYER = "<BBH"  # window, stride, outputs
_BLOCK = 4096  # weights. Larger blocks may not fit the gaps of a fragmented heap
_STEP = 4 * _BLOCK  # multiplications, after which a layer yields
_SURE = 0.85  # of a fresh start, from which the whole sheet is not worth a look


class ModelError(ValueError):
    pass


class _Layer:
    """One convolution layer on a square grid. A window as large as the grid makes a dense layer."""

    def __init__(self, read: "Callable[[int], bytes]", grid: Scratch, side: int) -> None:
        """`grid` is its input, with `side` cells each way."""
        window, stride, outputs = struct.unpack(LAYER, read(4))
        cell = len(grid.memory) // (side * side)  # bytes
        inputs = self._inputs = window * window * cell // 4
        places = self.side = (side - window) // (stride or 1) + 1
        if not (0 < inputs <= _BLOCK and stride and 0 < places * outputs <= 2 * _BLOCK // side):
            raise ModelError("the guesser's model is damaged")
        self._scales = np.frombuffer(read(4 * outputs))
        self._biases = np.frombuffer(read(4 * outputs))
        self.sums, self._patches = Scratch(places * places, outputs), Scratch(places, inputs)
        # For each row of places: the pieces of the grid that their windows cover,
        # and for each block of weights the sums that it gives.
        self._rows: list[tuple[list[memoryview], list[tuple[np.ndarray, np.ndarray]]]] = []
        for row in range(places):
            pieces = []
            for place in range(places):
                for line in range(row * stride, row * stride + window):
                    at = (line * side + place * stride) * cell
                    pieces.append(grid.memory[at : at + window * cell])
            self._rows.append((pieces, []))

    def read_weights(self, read: "Callable[[int], bytes]") -> "Generator[None, None, None]":
        places, inputs, outputs = self.side, self._inputs, len(self._biases)
        for first in range(0, outputs, _BLOCK // inputs):
            yield
            count = min(_BLOCK // inputs, outputs - first)
            weights = np.frombuffer(read(count * inputs), dtype=np.int8).reshape((count, inputs)).T
            for row in range(places):
                sums = self.sums.values[row * places : (row + 1) * places, first : first + count]
                self._rows[row][1].append((weights, sums))

    def run(self) -> "Generator[None, None, np.ndarray]":
        """Fills `sums` from the grid, yielding between steps."""
        sums, patches = self.sums.clear(), self._patches
        done = 0
        for pieces, blocks in self._rows:
            at, size = 0, len(pieces[0])
            for piece in pieces:
                patches.memory[at : at + size] = piece
                at += size
            for weights, part in blocks:
                part += np.dot(patches.values, weights)
                done += len(part) * _BLOCK
                if done >= _STEP:
                    done = 0
                    yield
        sums *= self._scales
        sums += self._biases
        return sums


class Model:
    def __init__(self, path: str = PATH, at_once: bool = True) -> None:
        """Loads the network from a file. Raises OSError or ModelError.

        Without `at_once`, the caller runs through `loading`, a block of weights at a time.
        """
        self.loading = self._load(path)
        for _ in self.loading if at_once else ():
            pass

    def _load(self, path: str) -> "Generator[None, None, None]":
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
            self._crc, self._sight = 0, Sight()
            self._layers: list[_Layer] = []
            grid, side = self._sight.grid, SIDE
            for _ in range(count):
                yield
                layer = _Layer(read, grid, side)
                yield from layer.read_weights(read)
                self._layers.append(layer)
                grid, side = layer.sums, layer.side
        if self._crc != crc or not count:
            raise ModelError("the guesser's model is damaged")

    def chances(self, trail: "Trail") -> "Generator[None, None, np.ndarray]":
        """Runs the network, yielding between steps, and returns each word's probability.

        They add up to less than 1: the rest is the probability of a meaningless scribble.
        If an attempt seems to be crossed out, it also runs without that, and weighs the two.
        All runs share their arrays, so a new one spoils any that is unfinished.
        """
        first, likely = yield from fresh_start(trail)
        chances = yield from self._run(trail, first)
        if first and likely < _SURE:
            whole = yield from self._run(trail, 0)
            chances *= likely
            whole *= 1 - likely
            chances += whole
        return chances

    def _run(self, trail: "Trail", first: int) -> "Generator[None, None, np.ndarray]":
        sums = yield from self._sight.look(trail, first)
        for layer in self._layers:
            sums = yield from layer.run()
            if layer is not self._layers[-1]:
                rectify(sums)
        sums -= np.max(sums)
        raised = np.exp(sums[0])
        raised /= np.sum(raised)
        return raised[:-1]
