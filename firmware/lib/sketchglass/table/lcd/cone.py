"""What the hourglass shares with the PC tool that works out its tables."""

# A table of levels has a row for each 10 degrees of tilt, and a column for each amount of sand.
ANGLES = 19
AMOUNTS = 13
LEVEL_ZERO = 2048  # levels are stored in quarters of a pixel, from this
GRAIN_COLUMNS, GRAIN_ROWS = 280, 18  # of the texture
STREAM_COLUMNS, STREAM_ROWS = 6, 71  # of the upright stream's, which repeats


def steepness(upper: bool, share: float, tilt: float) -> float:
    """The slope of the cone. The funnel opens gradually, and both flatten as the stream stops."""
    slope = min(0.36, (1 - share) * 2.4) if upper else 0.52
    return slope * max(0, min(1, 1.75 - 1.432 * abs(tilt)))
