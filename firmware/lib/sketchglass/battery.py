"""Decides when a battery is low or empty. A reading is (millivolts, percent), or None."""

# Between low and empty lie about 7 % of the charge: more than a turn of any game.
_LOW_MILLIVOLTS, _LOW_PERCENT = 3500, 8
_EMPTY_MILLIVOLTS, _EMPTY_PERCENT = 3300, 1
_CHARGED_PERCENT = 20
PAD_BRIGHTNESS = 30  # percent, until the table says otherwise
EMPTY_READINGS = 3  # in a row: one may be the sag of a radio burst, or a gauge just reset


def is_low(reading: "tuple[int, int] | None", was_low: bool) -> bool:
    """Whether the battery is low.

    It then stays low until it is charged, so the warning is steady.
    """
    if reading is None:
        return was_low
    percent = _CHARGED_PERCENT if was_low else _LOW_PERCENT
    return reading[0] <= _LOW_MILLIVOLTS or reading[1] <= percent


def is_empty(reading: "tuple[int, int] | None") -> bool:
    return reading is not None and (reading[0] <= _EMPTY_MILLIVOLTS or reading[1] <= _EMPTY_PERCENT)
