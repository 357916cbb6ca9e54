"""Shows views on the e-ink panel with as few refreshes as will do, and reads its buttons."""

from collections import namedtuple

from sketchglass.table import gestures
from sketchglass.table.eink import buttons, layouts
from sketchglass.table.eink.controls import Controls
from sketchglass.table.eink.lights import Lights
from sketchglass.table.eink.panel import Panel
from sketchglass.table.eink.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.play.countdown import Countdown
    from sketchglass.play.evening import Evening
    from sketchglass.play.view import View
    from sketchglass.table.contents import Fonts
    from sketchglass.table.eink.buttons import Row
    from sketchglass.table.pad_sync import PadSync

# One picture. A change of `content` is worth a refresh at once; one of `news` can wait.
Page = namedtuple("Page", ("place", "row", "content", "news", "starts_clock"))

ABANDONED_MS = 30_000  # an untimed word hides itself
_LAST_CALL_MS = 7000  # of a clock: the call itself must be over before the last 6 s
_AFTER_PRESS_MS = 100  # the save and the radio go first
_AFTER_CHOICE_MS = 1200  # another press may follow
_AFTER_START_MS = 600
_AFTER_BUZZER_MS = 1500
_NEWS_MS = 10_000
_POLL_MS = 20
_CHOICES = (buttons.LINE, buttons.MORE, buttons.LESS, buttons.STAY)


class EinkScreen:
    def __init__(self, board: "Board", evening: "Evening", fonts: "Fonts", desk: "PadSync") -> None:
        self.used_at = board.now()
        self.controls = Controls(evening)
        self._board = board
        self._evening = evening
        self._desk = desk
        self._sheet = Sheet(fonts, evening.kit)
        self._panel = Panel(board, self._sheet)
        self._lights = Lights(board)
        self._gestures = gestures.Gestures()
        self._visible = self._sent = self._wanted = Page(-1, [None] * 4, (), (), False)
        self._now = self._shown_at = self._deaf_until = self._refresh_at = self._motion_at = 0
        self._new_at = 0  # when the buttons' present meaning came into sight
        self._seconds = 0  # what the hourglass shows
        self._ink = 0  # strokes may arrive after the result
        self._ends_at: int | None = None
        self._reading = False

    @property
    def buttons(self) -> "Row":
        """What the four buttons mean in the present view, from left to right."""
        return self.controls.row

    @property
    def settled(self) -> bool:
        return not self._panel.refreshing and self._visible.content == self._wanted.content

    @property
    def ready(self) -> bool:
        if self.controls.view is not self._evening.view or self._now < self._deaf_until:
            return False
        return all(self._printed(index) for index in range(4))

    def read(self, now: int) -> int:
        board, evening = self._board, self._evening
        self._mind_word(now)
        self._follow(evening.view, now)
        while event := board.next_button():
            self.used_at = now
            if event[1]:
                self._press(event[0], event[2], now)
        if self.controls.armed and self._printed(3):
            evening.act(self.controls.armed, None, now)
        shake = evening.view.on_shake
        if shake is None:
            return now + 1000
        if now >= self._motion_at:
            self._motion_at = now + gestures.POLL_MS
            if self._gestures.feed(board.gravity(), now) == "shake" and self.ready:
                self.used_at, self._refresh_at = now, now + _AFTER_PRESS_MS
                evening.act(shake.id, shake.arg, now)
        return self._motion_at

    def sounded(self, sound: str, now: int) -> None:
        self._lights.signal(sound, now)
        if sound == "end":
            self._deaf_until = now + _AFTER_BUZZER_MS
        self._light(now)

    def draw(self, view: "View", now: int, dimmed: bool) -> int:
        self._follow(view, now)
        self._reading = self._reading and bool(view.secret)
        deadline = self._light(now)
        if self._shown_at == now:
            return now  # a clock may have been waiting for this picture
        if self._panel.refreshing:
            return min(deadline, now + _POLL_MS)
        wanted, sent = self._wanted, self._sent
        if wanted.content == sent.content:
            quiet = now - max(self.used_at, self._shown_at) >= _NEWS_MS
            if wanted.news == sent.news or not quiet or self._evening.ends_at is not None:
                return deadline
        if self._may_refresh(now) and self._panel.free:
            self._refresh(view)
        return min(deadline, now + _POLL_MS)

    def _light(self, now: int) -> int:
        view = self.controls.view
        if self._visible.content == self._wanted.content:
            self._lights.waiting = None
        return self._lights.show(view.clock, view.reading, now)

    def _may_refresh(self, now: int) -> bool:
        kit, ends_at = self._evening.kit, self._evening.ends_at
        if now < self._refresh_at or kit.sounds or kit.status.sounding or self._evening.word_waits:
            return False
        return ends_at is None or ends_at - now > _LAST_CALL_MS

    def _refresh(self, view: "View") -> None:
        layouts.draw(self._sheet, self.controls, self._desk.drawing, self._seconds)
        if self._may_refresh(self._board.now()):  # drawing took time too
            self._panel.refresh()
            self._sent = self._wanted

    def _follow(self, view: "View", now: int) -> None:
        """Works out which picture the panel should have, and notes when one has arrived."""
        self._now, controls = now, self.controls
        if self._panel.finished(now):
            if self._visible.place != self._sent.place:
                self._new_at = now
            self._visible, self._shown_at = self._sent, now
        changed, seconds = controls.follow(view), self._sand_step(view.clock, now)
        ink = self._desk.drawing.size if view.screen == "result" and view.on_pad else 0
        if not changed and seconds == self._seconds and ink == self._ink:
            return
        self._seconds, self._ink = seconds, ink
        content: tuple[object, ...] = (controls.place, controls.row, seconds, len(view.guesses))
        news: tuple[object, ...] = ()
        if controls.screen != "clock" and not view.secret:
            content += (view.title, view.caption, view.actions, view.options, controls.cursor)
            news = (
                view.notices,
                layouts.uses_pad(view) and self._evening.kit.status.connected,
                ink,
            )
        last = controls.row[3]
        starts = last is not None and last.chain == (buttons.START,) and not last.move
        self._wanted = Page(controls.place, controls.row, content, news, starts)

    def _sand_step(self, clock: "Countdown | None", now: int) -> int:
        """Each step is sent early, so that it comes into sight when it is true."""
        ends_at, self._ends_at = self._ends_at, None if clock is None else clock.ends_at
        if clock is None:
            return 0
        if not clock.running or ends_at != clock.ends_at:
            return clock.seconds(now)
        left = clock.left(now) - self._panel.takes_ms
        step = 8 if clock.total_ms <= 30_000 else 10 if left <= 60_000 else 30
        return min(self._seconds, max(1, -(-left // (step * 1000))) * step)

    def _mind_word(self, now: int) -> None:
        evening = self._evening
        view = evening.view
        if self._reading and not view.secret and view.next_reading:
            evening.act(view.next_reading.id, view.next_reading.arg, now)
            view = evening.view
        self._reading = bool(view.secret) and self._printed(3) and self.controls.view.secret != ""
        if not self._reading:
            return
        if view.timed_reading and view.reading is None:
            evening.word_visible(now)
        elif now - self._shown_at > ABANDONED_MS:
            evening.release(now)

    def _printed(self, index: int) -> bool:
        """The panel shows what this button does now, and goes on showing it."""
        controls, button = self.controls, self.controls.row[index]
        return all(
            page.place == controls.place and page.row[index] == button
            for page in (self._visible, self._sent)
        )

    def _press(self, index: int, when: int, now: int) -> None:
        evening, controls, kit = self._evening, self.controls, self._evening.kit
        button, running = controls.row[index], evening.ends_at is not None
        # The button that starts a clock at once says that it also stops it.
        printed = self._printed(index) or (running and index >= 2 and self._visible.starts_clock)
        taken = printed and when >= self._deaf_until and (running or when >= self._new_at)
        if button is None or not taken:
            self._lights.answer(index, False, now)
            if not kit.sounds and not kit.status.sounding:
                kit.sounds.append("refuse")
            return
        self._lights.answer(index, True, now)
        self._lights.waiting, self._reading = index, False
        # A stop counts from the press, which may have come during the refresh call.
        stops = running and button.move != buttons.STAY
        controls.press(index, when if stops else now)
        if not kit.sounds:
            kit.sounds.append("click")
        timing = evening.ends_at is not None
        if timing or button.move == buttons.TOGGLE:
            self._deaf_until = now + _AFTER_START_MS
        choosing = button.move in _CHOICES and not timing
        self._refresh_at = now + (_AFTER_CHOICE_MS if choosing else _AFTER_PRESS_MS)
        self._follow(evening.view, now)
