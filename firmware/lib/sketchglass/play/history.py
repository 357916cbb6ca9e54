"""A game's undo and redo stacks."""

from sketchglass.play.moment import FIELD_AT, OUTCOMES, OWN, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.numbers import Reader

UNDO_STEPS = 8
_STEP, _STEP_FOR, _STEP_DEAL = FIELD_AT["step"], FIELD_AT["step_for"], FIELD_AT["step_deal"]
_NUMBER, _WORD, _STEP_WORD = FIELD_AT["number"], FIELD_AT["word"], FIELD_AT["step_word"]


class History:
    """The undo stack `past` and the redo stack `future`, each with the nearest state last.

    A state is a list of integers: those of `Moment`, and then those of the game's rules.
    """

    def __init__(self) -> None:
        self.past: list[list[int]] = []
        self.future: list[list[int]] = []

    def remember(self, state: "list[int]", step: int, step_for: int) -> None:
        state[_STEP], state[_STEP_FOR] = step, step_for
        state[_STEP_DEAL], state[_STEP_WORD] = state[_NUMBER], state[_WORD]
        self.past, self.future = self.past[1 - UNDO_STEPS :] + [state], []

    def travel(self, present: "list[int]", back: bool) -> "list[int]":
        """Pops a state to undo to (if `back`) or redo to, and pushes `present` on the other."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        state = source.pop()
        for field in (_STEP, _STEP_FOR, _STEP_DEAL, _STEP_WORD):
            present[field] = state[field]
        target.append(present)
        return state

    def make_public(self, number: int) -> None:
        """Marks the word of that deal as shown, in every undo step that has it."""
        for state in self.past:
            if state[_NUMBER] == number:
                state[FIELD_AT["public"]] = 1


def step_of(state: "list[int]") -> "tuple[int, int]":
    return state[_STEP], state[_STEP_FOR]


def verdict_in(step: int) -> str:
    """The outcome that a step gave its word, or "" if the step is no verdict."""
    return OUTCOMES[step % OWN] if step % OWN < len(OUTCOMES) else ""


def deal_of(state: "list[int]") -> int:
    """The deal that a step is about. After an undo that dealt a new word, it is not the state's."""
    return state[_STEP_DEAL] or state[_NUMBER]


def word_of(state: "list[int]") -> int:
    return state[_STEP_WORD]


def counted(states: "list[list[int]]") -> "list[int]":
    numbers = []
    for state in states:
        numbers.append(len(state))
        numbers += state
    return numbers


def read_states(reader: "Reader", count: int, size: int) -> "list[list[int]]":
    """Reads `count` saved states, and converts them to this release's layout.

    `size` is how many fields `Moment` had in the release that saved them.
    """
    states = [reader.take_list() for _ in range(count)]
    return [(state[:size] + [0] * SIZE)[:SIZE] + state[size:] for state in states]
