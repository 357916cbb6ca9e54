"""One place that the table can be in: a menu, a tool or a game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.countdown import Countdown
    from sketchglass.play.kit import Kit
    from sketchglass.play.view import View


class Page:
    """The action "x" calls the method `do_x(arg, now)`, if it is not the name of another page."""

    def __init__(self, kit: "Kit") -> None:
        self.kit = kit
        self.clock: Countdown | None = None

    def view(self) -> "View":
        raise NotImplementedError

    def time_is_up(self) -> None:
        """The clock ran out and has been stopped."""

    def do_more(self, name: str, now: int) -> None:
        self._step(name, 1)

    def do_less(self, name: str, now: int) -> None:
        self._step(name, -1)

    def _step(self, name: str, by: int) -> None:
        """Changes one of the view's options."""
        raise NotImplementedError

    def offer(self, view: "View", *action_ids: str) -> None:
        """Offers actions whose label is the text of the same name."""
        for action_id in action_ids:
            view.offer(action_id, self.kit.say(action_id))
