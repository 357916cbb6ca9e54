"""Deals words without repeats. What is used is a shuffle key and a cursor for each group."""

from sketchglass.play import chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.numbers import Reader
    from sketchglass.store.deck import Deck

REMEMBERED_DECKS = 8
_MAX_GROUPS = 24
_SHUFFLES = 64  # the count of reshuffles wraps, so the record stays small


def pool(deck: "Deck", category: "str | None", difficulty: "str | None") -> "list[int]":
    """The groups to deal from. A wish that the deck cannot meet is dropped."""
    groups = deck.groups
    chosen = list(range(len(groups)))
    if category is not None:
        wanted = ("AP", None) if category == "AP" else (category,)
        chosen = (
            [group for group in chosen if groups[group][0] in wanted]
            or [group for group in chosen if groups[group][0] is None]
            or chosen
        )
    if difficulty is not None:
        chosen = [group for group in chosen if groups[group][1] == difficulty] or chosen
    return chosen


class _Pile:
    def __init__(self, deck_id: int, key: int, marks: "list[int]") -> None:
        self.deck_id = deck_id
        self.key = key
        self.marks = marks  # for each group: shuffles * (size + 1) + words dealt


class Dealer:
    def __init__(self) -> None:
        self._piles: list[_Pile] = []  # the most recently played first

    def deal(self, deck: "Deck", groups: "list[int]", seed: int, number: int) -> "tuple[int, bool]":
        """The index of the next word, and whether the groups had to be reshuffled for it."""
        pile = self._pile(deck, seed)
        marks = pile.marks
        sizes = [group[3] for group in deck.groups]
        left = [sizes[group] - marks[group] % (sizes[group] + 1) for group in groups]
        reshuffled = not any(left)
        if reshuffled:
            for group in groups:
                marks[group] = (marks[group] + 1) % (_SHUFFLES * (sizes[group] + 1))
            left = [sizes[group] for group in groups]
        pick = chance.below(sum(left), seed, chance.DEAL, number)
        place = 0
        while pick >= left[place]:
            pick -= left[place]
            place += 1
        group = groups[place]
        shuffles, dealt = divmod(marks[group], sizes[group] + 1)
        marks[group] += 1
        order = chance.mix(pile.key, group, shuffles)
        return deck.groups[group][2] + chance.shuffled(dealt, sizes[group], order), reshuffled

    def forget_all_but(self, decks: "list[Deck]") -> None:
        """Makes room for the decks on the unit. Decks that were removed go, oldest first."""
        present = [deck.id for deck in decks[:REMEMBERED_DECKS]]
        gone = [pile for pile in self._piles if pile.deck_id not in present]
        for pile in gone[REMEMBERED_DECKS - len(present) :]:
            self._piles.remove(pile)

    def numbers(self) -> "list[int]":
        numbers = [len(self._piles)]
        for pile in self._piles:
            numbers += [pile.deck_id, pile.key, len(pile.marks)] + pile.marks
        return numbers

    def read(self, reader: "Reader") -> None:
        self._piles = [
            _Pile(reader.take(), reader.take(), reader.take_list(_MAX_GROUPS))
            for _ in range(reader.take(REMEMBERED_DECKS))
        ]

    def _pile(self, deck: "Deck", seed: int) -> _Pile:
        known = [pile for pile in self._piles if pile.deck_id == deck.id]
        if known and len(known[0].marks) == len(deck.groups):
            pile = known[0]
        else:
            pile = _Pile(deck.id, chance.mix(seed, chance.SHUFFLE), [0] * len(deck.groups))
        others = [other for other in self._piles if other.deck_id != deck.id]
        self._piles = [pile] + others[: REMEMBERED_DECKS - 1]
        return pile
