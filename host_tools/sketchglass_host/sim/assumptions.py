"""Every duration that the simulator assumes. None has been measured on a board."""

from dataclasses import dataclass, fields, replace


@dataclass(frozen=True)
class Assumptions:
    """How long the board's operations are assumed to take.

    A larger value always means a slower board.
    """

    # Processor work, on an ESP32-S3 at 240 MHz. costs/rates.py has the proportions.
    pass_us: float = 2000  # a pass of about 1,300 bytecodes; all Python is charged in proportion
    poll_us: float = 100  # sleeping and waking
    call_us: float = 10  # reading a clock, key queue or flag
    pixel_us: float = 1.3  # of a displayio refresh, besides its bytes
    bitmap_pixel_us: float = 0.33  # of fill_region; the other functions are in proportion
    compile_byte_us: float = 20  # of a module that is imported as source
    collect_us: float = 95_000  # garbage collection of rates.COLLECT_INSTRUCTIONS instructions

    # Parts.
    touch_period_us: float = 12_500  # between two touch reports
    eeprom_write_us: float = 5000  # one page
    flash_read_byte_us: float = 0.25
    flash_sector_us: float = 45_000  # rewriting a sector of the drive
    nvm_read_us: float = 2000  # any access
    nvm_write_us: float = 120_000
    radio_start_us: float = 50_000
    radio_delay_us: float = 1000  # of a packet, besides its time on air
    epaper_call_us: float = 380_000  # CircuitPython's blocking refresh()
    epaper_busy_us: float = 3_500_000  # its waveform; all others stretch in proportion
    bootloader_us: float = 300_000  # from a reset until CircuitPython starts

    # Last, so that the others keep their places as arguments.
    transaction_us: float = 25  # on SPI, besides its bytes; a guess
    load_byte_us: float = 6  # of a precompiled module

    def scaled(self, factor: float) -> "Assumptions":
        """A copy in which everything takes `factor` times as long."""
        return replace(self, **{f.name: getattr(self, f.name) * factor for f in fields(self)})
