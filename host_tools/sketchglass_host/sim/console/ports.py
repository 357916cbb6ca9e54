"""Carries bytes between each unit's console and its pseudo-terminal."""

import select
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Self

from .prompt import Prompt
from .terminal import Terminal

if TYPE_CHECKING:
    from .. import Unit, World

_LONGEST_PUMP_S = 0.03
_PATIENCE_S = 0.003
_STEP_MS = 0.05


class Cable:
    def __init__(self, unit: "Unit", path: Path) -> None:
        self.port = unit.port
        self.terminal = Terminal(path)
        self.port.repl = self._prompt = Prompt()
        self.port.on_change.append(self._follow)
        self._follow(self.port.enumerated)

    @property
    def at_prompt(self) -> bool:
        return self._prompt.active

    @property
    def awaits_pc(self) -> bool:
        """The unit is at its prompt with nothing left to read."""
        return self._prompt.reading and not self.port.waiting

    def carry(self) -> bool:
        """Returns whether any bytes moved."""
        from_pc = self.terminal.read(self.port.fifo_bytes - self.port.waiting)
        self.port.open = self.terminal.is_open
        to_pc = b"" if self.terminal.full else self.port.take()
        self.terminal.write(to_pc)
        if from_pc:
            self.port.send(from_pc)
        return bool(from_pc or to_pc)

    def close(self) -> None:
        self.port.on_change.remove(self._follow)
        self._follow(False)

    def _follow(self, enumerated: bool) -> None:
        self.terminal.vanish()
        self.port.open = False
        if enumerated:
            self.terminal.appear()


class UsbPorts:
    """Plugs the world's units into this PC. Use it on the world's thread."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self._folder: Path | None = None
        self.cables: dict[str, Cable] = {}
        self.paths: dict[str, str | None] | None = None
        """Each unit's port, which keeps its name across resets. None on Windows."""
        units = {"table": world.table, "pad": world.pad}
        if sys.platform != "win32":
            self._folder = Path(tempfile.mkdtemp(prefix="sketchglass-"))
            self.paths = dict.fromkeys(units)
        for name, unit in units.items():
            if unit:
                unit.usb = True
                if self._folder and self.paths:
                    self.paths[name] = str(self._folder / name)
                    self.cables[name] = Cable(unit, self._folder / name)

    def pump(self) -> None:
        """Call this often. It stays for a moment while a PC and a prompt are taking turns."""
        end = time.monotonic() + _LONGEST_PUMP_S
        while self._carry() and time.monotonic() < end:
            if any(cable.port.waiting or cable.port.blocked for cable in self.cables.values()):
                self._world.run(_STEP_MS)
            elif listening := [
                cable.terminal.descriptor
                for cable in self.cables.values()
                if cable.awaits_pc and cable.terminal.is_open and cable.terminal.descriptor
            ]:
                select.select(listening, [], [], _PATIENCE_S)

    def _carry(self) -> int:
        return sum(cable.carry() for cable in self.cables.values())

    def close(self) -> None:
        while self.cables:
            self.cables.popitem()[1].close()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
