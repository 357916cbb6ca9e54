"""The e-ink controller of MagTags until July 2025, in its black-and-white mode.

The length of its built-in waveform is assumed, from what other users report.
"""

import numpy as np

from .epaper import HEIGHT, REST, TO_BLACK, TO_WHITE, Waveform
from .epaper_controller import GATES, Controller, Fitting, PanelMisuseError, flashing

PANEL_SETUP, VOLTAGES, SUPPLY_OFF, SUPPLY_ON, BOOSTER, DEEP_SLEEP = 0, 1, 2, 4, 6, 7
OLD_PICTURE, REFRESH, NEW_PICTURE, COMMON_TABLE, FRAME_RATE = 0x10, 0x12, 0x13, 0x20, 0x30
DATA_SETUP, RESOLUTION, COMMON_VOLTAGE = 0x50, 0x61, 0x82
TABLES = 0x24, 0x22, 0x23, 0x21  # black stays, black to white, white to black, white stays
_SIZES = {PANEL_SETUP: (1, 2), VOLTAGES: (5,), SUPPLY_OFF: (0,), SUPPLY_ON: (0,), BOOSTER: (3,)}
_SIZES |= {DEEP_SLEEP: (1,), REFRESH: (0,), COMMON_TABLE: (42, 44), FRAME_RATE: (1,)}
_SIZES |= {DATA_SETUP: (1,), RESOLUTION: (3,), COMMON_VOLTAGE: (1,)}
_SIZES |= dict.fromkeys(TABLES, (42,))
# The bits of PANEL_SETUP.
_OWN_TABLES, _BLACK_AND_WHITE, _SCAN_UP, _SHIFT_RIGHT = 0x20, 0x10, 0x08, 0x04
_HERTZ = {0x39: 200, 0x3A: 100, 0x3B: 67, 0x3C: 50, 0x3D: 40, 0x3E: 33, 0x3F: 29}
_SUPPLY_ON_US, _SUPPLY_OFF_US, _FULL_US = 97_000, 40_000, 3_250_000
_LEVELS = REST, TO_BLACK, TO_WHITE, REST  # ground, VDH, VDL, floating


def decode_table(table: bytes, hertz: int) -> Waveform:
    """Decodes a waveform table: seven groups, each with four phases' levels, frames and a repeat
    count.
    """
    waveform = []
    for at in range(0, 42, 6):
        levels, *frames, runs = table[at : at + 6]
        waveform += [
            (_LEVELS[levels >> 6 - 2 * phase & 3], count * 1e6 / hertz)
            for phase, count in enumerate(frames)
        ] * runs
    return waveform


class Il0373(Controller):
    BUSY_LEVEL = False

    def __init__(self, fitting: Fitting) -> None:
        super().__init__(fitting)
        noise = np.random.default_rng(0).integers(0, 2, (2, GATES * HEIGHT), np.uint8)
        self._memories = {NEW_PICTURE: noise[0], OLD_PICTURE: noise[1]}

    def _obey(self, command: int, data: bytes) -> None:
        if command in self._memories:
            if self._registers.get(RESOLUTION) != b"\x80\x01\x28":
                raise PanelMisuseError("IL0373: the resolution is not 128 by 296")
            self._memories[command][: 8 * len(data)] = self._bits(data)
            return
        self._store(command, data, _SIZES.get(command, ()))
        if command == SUPPLY_ON:
            self._supply(True, _SUPPLY_ON_US)
        elif command == SUPPLY_OFF:
            self._supply(False, _SUPPLY_OFF_US)
        elif command == DEEP_SLEEP and data == b"\xa5":
            self.power_off()
            self.asleep = True
        elif command == REFRESH:
            self._display()

    def _display(self) -> None:
        setup = self._registers.get(PANEL_SETUP, b"\x0f")[0]
        if not setup & _BLACK_AND_WHITE:
            raise PanelMisuseError("IL0373: this glass has no red")
        choices = 2 * self._memories[OLD_PICTURE] + self._memories[NEW_PICTURE]
        if not self._registers.get(DATA_SETUP, b"\xd7")[0] & 0x10:  # then 1 is black
            choices = 3 - choices
        gates, sources = (1 if setup & bit else -1 for bit in (_SCAN_UP, _SHIFT_RIGHT))
        waveforms = self._own_waveforms() if setup & _OWN_TABLES else flashing(_FULL_US)
        self._refresh(choices.reshape(GATES, HEIGHT)[::gates, ::sources], waveforms)

    def _own_waveforms(self) -> list[Waveform]:
        registers = self._registers
        if not {*TABLES, COMMON_TABLE, VOLTAGES, COMMON_VOLTAGE} <= registers.keys():
            raise PanelMisuseError("IL0373: a refresh before its five tables and its voltages")
        hertz = _HERTZ[registers.get(FRAME_RATE, b"\x3c")[0]]
        return [decode_table(registers[table], hertz) for table in TABLES]
