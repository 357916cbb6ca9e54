"""The simulated processor, from one reset to the next. It runs the firmware in a greenlet.

Whatever the firmware does advances simulated time by its estimated cost.
"""

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from greenlet import getcurrent, greenlet

from ..clock import Timer
from ..costs import rates
from ..costs.heap import Heap
from ..costs.profile import NotedWork
from ..costs.work import Work, allocation
from ..probes import Change, Collection, Pass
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
    """A processor. Every simulated library call starts with `check`, `poll`, `work` or `output`.

    All four raise once the processor has halted, so `finally` blocks reach no hardware. Python
    code, `compute` and `allocate` add to the time that is owed. All but `check` first let that time
    pass, so nothing happens earlier than the work that led to it.
    """

    def __init__(self, hardware: "Hardware", reset_reason: str, safe_mode: str) -> None:
        self.hardware = hardware
        self.clock, self.assume = hardware.clock, hardware.assume
        self.reset_reason, self.safe_mode = reset_reason, safe_mode
        self.started_us = self.clock.now
        self.owed = (NotedWork if hardware.profile else Work)(self.settle)
        self.heap = Heap()
        self._owed_us = 0.0
        self._set_rates(FULL_SPEED_MHZ)
        self.pending: BaseException | None = None
        self.halted = False
        self.sabotage: str | None = None
        # What outlives one program, by owner: a display, the next code file, the watchdog.
        self.kept: dict[str, Any] = {}
        self.at_program_end: list[Callable[[], object]] = []
        self.background: Callable[[], float] | None = None  # returns when it is next due
        self._task: Task | None = None
        self._timer: Timer | None = None
        self.is_idle = False
        self.running = False  # a test that calls the firmware's functions costs the unit nothing
        self._woke_us = self.clock.now
        self._halts = 0

    def start(self, main: Callable[[], None], delay_us: float) -> None:
        def run() -> None:
            self.started_us = self._woke_us = self.clock.now
            self.running = True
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
        """Lets the firmware end itself, as by a reset. `action` must halt this processor."""
        self.settle()
        self._timer = self.clock.after(0, action)
        self._pause()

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
        self.settle()
        self._set_rates(megahertz)
        self.hardware.report("cpu_mhz", megahertz)

    def _set_rates(self, megahertz: int) -> None:
        chip = rates.CHIP_SLOWDOWN.get(self.hardware.board.chip, 1)
        self.megahertz, self.slowdown = megahertz, chip * FULL_SPEED_MHZ / megahertz
        self.instruction_us = self.assume.pass_us / rates.PASS_INSTRUCTIONS * self.slowdown
        self._call_us = self.assume.call_us * self.slowdown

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
        """Called before the firmware reads the clock, a key or a flag."""
        if self.pending:
            self.check()
        if self.running:
            self._owed_us += self._call_us
            if self.hardware.profile:
                self.hardware.profile.note(self._call_us, "")
            self.settle()

    def work(self) -> None:
        """Called before the firmware uses a bus, the radio or a file."""
        if self.pending:
            self.check()
        self.settle()

    output = work  # has an effect that a player could notice

    def compute(self, duration_us: float, what: str = "") -> None:
        """Charges the time of work in C, given as its duration on an ESP32-S3 at 240 MHz."""
        if self.running:
            self._owed_us += duration_us * self.slowdown
            if self.hardware.profile:
                self.hardware.profile.note(duration_us * self.slowdown, what)

    def execute(self, instructions: float, what: str = "") -> None:
        """Charges the time of work in C, given as a count of instructions."""
        self.compute(instructions * self.instruction_us / self.slowdown, what)

    def allocate(self, size: int) -> None:
        """Counts an allocation of `size` bytes on the Python heap."""
        self.owed.add(rates.ALLOCATION, allocation(size))

    def collect(self, what: str = "collection", count: bool = True) -> None:
        self._take_from_heap()
        duration_us = self.heap.collect(count) * self.assume.collect_us
        self.compute(duration_us, what)
        event = Collection(self.clock.now, self.heap.live, duration_us * self.slowdown)
        self.hardware.probes.emit(event)

    def _take_from_heap(self) -> None:
        allocations, self.owed.allocations = self.owed.allocations, 0
        if search := self.heap.allocate(allocations):
            self.execute(search, "searching the heap for room")

    def settle(self) -> None:
        """Advances simulated time by the work that has been charged so far."""
        if not self.running:
            return
        owed, clock = self.owed, self.clock
        if owed.allocations:
            self._take_from_heap()
            if self.heap.full:
                self.collect()
        until = clock.now + self._owed_us + owed.instructions * self.instruction_us
        self._owed_us = owed.instructions = 0
        if until < clock.quiet_until:  # as `_wait` would; this is the hottest path
            clock.now = until
        elif until > clock.now:
            self._wait(until)
            if self.pending:
                self.check()

    def spend(self, duration_us: float) -> None:
        """Blocks the firmware for this long, as a bus transfer does."""
        if self.hardware.profile:
            self.hardware.profile.note(duration_us, "")
        self._wait(self.clock.now + duration_us)

    def _wait(self, until: float) -> None:
        clock = self.clock
        if until < clock.quiet_until:
            clock.now = until
            return
        if self._task is None:
            raise Halt
        self._timer = clock.at(until, self._task.switch)
        self._pause()

    def _pause(self) -> None:
        owed = self.owed
        instructions, allocations = owed.instructions, owed.allocations
        self.running = False
        self._scheduler.switch()
        owed.instructions, owed.allocations = instructions, allocations
        self.running = True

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
            self._pause()
        else:
            self._wait(max(until_us, self.clock.now))
        self.is_idle, self._woke_us = False, self.clock.now
        if probes:
            probes.emit(Change(self.clock.now, "cpu", "busy"))
        if self.pending:
            self.check()

    def sleep(self, duration_us: float, sleeper: object = None) -> None:
        """Ends a pass of the firmware's loop, and waits. `sleeper` is accepted and not used."""
        if duration_us:
            self.compute(self.assume.poll_us, "sleeping and waking")
        self.work()
        clock, hardware = self.clock, self.hardware
        if hardware.probes:
            hardware.probes.emit(Pass(self._woke_us, clock.now))
        if hardware.profile:
            hardware.profile.end_pass()
        self._woke_us = clock.now
        end = clock.now + duration_us
        while True:
            if self.sabotage:
                self._suffer()
            due = min(end, self.background()) if self.background else end
            if clock.now < due:
                self.idle(due)
            if clock.now >= end - 1e-3:
                return

    def _suffer(self) -> None:
        fault, self.sabotage = self.sabotage, None
        if fault == "exception":
            raise RuntimeError("injected fault")
        while True:
            self.check()
            self.spend(10_000)
