"""The table unit's loop. The clock comes first; everything slow takes its turn after it."""

import gc

from sketchglass.play.evening import Evening
from sketchglass.table.contents import Fonts, load_kit
from sketchglass.table.monitor import Monitor
from sketchglass.table.pad_sync import PadSync
from sketchglass.table.speaker import Speaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.boards.base import Board
    from sketchglass.play.view import View
    from sketchglass.table.reporter import Reporter
    from sketchglass.table.screen import Screen

_HUSH_MS = 40  # before the buzzer: longer than any band, so that none can delay it
_RADIO_HUSH_MS = 2200  # a send can block for 2 s
_LAST_SWEEP_MS, _LAST_SECONDS_BYTES = 1500, 150_000  # 100 KB of that is outside the heap
_SAVE_STEP_MS = 6
_LIGHT_PASS_MS = 6
_LULL_MS = 1500
_IDLE_MS = 1000
_BEFORE_A_CLOCK = ("home", "read", "paused", "timer")
_BETWEEN_WORDS = ("home", "pairing", "read", "result")  # screens that a restart may interrupt
_LISTEN_MS = 500


def _screen_class(board: "Board") -> "Callable[[Board, Evening, Fonts, PadSync], Screen]":
    if board.kind == "eink":
        from sketchglass.table.eink.screen import EinkScreen

        return EinkScreen
    from sketchglass.table.lcd.screen import LcdScreen

    return LcdScreen


class TableApp:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self.now = 0  # at the start of the last pass
        # A collection follows every import, so all of them come before fonts and bitmaps.
        make_screen, kit = _screen_class(board), load_kit(board)
        self.evening = Evening(kit, board.journal)
        fonts = Fonts(board, kit.decks)
        self.desk = PadSync(board, self.evening, fonts)
        self.screen = make_screen(board, self.evening, fonts, self.desk)
        self._speaker = Speaker(board, kit)
        self._sounded = self._note_sound  # binding a method allocates, so it is done once
        self._swept: object = None  # the screen after which the heap was last collected
        self._word_is_up = False
        self._spared = 0  # the end of the clock for which the heap was last checked
        self.screen.meanwhile = lambda: self._speaker.step(board.now(), self._sounded)
        self._monitor = Monitor(board, self.evening)
        self._reporter: Reporter | None = None
        self._listen_at = 0
        board.wake_panel()

    @property
    def view(self) -> "View":
        return self._monitor.last_view or self.evening.view

    def settle(self) -> None:
        """The program is about to end: stores what is only in memory."""
        self.evening.rest(self._board.now())
        self.evening.save_step(self._board.now(), False)
        if not self.desk.gallery.saved:
            self.desk.gallery.finish()

    def step(self, now: int) -> int:
        # In pairs: CircuitPython builds a tuple for three or more.
        board, evening = self._board, self.evening
        screen, monitor = self.screen, self._monitor
        self.now = now
        evening.tick(now)
        if evening.kit.sounds:  # the buzzer, before the screen that follows it is worked out
            self._speaker.step(now, self._sounded)
        deadline = now + 1000
        if monitor.last_view is None:
            deadline = screen.read(now)
        note_due = self._speaker.step(now, self._sounded)
        deadline = min(deadline, note_due, evening.tick(now))
        ends_at = evening.ends_at
        if ends_at is not None and ends_at - now < _HUSH_MS:
            return deadline

        monitor.step(now, screen.used_at)
        deadline = min(deadline, screen.draw(self.view, now, monitor.dimmed))
        while evening.requests:
            self._carry_out(evening.requests.pop(0), now)
        if ends_at is not None and ends_at != self._spared and ends_at - now < _LAST_SWEEP_MS:
            self._spare_the_buzzer(ends_at)
            return now
        quiet = ends_at is not None and ends_at - now < _RADIO_HUSH_MS
        deadline = min(deadline, self.desk.step(board.now(), quiet))
        if now >= self._listen_at and not quiet:
            self._listen(now)
        if self._reporter is not None:
            then = board.now()
            idle = deadline > then
            deadline = min(deadline, self._reporter.step(self.view, self.desk.drawing, then, idle))
        if ends_at is not None and deadline > now:
            deadline = min(deadline, evening.work(self.desk.drawing, board.now()))
        if ends_at is None and screen.painted and self._sweep():
            return now
        if not evening.saved:
            self._save(now, ends_at, note_due)
            deadline = min(deadline, now + _SAVE_STEP_MS)
        elif ends_at is None and screen.settled:
            deadline = min(deadline, self._use_lull(now))
        return deadline

    def _note_sound(self, sound: str, now: int) -> None:
        clock = self.evening.page.clock
        if sound == "start" and clock and clock.ends_at is not None:
            clock.ends_at += self._board.now() - self.now  # the time runs from the signal
        self.screen.sounded(sound, now)

    def _sweep(self) -> bool:
        """Collects before a clock can start, so that no collection falls while it runs.

        The glass is not read meanwhile, so the only moments are those with no tap to miss:
        when a screen has just been painted, and when the word has just been.
        """
        view = self.view
        word_was_up, self._word_is_up = self._word_is_up, view.secret != ""
        if view.key == self._swept and (word_was_up or not view.secret):
            return False
        self._swept = view.key
        if view.screen in _BEFORE_A_CLOCK and self._speaker.silent:
            gc.collect()
        return True

    def _spare_the_buzzer(self, ends_at: int) -> None:
        """If the heap might not last to the end after all, better now than at the last moment."""
        self._spared = ends_at
        if gc.mem_free() < _LAST_SECONDS_BYTES:  # type: ignore[attr-defined]
            gc.collect()

    def _save(self, now: int, ends_at: "int | None", note_due: int) -> None:
        board, evening, screen = self._board, self.evening, self.screen
        # An LCD paints first, and no pass does both.
        busy = board.now() - now > _LIGHT_PASS_MS or not (screen.settled or board.kind == "eink")
        if busy and not evening.word_held:
            return
        # A write to nvm blocks, so it waits for a moment when no press is expected.
        lull = evening.word_held or not screen.ready or now - screen.used_at > _LULL_MS
        if min(note_due, ends_at or note_due) - now >= board.journal.pause_ms:
            evening.save_step(now, ends_at is None and self._speaker.silent and lull)

    def _listen(self, now: int) -> None:
        self._listen_at = now + _LISTEN_MS
        # The first import blocks, and would stretch a tone or a look at the word.
        if self._speaker.silent and not self.evening.word_held and self._board.pc_asks():
            from sketchglass.table.reporter import Reporter

            self._reporter = Reporter(self._board.console, self.evening.kit)

    def _use_lull(self, now: int) -> int:
        """No clock runs, the screen is drawn and the game is saved. Returns when to come again."""
        board, evening = self._board, self.evening
        if not self._speaker.silent or evening.word_held:
            return now + _IDLE_MS  # what follows blocks, and would stretch a tone
        if self.desk.gallery.busy:
            self.desk.store_step()
            return now
        if board.radio_needs_restart() and self._between_words(now):
            self.settle()
            board.restart_for_radio()
        if self._monitor.sleep_due(now):
            board.sleep()
        return now + _IDLE_MS

    def _between_words(self, now: int) -> bool:
        return self.view.screen in _BETWEEN_WORDS and now - self.screen.used_at > _LULL_MS

    def _carry_out(self, request: str, now: int) -> None:
        if request == "pairing":
            self.desk.start_pairing(now)
        elif request == "keep":
            self.desk.keep()
        else:
            self.evening.save_step(now, may_block=True)
            self.desk.gallery.finish()
            self._board.self_test()
