"""What to do about a failed check, which depends on how the unit is built."""

from sketchglass.boards.identity import THIS

_PINS = THIS.pins
_BUILT = {
    "bus": "Look for a solder bridge.",
    "touch": "Check the wing's ribbon and pins.",
    "gauge": "Is the battery plugged in?",
    "motion": "Check its cable.",
    "eeprom": "Check its cable.",
    "button": "Check its wires.",
    "screen": "Check the pins that join Feather and wing.",
    "backlight": "Check the wire from %s to LITE." % _PINS.get("backlight"),
    "sound": "Check the piezo between %s and GND." % _PINS.get("piezo"),
}
_OTHERWISE = {
    "magtag": {"sound": "The speaker is silent."},
    "waveshare": {
        "bus": "Unplug the camera's ribbon and anything in the rear socket.",
        "screen": "The picture is wrong.",
        "sound": "Check the speaker's plug.",
    },
}
_READY_MADE = "Switch it off and on. If it stays so, the board is faulty."


def advice(part: str) -> str:
    usual = _READY_MADE if THIS.generic_build else _BUILT[part]
    return _OTHERWISE.get(THIS.key, {}).get(part, usual)
