"""The hourglass and the die on their own. Holding the button steps through them."""

from sketchglass.play import chance
from sketchglass.play.countdown import Countdown
from sketchglass.play.page import Page
from sketchglass.play.view import View
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit


class Timer(Page):
    clock: Countdown

    def __init__(self, kit: "Kit", seconds: int) -> None:
        super().__init__(kit)
        self._seconds = kit.settings["last_timer"] = seconds
        self.clock = Countdown(seconds * 1000)

    def view(self) -> View:
        say = self.kit.say
        view = View("timer", say("hourglass"))
        view.clock, view.own_icons = self.clock, {"stop": icons.STOP}
        view.caption = say("seconds", self._seconds)
        if self.clock.running:
            view.primary = view.offer("stop", say("stop"))
            view.on_turn = view.offer("start", say("restart"))
        elif 0 < self.clock.left(0) < self.clock.total_ms:
            view.title = say("paused")
            view.primary = view.offer("resume", say("resume"))
            view.on_turn = view.offer("start", say("restart"))
        else:
            if not self.clock.left(0):
                view.title = say("time_up")
            view.primary = view.on_turn = view.offer("start", say("start"))
        view.hint = say("turn_to_start")
        view.on_shake = view.offer("die", say("die"))
        if self.clock.running:
            view.on_shake = None
        longer = self._seconds < 60
        view.on_hold = (
            view.offer("set_timer", say("seconds", 60), 60) if longer else view.find("die")
        )
        self.offer(view, "home")
        return view

    def do_start(self, arg: None, now: int) -> None:
        self.clock.set(self.clock.total_ms)
        self.do_resume(arg, now)

    def do_resume(self, arg: None, now: int) -> None:
        self.clock.start(now)
        self.kit.sounds.append("start")

    def do_stop(self, arg: None, now: int) -> None:
        self.clock.stop(now)


class Die(Page):
    def __init__(self, kit: "Kit") -> None:
        super().__init__(kit)
        self._face = 0
        self._rolls = 0

    def view(self) -> View:
        say = self.kit.say
        view = View("die", say("die"), say("shake_to_roll"), self._rolls)
        view.die = self._face
        view.number = self._rolls
        view.primary = view.on_shake = view.offer("roll", say("roll"))
        seconds = self.kit.settings["last_timer"]
        view.on_turn = view.offer("timer", say("seconds", seconds), seconds)
        view.on_hold = view.offer("home", say("home"))
        return view

    def do_roll(self, arg: None, now: int) -> None:
        self._face = chance.free_roll(self.kit.random)
        self._rolls += 1
        self.kit.sounds.append("roll")
