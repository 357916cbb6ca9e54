"""`Page`, the base class of everything that the table unit can show: menus, tools and games."""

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
    """A screen's logic: it builds a `View`, and carries out that view's actions.

    The action "x" calls `do_x(arg, now)`, here or else on `Evening`. That may return the next page.
    """

    def __init__(self, kit: "Kit") -> None:
        self.kit = kit
        self.clock: Countdown | None = None
        self.changed = False  # `work` sets it, to have the view made again and the game saved

    def view(self) -> "View":
        raise NotImplementedError

    def work(self, drawing: "Drawing", now: int) -> int:
        """Does a few milliseconds of work while the clock runs. Returns when to be called next."""
        return now + NEVER

    def time_is_up(self) -> None:
        """Called when the clock has run out and been stopped."""

    def do_more(self, name: str, now: int) -> "Page | None":
        self.step_option(name, 1)
        return None

    def do_less(self, name: str, now: int) -> "Page | None":
        self.step_option(name, -1)
        return None

    def step_option(self, name: str, by: int) -> None:
        """Changes one of the view's options to its next (1) or previous (-1) value."""
        self.kit.settings.step(name, by)

    def offer(self, view: "View", *action_ids: str) -> "list[Action]":
        """Offers actions whose label is the text with the action's id as its key."""
        return [view.offer(action_id, self.kit.say(action_id)) for action_id in action_ids]

    def offer_settings(self, view: "View", settings: "Sequence[Setting]") -> None:
        kit = self.kit
        for setting in settings:
            if not setting.needs or getattr(kit.status, "has_" + setting.needs):
                value, show = kit.settings[setting.name], setting.show
                key = show if isinstance(show, str) else show[setting.values.index(value)]
                shown = kit.say(key, value) if key else str(value)
                view.option(setting.name, kit.say(setting.label), shown)
