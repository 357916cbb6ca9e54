"""Checks and comparisons that the games' rules share."""


class RuleError(ValueError):
    """Raised for an impossible set-up or move. The game is left unchanged."""


def whole(name: str, value: int, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise RuleError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return value


def leaders(values: "list[int]") -> "list[int]":
    """The indexes of the highest value, in ascending order."""
    top = max(values)
    return [index for index, value in enumerate(values) if value == top]
