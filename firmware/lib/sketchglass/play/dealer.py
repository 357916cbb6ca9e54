"""Deals words without repeats.

A deck's words are in groups by category, difficulty and theme. The dealer remembers only a shuffle
key and a position in each group.
"""

from sketchglass.play import chance
from sketchglass.store.deck import MOST_DECKS, MOST_GROUPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.numbers import Reader
    from sketchglass.store.deck import Deck

REMEMBERED_DECKS = MOST_DECKS + 1  # and a game's own words
_SHUFFLES = 63  # the count of reshuffles wraps, so the record stays small


def pool(
    deck: "Deck", category: "str | None", difficulty: "str | None", theme: int = 0
) -> "list[int]":
    """The deck's groups of words that match these filters.

    A filter that nothing matches is ignored.
    """
    groups = deck.groups
    chosen = list(range(len(groups)))
    if theme:
        chosen = [group for group in chosen if deck.group_themes[group] == theme] or chosen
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
        self.last = 0  # the word dealt last, plus 1

    def word(self, deck: "Deck", group: int, shuffles: int, place: int) -> int:
        """The index of the word at this place in a group's shuffle.

        In the first shuffle, words that were played before the deck was edited come first, so that
        they count as used.
        """
        _, _, start, size = deck.groups[group]
        played = 0 if shuffles else deck.played[group]
        if place < played:
            return start + place
        order = chance.mix(self.key, group, shuffles)
        return start + played + chance.shuffled(place - played, size - played, order)

    def reshuffle(self, group: int, size: int) -> None:
        self.marks[group] = (self.marks[group] // (size + 1) % _SHUFFLES + 1) * (size + 1)


class Dealer:
    def __init__(self) -> None:
        self._piles: list[_Pile] = []  # the most recently played first

    def deal(self, deck: "Deck", groups: "list[int]", seed: int, number: int) -> "tuple[int, bool]":
        """The index of the next word, and whether the groups had to be reshuffled for it."""
        pile = self._pile(deck, seed)
        marks = pile.marks
        sizes = [deck.groups[group][3] for group in groups]
        left = [size - marks[group] % (size + 1) for group, size in zip(groups, sizes)]
        reshuffled = not any(left)
        if reshuffled:
            for group, size in zip(groups, sizes):
                pile.reshuffle(group, size)
            left = sizes
        while True:
            pick, place = chance.below(sum(left), seed, chance.DEAL, number), 0
            while pick >= left[place]:
                pick -= left[place]
                place += 1
            group, size = groups[place], sizes[place]
            word = pile.word(deck, group, *divmod(marks[group], size + 1))
            if not reshuffled or word + 1 != pile.last or sum(left) == 1:
                break
            pile.reshuffle(group, size)  # or the same word would come twice running
            number += 1 << 20
        marks[group] += 1
        pile.last = word + 1
        return word, reshuffled

    def restart(self, deck: "Deck", groups: "list[int]", seed: int) -> None:
        """Puts these groups' used words back."""
        pile = self._pile(deck, seed)
        for group in groups:
            size = deck.groups[group][3]
            if pile.marks[group] % (size + 1):
                pile.reshuffle(group, size)

    def unspent(self, deck: "Deck", groups: "list[int]", seed: int) -> "list[int]":
        """Those of the groups that still have a word to deal."""
        marks, sizes = self._pile(deck, seed).marks, [group[3] for group in deck.groups]
        return [at for at in groups if marks[at] % (sizes[at] + 1) < sizes[at]]

    def used(self, deck: "Deck") -> "list[int]":
        """The words that have been dealt since their group was last shuffled."""
        pile, words = self._known(deck) or _Pile(deck.id, 0, deck.played), []
        for group, mark in enumerate(pile.marks):
            shuffles, dealt = divmod(mark, deck.groups[group][3] + 1)
            words += [pile.word(deck, group, shuffles, place) for place in range(dealt)]
        return words

    def merge(self, other: "Dealer") -> None:
        """Merges another dealer's used words. For each deck, the one that has dealt more wins."""
        piles: dict[int, _Pile] = {}
        for pile in self._piles + other._piles:
            if pile.deck_id not in piles or sum(pile.marks) > sum(piles[pile.deck_id].marks):
                piles[pile.deck_id] = pile
        kept = [pile for pile in self._piles + other._piles if piles[pile.deck_id] is pile]
        self._piles = kept[:REMEMBERED_DECKS]

    def forget_all_but(self, decks: "list[Deck]") -> None:
        """Forgets the used words of removed decks, oldest first, until the present decks fit."""
        present = [deck.id for deck in decks[:MOST_DECKS]]
        gone = [pile for pile in self._piles if pile.deck_id not in present]
        for pile in gone[REMEMBERED_DECKS - len(present) :]:
            self._piles.remove(pile)

    def shed(self) -> bool:
        """Forgets the deck that was played longest ago, unless it is the only one."""
        return len(self._piles) > 1 and bool(self._piles.pop())

    def numbers(self) -> "list[int]":
        numbers = [len(self._piles)]
        for pile in self._piles:
            numbers += [pile.deck_id, pile.key, len(pile.marks)] + pile.marks
        return numbers + [pile.last for pile in self._piles]

    def read(self, reader: "Reader") -> None:
        self._piles = [
            _Pile(reader.take(), reader.take(), reader.take_list(MOST_GROUPS))
            for _ in range(reader.take(REMEMBERED_DECKS))
        ]
        for pile in self._piles:
            pile.last = reader.take_or(0)

    def _known(self, deck: "Deck") -> "_Pile | None":
        for pile in self._piles:
            if pile.deck_id == deck.id and len(pile.marks) == len(deck.groups):
                return pile
        return None

    def _pile(self, deck: "Deck", seed: int) -> _Pile:
        key = chance.mix(seed, chance.SHUFFLE)
        pile = self._known(deck) or _Pile(deck.id, key, list(deck.played))
        others = [other for other in self._piles if other.deck_id != deck.id]
        self._piles = [pile] + others[: REMEMBERED_DECKS - 1]
        return pile
