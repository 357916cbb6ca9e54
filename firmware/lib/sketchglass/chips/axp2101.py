"""The AXP2101 power chip, which supplies the Waveshare, charges its battery and switches it off."""

from sketchglass.chips import CHIP_ERRORS, Chip

_STATUS, _MILLIVOLTS, _PERCENT = 0x00, 0x34, 0xA4
_CELL_PRESENT = 0x08

# Register, the bits to set, and their values. The charger is set as the maker's program sets it.
_SETUP = (
    (0x64, 0x07, 0x02),  # charge to 4.1 V
    (0x62, 0x1F, 0x08),  # at 200 mA
    (0x61, 0x0F, 0x02),  # an empty battery at 50 mA
    (0x63, 0x1F, 0x11),  # and stop at 25 mA
    (0x50, 0x1F, 0x10),  # the battery has no thermistor
    (0x30, 0x03, 0x01),
    (0x18, 0x01, 0x00),  # the factory program leaves the chip's watchdog running
    (0x27, 0x0F, 0x0C),  # its key cuts the power after 10 s, the longest that it offers
    (0x22, 0x03, 0x02),
    (0x41, 0x03, 0x03),  # remember that the key went down, or up
    (0x81, 0x04, 0x04),  # the maker's cure for flicker at low brightness
    (0x80, 0x1E, 0x00),  # the converters that the kit does not use; bit 0 is the 3.3 V supply
    (0x92, 0x1F, 0x1C),  # 3.3 V, 1.5 V and 2.8 V on the three regulators that are in use
    (0x96, 0x1F, 0x0A),
    (0x97, 0x1F, 0x17),
    (0x90, 0xFF, 0x31),
    (0x91, 0x01, 0x00),
)


class PowerChip(Chip):
    name = "gauge"
    has_cell = True  # as of the last reading

    def connect(self) -> None:
        register, expected = self.board.description.chip_ids["gauge"]
        if self.board.bus.read(self.address, register) != expected:
            raise ValueError("not an AXP2101")  # on another chip, these writes could do harm
        for register, mask, value in _SETUP:
            self.board.bus.change(self.address, register, mask, value)

    def read(self) -> "tuple[int, int] | None":
        """The battery's millivolts and percent.

        None if there is no battery or the chip does not answer.
        """
        if not (self.working or self.reconnect()):
            return None
        bus, address = self.board.bus, self.address
        try:
            self.has_cell = bus.read(address, _STATUS) & _CELL_PRESENT != 0
            high = bus.read(address, _MILLIVOLTS) & 0x1F
            millivolts = high << 8 | bus.read(address, _MILLIVOLTS + 1)
            percent = bus.read(address, _PERCENT)
        except CHIP_ERRORS as error:
            self.missed(error)
            return None
        self.succeeded()
        sound = self.has_cell and 2500 <= millivolts <= 5000
        return (millivolts, min(percent, 100)) if sound else None
