"""Setting up a game, and choosing another deck when a saved game's has gone."""

from sketchglass.play.contract import Match
from sketchglass.play.page import Page
from sketchglass.play.settings import EACH_WORD_ONCE, GAME_ENDS, HOUSE_RULES, THREE_WORDS
from sketchglass.play.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from sketchglass.play.kit import Kit
    from sketchglass.play.settings import Setting
    from sketchglass.play.words import Words

_MOST_COUNTS = 8  # with up to this many possible numbers of players, each gets a button


class DeckChoice(Page):
    def __init__(self, kit: "Kit", words: "Words | None" = None) -> None:
        super().__init__(kit)
        self.words = words or Match.WORDS(kit)

    def view(self) -> View:
        say = self.kit.say
        view = View("deck", say("deck_changed"), say("deck_changed_hint"))
        if self.words.offer(view):
            view.primary = view.offer("use_deck", say("continue"))
        self.offer(view, "home")
        return view

    def step_option(self, name: str, by: int) -> None:
        self.words.step(name, by)


class GameSetup(DeckChoice):
    """The page that sets up a game. Each game's module gives a subclass as `SETUP`.

    The first of `OPTIONS` is the number of players.
    """

    MATCH: "Callable[[Kit, int, list[int]], Match]"
    OPTIONS: "tuple[Setting, ...]"
    HOUSE: "tuple[Setting, ...]" = ()  # house rules; the printed rules are their defaults
    ENDS = GAME_ENDS  # the one of them, if any, that limits the game's length
    TEXTS: "dict[str, dict[str, str]]" = {}  # by language, if they are not in lang/
    keeps_count = False  # a PC may not replace the number of players with its number of guests

    def __init__(self, kit: "Kit", game: str, replaces_game: bool) -> None:
        match: Any = self.MATCH
        super().__init__(kit, match.WORDS(kit, match.LEVEL))
        self.game = game
        self._replaces_game = replaces_game
        self._rules_touched = False
        kit.settings["last_game"] = kit.find_game(game).save_code - 1

    def view(self) -> View:
        say, heads = self.kit.say, self.OPTIONS[0]
        view = View("setup", say(self.game), say(self.game + "_hint"))
        view.game, view.number = self.game, self.kit.settings[heads.name]
        if len(heads.values) <= _MOST_COUNTS:
            view.choices = [view.offer("players", str(count), count) for count in heads.values]
        self.offer_options(view)
        view.sections = [0, len(view.options)]
        if self.words.offer(view):
            view.primary = view.offer("begin", say("begin"))
        if self.HOUSE:
            own = view.house_rules = self._has_house_rules()
            view.sections.append(len(view.options))
            view.option(HOUSE_RULES.name, say(HOUSE_RULES.label), say(HOUSE_RULES.show[own]))
            for rule in self.HOUSE if own else ():
                value = self.rule(rule)
                if value != self.kit.settings[rule.name] or self._most(rule) == 0:
                    view.option(rule.name, say(rule.label), str(value or say("off")), False)
                else:
                    self.offer_settings(view, (rule,))
        words, seconds = self._length()
        if words:
            minutes = max(5, (words * seconds + 150) // 300 * 5)
            size = say("house_rules_on") if view.house_rules else say("words", words)
            view.caption = say("length", size, minutes)
            deck = self.kit.chosen_deck()
            if deck and deck.count < words and not self.kit.settings["mix"]:
                view.notices.append(say("few_words", deck.count))
        if self._replaces_game:
            if view.primary:
                del view.notices[:]  # advice gives way, as e-ink has no room for both
            view.notices.append(say("replaces_game"))
        self.offer(view, "home")
        return view

    def play_again(self, match: Match) -> None:
        """Called with the finished game, if its "Play again" has led here."""

    def _has_house_rules(self) -> bool:
        """The games share one switch, so it shows as off where it changes no rule."""
        if self._rules_touched:
            return bool(self.kit.settings[HOUSE_RULES.name])
        return any(self.rule(rule) != rule.default for rule in self.HOUSE)

    def numbers(self, seed: int) -> "list[int]":
        """The chosen options as integers, which the new match gets as `setup`."""
        return [self.kit.settings[option.name] for option in self.OPTIONS]

    def house_numbers(self) -> "list[int]":
        """The values of the house rules, to append to `numbers`. Empty if house rules are off."""
        settings = self.kit.settings
        return [self.rule(rule) for rule in self.HOUSE if settings[HOUSE_RULES.name]]

    def rule(self, rule: "Setting") -> int:
        """The value of a house rule that is in force, and otherwise its default."""
        settings = self.kit.settings
        in_force = settings[HOUSE_RULES.name] and rule in self.HOUSE
        value, most = settings[rule.name] if in_force else rule.default, self._most(rule)
        return value if most is None else min(value, most)

    def most_of(self, rule: "Setting") -> "int | None":
        """The highest value that a house rule may have when each word is played once, if any."""
        return 0 if rule is THREE_WORDS else None

    def _most(self, rule: "Setting") -> "int | None":
        once = rule is not self.ENDS and self.rule(self.ENDS) == EACH_WORD_ONCE
        return self.most_of(rule) if once else None

    def estimate(self) -> "tuple[int, int]":
        """About how many words the game will have, and the seconds for each. 0 if unknown."""
        return 0, 0

    def _length(self) -> "tuple[int, int]":
        """Like `estimate`, within the game's limit."""
        limit, (words, seconds) = self.rule(self.ENDS), self.estimate()
        if words and limit:
            most = self.words.count() if limit == EACH_WORD_ONCE else limit * 60 // seconds
            words = min(words, most)
        return words, seconds

    def new_match(self) -> Match:
        drawn = self.kit.random(8)
        seed = int.from_bytes(drawn[:4], "little") ^ int.from_bytes(drawn[4:], "little")
        return type(self).MATCH(self.kit, seed, self.numbers(seed))

    def do_players(self, count: int, now: int) -> None:
        self.kit.settings[self.OPTIONS[0].name] = count

    def offer_options(self, view: View) -> None:
        self.offer_settings(view, self.OPTIONS)

    def step_option(self, name: str, by: int) -> None:
        own = self._has_house_rules()
        if name == HOUSE_RULES.name:
            self.kit.settings[name] = int(not own)
        else:
            super().step_option(name, by)
        self._rules_touched |= own or name == HOUSE_RULES.name
