"""Every pin and I2C address. The boards, the wiring diagrams and their tests all read this."""

FEATHER_ID = "adafruit_feather_esp32s3_4mbflash_2mbpsram"
MAGTAG_ID = "adafruit_magtag_2.9_grayscale"

PAD_PINS = {
    "display_clock": "SCK",
    "display_data": "MOSI",
    "display_select": "D9",
    "display_command": "D10",
    "i2c_clock": "SCL",
    "i2c_data": "SDA",
    "backlight": "D11",
    "button": "D12",
}
LCD_PINS = dict(PAD_PINS, piezo="A0")
EINK_PINS = {
    "i2c_clock": "SCL",
    "i2c_data": "SDA",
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

PAD_ADDRESSES = {"touch": 0x38, "gauge": 0x36, "old_gauge": 0x0B}
LCD_ADDRESSES = dict(PAD_ADDRESSES, motion=0x18, eeprom=0x50)
EINK_ADDRESSES = {"motion": 0x19, "eeprom": 0x50}
