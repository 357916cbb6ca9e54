"""What both games check and compare."""


class RuleError(ValueError):
    """An impossible set-up or move. The game is unchanged."""


def whole(name: str, value: int, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise RuleError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return value


def leaders(values: "list[int]") -> "list[int]":
    """Everyone on the top value, ascending."""
    top = max(values)
    return [index for index, value in enumerate(values) if value == top]
