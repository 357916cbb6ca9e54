"""The boards, as CircuitPython's board definitions describe them."""

from dataclasses import dataclass

from sketchglass.boards.descriptions import FeatherPad, MagTagTable, WavesharePad

VERSION = (10, 2, 1)
VERSION_TEXT = ".".join(map(str, VERSION))
BUILD_DATE = "2026-05-13"


@dataclass(frozen=True)
class BoardType:
    board_id: str
    name: str
    chip: str
    pins: dict[str, int]
    drive_kib: int = 960
    version: str = VERSION_TEXT

    @property
    def machine(self) -> str:
        return f"{self.name} with {self.chip}"

    @property
    def bluetooth(self) -> bool:
        return self.chip == "ESP32S3"

    @property
    def banner(self) -> str:
        return f"Adafruit CircuitPython {self.version} on {BUILD_DATE}; {self.machine}"

    def pin_name(self, number: int) -> str:
        return next(name for name, gpio in self.pins.items() if gpio == number)


def _pins(named: str, numbered: tuple[int, ...]) -> dict[str, int]:
    pairs = (pair.split("=") for pair in named.split())
    return {name: int(gpio) for name, gpio in pairs} | {f"D{gpio}": gpio for gpio in numbered}


FEATHER = BoardType(
    FeatherPad.board_id,
    "Adafruit Feather ESP32S3 4MB Flash 2MB PSRAM",
    "ESP32S3",
    _pins(
        """BUTTON=0 BOOT0=0 SDA=3 SCL=4 I2C_POWER=7 LED=13 L=13 NEOPIXEL=33 NEOPIXEL_POWER=21
        A0=18 A1=17 A2=16 A3=15 A4=14 A5=8 MOSI=35 SCK=36 MISO=37 RX=38 TX=39""",
        (0, *range(3, 19), *range(35, 40)),
    ),
)
MAGTAG = BoardType(
    MagTagTable.board_id,
    "Adafruit MagTag",
    "ESP32S2",
    _pins(
        """A1=18 AD1=18 LED=13 SPEAKER=17 SPEAKER_ENABLE=16 BOOT0=0 LIGHT=3 A3=3 SDA=33 SCL=34
        EPD_BUSY=5 EPD_RESET=6 EPD_DC=7 EPD_CS=8 EPD_MOSI=35 EPD_SCK=36 EPD_MISO=37
        BUTTON_A=15 BUTTON_B=14 BUTTON_C=12 BUTTON_D=11 VOLTAGE_MONITOR=4 BATTERY=4
        NEOPIXEL_POWER_INVERTED=21 NEOPIXEL_POWER=21 NEOPIXEL=1 ACCELEROMETER_INTERRUPT=9""",
        (1, *range(10, 16)),
    ),
)
GENERIC_S3 = BoardType(
    WavesharePad.board_id,
    "VCC-GND YD-ESP32-S3 (N16R8)",
    "ESP32S3",
    {f"GPIO{gpio}": gpio for gpio in (*range(19), 21, *range(35, 49))}
    | _pins("BOOT=0 TX=43 RX=44 NEOPIXEL=48", ()),
    drive_kib=11_968,
)
BUILDS = {build.board_id: build for build in (FEATHER, MAGTAG, GENERIC_S3)}
