"""Finds where an artist crossed out an attempt and started again beside it."""

from ulab import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from sketchglass.guesser.trail import Trail

    Box = list[float]  # left, top, right, bottom

_MOST_OVERLAP = 0.35  # of the new attempt's box with the old one's, as a share of the smaller
_LEAST_SIZE = 0.4  # of the new attempt, beside the old one
_LEAST_SPAN = 0.5  # of a stroke that crosses out, beside the whole old attempt
# Ink through the middle of the old attempt, in its widths: the least that counts, and even odds.
_LEAST_CROSSING, _EVEN_CROSSING = 1.0, 2.5
_SAMPLES = 48
_STROKES_A_SLICE = 8


def fresh_start(trail: "Trail") -> "Generator[None, None, tuple[int, float]]":
    """The point at which the last attempt begins, and how likely that is. (0, 0) if there is none.

    The strokes before it must end in large ones through their middle, and those after lie apart.
    """
    starts, boxes = trail.starts, trail.boxes
    rests = [boxes[-1]]  # the boxes around the last stroke, the last two, and so on
    for at in range(len(boxes) - 2, 0, -1):
        rests.append(_joined(rests[-1], boxes[at]))
    found, since, old = (0, 0.0), 0, boxes[0]
    for at in range(1, len(boxes)):
        if not at % _STROKES_A_SLICE:
            yield
        new, first = rests[-at], at
        if _size(new) >= _LEAST_SIZE * _size(old) and _overlap(old, new) <= _MOST_OVERLAP:
            while first > since + 1 and _spans(boxes[first - 1], old):
                first -= 1
        if first < at:
            yield
            crossing = _crossing(trail, starts[first], starts[at], old)
            likely = crossing**2 / (crossing**2 + _EVEN_CROSSING**2)
            # Of two such places the later wins, unless it is clearly less likely.
            if crossing >= _LEAST_CROSSING and likely >= 0.8 * found[1]:
                found, since, old = (starts[at], likely), at, boxes[at]
        old = _joined(old, boxes[at])
    return found


def _joined(a: "Box", b: "Box") -> "Box":
    if a[0] <= b[0] and a[1] <= b[1] and a[2] >= b[2] and a[3] >= b[3]:
        return a
    return [min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])]


def _size(box: "Box") -> float:
    return max(box[2] - box[0], box[3] - box[1])


def _spans(box: "Box", whole: "Box") -> bool:
    across, down = whole[2] - whole[0], whole[3] - whole[1]
    return box[2] - box[0] >= _LEAST_SPAN * across or box[3] - box[1] >= _LEAST_SPAN * down


def _overlap(a: "Box", b: "Box") -> float:
    share = 1.0
    for low in (0, 1):
        common = min(a[low + 2], b[low + 2]) - max(a[low], b[low])
        share *= max(0, common) / min(a[low + 2] - a[low], b[low + 2] - b[low])
    return share


def _crossing(trail: "Trail", first: int, end: int, box: "Box") -> float:
    """The length of ink between these points that lies near the box's middle, in box sizes."""
    lengths = trail.column(0)
    piece = (lengths[end - 1] - lengths[first]) / _SAMPLES
    places = (np.arange(_SAMPLES, dtype=np.float) + 0.5) * piece + lengths[first]
    away = [
        abs(np.interp(places, lengths, trail.column(1 + low)) - (box[low] + box[low + 2]) / 2)
        / (box[low + 2] - box[low])
        for low in (0, 1)
    ]
    inside = np.sum(np.clip(3.5 - np.maximum(away[0], away[1]) * 10, 0.0, 1.0))
    return float(inside * piece * 2 / (box[2] - box[0] + box[3] - box[1]))
