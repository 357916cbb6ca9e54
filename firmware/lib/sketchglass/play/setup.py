"""Setting up a game, and choosing another deck when a saved game's has gone."""

from sketchglass.play.menus import GAMES
from sketchglass.play.page import Page
from sketchglass.play.view import View
from sketchglass.rules import forehead, lineup
from sketchglass.store.deck import DIFFICULTIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit


class DeckChoice(Page):
    def view(self) -> View:
        say = self.kit.say
        view = View("deck", say("deck_changed"), say("deck_changed_hint"))
        if self._offer_deck(view):
            view.primary = view.offer("use_deck", say("continue"))
        self.offer(view, "home")
        return view

    def _step(self, name: str, by: int) -> None:
        if name == "deck":
            self.kit.step_deck(by)
        else:
            self.kit.settings.step(name, by, self._levels() if name == "difficulty" else None)

    def _levels(self) -> "tuple[int, ...]":
        deck = self.kit.chosen_deck()
        present = [group[1] for group in deck.groups] if deck else []
        return (0,) + tuple(level for level in (1, 2, 3) if DIFFICULTIES[level] in present)

    def _offer_deck(self, view: View) -> bool:
        kit = self.kit
        deck = kit.chosen_deck()
        if deck is None:
            view.notices.append(kit.say("no_decks"))
            return False
        view.option("deck", kit.say("deck"), deck.name, len(kit.decks) > 1)
        levels = self._levels()
        level = kit.settings["difficulty"] if kit.settings["difficulty"] in levels else 0
        label = kit.say(DIFFICULTIES[level] or "mixed")
        view.option("difficulty", kit.say("difficulty"), label, len(levels) > 1)
        return True


class Setup(DeckChoice):
    def __init__(self, kit: "Kit", game: str, replaces_game: bool) -> None:
        super().__init__(kit)
        self.game = game
        self.first: int | None = None  # None draws the first artist at random
        self._replaces_game = replaces_game
        kit.settings["last_game"] = GAMES.index(game)
        self._keep_teams_possible()

    def view(self) -> View:
        say = self.kit.say
        view = View("setup", say(self.game), say(self.game + "_hint"))
        view.game = self.game
        if self.game == "forehead":
            self._offer_seats(view)
        else:
            self._offer_teams(view)
        if self._offer_deck(view):
            view.primary = view.offer("begin", say("begin"))
        if self._replaces_game:
            view.notices.append(say("replaces_game"))
        self.offer(view, "home")
        return view

    def do_players(self, count: int, now: int) -> None:
        self.kit.settings["players"] = count
        self.first = None

    def _offer_seats(self, view: View) -> None:
        kit = self.kit
        view.number = kit.settings["players"]
        view.option("players", kit.say("players"), str(view.number))
        for count in range(forehead.MIN_PLAYERS, forehead.MAX_PLAYERS + 1):
            view.offer("players", str(count), count)
        first = kit.say("random") if self.first is None else kit.player(self.first)
        view.option("first", kit.say("first_artist"), first)

    def _offer_teams(self, view: View) -> None:
        say, settings = self.kit.say, self.kit.settings
        view.number = settings["people"]
        view.option("people", say("players"), str(view.number))
        view.option("teams", say("teams"), str(settings["teams"]), len(self._team_counts()) > 1)
        view.option(
            "short_track", say("track"), say("short" if settings["short_track"] else "full")
        )
        view.option("team_pad", say("draw_on"), say("pad" if settings["team_pad"] else "paper"))

    def _step(self, name: str, by: int) -> None:
        settings = self.kit.settings
        if name == "first":
            choice = (0 if self.first is None else self.first + 1) + by
            choice %= settings["players"] + 1
            self.first = choice - 1 if choice else None
        elif name == "teams":
            settings.step(name, by, self._team_counts())
        else:
            super()._step(name, by)
            if name == "players":
                self.first = None
            self._keep_teams_possible()

    def _team_counts(self) -> "tuple[int, ...]":
        return tuple(range(2, lineup.most_teams(self.kit.settings["people"]) + 1))

    def _keep_teams_possible(self) -> None:
        settings = self.kit.settings
        settings["teams"] = min(settings["teams"], self._team_counts()[-1])
