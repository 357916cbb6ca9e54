"""Asks a board what it is, and runs a watchdog while the PC is using its REPL."""

import os
import sys

_guard_seconds = 0


def greet(guard_seconds: int) -> "dict[str, object]":
    if sys.implementation.name != "circuitpython":
        return {"system": sys.implementation.name}
    import board
    import microcontroller
    import storage
    import supervisor

    try:
        with open("/unit.txt", "rb") as file:
            role = file.read(16)
    except OSError:
        role = b""
    read_only = storage.getmount("/").readonly
    # A reset must not come by surprise while the PC has the drive.
    if role and not read_only:
        guard(guard_seconds)
    # CircuitPython shows its console on an LCD, and would redraw all of it after each answer.
    if role and not hasattr(board, "DISPLAY"):
        import displayio

        displayio.release_displays()
    return {
        "system": "circuitpython",
        "version": os.uname().version,
        "board": board.board_id,
        "uid": bytes(microcontroller.cpu.uid),
        "role": role,
        "safe_mode": str(supervisor.runtime.safe_mode_reason),
        "read_only": read_only,
    }


def take_drive() -> bool:
    import storage

    try:
        storage.remount("/", readonly=False)
    except RuntimeError:
        return False
    return True


def guard(seconds: int) -> None:
    """Restarts the board when the PC falls silent, as it does if the cable is pulled. 0 is off."""
    global _guard_seconds
    import microcontroller
    import watchdog

    dog = microcontroller.watchdog
    if dog is None:
        return
    if _guard_seconds:
        dog.mode = None
    _guard_seconds = seconds
    if seconds:
        dog.timeout = seconds
        dog.mode = watchdog.WatchDogMode.RESET


def feed() -> None:
    if _guard_seconds:
        import microcontroller

        if microcontroller.watchdog is not None:
            microcontroller.watchdog.feed()


def unguarded(work: "object", *arguments: object) -> object:
    """Runs `work` with the watchdog off, for work that may take longer than it allows."""
    seconds = _guard_seconds
    if seconds:
        guard(0)
    try:
        return work(*arguments)  # type: ignore[operator]
    finally:
        if seconds:
            guard(seconds)
