"""Where a game's words come from. A dealt word is one number, and `card` says what it is."""

from sketchglass.play import dealer
from sketchglass.store.deck import DIFFICULTIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.numbers import Reader
    from sketchglass.play.view import View
    from sketchglass.store.deck import Deck, Term


_DECK_SHIFT = 15  # a word's number is its index in its deck, with the deck's index above these bits
_MOST_IN_A_GAME = 400
_ALL_OWN = 1  # as the setting "mix": every deck that is not built in


class Words:
    """A source of words for a game. A game with words of its own overrides `deal` and `card`."""

    left: "int | None" = None  # the words still to come, if each is played once

    def __init__(self, kit: "Kit", level: str = "difficulty") -> None:
        self.kit = kit
        self.level = level  # the name of a setting
        self.deck: Deck | None = None

    @property
    def ready(self) -> bool:
        """Whether words can be dealt. If not, the players are asked to choose a deck again."""
        return True

    @property
    def in_use(self) -> bool:
        """Whether the words come from deck files, which could turn out to be damaged."""
        return False

    def deal(self, category: "str | None", seed: int, number: int) -> "tuple[int, bool]":
        """The game's `number`th word, and whether the words had to be reshuffled for it."""
        raise NotImplementedError

    def card(self, word: int) -> "Term | None":
        raise NotImplementedError

    def offer(self, view: "View") -> bool:
        """Adds its options to a set-up. False if there is nothing to play with."""
        return True

    def step(self, name: str, by: int) -> None:
        """Moves an option that `offer` added to its next (1) or previous (-1) value."""
        self.kit.settings.step(name, by)

    def take(self, deck: "Deck | None" = None) -> None:
        """Starts to deal from the decks chosen in the set-up, or from `deck` if it is given."""

    def count(self) -> int:
        """How many words the set-up's choice has, or 0 if that is not known."""
        return 0

    def play_each_once(self, seed: int) -> None:
        """After `take`: makes all the words available, and counts them down in `left`."""

    def find(self, word: int) -> None:
        """Finds a saved game's decks again after a restart. `word` is the one in play, or -1."""

    def lose(self) -> None:
        """Drops the deck that was being read, because it is damaged."""

    def numbers(self) -> "list[int]":
        """The integers that the save record holds for this source of words."""
        return []

    def read(self, reader: "Reader") -> None:
        """Reads what `numbers` wrote."""


class DeckWords(Words):
    """Deals words from the chosen deck, and regularly from the decks that are mixed in."""

    def __init__(self, kit: "Kit", level: str = "difficulty") -> None:
        super().__init__(kit, level)
        self._ids = [0]
        self._decks: list[Deck] = []
        self._at = 0  # the deck that was read last
        self._difficulty = self._theme = self._share = 0

    @property
    def ready(self) -> bool:
        return self.deck is not None

    @property
    def in_use(self) -> bool:
        return bool(self._decks)

    def deal(self, category: "str | None", seed: int, number: int) -> "tuple[int, bool]":
        others = len(self._decks) - 1
        mixed = others and number % self._share == 0
        at = self._at = 1 + number // self._share % others if mixed else 0
        deck, difficulty = self._decks[at], DIFFICULTIES[self._difficulty]
        groups = dealer.pool(deck, category, difficulty, 0 if at else self._theme)
        if self.left and not at:  # a category that has run out borrows from the others
            self.left -= 1
            unspent = self.kit.dealer.unspent(deck, self._pool(deck), seed)
            groups = [group for group in groups if group in unspent] or unspent or groups
        word, reshuffled = self.kit.dealer.deal(deck, groups, seed, number)
        return at << _DECK_SHIFT | word, reshuffled

    def card(self, word: int) -> "Term | None":
        at, index = divmod(word, 1 << _DECK_SHIFT)
        if at >= len(self._decks) or index >= self._decks[at].count:
            return None
        self._at = at
        return self._decks[at].term(index)

    def offer(self, view: "View") -> bool:
        kit, say = self.kit, self.kit.say
        deck = kit.chosen_deck()
        if deck is None:
            view.notices.append(say("no_decks"))
            return False
        if deck.built_in and kit.language not in kit.deck_languages():
            view.notices.append(say("no_deck_in_language"))
        view.option("deck", say("deck"), deck.name, len(kit.decks) > 1)
        levels = self._choices("difficulty")
        level = kit.settings[self.level] if kit.settings[self.level] in levels else 0
        view.option(
            "difficulty", say("difficulty"), say(DIFFICULTIES[level] or "mixed"), len(levels) > 1
        )
        if deck.themes:
            theme = self._chosen_theme(deck)
            view.option("theme", say("theme"), deck.themes[theme - 1] if theme else say("all"))
        if len(kit.decks) > 1:
            mixed = self._mixed_in()
            shown = say("own_decks") if len(mixed) > 1 else mixed[0].name if mixed else say("off")
            view.option("mix", say("mix"), shown)
            if mixed:
                view.option("share", say("share"), say("one_in", kit.settings["share"]))
        return True

    def step(self, name: str, by: int) -> None:
        settings = self.kit.settings
        if name == "deck":
            self.kit.step_deck(by)
        else:
            settings.step(self.level if name == "difficulty" else name, by, self._choices(name))

    def take(self, deck: "Deck | None" = None) -> None:
        deck = self.deck = deck or self.kit.chosen_deck()
        assert deck is not None
        settings = self.kit.settings
        self.kit.choose_deck(deck)
        self._decks = [deck] + self._mixed_in()
        self._ids = [one.id for one in self._decks]
        self._difficulty, self._share = settings[self.level], settings["share"]
        self._theme = self._chosen_theme(deck)

    def count(self) -> int:
        deck = self.kit.chosen_deck()
        return sum([deck.groups[group][3] for group in self._pool(deck)]) if deck else 0

    def play_each_once(self, seed: int) -> None:
        self.left = self.count()
        if self.left <= _MOST_IN_A_GAME:  # a larger deck need not forget its used words
            self.kit.dealer.restart(self._decks[0], self._pool(self._decks[0]), seed)

    def find(self, word: int) -> None:
        by_id = {deck.id: deck for deck in self.kit.decks}
        if all(deck_id in by_id for deck_id in self._ids):
            self._decks = [by_id[deck_id] for deck_id in self._ids]
            if word < 0 or self.card(word):
                self.deck = self._decks[0]

    def lose(self) -> None:
        failed = self._decks[self._at]
        self.kit.decks.remove(failed)
        self.kit.damaged_decks.append(failed.name)
        self.deck, self._decks, self._ids = None, [], [0]

    def numbers(self) -> "list[int]":
        return [self._ids[0], self._difficulty, self._theme, self._share] + self._ids[1:]

    def read(self, reader: "Reader") -> None:
        self._ids, self._difficulty = [reader.take()], reader.take(len(DIFFICULTIES) - 1)
        self._theme, self._share = reader.take_or(0), reader.take_or(2) or 2
        while reader.more:
            self._ids.append(reader.take())

    def _pool(self, deck: "Deck") -> "list[int]":
        """The groups with the game's difficulty and theme, or before a game with the set-up's."""
        level = self._difficulty if self.deck else self.kit.settings[self.level]
        theme = self._theme if self.deck else self._chosen_theme(deck)
        return dealer.pool(deck, None, DIFFICULTIES[level], theme)

    def _chosen_theme(self, deck: "Deck") -> int:
        theme = self.kit.settings["theme"]
        return theme if theme <= len(deck.themes) else 0

    def _others(self) -> "list[Deck]":
        chosen = self.kit.chosen_deck()
        return [deck for deck in self.kit.decks if deck is not chosen]

    def _mixed_in(self) -> "list[Deck]":
        mix = self.kit.settings["mix"]
        if mix == _ALL_OWN:
            return [deck for deck in self._others() if not deck.built_in]
        return [deck for deck in self._others() if deck.key == mix]

    def _choices(self, name: str) -> "tuple[int, ...]":
        """The values that an option can have with this deck. Empty if its `Setting` lists them."""
        deck = self.kit.chosen_deck()
        if deck and name == "difficulty":
            present = [group[1] for group in deck.groups]
            return (0,) + tuple(level for level in (1, 2, 3) if DIFFICULTIES[level] in present)
        if deck and name == "theme":
            return tuple(range(len(deck.themes) + 1))
        if name == "mix":
            own = [other.key for other in self._others() if not other.built_in]
            shipped = [other.key for other in self._others() if other.built_in]
            return tuple([0] + own + [_ALL_OWN] * (len(own) > 1) + shipped)
        return ()
