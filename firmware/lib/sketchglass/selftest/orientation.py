"""Works out how the touch panel and the accelerometer are mounted."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Sequence

    from sketchglass.boards.settings import Axes

_CLEAR_MILLI_G = 500


def touch_error(
    axes: "Axes", screen_axes: "Axes", size: "Sequence[int]", samples: "Sequence[Sequence[int]]"
) -> int:
    """The largest error in pixels with these axes.

    Each sample is (raw x, raw y, screen x, screen y).
    """
    worst = 0
    for sample in samples:
        for index, (glass_axis, sign) in enumerate(screen_axes):
            raw_axis, raw_sign = axes[glass_axis]
            raw = sample[raw_axis]
            place = raw if sign == raw_sign else size[index] - 1 - raw
            worst = max(worst, abs(place - sample[2 + index]))
    return worst


def best_touch_axes(
    screen_axes: "Axes", size: "Sequence[int]", samples: "Sequence[Sequence[int]]"
) -> "Axes":
    signs = (1, -1)
    mountings = [[(first, x), (1 - first, y)] for first in (0, 1) for x in signs for y in signs]
    return min(mountings, key=lambda axes: touch_error(axes, screen_axes, size, samples))


def motion_axes(
    in_use: "Axes", upright: "Sequence[int]", face_up: "Sequence[int]"
) -> "Axes | None":
    """The accelerometer's axes, from two readings made with `in_use`. None if it hardly moved."""
    found = []
    candidates = [0, 1, 2]
    for reading in (upright, face_up):
        index = max(candidates, key=lambda axis: abs(reading[axis]))
        if abs(reading[index]) < _CLEAR_MILLI_G:
            return None
        candidates.remove(index)
        axis, sign = in_use[index]
        found.append((axis, sign if reading[index] > 0 else -sign))
    (y_axis, y_sign), (z_axis, z_sign) = found
    handedness = 1 if (y_axis + 1) % 3 == z_axis else -1  # x is y cross z
    return [(3 - y_axis - z_axis, handedness * y_sign * z_sign)] + found
