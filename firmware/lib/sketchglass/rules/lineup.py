"""Who plays in which team, and which team starts."""

from sketchglass.rules.checks import RuleError, leaders, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

MIN_PEOPLE = 3
MAX_PEOPLE = 30


def most_teams(people: int) -> int:
    """The most teams that these people can form.

    Each needs two, and a fifth needs over 16 people.
    """
    whole("people", people, MIN_PEOPLE, MAX_PEOPLE)
    return 5 if people > 16 else max(2, min(4, people // 2))


def members(people: int, teams: int, chosen: "Sequence[int | None]" = ()) -> "list[list[int]]":
    """The seats of each team. `chosen` gives a seat its team; the others join the smallest in turn.

    Raises RuleError if that leaves a team without two people.
    """
    whole("teams", teams, 2, most_teams(people))
    if people == 3:
        return [[0], [1]]
    seats = [
        [seat for seat, own in enumerate(chosen[:people]) if own == team] for team in range(teams)
    ]
    for seat in range(people):
        if seat >= len(chosen) or chosen[seat] not in range(teams):
            min(seats, key=len).append(seat)
    if min(map(len, seats)) < 2:
        raise RuleError("a team needs two people")
    return [sorted(team) for team in seats]


def picturists(people: int, teams: int, chosen: "Sequence[int | None]" = ()) -> "list[list[int]]":
    """The seats that take turns to draw for each team.

    With three people, the third draws for both.
    """
    seats = members(people, teams, chosen)
    return [[2], [2]] if people == 3 else seats


def opening(teams: int, roll: "Callable[[], int]") -> "tuple[int, list[list[int]]]":
    """Rolls for who starts. Returns that team and every team's rolls. Tied leaders roll again."""
    rolls: list[list[int]] = [[] for _ in range(teams)]
    contenders = list(range(teams))
    while len(contenders) > 1:
        for team in contenders:
            rolls[team].append(roll())
        contenders = [contenders[top] for top in leaders([rolls[team][-1] for team in contenders])]
    return contenders[0], rolls
