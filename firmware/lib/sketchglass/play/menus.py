"""Home, settings and pairing."""

from sketchglass.play.page import Page
from sketchglass.play.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.match import Match

GAMES = ("forehead", "teams")


class Home(Page):
    def __init__(self, kit: "Kit", match: "Match | None", problems: "list[str]") -> None:
        super().__init__(kit)
        self._match = match
        self._problems = problems

    def view(self) -> View:
        kit, match = self.kit, self._match
        say, settings = kit.say, kit.settings
        view = View("home", "Sketchglass", say("home_hint"))
        if match is not None:
            view.game = match.GAME
            view.offer("game", say("last_game" if match.over else "continue"))
        self.offer(view, *GAMES)
        lengths = (30, 60, settings["own_timer"])
        for seconds in lengths:
            view.offer("timer", say("seconds", seconds), seconds)
        view.on_shake = view.offer("die", say("die"))
        self.offer(view, "settings")
        view.on_turn = view.find("timer", settings["last_timer"]) or view.find("timer", 30)
        if "touch" in kit.status.faults:
            view.primary = view.find("timer", 30)
            view.hint = say("no_touch_hint")
        elif match is not None and not match.over:
            view.primary = view.find("game")
        else:
            view.primary = view.find(GAMES[settings["last_game"]])
        view.notices = (
            kit.warnings(kit.status.faults, True)
            + [say(problem) for problem in self._problems]
            + [say("damaged_deck", name) for name in kit.damaged_decks]
        )
        return view


class Preferences(Page):
    def view(self) -> View:
        kit = self.kit
        say, settings = kit.say, kit.settings
        view = View("settings", say("settings"))
        view.option("language", say("language"), say("this_language"))
        view.option("sound", say("sound"), say("on" if settings["sound"] else "off"))
        view.option("own_timer", say("own_timer"), say("seconds", settings["own_timer"]))
        one_in = settings["triangles"]
        view.option("triangles", say("triangles"), say("one_in", one_in) if one_in else say("off"))
        if kit.status.has_backlight:
            view.option("brightness", say("brightness"), f"{settings['brightness']} %")
            view.option("mirror", say("mirror"), say("on" if settings["mirror"] else "off"))
        self.offer(view, "pairing", "self_test")
        view.primary = view.offer("back", say("done"))
        return view

    def _step(self, name: str, by: int) -> None:
        self.kit.settings.step(name, by)
        if name == "language":
            self.kit.settings["deck"] = 0  # the set-up then offers a deck in that language


class Pairing(Page):
    def view(self) -> View:
        say = self.kit.say
        state = self.kit.status.pairing or "searching"
        view = View("pairing", say("pairing_" + state), say("pairing_" + state + "_hint"))
        view.outcome = state
        if state == "done" and not self.kit.status.pairing_saved:
            view.hint = say("pairing_unsaved")
        back = view.offer("settings", say("cancel" if state == "searching" else "done"))
        view.primary = view.offer("pairing", say("try_again")) if state == "failed" else back
        return view
