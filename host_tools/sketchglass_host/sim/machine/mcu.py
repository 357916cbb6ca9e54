"""The processor from one reset to the next: a greenlet that pays for what it does in time."""

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from greenlet import getcurrent, greenlet

from ..clock import Timer
from ..probes import Change
from .errors import Halt

if TYPE_CHECKING:
    from .hardware import Hardware

FULL_SPEED_MHZ = 240
MOST_HALTS = 200
# Firmware that swallows every Halt is parked here for good: collecting it would resume it.
_abandoned: list[greenlet] = []


class Task(greenlet):
    mcu: "Mcu"


def current() -> "Mcu":
    """The processor whose firmware is calling."""
    task: Any = getcurrent()
    mcu: Mcu = task.mcu
    return mcu


def _under_c_frames(main: Callable[[], None], depth: int = 10) -> None:
    """numpy walks ten C frames to reuse a large array, and would crash past a greenlet's base."""
    if depth:
        operator.call(_under_c_frames, main, depth - 1)
    else:
        main()


class Mcu:
    """Each stand-in starts with `check`, `poll`, `work` or `output`.

    All four raise once the processor has halted, so `finally` blocks reach no hardware.
    """

    def __init__(self, hardware: "Hardware", reset_reason: str, safe_mode: str) -> None:
        self.hardware = hardware
        self.clock, self.assume = hardware.clock, hardware.assume
        self.reset_reason, self.safe_mode = reset_reason, safe_mode
        self.started_us = self.clock.now
        self.slowdown, self._call_us = 1.0, self.assume.call_us
        self.pending: BaseException | None = None
        self.halted = False
        self.sabotage: str | None = None
        # What outlives one program, by owner: a display, the next code file, the watchdog.
        self.kept: dict[str, Any] = {}
        self.at_program_end: list[Callable[[], object]] = []
        self.background: Callable[[], float] | None = None  # returns when it is next due
        self._task: Task | None = None
        self._timer: Timer | None = None
        self.is_idle = self._worked = False
        self._unpaid = True
        self._last_sleeper: object = None
        self._halts = 0

    def start(self, main: Callable[[], None], delay_us: float) -> None:
        def run() -> None:
            self.started_us = self.clock.now
            try:  # noqa: SIM105
                _under_c_frames(main)
            except Halt:
                pass

        def begin() -> None:
            self._scheduler, self._task = getcurrent(), Task(run)
            self._task.mcu = self
            self._task.switch()

        self._timer = self.clock.after(delay_us, begin)

    def halt(self) -> None:
        """Stops the firmware wherever it is. Called from outside it."""
        self.halted, self.pending = True, Halt()
        self.clock.cancel(self._timer)
        task, self._task = self._task, None
        if task:
            quiet_until, self.clock.quiet_until = self.clock.quiet_until, -1
            task.throw(Halt)
            self.clock.quiet_until = quiet_until
            if not task.dead:
                _abandoned.append(task)

    def stop_and(self, action: Callable[[], object]) -> None:
        """For the firmware to end itself: `action` must halt this processor."""
        self._timer = self.clock.after(0, action)
        self._scheduler.switch()

    def interrupt(self, error: BaseException) -> None:
        if not self.halted:
            self.pending = error
            self.wake()

    def wake(self) -> None:
        if self.is_idle and self._task:
            self.clock.cancel(self._timer)
            self._timer = self.clock.after(0, self._task.switch)

    @property
    def uptime_us(self) -> float:
        return self.clock.now - self.started_us

    def set_speed(self, megahertz: int) -> None:
        self.slowdown = FULL_SPEED_MHZ / megahertz
        self._call_us = self.assume.call_us * self.slowdown
        self.hardware.report("cpu_mhz", megahertz)

    def check(self) -> None:
        if self.pending is None:
            return
        if self.halted:
            self._halts += 1
            if self._halts > MOST_HALTS:
                self._scheduler.switch()
            raise Halt
        error, self.pending = self.pending, None
        raise error

    def poll(self) -> None:
        """A look at the clock, a key or a flag. It takes time so that a busy loop ends."""
        if self.pending:
            self.check()
        clock = self.clock
        until = clock.now + self._call_us
        if until < clock.quiet_until:  # as `spend` would; this is the hottest path
            clock.now = until
        else:
            self.spend(self._call_us)

    def work(self) -> None:
        """Uses a bus, the radio or a file, which makes this wake-up a pass of the loop."""
        if self.pending:
            self.check()
        self._worked = True

    def output(self) -> None:
        """Has an effect that a player could notice, so the pass is paid for first."""
        self.work()
        self.settle()

    def settle(self) -> None:
        if self._unpaid and self._worked:
            self._unpaid = False
            self.spend(self.assume.pass_us * self.slowdown)

    def spend(self, duration_us: float) -> None:
        clock = self.clock
        until = clock.now + duration_us
        if until < clock.quiet_until:
            clock.now = until
            return
        if self._task is None:
            raise Halt
        self._timer = clock.at(until, self._task.switch)
        self._scheduler.switch()

    def idle(self, until_us: float = math.inf) -> None:
        """Waits for that time, or for `wake`."""
        if self.pending:
            self.check()
        probes = self.hardware.probes
        if probes:
            probes.emit(Change(self.clock.now, "cpu", "idle"))
        self.is_idle = True
        if until_us == math.inf:
            self._timer = None
            self._scheduler.switch()
        else:
            self.spend(until_us - self.clock.now)
        self.is_idle = False
        if probes:
            probes.emit(Change(self.clock.now, "cpu", "busy"))
        if self.pending:
            self.check()

    def sleep(self, duration_us: float, sleeper: object) -> None:
        """`sleeper` is the calling frame: one that only looks and sleeps again is polling."""
        if self.pending:
            self.check()
        if self._unpaid:
            is_pass = self._worked or sleeper is not self._last_sleeper
            self.spend((self.assume.pass_us if is_pass else self.assume.poll_us) * self.slowdown)
        self._last_sleeper = sleeper
        clock = self.clock
        end = clock.now + duration_us
        self._unpaid = False
        try:
            while True:
                if self.sabotage:
                    self._suffer()
                due = min(end, self.background()) if self.background else end
                if clock.now < due:
                    self.idle(due)
                if clock.now >= end - 1e-3:
                    return
        finally:
            self.begin_pass()

    def begin_pass(self) -> None:
        self._unpaid, self._worked = True, False

    def _suffer(self) -> None:
        fault, self.sabotage = self.sabotage, None
        if fault == "exception":
            raise RuntimeError("injected fault")
        while True:
            self.check()
            self.spend(10_000)
