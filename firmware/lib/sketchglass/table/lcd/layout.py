"""`Layout`: one screen's widgets and touch targets, stacked from the top and from the bottom."""

from sketchglass.table.lcd import widgets
from sketchglass.table.lcd.pen import BODY, SMALL, TITLE
from sketchglass.table.lcd.theme import (
    CORAL,
    CREAM,
    GAP,
    HEIGHT,
    INNER,
    MARGIN,
    MUTED,
    PANEL,
    SAND,
    TARGET,
    WIDTH,
)
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from sketchglass.play.kit import Kit
    from sketchglass.play.view import Action, View
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.lcd.scene import Widget

    Box = tuple[int, int, int, int]
    Target = tuple[str, int | str | None, int, int, int, int]

_NOTICE_MS = 3000
_TUMBLE_MS = 90
_TUMBLES = 7
NEVER = 1 << 29


def columns(count: int, y: int, height: int) -> "list[Box]":
    width = (INNER - GAP * (count - 1)) // count
    return [(MARGIN + place * (width + GAP), y, width, height) for place in range(count)]


class Layout:
    """Collects one screen's widgets.

    `age` is how long the screen has been up, and `stale_in` how soon it must be laid out again.
    """

    def __init__(self, view: "View", kit: "Kit", drawing: "Drawing", now: int, age: int) -> None:
        self.view = view
        self.kit = kit
        self.drawing = drawing
        self.now = now
        self.age = age
        self.stale_in = NEVER
        self.rolling = False  # the die is rolling, or has only just stopped
        self.leaf = 0  # how often a list that needs several pages has been turned
        self.widgets: list[Widget] = []
        self.targets: list[Target] = []
        self.tabs: tuple[tuple[Box, str], ...] = ()  # their names, for the simulator's page
        self.top = 0
        self.bottom = HEIGHT - MARGIN
        self._put_seconds: Callable[[Layout, int], None] | None = None
        self._lasting = self._lasts_until = 0  # how many widgets are not the seconds'; until when

    def each_second(self, put_seconds: "Callable[[Layout, int], None]") -> None:
        """Call it last, with a function that adds the widgets which show the clock's seconds."""
        self._put_seconds, self._lasting = put_seconds, len(self.widgets)
        self._lasts_until = self.now + self.stale_in
        self.tick(self.now)

    def tick(self, now: int) -> bool:
        """Lays out only the seconds again, which allocates little. False if more has changed."""
        clock = self.view.clock
        if not (self._put_seconds and clock and now < self._lasts_until):
            return False
        self.now, self.stale_in = now, self._lasts_until - now
        if clock.running:
            self.stale_in = min(self.stale_in, (clock.left(now) - 1) % 1000 + 1)
        del self.widgets[self._lasting :]
        self._put_seconds(self, clock.seconds(now))
        return True

    def put(self, paint: "Callable[..., object]", box: "Box", *shown: object) -> None:
        self.widgets.append((paint,) + box + shown)

    def target(self, action: "Action | None", box: "Box") -> None:
        if action is not None:
            self.targets.append((action.id, action.arg) + box)

    def from_top(self, height: int) -> "Box":
        self.top += height + GAP
        return (MARGIN, self.top - height - GAP, INNER, height)

    def from_bottom(self, height: int) -> "Box":
        self.bottom -= height + GAP
        return (MARGIN, self.bottom + GAP, INNER, height)

    def rest(self) -> "Box":
        return (MARGIN, self.top, INNER, self.bottom - self.top)

    def beat(self, period: int, beats: int = NEVER, delay: int = 0) -> int:
        """For animations: how many periods have passed, up to `beats`.

        The layout is redone at each.
        """
        passed = max(0, self.age - delay) // period
        if passed < beats:
            self.stale_in = min(self.stale_in, delay + (passed + 1) * period - self.age)
        return min(passed, beats)

    def tumbling(self, face: int, salt: int = 0) -> int:
        """The face that a small rolling die shows now: others for a moment, and then `face`."""
        left = _TUMBLES - self.beat(_TUMBLE_MS, _TUMBLES)
        return (face - 1 + left * (5 if salt % 2 else 1) + left // 2 * 2) % 6 + 1

    @property
    def tumble_ms(self) -> int:
        return _TUMBLE_MS * _TUMBLES

    def button(self, action: "Action | None", box: "Box", icon: "str | None" = None) -> None:
        if action is None:
            return
        main = action == self.view.primary
        icon = self.view.icon_of(action) if icon is None else icon
        ground = SAND if main else PANEL
        if icon and box[2] < 140:
            label = self.kit.short_label(action) if box[2] < 76 else action.label
            self.put(widgets.tile, box, icon, label, ground)
        else:
            text = f"{icon}  {action.label}" if icon else action.label
            self.put(widgets.plate, box, text, TITLE if main and box[2] > 200 else BODY, ground)
        self.target(action, box)

    def buttons(self, actions: "Sequence[Action | None]", height: int = TARGET) -> None:
        """Adds a row of buttons at the bottom of the free space."""
        offered = [action for action in actions if action is not None]
        if offered:
            y = self.from_bottom(height)[1]
            for action, box in zip(offered, columns(len(offered), y, height)):
                self.button(action, box)

    def primary(self) -> None:
        self.buttons([self.view.primary], 64)

    def corner(self, action: "Action | None", right: bool, icon: str = "") -> None:
        if action is not None:
            x, icon = WIDTH - TARGET if right else 0, icon or self.view.icon_of(action)
            self.put(widgets.label, (x + 12, 0, TARGET - 24, TARGET), icon, TITLE, MUTED)
            self.target(action, (x, 0, TARGET, TARGET))

    def status(self, box: "Box") -> None:
        status = self.kit.status
        own, pad = (
            None if percent is None else min(10, (percent + 5) // 10)
            for percent in (status.battery, status.pad_battery)
        )
        self.put(widgets.status, box, own, pad, status.connected)

    def game_bar(self) -> None:
        """Adds Undo, the menu, and between them Redo or else the status and caption."""
        view, redo = self.view, self.view.find("redo")
        if view.undoes:
            undo = f"{icons.UNDO} {self.kit.say('short_undo')}"
            self.put(widgets.note, (6, 1 if view.undo_word else 9, 70, 18), undo, CREAM)
            if view.undo_word:
                self.put(widgets.note, (6, 19, 70 if redo else 78, 18), view.undo_word, MUTED)
            self.put(widgets.note, (6, 37, 62, 18), view.undoes, MUTED)
            self.target(view.find("undo"), (0, 0, TARGET, TARGET))
        self.corner(view.find("menu") or view.find("home"), True)
        if redo:
            box = (76, 2, 196, TARGET - 6)
            self.put(widgets.option, box, view.undone, f"{icons.REDO} {redo.label}", SAND)
            self.target(redo, (76, 0, WIDTH - TARGET - 76, TARGET))
        else:
            self.status((84, 8, 152, 20))
            box = (68, 37, 204 if len(view.caption) > 25 else 184, 18)  # a long one is off centre
            self.put(widgets.label, box, view.caption, SMALL, MUTED)
        self.top = TARGET

    def title_bar(self, back: "Action | None", title: str, size: int = TITLE) -> None:
        self.corner(back, False, icons.LEFT)
        self.put(widgets.label, (TARGET, 8, WIDTH - 2 * TARGET, 44), title, size, CREAM)
        self.top = TARGET

    def heading(self, alarm: bool = False) -> None:
        view, box = self.view, self.from_top(40)
        if alarm:
            icon = icons.TRIANGLE + " " if view.all_play and view.screen != "verdict" else ""
            self.put(widgets.plate, box, icon + view.title, TITLE, CORAL)
        else:
            self.put(widgets.heading, box, view.title, view.who)

    def hint(self, box: "Box", size: int = BODY) -> None:
        if self.view.hint:
            self.put(widgets.label, box, self.view.hint, size, MUTED if size == SMALL else CREAM)

    def notices(self, box: "Box", letters: int = NEVER) -> bool:
        """Shows the view's notices, in turn if there are several. False if there are none.

        Of one with more `letters`, it shows the first sentence.
        """
        notices = self.view.notices
        if notices:
            turn = self.beat(_NOTICE_MS) if len(notices) > 1 else 0
            text = notices[turn % len(notices)]
            self.put(widgets.notice, box, text if len(text) <= letters else text.split(". ")[0])
        return bool(notices)

    def ink_warning(self) -> bool:
        """Adds a line about strokes that a pad has not sent, if there is one."""
        key = self.kit.status.ink_warning
        if key:
            self.put(widgets.notice, self.from_top(36), self.kit.say(key))
        return bool(key)

    def advice(self, box: "Box") -> None:
        """Shows the view's notices, or else its tip."""
        if not self.notices(box):
            self.tip(box)

    def tip(self, box: "Box") -> None:
        if self.view.tip and box[3] >= 34:
            self.put(widgets.label, box, self.view.tip, SMALL, MUTED)

    def footnote(self, height: int, size: int = BODY) -> None:
        """Shows the view's hint at the bottom, above any notices."""
        if self.view.notices:
            self.notices(self.from_bottom(36))
        if self.view.hint:
            self.hint(self.from_bottom(height), size)
