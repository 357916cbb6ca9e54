"""One description for each unit that a board can make: ids, pins, chips and abilities.

Firmware, installer, self-test, simulator and wiring diagrams all read these.
"""

_TABLE_MODULES = ("table", "accelerometer", "lis3dh", "eeprom")  # of the Adafruit table units


class Description:
    key = ""  # as in `--board`
    name = ""
    board_id = ""  # of its CircuitPython build
    usb_id = (0, 0)
    generic_build = False  # other products have the same ids, so only its chips identify it
    chip_ids: "dict[str, tuple[int, int]]" = {}  # job: a register and what it always reads
    kind = ""  # "pad", "lcd" or "eink"
    pins: "dict[str, str]" = {}  # job: name in `board`
    chips: "dict[str, tuple[str, int]]" = {}  # job: part and I2C address
    can: "tuple[str, ...]" = ()  # "backlight", "sound", "lights", "switch_off"
    cell_mah = 0
    driver = ("", "")  # its Board class: the module in boards/, and the class name
    modules: "tuple[str, ...]" = ()  # of boards/, chips/ and store/, that not every unit needs
    libraries: "tuple[str, ...]" = ()

    def has(self, ability_or_chip: str) -> bool:
        return ability_or_chip in self.can or ability_or_chip in self.chips

    def address(self, chip: str) -> int:
        return self.chips[chip][1]

    def addresses(self) -> "dict[str, int]":
        return {job: chip[1] for job, chip in self.chips.items()}


class FeatherPad(Description):
    key = "feather"
    name = "Feather ESP32-S3"
    board_id = "adafruit_feather_esp32s3_4mbflash_2mbpsram"
    usb_id = (0x239A, 0x811C)
    kind = "pad"
    pins = {
        "display_clock": "SCK",
        "display_data": "MOSI",
        "display_select": "D9",
        "display_command": "D10",
        "i2c_clock": "SCL",
        "i2c_data": "SDA",
        "i2c_power": "I2C_POWER",
        "backlight": "D11",
        "button": "D12",
    }
    chips = {
        "touch": ("FT5336", 0x38),
        "gauge": ("MAX17048", 0x36),
        "old_gauge": ("LC709203F", 0x0B),
    }
    can: "tuple[str, ...]" = ("backlight",)
    cell_mah = 1200
    driver = ("feather", "FeatherBoard")
    modules: "tuple[str, ...]" = ("feather", "touch_lcd", "touch", "gauge")
    libraries: "tuple[str, ...]" = (
        "adafruit_ft5336",
        "adafruit_hx8357",
        "adafruit_lc709203f",
    )


class FeatherTable(FeatherPad):
    kind = "lcd"
    pins = dict(FeatherPad.pins, piezo="A0")
    chips = dict(FeatherPad.chips, motion=("LIS3DH", 0x18), eeprom=("24LC32", 0x50))
    can = ("backlight", "sound")
    cell_mah = 2500
    driver = ("lcd", "LcdBoard")
    modules = FeatherPad.modules + ("lcd",) + _TABLE_MODULES
    libraries = FeatherPad.libraries + ("adafruit_lis3dh",)


class MagTagTable(Description):
    key = "magtag"
    name = "MagTag"
    board_id = "adafruit_magtag_2.9_grayscale"
    usb_id = (0x239A, 0x80E6)
    kind = "eink"
    pins = {
        "i2c_clock": "SCL",
        "i2c_data": "SDA",
        "display_clock": "EPD_SCK",
        "display_data": "EPD_MOSI",
        "display_select": "EPD_CS",
        "display_command": "EPD_DC",
        "display_reset": "EPD_RESET",
        "display_busy": "EPD_BUSY",
        "button_a": "BUTTON_A",
        "button_b": "BUTTON_B",
        "button_c": "BUTTON_C",
        "button_d": "BUTTON_D",
        "lights": "NEOPIXEL",
        "lights_power": "NEOPIXEL_POWER",
        "speaker": "SPEAKER",
        "speaker_enable": "SPEAKER_ENABLE",
        "battery": "BATTERY",
    }
    chips = {"motion": ("LIS3DH", 0x19), "eeprom": ("24LC32", 0x50)}
    can = ("sound", "lights")
    cell_mah = 420
    driver = ("eink", "EinkBoard")
    modules = ("eink", "epaper", "epaper_chips", "epaper_layers", "epaper_stock") + _TABLE_MODULES
    libraries = ("adafruit_lis3dh",)


class WavesharePad(Description):
    key = "waveshare"
    name = "Waveshare ESP32-S3-Touch-LCD-3.5"
    board_id = "yd_esp32_s3_n16r8"
    usb_id = (0x303A, 0x8166)
    generic_build = True
    chip_ids = {"gauge": (0x03, 0x4A), "motion": (0x00, 0x05)}
    kind = "pad"
    pins = {
        "display_clock": "GPIO5",
        "display_data": "GPIO1",
        "display_command": "GPIO3",
        "i2c_clock": "GPIO7",
        "i2c_data": "GPIO8",
        "backlight": "GPIO6",
        "button": "GPIO0",
        "sound_main_clock": "GPIO12",
        "sound_bit_clock": "GPIO13",
        "sound_word_select": "GPIO15",
        "sound_data": "GPIO16",
    }
    chips = {
        "touch": ("FT6336", 0x38),
        "gauge": ("AXP2101", 0x34),
        "expander": ("TCA9554", 0x20),
        "motion": ("QMI8658", 0x6B),
        "codec": ("ES8311", 0x18),
    }
    can: "tuple[str, ...]" = ("backlight", "switch_off")
    cell_mah = 1200
    driver = ("waveshare", "WaveshareBoard")
    modules: "tuple[str, ...]" = ("waveshare", "touch_lcd", "touch", "axp2101", "power_key")


class WaveshareTable(WavesharePad):
    kind = "lcd"
    can = ("backlight", "switch_off", "sound")
    cell_mah = 2500
    driver = ("waveshare_table", "WaveshareTableBoard")
    modules = WavesharePad.modules + (
        "waveshare_table",
        "accelerometer",
        "qmi8658",
        "es8311",
        "drive_journal",
    )


# For each kind, the first is the usual one.
DESCRIPTIONS = (FeatherPad(), FeatherTable(), MagTagTable(), WavesharePad(), WaveshareTable())


def describe(kind: str, board: "str | None" = None) -> Description:
    """The description of a "pad", "lcd" or "eink" unit.

    `board` is its key, or None for the usual one.
    """
    for description in DESCRIPTIONS:
        if description.kind == kind and board in (None, description.key):
            return description
    if board is None:
        raise ValueError("no such kind of unit: %r" % kind)
    raise ValueError("no board %r makes a unit of the kind %r" % (board, kind))


def for_role(board_id: str, role: str) -> "Description | None":
    """The description of the board with that CircuitPython id as a "pad" or "table", or None."""
    for description in DESCRIPTIONS:
        if description.board_id == board_id and (description.kind == "pad") == (role == "pad"):
            return description
    return None
