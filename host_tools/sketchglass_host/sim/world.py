"""`World`: the simulated units, the radio channel between them, and the clock that drives them."""

import random
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Self

from sketchglass.boards.descriptions import describe
from sketchglass.store import pairing

from .. import drive
from ..precompiled import has_compiler
from ..rooms import in_room, room_files
from .air import Air
from .assumptions import Assumptions
from .chips.epaper import Epaper
from .clock import Clock
from .machine.hardware import Hardware
from .machine.startup import Startup
from .machine.waveshare import WaveshareHardware
from .unit import Unit

Files = Mapping[str, bytes | str]
BOOT_TIMEOUT_MS = 60_000
_HARDWARE = {"waveshare": WaveshareHardware}  # by board, where Hardware itself will not do
_installed_files = cache(drive.drive_files)


class World:
    """All units are switched on at time 0. Use a world from one thread only.

    `state` is a folder that keeps drives, EEPROM, nvm and the e-ink picture between runs.
    `decks` replaces the table's decks. `files` maps "table" or "pad" to what that unit boots
    instead of the firmware. `board` is what pad and LCD table unit are made of, as in `--board`,
    unless `pad_board` names another for the pad.
    `pads` is how many pads the kit has. `world.pads` lists them, and `world.pad` is the first.
    Without `compiled`, or without mpy-cross, the firmware is installed as source files.
    `games` are files with further games for the table unit. They too mean source files.
    """

    def __init__(
        self,
        seed: int = 0,
        table: str | None = "lcd",
        pad: bool = True,
        state: Path | None = None,
        paired: bool = True,
        installed: bool = True,
        decks: Mapping[str, bytes] | None = None,
        assumptions: Assumptions | None = None,
        files: Mapping[str, Files] | None = None,
        board: str | None = None,
        pad_board: str | None = None,
        *,
        compiled: bool = True,
        games: Sequence[Path] = (),
        pads: int = 1,
    ) -> None:
        if not 0 <= pads <= pairing.MOST_PADS:
            raise ValueError(f"a kit has 0 to {pairing.MOST_PADS} pads, not {pads}")
        self.seed, self.assumptions = seed, assumptions or Assumptions()
        self.units: list[Unit] = []
        self._clock = Clock()
        self.air = Air(self._clock, seed, self.assumptions.radio_delay_us)
        self._scratch = tempfile.TemporaryDirectory(prefix="sketchglass-")
        self._state = Path(state) if state else None
        self._installed, self._decks, self._files = installed, decks, files or {}
        self._boards = {"lcd": board, "pad": pad_board or board}
        self._compiled, self._kits = compiled and has_compiler() and not games, 0
        self._games = tuple(map(Path, games))
        self._closed = False
        self.table, self.pads = self._add_kit(table, pads if pad else 0, paired)
        self.pad = self.pads[0] if self.pads else None

    def add_kit(
        self, table: str | None = "lcd", pad: bool = True, paired: bool = True
    ) -> tuple[Unit | None, Unit | None]:
        """Puts another kit in the room, switched on, and returns its table unit and pad."""
        table_unit, pads = self._add_kit(table, int(pad), paired)
        return table_unit, pads[0] if pads else None

    def _add_kit(
        self, table: str | None, pads: int, paired: bool
    ) -> tuple[Unit | None, list[Unit]]:
        if table not in ("lcd", "eink", None):
            raise ValueError(f"a table unit is 'lcd' or 'eink', not {table!r}")
        self._kits += 1
        table_unit = self._add_unit("table", table) if table else None
        pad_units = [self._add_unit("pad", "pad", number) for number in range(pads)]
        if paired and self._installed and table_unit and pad_units:
            self._pair(table_unit, pad_units)
        return table_unit, pad_units

    def _add_unit(self, role: str, kind: str, number: int = 0) -> Unit:
        suffix = f"-{number + 1}" if number else "" if self._kits == 1 else str(self._kits)
        board = describe(kind, self._boards.get(kind)).key
        prefix = "" if board == describe(kind).key else f"{board}-"
        folder = (self._state or Path(self._scratch.name)) / (prefix + kind + suffix)
        fresh = not (folder / "CIRCUITPY").is_dir()
        hardware = _HARDWARE.get(board, Hardware)(
            kind,
            role + suffix,
            self.seed,
            folder / "CIRCUITPY",
            self._clock,
            self.air,
            self.assumptions,
            lambda mcu: Startup(mcu).run(),
            board,
        )
        unit = Unit(role + suffix, hardware)
        if role in self._files:
            hardware.drive.put(self._files[role])
        elif self._installed:
            self._install(unit)
        elif fresh:
            hardware.drive.format()
        for path, memory in self._memories(unit):
            if path.is_file() and path.stat().st_size == len(memory):
                memory[:] = path.read_bytes()
        self.units.append(unit)
        unit.power_on()
        return unit

    def _install(self, unit: Unit) -> None:
        """Installs the firmware on a unit's drive, and keeps the players' files."""
        build = partial(drive.drive_files, games=self._games) if self._games else _installed_files
        files = dict(build(unit.kind, unit.board, self._compiled))
        if (unit.drive / drive.UNIT_FILE).exists():
            for folder in drive.FIRMWARE_FOLDERS:
                shutil.rmtree(unit.drive / folder, ignore_errors=True)
            for name in (drive.SETTINGS_FILE, drive.PAIRING_FILE, *filter(in_room, files)):
                if (unit.drive / name).exists():
                    files.pop(name, None)
            files = _without_decks(files)
        if self._decks is not None and unit.kind != "pad":
            shutil.rmtree(unit.drive / drive.DECKS_FOLDER, ignore_errors=True)
            files = _without_decks(files)
            files |= {f"{drive.DECKS_FOLDER}/{name}": data for name, data in self._decks.items()}
        unit.hardware.drive.put(files)
        unit.hardware.drive.layout.follow_folder()
        rooms = room_files(unit.description)
        unit.hardware.drive.put(
            {n: data for n, data in rooms.items() if not (unit.drive / n).exists()}
        )

    def _pair(self, table: Unit, pads: Sequence[Unit]) -> None:
        keys, pairings = random.Random(f"{self.seed} {table.name} key"), b""
        for pad in pads:
            key = keys.randbytes(16)
            pairings += pairing.paired_file(pad.mac, key)
            pad.hardware.drive.put({drive.PAIRING_FILE: pairing.paired_file(table.mac, key)})
        table.hardware.drive.put({drive.PAIRING_FILE: pairings})

    @staticmethod
    def _memories(unit: Unit) -> list[tuple[Path, bytearray]]:
        memories = {"nvm.bin": unit.nvm}
        if "eeprom" in unit.chips:
            memories["eeprom.bin"] = unit.eeprom.data
        if isinstance(unit.hardware.panel, Epaper):
            memories["ink.bin"] = unit.hardware.panel.ink
        return [(unit.drive.parent / name, memory) for name, memory in memories.items()]

    @property
    def now_us(self) -> float:
        return self._clock.now

    @property
    def now_ms(self) -> float:
        return self._clock.now / 1000

    def at(self, time_ms: float, action: Callable[[], object]) -> None:
        """Calls `action` at exactly that time, whatever the units are in the middle of."""
        self._clock.at(time_ms * 1000, action)

    def after(self, delay_ms: float, action: Callable[[], object]) -> None:
        self._clock.after(delay_ms * 1000, action)

    def run(self, ms: float) -> None:
        self._clock.run_to(self._clock.now + ms * 1000)

    def run_until(
        self, predicate: Callable[[], object], timeout_ms: float = 10_000, step_ms: float = 5
    ) -> None:
        """Runs until `predicate`, checked every `step_ms`, is true. Raises TimeoutError."""
        end = self._clock.now + timeout_ms * 1000
        while not predicate():
            if self._clock.now >= end:
                units = "".join(
                    f"\n{unit!r}" + "".join(f"\n{error}" for error in unit.errors[-1:])
                    for unit in self.units
                )
                raise TimeoutError(f"not true after {timeout_ms} ms of virtual time{units}")
            self._clock.run_to(min(end, self._clock.now + step_ms * 1000))

    def boot(self) -> Self:
        """Runs until every unit that is switched on has started its app."""
        self.run_until(
            lambda: all(unit.app or unit.status == "off" for unit in self.units), BOOT_TIMEOUT_MS
        )
        return self

    def save(self) -> None:
        """Writes the chips' memories to the state folder. Drives are there already."""
        for unit in self.units if self._state else []:
            for path, memory in self._memories(unit):
                if not path.is_file() or path.read_bytes() != memory:
                    spare = path.with_suffix(".new")
                    spare.write_bytes(memory)
                    spare.replace(path)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        for unit in self.units:
            unit.hardware.drive.damage = None  # quitting is not meant as a test of the flash
            unit.power_off()
        self.save()
        self._scratch.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _without_decks(files: dict[str, bytes]) -> dict[str, bytes]:
    return {n: data for n, data in files.items() if not n.startswith(drive.DECKS_FOLDER + "/")}
