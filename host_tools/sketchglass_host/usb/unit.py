"""A session with one unit: stop its game, work, and start the game again whatever happens."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from sketchglass_host.cli.output import progress
from sketchglass_host.errors import UserError
from sketchglass_host.usb import ports
from sketchglass_host.usb.boards import board_from_answer
from sketchglass_host.usb.files import SerialFiles, source_of
from sketchglass_host.usb.repl import PortError, Repl

GUARD_SECONDS = 20
RETURN_SECONDS = 20.0
_WATCH_SECONDS = 0.3


class Unit:
    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        self._sent: set[str] = set()
        self.device = repl.device
        self.needs_reset = False
        """Set this when only a hard reset will do, as after a change to boot.py."""
        self.running: bool | None = None
        """After the session: whether its program was seen to start."""
        repl.run(source_of("system"))
        self.board = board_from_answer(repl.value("identify()"), repl.device)
        self.writable = not self.board.read_only
        # A reset must not come by surprise while the PC has the drive.
        if self.writable and self.board.role:
            self._guard()

    @cached_property
    def files(self) -> SerialFiles:
        files = SerialFiles(self._repl)
        if self.writable:
            files.settle()
        return files

    def take_drive(self) -> bool:
        """Makes the drive writable for the board, unless the PC is holding it."""
        if not self.writable and self._repl.value("take_drive()"):
            self.writable = self.needs_reset = True
            self._guard()
            self.files.settle()
        return self.writable

    def require_writable(self) -> None:
        if not self.take_drive():
            state = "is in safe mode" if self.board.safe_mode else "is showing its drive"
            raise UserError(
                f"The unit on {self.device} {state}, so it cannot store anything. Eject "
                "CIRCUITPY, press the unit's reset button and try again."
            )

    def call(self, module: str, function: str, *arguments: object, seconds: float = 0) -> Any:
        """Runs a function of on_board. Arguments travel as literals, so text stays text."""
        if module not in self._sent:
            self._repl.run(source_of(module))
            self._sent.add(module)
        listed = ", ".join(map(ascii, arguments))
        return self._repl.value(f"feed() or {function}({listed})", seconds)

    def _guard(self) -> None:
        self._repl.run(f"guard({GUARD_SECONDS})")


@contextmanager
def open_unit(device: str) -> Iterator[Unit]:
    """Any CircuitPython board, installed or not."""
    repl = Repl(device)
    unit = None
    try:
        repl.enter()
        unit = Unit(repl)
        yield unit
    finally:
        try:
            _restart(repl, unit)
        finally:
            repl.close()


def _restart(repl: Repl, unit: Unit | None) -> None:
    running = False
    if unit and unit.needs_reset and repl.alive:
        with suppress(PortError):
            repl.enter()
            repl.reset()
            repl.close()
            running = _comes_back(repl.device, unit.board.uid)
    elif unit or repl.alive:
        with suppress(PortError):
            running = repl.reload()
    if unit:
        unit.running = running
        if not running and unit.board.role and not unit.board.safe_mode and repl.alive:
            progress("The unit did not say that it started again. If not, press its reset button.")


def _comes_back(device: str, uid: str) -> bool:
    deadline = time.monotonic() + RETURN_SECONDS
    while time.monotonic() < deadline:
        # The port's name may change with a reset.
        same = [port.device for port in ports.system_ports() if port.is_console and port.uid == uid]
        with suppress(PortError):
            repl = Repl(same[0] if same else device)
            try:
                # A board whose program has ended says so to whoever opens its port.
                return b"Press any key" not in repl.listen(_WATCH_SECONDS)
            finally:
                repl.close()
        time.sleep(0.1)
    return False
