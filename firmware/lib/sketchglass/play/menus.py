"""The pages for the home screen, the settings and the list of pads."""

from sketchglass.play.page import Page
from sketchglass.play.settings import PREFERENCES
from sketchglass.play.view import View
from sketchglass.store.pairing import MOST_PADS
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.contract import Match
    from sketchglass.play.kit import Kit
    from sketchglass.store.deck import Deck

_PAIRING_ICONS = {"searching": icons.LINK, "done": icons.CHECK, "failed": icons.NO_LINK}


class Home(Page):
    def __init__(self, kit: "Kit", match: "Match | None", problems: "list[str]") -> None:
        super().__init__(kit)
        self._match = match
        self._problems = problems

    def view(self) -> View:
        kit, match = self.kit, self._match
        say, settings = kit.say, kit.settings
        view = View("home", "Sketchglass", say("home_hint"))
        touchless = "touch" in kit.status.faults
        if not touchless:
            if match is not None:
                view.game = match.GAME
                view.offer("game", say("last_game" if match.over else "continue"))
            view.choices = [view.offer(game.id, say(game.id)) for game in kit.games]
            view.own_icons = {game.id: game.icon for game in kit.games}
        if match is None and not kit.status.paired:
            view.hint = say("pair_first_hint")
        for seconds in (30, 60, settings["own_timer"]):
            view.tools.append(view.offer("timer", say("seconds", seconds), seconds))
        view.on_shake = view.offer("die", say("die"))
        view.tools.append(view.on_shake)
        if not touchless:
            self.offer(view, "settings")
        view.on_turn = view.find("timer", settings["last_timer"]) or view.find("timer", 30)
        if touchless:
            view.primary = view.find("timer", 30)
            view.hint = say("no_touch_hint")
            view.tip = say("game_waits") if match and not match.over else ""
        elif match is not None and not match.over:
            view.primary, view.task = view.find("game"), say(match.GAME)
        else:
            view.primary = view.find(kit.last_game().id)
        view.notices = (
            kit.warnings(kit.status.faults, True)
            + [say(problem) for problem in self._problems]
            + [say("damaged_deck", name) for name in kit.damaged_decks]
        )
        return view


class Preferences(Page):
    _before: "tuple[str, Deck | None, int, int] | None" = None  # language, deck, its key, theme

    def view(self) -> View:
        say = self.kit.say
        view = View("settings", say("settings"))
        self.offer_settings(view, PREFERENCES)
        dropped = self._before and not self.kit.settings["deck"]
        if dropped and self.kit.language not in self.kit.deck_languages():
            view.notices.append(say("no_deck_in_language"))
        pads = self.kit.status.pads
        view.tools = self.offer(view, "pairing") if len(pads) < MOST_PADS else []
        view.tools += self.offer(view, "pads") if pads else []
        view.tools += self.offer(view, "self_test")
        view.primary = view.offer("back", say("done"))
        return view

    def do_pads(self, arg: None, now: int) -> Page:
        return PadList(self.kit)

    def step_option(self, name: str, by: int) -> None:
        if name == "language":
            self._step_language(by)
        else:
            super().step_option(name, by)

    def _step_language(self, by: int) -> None:
        """Drops a deck in another language, so that games offer one in the new language."""
        kit, settings = self.kit, self.kit.settings
        now = (kit.language, kit.chosen_deck(), settings["deck"], settings["theme"])
        language, deck, key, theme = self._before = self._before or now
        settings.step("language", by)
        kit.speak()
        settings["deck"] = key if deck and kit.language in (language, deck.language) else 0
        settings["theme"] = theme if kit.chosen_deck() is deck else 0


class PadList(Page):
    """Each pad with its battery. Picking one asks whether to forget it."""

    _asking = False

    def view(self) -> View:
        say, status = self.kit.say, self.kit.status
        if self._asking:
            view = View(
                "question", say("forget_pad", status.picked_pad + 1), say("forget_pad_hint")
            )
            view.icon, view.primary = icons.NO_LINK, view.offer("cancel", say("cancel"))
            self.offer(view, "forget")
            return view
        view = View("choices", say("pads"), say("pads_hint") if status.pads else "")
        for number, percent in sorted(status.pads.items()):
            key = "pad_away" if percent is None else "on" if percent < 0 else "pad_charge"
            view.option(str(number), f"{say('pad')} {number + 1}", say(key, percent))
        view.tools = self.offer(view, "pairing") if len(status.pads) < MOST_PADS else []
        view.primary = view.offer("settings", say("done"))
        view.own_icons = {"settings": icons.CHECK}
        return view

    def step_option(self, name: str, by: int) -> None:
        self.kit.status.picked_pad, self._asking = int(name), True

    def do_cancel(self, arg: None, now: int) -> None:
        self._asking = False


class SelfTestQuestion(Page):
    def view(self) -> View:
        say = self.kit.say
        view = View("question", say("self_test"), say("self_test_hint"))
        view.icon, view.own_icons = icons.GEAR, {"settings": icons.LEFT}
        view.primary = view.offer("settings", say("cancel"))
        view.offer("self_test", say("start"))
        return view


class Pairing(Page):
    def view(self) -> View:
        say = self.kit.say
        state = self.kit.status.pairing or "searching"
        view = View("pairing", say("pairing_" + state), say("pairing_" + state + "_hint"))
        view.outcome, view.icon = state, _PAIRING_ICONS[state]
        if state == "done" and len(self.kit.status.pads) > 1:
            number = self.kit.status.picked_pad + 1
            view.hint = say("paired_as", number, number)
        if state == "done" and not self.kit.status.pairing_saved:
            view.hint = say("pairing_unsaved")
        back = view.offer("settings", say("cancel" if state == "searching" else "done"))
        view.own_icons = {"settings": icons.LEFT}
        view.primary = view.offer("pairing", say("try_again")) if state == "failed" else back
        return view
