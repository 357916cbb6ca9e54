"""The serial connection to the table unit, shared between its reports and the host's jobs."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from sketchglass_host.errors import UserError
from sketchglass_host.party.reports import ASK, VERSION, Reports
from sketchglass_host.usb import Unit, connect
from sketchglass_host.usb.choose import choose_port, kit_ports
from sketchglass_host.usb.repl import Repl
from sketchglass_host.usb.unit import STARTED

_Result = TypeVar("_Result")

_LOOK_S = 0.5
_LISTEN_S = 0.01
_SILENT_S = 4  # the unit reports its clock every second
# A unit that does not read its console keeps every byte, and with 64 of them no longer hears
# Ctrl-C. So it is asked only this often, after ever longer waits.
_ASK_AFTER_S = (0, 2, 4, 8, 16, 32, 64)
_NO_ANSWER_S = 40


class Cable:
    """Reads the unit's reports, and pauses that while a job uses the port.

    `state` is "live", "waiting" for reports, "busy" with a job, or "missing".
    """

    def __init__(self, port: str | None, changed: Callable[[], None]) -> None:
        self.reports = Reports()
        self.state, self.trouble = "missing", ""
        self.heard: Callable[[bytes], None] = lambda data: None
        self._unsent = b""
        self._port, self._changed = port, changed
        self._repl: Repl | None = None
        self._turn = asyncio.Lock()
        self._found: tuple[object, str | UserError] = (None, "")
        self._asks, self._asked_s, self._heard_s = 0, 0.0, 0.0
        self._tail = b""

    async def open(self) -> None:
        """Opens the port. Raises UserError if there is no table unit."""
        self._repl = await asyncio.to_thread(lambda: Repl(self._device()))
        self._start_over()

    def send(self, lines: bytes) -> None:
        """Queues lines for the running game. They are dropped unless the unit is reporting."""
        if self.state == "live":
            self._unsent += lines

    async def follow(self, stop: asyncio.Event) -> None:
        """Reads reports until `stop` is set, reconnecting after a pulled cable or a restart."""
        try:
            while not stop.is_set():
                try:
                    async with self._turn:
                        await (self._listen(self._repl) if self._repl else self.open())
                    await asyncio.sleep(_LISTEN_S)
                except UserError as error:
                    self._hang_up()
                    self._become("missing", str(error))
                    await asyncio.sleep(_LOOK_S)
        finally:
            async with self._turn:  # a job may be under way
                self._hang_up()

    async def lend(self, job: Callable[[Unit], _Result]) -> _Result:
        """Stops the game, does the job on a thread, and starts the game again."""

        def work() -> _Result:
            with connect("table", self._device()) as unit:
                return job(unit)

        async with self.released():
            return await asyncio.to_thread(work)

    @contextlib.asynccontextmanager
    async def released(self) -> AsyncIterator[None]:
        """Leaves the port to the `with` block. Refuses during a word or another job."""
        if self.state == "busy":
            raise UserError("The table unit is busy. Try again when it has finished.")
        if self.state == "live" and self.reports.clock.running:
            raise UserError("The hourglass is running. Try again when this word has ended.")
        async with self._turn:
            self._hang_up()
            self._become("busy")
            try:
                yield
            finally:
                self._become("waiting")

    def look_again(self) -> None:
        """Forgets which port is the table unit's, since a board may have been given a role."""
        self._found = (None, "")

    def _device(self) -> str:
        if self._port:
            return self._port
        # Finding the unit may interrupt a board's game, so it is redone only if the ports change.
        if (plugged_in := kit_ports()) != self._found[0]:
            try:
                self._found = (plugged_in, choose_port("table"))
            except UserError as error:
                self._found = (plugged_in, error)
        if isinstance(found := self._found[1], UserError):
            raise UserError(str(found))
        return found

    async def _listen(self, repl: Repl) -> None:
        reports, now = self.reports, time.monotonic()
        due = _ASK_AFTER_S[self._asks] if self._asks < len(_ASK_AFTER_S) else None
        if reports.version is None and due is not None and now - self._asked_s >= due:
            self._asks, self._asked_s = self._asks + 1, now
            await asyncio.to_thread(repl.send, ASK)
        unsent, self._unsent = self._unsent, b""
        if unsent and reports.version:
            await asyncio.to_thread(repl.send, unsent)
        if data := repl.poll():
            reports.take(data)
            self.heard(data)
            recent, self._tail = self._tail + data, (self._tail + data)[-len(STARTED) :]
            if STARTED + b"\r" in recent:
                self._start_over()
            elif reports.version is not None:
                self._asks, self._heard_s = 0, now
            self._changed()
        if reports.version not in (None, VERSION):
            self._become("waiting", "The unit's firmware is newer. Update Sketchglass on this PC.")
        elif reports.version and now - self._heard_s < _SILENT_S:
            self._become("live")
        elif now - self._heard_s < _NO_ANSWER_S:
            self._become("waiting")
        else:
            self._become(
                "waiting",
                f"{repl.device} does not report. If it is the table unit and its game is running, "
                "update it with “Set up boards”.",
            )
        if reports.version and now - self._heard_s >= _SILENT_S:
            reports.expect_hello()

    def _start_over(self) -> None:
        self.reports.expect_hello()
        self._asks, self._heard_s = 0, time.monotonic()

    def _hang_up(self) -> None:
        if self._repl:
            self._repl.close()
        self._repl = None

    def _become(self, state: str, trouble: str = "") -> None:
        if (state, trouble) != (self.state, self.trouble):
            self.state, self.trouble = state, trouble
            self._changed()
