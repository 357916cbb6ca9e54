"""Small drawings for tests."""

import math

from sketchglass.store.drawing import DOWN, MOVE, Drawing


def circle(x, y, radius, points=60):
    turns = (2 * math.pi * index / points for index in range(points + 1))
    return [(round(x + radius * math.cos(a)), round(y + radius * math.sin(a))) for a in turns]


def sketch(*parts):
    """Each part is a stroke's points, or ERASE or RESTORE."""
    drawing, now = Drawing(), 0
    for part in parts:
        now += 256
        if isinstance(part, int):
            drawing.add(part, 0, 0, now)
            continue
        for index, (x, y) in enumerate(part):
            drawing.add(MOVE if index else DOWN, x, y, now)
            now += 16
    return drawing


def visible_points(drawing):
    events = drawing.events(drawing.visible_start())
    return [(x, y) for _, kind, x, y, _ in events if kind in (DOWN, MOVE)]
