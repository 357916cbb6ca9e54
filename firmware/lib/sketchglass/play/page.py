"""One place that the table can be in: a menu, a tool or a game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.play.countdown import Countdown
    from sketchglass.play.kit import Kit
    from sketchglass.play.settings import Setting
    from sketchglass.play.view import Action, View
    from sketchglass.store.drawing import Drawing

NEVER = 3_600_000


class Page:
    """The action "x" calls `do_x(arg, now)`, here or else on `Evening`. It may return a page."""

    def __init__(self, kit: "Kit") -> None:
        self.kit = kit
        self.clock: Countdown | None = None
        self.news = False  # `work` sets it, to have the view renewed and the game saved

    def view(self) -> "View":
        raise NotImplementedError

    def work(self, drawing: "Drawing", now: int) -> int:
        """A few milliseconds of work, in each idle pass of a running clock. Returns when next."""
        return now + NEVER

    def time_is_up(self) -> None:
        """The clock ran out and has been stopped."""

    def do_more(self, name: str, now: int) -> None:
        self._step(name, 1)

    def do_less(self, name: str, now: int) -> None:
        self._step(name, -1)

    def _step(self, name: str, by: int) -> None:
        """Changes one of the view's options."""
        self.kit.settings.step(name, by)

    def offer(self, view: "View", *action_ids: str) -> "list[Action]":
        """Offers actions whose label is the text of the same name."""
        return [view.offer(action_id, self.kit.say(action_id)) for action_id in action_ids]

    def offer_settings(self, view: "View", settings: "Sequence[Setting]") -> None:
        kit = self.kit
        for setting in settings:
            if not setting.needs or getattr(kit.status, "has_" + setting.needs):
                value, show = kit.settings[setting.name], setting.show
                key = show if isinstance(show, str) else show[setting.values.index(value)]
                shown = kit.say(key, value) if key else str(value)
                view.option(setting.name, kit.say(setting.label), shown)
