"""The e-ink controller of MagTags since July 2025, after Solomon Systech's datasheet.

Its built-in waveforms cannot be read, so their lengths are assumed, from what other users report.
"""

from typing import NamedTuple

import numpy as np

from .epaper import HEIGHT, REST, TO_BLACK, TO_WHITE, Waveform
from .epaper_controller import GATES, Controller, Fitting, PanelMisuseError, differential, flashing

GATE_SETUP, DEEP_SLEEP, ENTRY_MODE, SOFT_RESET, SENSOR = 0x01, 0x10, 0x11, 0x12, 0x18
ACTIVATE, SOURCE_SETUP, SEQUENCE, NEW_PICTURE, OLD_PICTURE = 0x20, 0x21, 0x22, 0x24, 0x26
USER_ID, TABLE, BORDER, X_RANGE, Y_RANGE, X_COUNTER, Y_COUNTER = (
    0x2E, 0x32, 0x3C, 0x44, 0x45, 0x4E, 0x4F
)  # fmt: skip
_SIZES = {GATE_SETUP: 3, DEEP_SLEEP: 1, ENTRY_MODE: 1, SOFT_RESET: 0, SENSOR: 1, ACTIVATE: 0}
_SIZES |= {SOURCE_SETUP: 2, SEQUENCE: 1, TABLE: 153, BORDER: 1, X_RANGE: 2, Y_RANGE: 4}
_SIZES |= {X_COUNTER: 1, Y_COUNTER: 2}
# The bits of SEQUENCE, in the order in which they are carried out.
_SUPPLY_ON, _LOAD_TABLE, _MODE_2, _DISPLAY, _SUPPLY_OFF = 0x40, 0x10, 0x08, 0x04, 0x02
_SUPPLY_ON_US, _SUPPLY_OFF_US, _SOFT_RESET_US = 96_000, 141_000, 10_000
_SOURCES, _FIRST_WIRED_SOURCE = 176, 8
_LEVELS = REST, TO_BLACK, TO_WHITE, TO_BLACK  # VSS, VSH1, VSL, VSH2


class Batch(NamedTuple):
    user_id: int
    full_us: float  # without switching the supply on and off
    fast_us: float | None  # None if it has no fast waveform of its own
    narrow: bool  # whether its memory starts at the first wired source unasked


A005 = Batch(0x00, 1_163_000, 310_000, narrow=True)
FPC_7519 = Batch(0x44, 3_600_000, None, narrow=False)


def decode_table(table: bytes) -> list[Waveform]:
    """Decodes a waveform table: twelve groups of two pairs of phases, for four kinds of pixel."""
    waveforms: list[list[tuple[int, float]]] = [[], [], [], []]
    for group in range(12):
        *pairs, repeats = table[60 + 7 * group : 67 + 7 * group]
        hertz = 25 * (table[144 + group // 2] >> (0 if group % 2 else 4) & 15)
        phases = [(0, pairs[0]), (1, pairs[1])] * (pairs[2] + 1)
        phases += [(2, pairs[3]), (3, pairs[4])] * (pairs[5] + 1)
        for phase, frames in phases * (repeats + 1):
            if frames and not hertz:
                raise PanelMisuseError(f"SSD1680: group {group} has no frame rate")
            for kind, waveform in enumerate(waveforms if frames else ()):
                level = table[12 * kind + group] >> 6 - 2 * phase & 3
                waveform.append((_LEVELS[level], frames * 1e6 / hertz))
    return list(waveforms)


class Ssd1680(Controller):
    BUSY_LEVEL = True

    def __init__(self, fitting: Fitting, batch: Batch) -> None:
        super().__init__(fitting)
        self._batch = batch
        noise = np.random.default_rng(0).integers(0, 2, (2, GATES, _SOURCES), np.uint8)
        self._memories = {NEW_PICTURE: noise[0], OLD_PICTURE: noise[1]}
        self._waveforms: list[Waveform] | None = None
        self._has_voltages = False  # they are loaded with a built-in waveform

    def power_off(self) -> None:
        super().power_off()
        self._waveforms, self._has_voltages = None, False

    def reply(self, command: int) -> int:
        return self._batch.user_id if command == USER_ID else 0xFF

    def _obey(self, command: int, data: bytes) -> None:
        if command in self._memories:
            self._write(command, data)
            return
        self._store(command, data, [_SIZES[command]] if command in _SIZES else [])
        if command == SOFT_RESET:
            self.power_off()
            self._stay_busy(_SOFT_RESET_US)
        elif command == DEEP_SLEEP and data[0]:
            self.power_off()
            self.asleep = True
        elif command == TABLE:
            self._waveforms = decode_table(data)
        elif command == ACTIVATE:
            self._activate(self._registers.get(SEQUENCE, b"\xff")[0])

    def _write(self, memory: int, data: bytes) -> None:
        """Writes to the picture memory.

        The address runs along X and then Y, and wraps inside the window.
        """
        get = self._registers.get
        mode = get(ENTRY_MODE, b"\x03")[0]
        if mode & 4:
            raise PanelMisuseError("SSD1680: counting along Y first is not modelled")
        y_range = np.frombuffer(get(Y_RANGE, b"\x00\x00\x27\x01"), "<u2").tolist()
        xs, ys = (
            np.arange(first, last + step, step)
            for (first, last), step in (
                (get(X_RANGE, b"\x00\x15"), 1 if mode & 1 else -1),
                (y_range, 1 if mode & 2 else -1),
            )
        )
        x, y = get(X_COUNTER, b"\0")[0], int.from_bytes(get(Y_COUNTER, b"\0"), "little")
        if x not in xs or y not in ys:
            raise PanelMisuseError("SSD1680: the address counter is outside its window")
        start = ys.tolist().index(y) * len(xs) + xs.tolist().index(x)
        rows, columns = np.divmod(start + np.arange(len(data) + 1), len(xs))
        rows, columns = ys[rows % len(ys)], xs[columns]
        cells = self._memories[memory].reshape(GATES, -1, 8)
        cells[rows[:-1], columns[:-1]] = self._bits(data).reshape(-1, 8)
        self._registers[X_COUNTER] = bytes([columns[-1]])
        self._registers[Y_COUNTER] = int(rows[-1]).to_bytes(2, "little")

    def _activate(self, sequence: int) -> None:
        batch = self._batch
        if sequence & _SUPPLY_ON:
            self._supply(True, _SUPPLY_ON_US)
        if sequence & _LOAD_TABLE:
            if self._registers.get(SENSOR) != b"\x80":
                raise PanelMisuseError("SSD1680: the MagTag has no outer temperature sensor")
            fast_us = batch.fast_us if sequence & _MODE_2 else None
            self._waveforms = differential(fast_us) if fast_us else flashing(batch.full_us)
            self._has_voltages = True
        if sequence & _DISPLAY:
            self._display()
        if sequence & _SUPPLY_OFF:
            self._supply(False, _SUPPLY_OFF_US)

    def _display(self) -> None:
        if self._waveforms is None or not self._has_voltages:
            raise PanelMisuseError("SSD1680: a refresh before a waveform and its voltages")
        if self._registers.get(GATE_SETUP, b"\x27\x01\x00") != b"\x27\x01\x00":
            raise PanelMisuseError("SSD1680: other gate orders are not modelled")
        options, sources = self._registers.get(SOURCE_SETUP, (0, 0x80 * self._batch.narrow))
        if options:
            raise PanelMisuseError("SSD1680: inverting or bypassing a memory is not modelled")
        first = 0 if sources & 0x80 else _FIRST_WIRED_SOURCE
        choices = 2 * self._memories[OLD_PICTURE] + self._memories[NEW_PICTURE]
        self._refresh(choices[:, first : first + HEIGHT], self._waveforms)
