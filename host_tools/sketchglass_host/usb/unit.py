"""A session with one unit: stop its game, work, and start the game again whatever happens."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import Any

from sketchglass_host.cli.output import progress
from sketchglass_host.errors import UserError
from sketchglass_host.usb import ports
from sketchglass_host.usb.boards import board_from_answer
from sketchglass_host.usb.files import SerialFiles, source_of
from sketchglass_host.usb.repl import PortError, Repl

GUARD_SECONDS = 20
RETURN_SECONDS = 45.0  # a start from source files may take 25 s
STARTED = b"Sketchglass is running"
_DOWN = (b"Traceback", b"Press any key")


class Unit:
    """A board whose program is stopped, ready for commands. `open_unit` makes one."""

    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        self._sent: set[str] = set()
        self._files: SerialFiles | None = None
        self.device = repl.device
        self.needs_reset = False
        """Set this when only a hard reset will do, as after a change to boot.py."""
        self.watch_start = False
        """Set this to end the session only once the game is running, which takes seconds."""
        self.running = False
        """After the session: whether its program was seen to start."""
        # One call also starts the watchdog. Until then, a pulled cable leaves the game stopped.
        answer = repl.value(f"greet({GUARD_SECONDS})", after=source_of("system"))
        self.board = board_from_answer(answer, repl.device)
        self.writable = not self.board.read_only

    @cached_property
    def files(self) -> SerialFiles:
        files = self._files = SerialFiles(self._repl)
        if self.writable:
            files.settle()
        return files

    @property
    def upload_unfinished(self) -> bool:
        return self._files is not None and self._files.unfinished

    def take_drive(self) -> bool:
        """Makes the drive writable for the board, unless the PC is holding it."""
        if not self.writable and self._repl.value("take_drive()"):
            self.writable = self.needs_reset = True
            self._repl.run(f"guard({GUARD_SECONDS})")
            self.files.settle()
        return self.writable

    def require_writable(self) -> None:
        if not self.take_drive():
            state = "is in safe mode" if self.board.safe_mode else "is showing its drive"
            raise UserError(
                f"The unit on {self.device} {state}, so it cannot store anything. Eject "
                "CIRCUITPY, press the unit's reset button and try again."
            )

    def restart_into(self, run_mode: str) -> None:
        """Ends the session by restarting into "UF2", or into the ROM loader with "BOOTLOADER"."""
        self._repl.run(f"import microcontroller as m\nm.on_next_reset(m.RunMode.{run_mode})")
        self._repl.reset()
        self._repl.close()

    def call(self, module: str, function: str, *arguments: object, seconds: float = 0) -> Any:
        """Runs a function of on_board. Arguments travel as literals, so text stays text."""
        if module not in self._sent:
            self._repl.run(source_of(module))
            self._sent.add(module)
        listed = ", ".join(map(ascii, arguments))
        return self._repl.value(f"feed() or {function}({listed})", seconds)


@contextmanager
def open_unit(device: str) -> Iterator[Unit]:
    """Opens a session with any CircuitPython board, and restarts its program afterwards."""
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
    if unit is None:
        with suppress(PortError):
            if repl.alive:
                repl.reload()
        return
    with suppress(PortError):
        # Only a reset runs boot.py, which finishes or drops an upload that Ctrl-C has cut short.
        if (unit.needs_reset or unit.upload_unfinished) and repl.alive:
            repl.reset()
            repl.close()
            with closing(_reopen(repl.device, unit.board.uid)) as reopened:
                unit.running = not unit.watch_start or _game_starts(reopened)
        else:
            unit.running = repl.reload() and (not unit.watch_start or _game_starts(repl))
    expected = unit.board.role and not unit.board.safe_mode and not unit.watch_start
    if expected and repl.alive and not unit.running:
        progress("The unit did not say that it started again. If not, press its reset button.")


def _reopen(device: str, uid: str) -> Repl:
    deadline = time.monotonic() + RETURN_SECONDS
    while True:
        # The port's name may change with a reset.
        same = [port.device for port in ports.system_ports() if port.is_console and port.uid == uid]
        try:
            return Repl(same[0] if same else device)
        except PortError:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _game_starts(repl: Repl) -> bool:
    heard = b""
    deadline = time.monotonic() + RETURN_SECONDS
    while time.monotonic() < deadline and not any(sign in heard for sign in (STARTED, *_DOWN)):
        heard += repl.listen(0.05)
    return STARTED in heard
