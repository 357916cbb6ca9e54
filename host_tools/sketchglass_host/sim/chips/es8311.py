"""A model of the ES8311 audio codec, with the registers that decide whether a tone is heard."""

from collections.abc import Callable

from .i2c_chip import RegisterChip

RESET, CLOCKS, VOLUME = 0x00, 0x01, 0x32
AFTER_RESET = {RESET: 0x1F, 0x03: 0x10, 0x04: 0x10, 0x0D: 0xFC, 0x12: 0x02, 0x13: 0x40}
# Register: the bits that matter, and what they must be.
NEEDED = {
    RESET: (0xDF, 0x80),  # running, and clocked by the processor
    CLOCKS: (0xB5, 0x35),  # from the main clock pin, into the converter
    0x02: (0xF8, 0x00),  # which is 256 times the sample rate
    0x05: (0x0F, 0x00),
    0x09: (0x5F, 0x0C),  # 16 bits in I2S's format
    0x0D: (0xFF, 0x01),  # the analogue part, the converter and the output have power
    0x12: (0x02, 0x00),
    0x13: (0x10, 0x10),
    0x31: (0x60, 0x00),  # not muted
}
RATES_HZ = range(7900, 64001)


class Es8311(RegisterChip):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self.power_on()

    def power_on(self) -> None:
        self.registers[:] = bytes(AFTER_RESET.get(register, 0) for register in range(256))

    def plays(self, sample_rate: int) -> bool:
        set_up = all(self.registers[at] & mask == value for at, (mask, value) in NEEDED.items())
        return set_up and self.registers[VOLUME] > 0 and sample_rate in RATES_HZ
