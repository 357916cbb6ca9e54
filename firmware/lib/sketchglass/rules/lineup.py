"""Who plays in which team, and which team starts."""

from sketchglass.rules.checks import leaders, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MIN_PEOPLE = 3
MAX_PEOPLE = 30


def most_teams(people: int) -> int:
    """A team needs a picturist and a guesser; a fifth team needs more than 16 people."""
    whole("people", people, MIN_PEOPLE, MAX_PEOPLE)
    return 5 if people > 16 else max(2, min(4, people // 2))


def members(people: int, teams: int) -> "list[list[int]]":
    """The seats of each team, counted off round the table."""
    whole("teams", teams, 2, most_teams(people))
    if people == 3:
        return [[0], [1]]
    return [list(range(team, people, teams)) for team in range(teams)]


def picturists(people: int, teams: int) -> "list[list[int]]":
    """The seats that take turns to draw for each team. Of three, the third draws for both."""
    seats = members(people, teams)
    return [[2], [2]] if people == 3 else seats


def opening(teams: int, roll: "Callable[[], int]") -> "tuple[int, list[list[int]]]":
    """The team that gets the die, and every team's rolls. Tied leaders roll again."""
    rolls: list[list[int]] = [[] for _ in range(teams)]
    contenders = list(range(teams))
    while len(contenders) > 1:
        for team in contenders:
            rolls[team].append(roll())
        contenders = [contenders[top] for top in leaders([rolls[team][-1] for team in contenders])]
    return contenders[0], rolls
