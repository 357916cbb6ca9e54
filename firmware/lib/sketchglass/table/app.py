"""The table unit's main loop.

Every pass serves the clock, input, sound, the display and the radio. Anything slower is a job in
`TableApp._jobs`, the one place that says what may run when.
"""

from sketchglass.loader import load, loading
from sketchglass.play.evening import AFTER_BUZZER_MS, Evening
from sketchglass.table.collector import Collector
from sketchglass.table.contents import Fonts, has_a_pairing, load_ahead, load_kit
from sketchglass.table.monitor import Monitor
from sketchglass.table.speaker import Speaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.play.view import View
    from sketchglass.table.pad_sync import PadSync
    from sketchglass.table.remote import Remote
    from sketchglass.table.reporter import Reporter
    from sketchglass.table.screen import Screen

# What can be going on in a pass. A job does not run during any of those that it lists.
_CLOCK, _NO_CLOCK = 1, 2  # whether a countdown is running
_BUZZER_NEAR, _BUZZER_FAR = 4, 8  # whether it is in its last _BUZZER_NEAR_MS
_UNSAVED, _SAVED = 16, 32
_TONE = 64  # blocking would stretch it
_SECRET = 128  # somebody is holding the word open
_HURRY = 256  # the display or the radio wants the next pass at once
_PAINTING = 512  # the processor has not finished the picture
_UNSHOWN = 1024  # the display has not finished showing it
_IN_USE = 2048  # the unit was touched in the last _IN_USE_MS
_UNREAD = 4096  # input has not just been read, so blocking now would more likely lose a tap
_PRESS_LIKELY = 8192  # soon after a touch or the buzzer, or at a verdict, and it takes taps
_AT_WORK = _CLOCK | _UNSAVED | _TONE | _UNSHOWN
_ANY_ACTIVITY = _AT_WORK | _SECRET

_BUZZER_MS = 40  # nothing is drawn this close to it: longer than any one slice of drawing
_BUZZER_NEAR_MS = 2200  # a radio send can block for 2 s
_IN_USE_MS = 1500
_SAVE_STEP_MS = 6
_LIGHT_PASS_MS = 6
_JUST_READ_MS = 10
_MOST_PUT_OFF = 10  # passes in a row, so that no job waits for ever
_IDLE_MS = 1000
_LISTEN_MS = 500
_BETWEEN_WORDS = ("home", "pairing", "read", "result")  # screens that a restart may interrupt


class TableApp:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self.now = 0  # at the start of the last pass
        kit = load_kit(board)
        evening = self.evening = Evening(kit, board.journal)
        self._speaker = Speaker(board, kit)
        self._sounded = self._on_sound  # binding a method allocates, so it is done once
        self._monitor = Monitor(board, evening)
        self._collector = Collector(evening)
        self._reporter: Reporter | None = None
        self._remote: Remote | None = None
        self._buzzer_ends_at = 0
        self._going_on = self._put_off = self._listen_at = self._note_due = 0
        fonts = Fonts(board, kit.decks)
        if board.kind == "eink":  # its first picture takes seconds, in which the pads' code loads
            kit.status.paired = has_a_pairing(board)
            self._use(load("sketchglass.table.eink.screen").EinkScreen(board, evening, fonts))
            self._monitor.step(board.now(), self.screen.used_at)
            self.screen.draw(self.view, board.now(), False)
            self._load_pads(fonts)
        else:
            pads = self._load_pads(fonts)
            self._use(load("sketchglass.table.lcd.screen").LcdScreen(board, evening, fonts, pads))
        self.loading = kit.loading = load_ahead(kit, self.screen, fonts)
        # In order of urgency. A job takes the time and returns when it wants to run again.
        # One that wants the very next pass also ends this one.
        self._jobs = (
            (self._collector.before_buzzer, _BUZZER_FAR | _UNREAD),
            (self._listen_for_pc, _BUZZER_NEAR | _TONE | _SECRET | _UNREAD),
            (self._obey_pc, _BUZZER_NEAR),
            (self._let_game_work, _NO_CLOCK | _HURRY),
            (self._collector.between_clocks, _CLOCK | _TONE | _PAINTING | _UNREAD),
            (self._save, _SAVED),
            (self.pad_sync.store_step, _AT_WORK | _PRESS_LIKELY | _UNREAD),
            (self._restart_stuck_radio, _ANY_ACTIVITY | _IN_USE),
            (self._sleep_if_due, _ANY_ACTIVITY),
            (self._load_a_little, _CLOCK | _UNSAVED | _TONE | _SECRET | _PAINTING | _UNREAD),
        )
        board.wake_panel()

    def _load_pads(self, fonts: Fonts) -> "PadSync":
        for _ in loading("sketchglass.table.pad_sync"):
            self._board.wake_panel(False)
        pads: PadSync = load("sketchglass.table.pad_sync").PadSync(self._board, self.evening, fonts)
        self.pad_sync = self.desk = pads  # `desk` is its old name
        return pads

    def _use(self, screen: "Screen") -> None:
        self.screen = screen
        screen.meanwhile = lambda: self._speaker.step(self._board.now(), self._sounded)

    @property
    def view(self) -> "View":
        return self._monitor.last_view or self.evening.view

    def settle(self) -> None:
        """Saves what is only in memory, because the program is about to end."""
        self.evening.rest(self._board.now())
        self.evening.save_step(self._board.now(), False)
        if not self.pad_sync.gallery.saved:
            self.pad_sync.gallery.finish()

    def step(self, now: int) -> int:
        """One pass of the loop. Returns the time at which the next is due."""
        # Assigned in pairs: CircuitPython allocates a tuple for three or more.
        board, evening = self._board, self.evening
        screen, monitor = self.screen, self._monitor
        self.now = now
        evening.tick(now)
        if evening.kit.sounds:  # the buzzer sounds before the next screen is worked out
            self._speaker.step(now, self._sounded)
        deadline = now + _IDLE_MS
        if monitor.last_view is None:
            deadline = screen.read(now)
        self._note_due = self._speaker.step(now, self._sounded)
        deadline = min(deadline, self._note_due, evening.tick(now))
        ends_at = evening.ends_at
        if ends_at is not None and ends_at - now < _BUZZER_MS:
            return deadline

        monitor.step(now, screen.used_at)
        if ends_at is None:
            self.pad_sync.list_ending()
        deadline = min(deadline, screen.draw(self.view, now, monitor.dimmed))
        while evening.requests:
            self._carry_out(evening.requests.pop(0), now)
        if ends_at is None and self._paints_first():
            return now
        near, then = ends_at is not None and ends_at - now < _BUZZER_NEAR_MS, board.now()
        quiet = near or ends_at is None and self._radio_must_wait(then)
        deadline = min(deadline, self.pad_sync.step(then, quiet))
        if self._reporter is not None:
            then, drawing = board.now(), self.pad_sync.drawing
            deadline = min(deadline, self._reporter.step(self.view, drawing, then, deadline > then))

        going_on = self._going_on = self._survey(now, ends_at is not None, near, deadline <= now)
        for job, not_during in self._jobs:
            if not going_on & not_during:
                due = job(now)
                if due <= now:
                    return now
                if due < deadline:
                    deadline = due
        return deadline

    def _paints_first(self) -> bool:
        """Whether the pads, the TV and the jobs can wait until the LCD's picture is finished."""
        stopped = self._going_on & _CLOCK  # the pads must hear at once that a clock has stopped
        return not (self.screen.settled or self._board.kind == "eink" or stopped)

    def _radio_must_wait(self, now: int) -> bool:
        """Starting the radio blocks for 50 ms, so it waits for the screen and the input."""
        return not self._board.radio.is_on and (self._unread(now) or not self.screen.painted)

    def _unread(self, now: int) -> bool:
        return now - self.screen.read_at > _JUST_READ_MS

    def _survey(self, now: int, running: bool, near: bool, hurry: bool) -> int:
        """What is going on in this pass, as the flags that can hold jobs back."""
        evening, screen = self.evening, self.screen
        flags = (_BUZZER_NEAR if near else _BUZZER_FAR) | (_SAVED if evening.saved else _UNSAVED)
        unread = self._unread(self._board.now())
        self._put_off = (self._put_off + 1) % _MOST_PUT_OFF if unread else 0
        if self._put_off:
            flags |= _UNREAD
        if hurry:
            flags |= _HURRY
        if not self._speaker.silent:
            flags |= _TONE
        if running:  # its picture never stands still, and a press may come at any moment
            return flags | _CLOCK | _PAINTING | _UNSHOWN | _IN_USE
        if evening.word_held:
            flags |= _SECRET
        if not screen.settled:
            flags |= _UNSHOWN
        if not screen.painted:
            flags |= _PAINTING
        if now - screen.used_at <= _IN_USE_MS:
            flags |= _IN_USE
        waited = now - max(screen.used_at, self._buzzer_ends_at)
        # After an undo the word is public, and the change to the record must be stored.
        expected = waited <= _IN_USE_MS or (self.view.screen == "verdict" and not self.view.word)
        if expected and not flags & _SECRET and screen.ready and not self.pad_sync.catching_up:
            flags |= _PRESS_LIKELY
        return flags | _NO_CLOCK

    def _on_sound(self, sound: str, now: int) -> None:
        clock = self.evening.page.clock
        if sound == "start" and clock and clock.ends_at is not None:
            # The time runs from this signal. The end signal will take as long to start.
            clock.ends_at += self._board.now() - self.now - self._speaker.delay_ms
        elif sound == "end":
            self._collector.time_is_up()
            self._buzzer_ends_at = now + AFTER_BUZZER_MS
        self.screen.sounded(sound, now)
        if self._remote and self._speaker.tune:
            self._remote.tell(b"~tune ", self._speaker.tune)

    def _carry_out(self, request: str, now: int) -> None:
        if request == "pairing":
            self.pad_sync.start_pairing(now)
        elif request == "forget":
            self.pad_sync.forget_pad()
        elif request == "keep":
            self.pad_sync.keep()
        elif request == "make_room":
            self.pad_sync.gallery.make_room()
        else:
            self.evening.save_step(now, may_block=True)
            self.pad_sync.gallery.finish()
            self._board.self_test()

    def _listen_for_pc(self, now: int) -> int:
        """Starts the reports for the TV when a PC asks. The first time, the import blocks."""
        if now >= self._listen_at:
            self._listen_at = now + _LISTEN_MS
            if self.pad_sync.pc_asks():
                board, evening, pads = self._board, self.evening, self.pad_sync
                if self._remote is None:
                    remote = load("sketchglass.table.remote").Remote
                    self._remote = remote(board, evening, pads.wire)
                reporter = load("sketchglass.table.reporter").Reporter
                self._reporter = reporter(board.console, evening.kit, pads, self._remote)
                return now
        return now + _IDLE_MS

    def _obey_pc(self, now: int) -> int:
        remote = self._remote
        return remote.step(now) if remote and remote.commands else now + _IDLE_MS

    def _let_game_work(self, now: int) -> int:
        return self.evening.work(self.pad_sync.drawing, self._board.now())

    def _save(self, now: int) -> int:
        """Writes a little of the saved game. It goes first if a word is waiting to be shown."""
        board, evening = self._board, self.evening
        screen, going_on = self.screen, self._going_on
        # An LCD paints first, and no pass does both.
        busy = board.now() - now > _LIGHT_PASS_MS or not (screen.settled or board.kind == "eink")
        spare_ms = min(self._note_due, evening.ends_at or self._note_due) - now
        if (going_on & _SECRET or not busy) and spare_ms >= board.journal.pause_ms:
            # A write to nvm blocks, so it waits for a moment when no press is expected.
            no_press = going_on & _SECRET or not (screen.ready and going_on & _IN_USE)
            evening.save_step(now, bool(no_press) and not going_on & (_CLOCK | _TONE))
        return now + _SAVE_STEP_MS

    def _restart_stuck_radio(self, now: int) -> int:
        if self._board.radio_needs_restart() and self.view.screen in _BETWEEN_WORDS:
            self.settle()
            self._board.restart_for_radio()
        return now + _IDLE_MS

    def _load_a_little(self, now: int) -> int:
        if self.loading:
            for _ in self.loading[0]:
                break
            else:
                self.loading.pop(0)
        return now + (1 if self.loading else _IDLE_MS)

    def _sleep_if_due(self, now: int) -> int:
        if self._monitor.sleep_due(now):
            self._board.sleep()
        return now + _IDLE_MS
