"""Builds the board and the app, runs the main loop, and recovers from crashes."""

import gc
import traceback

from sketchglass.boards import power, recovery, timings
from sketchglass.boards.identity import make_board
from sketchglass.loader import FROM_SOURCE, load, loading
from sketchglass.store.crashlog import MAX_RESTARTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from sketchglass.boards.base import Board

    class App(Protocol):
        """The interface of a unit's program.

        It may also have `settle()`, to save before the end.
        """

        def step(self, now: int) -> int:
            """Does a slice of work, and returns the time at which to call it again."""


_STARTING_WATCHDOG_S = 60  # the board compiles the app at every start
_RUNNING_WATCHDOG_S = 15
_HEALTHY_MS = 60000  # a crash after a longer run is not part of a loop


def make_app(board: "Board") -> "App":
    name = "sketchglass.pad.app" if board.kind == "pad" else "sketchglass.table.app"
    for _ in loading(name):
        board.wake_panel(False)  # its pauses pass while the modules load
    app: App = load(name).PadApp(board) if board.kind == "pad" else load(name).TableApp(board)
    return app


class Runner:
    def __init__(self) -> None:
        self.board: "Board | None" = None
        self.app: "App | None" = None
        self._log = recovery.open_log()

    def run(self) -> None:
        """Runs the unit until a restart, sleep, Ctrl-C, or an error that leaves no display."""
        try:
            power.watch(_STARTING_WATCHDOG_S)
            may_start = recovery.review_start(self._log)
            try:
                self.board = make_board()
            except Exception as error:
                self._note(error)
                raise
            self._run_on(self.board, may_start)
        finally:
            power.watch(0)

    def _run_on(self, board: "Board", may_start: bool) -> None:
        try:
            if not may_start:
                from sketchglass.boards import crash_screen

                crash_screen.ask_to_go_on(board, recovery.WATCHDOG_RESET)
                self._log.forgive()
            if board.kind != "pad" and not self._log.lasting:
                board.journal.enclosure = self._log.record()
            self._offer_self_test(board)
            self._play(board)
        except KeyboardInterrupt:
            if board.before_off:
                board.before_off()
            if self.app:
                timings.time_collection(board.now)
                self._log.forgive()  # if the PC's cable is pulled next, that is no crash loop
            board.settle()
            raise
        except Exception as error:
            self.app = board.before_off = None
            gc.collect()
            if board.now() > _HEALTHY_MS:
                self._log.strikes = 0
            cause = self._note(error)
        board.settle()
        from sketchglass.boards import crash_screen

        if self._log.strikes <= MAX_RESTARTS:
            crash_screen.show_restarting(board, cause)
        else:
            crash_screen.ask_to_go_on(board, cause)
        if self._log.lasting:  # otherwise a reset would lose the count of crashes
            board.reset_if_room_written()
        power.restart()

    def _offer_self_test(self, board: "Board") -> None:
        asked = power.take_note(power.SELF_TEST_ASKED)
        if power.take_note(power.SERVICE_START) or asked:
            load("sketchglass.selftest.session").run_on_unit(board, asked)
            power.restart()

    def _play(self, board: "Board") -> None:
        # Only compiling takes long enough, and e-ink needs its first refresh for the game.
        if board.kind != "eink" and FROM_SOURCE:
            from sketchglass.boards.splash import show_splash

            show_splash(board)
        app = self.app = make_app(board)
        print("Sketchglass is running")  # `sketchglass install` waits for this
        board.drop_buttons()
        board.before_off = getattr(app, "settle", None)
        power.watch(_RUNNING_WATCHDOG_S)
        began = now = board.now()
        while app.step(now) <= now:  # until its first screen is finished
            board.wait(now)
            now = board.now()
        timings.note_start(board.now() - began if board.kind == "lcd" else None)
        while True:
            board.wait(app.step(board.now()))

    def _note(self, error: Exception) -> str:
        """Print and log the traceback, and return its last line."""
        text = "".join(traceback.format_exception(error)).strip()
        print(text)
        recovery.note_crash(self._log, "Error", text)
        return text.split("\n")[-1]
