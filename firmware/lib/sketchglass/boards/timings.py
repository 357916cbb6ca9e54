"""Timings that the running game measures, and leaves in sleep memory for the self-test."""

import gc
import time

import alarm
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

NAMES = ("start_ms", "first_screen_ms", "collection_ms", "live_memory_kib")
_ADDRESS = 8  # two bytes each, between the notes and the self-test's report


def _keep(name: str, value: int) -> None:
    at = _ADDRESS + 2 * NAMES.index(name)
    alarm.sleep_memory[at : at + 2] = max(1, min(value, 0xFFFF)).to_bytes(2, "little")


def note_start(screen_ms: "int | None") -> None:
    """Records how long start-up took.

    Call it when the game is first idle. A reload is not timed.
    """
    if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP and not alarm.wake_alarm:
        _keep("start_ms", int(time.monotonic() * 1000))
        if screen_ms is not None:
            _keep("first_screen_ms", screen_ms)


def time_collection(now: "Callable[[], int]") -> None:
    started = now()
    gc.collect()
    _keep("collection_ms", now() - started)
    _keep("live_memory_kib", gc.mem_alloc() // 1024)  # type: ignore[attr-defined]


def kept() -> "list[tuple[str, int]]":
    data = alarm.sleep_memory[_ADDRESS : _ADDRESS + 2 * len(NAMES)]
    values = [(name, data[2 * at] | data[2 * at + 1] << 8) for at, name in enumerate(NAMES)]
    return [pair for pair in values if pair[1]]
