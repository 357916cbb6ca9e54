"""Says where a unit's modelled time goes.

with Profile(world.table) as profile:
    world.run(1000)
print(profile)
"""

import sys
from collections import defaultdict
from types import FrameType
from typing import TYPE_CHECKING, Any, Self

from ..machine.errors import DRIVE_PREFIX
from .work import Work, unpacked

if TYPE_CHECKING:
    from ..machine.mcu import Mcu
    from ..unit import Unit

Stack = tuple[str, ...]  # the innermost first


def _firmware_stack() -> Stack:
    names = []
    frame: FrameType | None = sys._getframe(2)
    while frame:
        code = frame.f_code
        if code.co_filename.startswith(DRIVE_PREFIX):
            file = code.co_filename.removeprefix(DRIVE_PREFIX).removeprefix("/lib/")
            names.append(f"{file.removeprefix('sketchglass/')}:{code.co_qualname}")
        frame = frame.f_back
    return tuple(names)


def _noting(slot: str) -> property:
    plain = getattr(Work, slot)

    def store(work: Any, value: Any) -> None:
        mcu = work.pay.__self__
        added = value - plain.__get__(work)
        plain.__set__(work, value)
        if added > 0 and mcu.running and (profile := mcu.hardware.profile):
            getattr(profile, "_note_" + slot)(mcu, added)

    return property(plain.__get__, store)


class NotedWork(Work):
    """A `Work` that also records the call stack. It is far slower, so only profiles use it."""

    __slots__ = ()
    instructions = _noting("instructions")
    allocations = _noting("allocations")


class Profile:
    """Records where a unit spends its time, apart from sleeping, without changing the run.

    `times` has the microseconds of each stack of functions, and `longest` those of one pass.
    """

    def __init__(self, unit: "Unit") -> None:
        self._hardware = unit.hardware
        self.times: dict[Stack, float] = defaultdict(float)
        self.allocated: dict[str, int] = defaultdict(int)
        self.longest: dict[Stack, float] = {}
        self._this_pass: dict[Stack, float] = defaultdict(float)

    def __enter__(self) -> Self:
        self._hardware.profile = self
        if self._hardware.mcu:
            self._hardware.mcu.owed.__class__ = NotedWork
        return self

    def __exit__(self, *_: object) -> None:
        self.end_pass()
        self._hardware.profile = None
        if self._hardware.mcu:
            self._hardware.mcu.owed.__class__ = Work

    def note(self, duration_us: float, what: str) -> None:
        """Records time spent outside Python: in the simulated call, unless `what` names it."""
        self._this_pass[(f"[{what or _stand_in()}]", *_firmware_stack())] += duration_us

    def _note_instructions(self, mcu: "Mcu", instructions: float) -> None:
        self._this_pass[_firmware_stack()] += instructions * mcu.instruction_us

    def _note_allocations(self, mcu: "Mcu", allocations: int) -> None:
        singles, _, size = unpacked(allocations)
        self.allocated[(_firmware_stack() or ("",))[0]] += 16 * singles + size

    def end_pass(self) -> None:
        ended, self._this_pass = self._this_pass, defaultdict(float)
        for stack, duration_us in ended.items():
            self.times[stack] += duration_us
        if sum(ended.values()) > sum(self.longest.values()):
            self.longest = ended

    def report(self, rows: int = 25) -> str:
        allocated = sorted(self.allocated.items(), key=lambda row: -row[1])[: rows // 2]
        return "\n".join(
            [
                *_tables("All passes", self.times, rows),
                *_tables("The longest pass", self.longest, rows // 2),
                f"Allocated: {sum(self.allocated.values())} bytes",
                *(f"{size:10} {name}" for name, size in allocated),
            ]
        )

    __str__ = report


def _stand_in() -> str:
    name = "CircuitPython"
    frame: FrameType | None = sys._getframe(2)
    while frame and not frame.f_code.co_filename.startswith(DRIVE_PREFIX):
        name, frame = frame.f_code.co_qualname, frame.f_back
    return name if frame else "CircuitPython"


def _tables(title: str, times: dict[Stack, float], rows: int) -> list[str]:
    own: dict[str, float] = defaultdict(float)
    whole: dict[str, float] = defaultdict(float)
    for stack, duration_us in times.items():
        own[stack[0] if stack else "[CircuitPython]"] += duration_us
        for name in set(stack):
            whole[name] += duration_us
    lines = [f"{title}: {sum(times.values()) / 1000:.1f} ms, modelled"]
    for heading, order in ("by own time", own), ("by time with callees", whole):
        lines.append(f"{'own ms':>10}{'whole ms':>10}  {heading}")
        for name in sorted(order, key=lambda name: (-order[name], name))[:rows]:
            own_ms, whole_ms = own.get(name, 0) / 1000, whole.get(name, 0) / 1000
            lines.append(f"{own_ms:10.2f}{whole_ms:10.2f}  {name}")
    return [*lines, ""]
