"""One description for each unit that a board can make: ids, pins, chips and abilities.

Firmware, installer, self-test, simulator and wiring diagrams all read these.
"""


class Description:
    key = ""  # as in `--board`
    name = ""
    board_id = ""  # of its CircuitPython build
    usb_id = (0, 0)
    generic_build = False  # other products have the same ids, so only its chips identify it
    kind = ""  # "pad", "lcd" or "eink"
    pins: "dict[str, str]" = {}  # job: name in `board`
    chips: "dict[str, tuple[str, int]]" = {}  # job: part and I2C address
    can: "tuple[str, ...]" = ()  # "backlight", "sound", "lights", "switch_off"
    cell_mah = 0
    driver = ("", "")  # its Board class: the module in this package, and the name
    modules: "tuple[str, ...]" = ()  # of this package, that not every unit needs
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
    modules: "tuple[str, ...]" = ("feather", "glass", "touch", "gauge")
    libraries: "tuple[str, ...]" = (
        "adafruit_ft5336",
        "adafruit_hx8357",
        "adafruit_lc709203f",
        "adafruit_max1704x",
    )


class FeatherTable(FeatherPad):
    kind = "lcd"
    pins = dict(FeatherPad.pins, piezo="A0")
    chips = dict(FeatherPad.chips, motion=("LIS3DH", 0x18), eeprom=("24LC32", 0x50))
    can = ("backlight", "sound")
    cell_mah = 2500
    driver = ("lcd", "LcdBoard")
    modules = FeatherPad.modules + ("lcd", "table", "motion", "eeprom")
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
    modules = ("eink", "epaper", "epaper_chips", "epaper_stock", "table", "motion", "eeprom")
    libraries = ("adafruit_lis3dh",)


# For each kind, the first is the usual one.
DESCRIPTIONS = (FeatherPad(), FeatherTable(), MagTagTable())


def describe(kind: str, board: "str | None" = None) -> Description:
    """`board` is a key, or None for the usual board of that kind."""
    for description in DESCRIPTIONS:
        if description.kind == kind and board in (None, description.key):
            return description
    if board is None:
        raise ValueError("no such kind of unit: %r" % kind)
    raise ValueError("no board %r makes a unit of the kind %r" % (board, kind))


def for_role(board_id: str, role: str) -> "Description | None":
    """What the board with that CircuitPython build makes as "pad" or "table", if anything."""
    for description in DESCRIPTIONS:
        if description.board_id == board_id and (description.kind == "pad") == (role == "pad"):
            return description
    return None
