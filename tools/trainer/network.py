"""A small convolutional network and how it learns, in numpy."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from trainer.tracing import Floats

Shape = tuple[int, int, int]  # a layer's window, stride and outputs

SMOOTHING = 0.1
DROPOUT = 0.2
DECAY = 0.08


def chances(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def _orthogonal(matrix: Floats) -> Floats:
    """The Newton-Schulz steps of Keller Jordan's Muon optimiser, which needs few passes."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-9)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return np.asarray(matrix)


class Network:
    """Every layer slides a window over a square map; a window as large as its map is dense."""

    def __init__(self, shapes: Sequence[Shape], channels: int, rng: np.random.Generator) -> None:
        self.shapes = shapes
        self.weights: list[Floats] = []
        self.biases: list[Floats] = []
        for window, _, outputs in shapes:
            inputs, channels = window * window * channels, outputs
            self.weights.append(rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32))
            self.biases.append(np.zeros(outputs, np.float32))
        self._rng = rng
        self._momenta = [np.zeros_like(weights) for weights in self.weights]
        self._bias_squares = [np.zeros_like(biases) for biases in self.biases]

    def scores(self, maps: Floats, kept: list[tuple[Floats, Floats]] | None = None) -> Floats:
        """With `kept`, it drops some inputs at random and keeps what `learn` needs."""
        for number, (window, stride, outputs) in enumerate(self.shapes):
            if number:
                maps = np.maximum(maps, 0, out=maps)
                if kept is not None and window == maps.shape[1]:
                    maps *= self._rng.random(maps.shape, np.float32) > DROPOUT
                    maps /= 1 - DROPOUT
            views = sliding_window_view(maps, (window, window), (1, 2))[:, ::stride, ::stride]
            patches = views.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(self.weights[number]))
            if kept is not None:
                kept.append((maps, patches))
            maps = patches @ self.weights[number]
            maps += self.biases[number]
            maps = maps.reshape(*views.shape[:3], outputs)
        return maps.reshape(len(maps), -1)

    def learn(self, maps: Floats, labels: NDArray[np.intp], rate: float) -> None:
        kept: list[tuple[Floats, Floats]] = []
        error = chances(self.scores(maps, kept))
        error -= SMOOTHING / error.shape[1]
        error[np.arange(len(labels)), labels] -= 1 - SMOOTHING
        for number in reversed(range(len(self.shapes))):
            maps, patches = kept[number]
            slopes = patches.T @ error, error.sum(axis=0)
            if number:
                error = self._passed_back(number, error, maps)
            self._adjust(number, *slopes, rate)

    def _passed_back(self, number: int, error: Floats, maps: Floats) -> Floats:
        window, stride, _ = self.shapes[number]
        count, side, _, channels = maps.shape
        places = (side - window) // stride + 1
        parts = (error @ self.weights[number].T).reshape(count, places, places, window, window, -1)
        spread = np.zeros_like(maps)
        for row, column in np.ndindex(places, places):
            top, left = row * stride, column * stride
            spread[:, top : top + window, left : left + window] += parts[:, row, column]
        spread *= maps > 0
        return spread.reshape(-1, channels)

    def _adjust(self, number: int, slope: Floats, bias_slope: Floats, rate: float) -> None:
        momentum, squares = self._momenta[number], self._bias_squares[number]
        momentum *= 0.9
        momentum += slope
        stretch = max(1, slope.shape[1] / slope.shape[0]) ** 0.5
        self.weights[number] *= 1 - rate * DECAY
        self.weights[number] -= rate * stretch * _orthogonal(slope + 0.9 * momentum)
        squares += 0.05 * (bias_slope**2 - squares)
        self.biases[number] -= 0.1 * rate * bias_slope / (np.sqrt(squares) + 1e-6)
