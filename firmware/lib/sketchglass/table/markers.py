"""Places the teams' markers beside a track, so that none hides another."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    # The middle of a square, the left edge of its markers, and their teams.
    Group = tuple[int, int, tuple[int, ...]]

_GAP = 3


def spread(middles: "dict[int, int]", size: int, left: int, right: int) -> "list[Group]":
    """Puts markers side by side between `left` and `right`, each as near its square as possible.

    `middles` has the x of each team's square.
    """
    squares = sorted(set(middles.values()))
    needed = len(middles) * size + (len(squares) - 1) * _GAP
    groups = []
    for middle in squares:
        teams = tuple(sorted([team for team in middles if middles[team] == middle]))
        width = len(teams) * size
        left = min(max(middle - width // 2, left), right - needed)
        groups.append((middle, left, teams))
        left, needed = left + width + _GAP, needed - width - _GAP
    return groups
