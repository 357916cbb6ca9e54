"""Diagrams, pages and firmware agree on every pin, and the boards have those pins."""

import re
from html import unescape
from importlib.metadata import distribution

import pytest
import yaml
from PIL import Image

from sketchglass.boards.descriptions import describe
from sketchglass_hardware import HARDWARE, UNITS, wiring

BOARD_IDS = {unit: board.board_id for unit, board in wiring.BOARDS.items()}
# The far end of each signal, as the diagrams name it.
ENDS = {
    ("Wing", "display clock"): "display_clock",
    ("Wing", "display data"): "display_data",
    ("Wing", "display select"): "display_select",
    ("Wing", "display command"): "display_command",
    ("Wing", "touch clock"): "i2c_clock",
    ("Wing", "touch data"): "i2c_data",
    ("Wing", "LITE pad"): "backlight",
    ("Switch", "one leg"): "button",
    ("Second switch", "one leg"): "button",
    ("Piezo", "red"): "piezo",
}


def gpio_numbers(board_id):
    """Each pin name of the board, with its GPIO, from CircuitPython's own stubs."""
    path = f"board_definitions/{board_id}/__init__.pyi"
    stub = distribution("circuitpython-stubs").locate_file(path).read_text()
    found = re.findall(r"^(\w+): microcontroller\.Pin +# GPIO(\d+)", stub, re.MULTILINE)
    return {name: int(number) for name, number in found}


def wires(unit):
    """Both ends of every wire in the stored diagram, each as (part, pin)."""
    harness = yaml.safe_load((HARDWARE / "wiring" / f"{unit}.yml").read_text("utf-8"))
    for start, _, end in harness["connections"]:
        sides = [[(part, pin) for pin in used] for part, used in (start | end).items()]
        yield from zip(*sides, strict=True)


@pytest.mark.parametrize("unit", UNITS)
def test_every_pin_is_on_the_board_and_has_one_job(unit):
    on_board, used = gpio_numbers(BOARD_IDS[unit]), list(wiring.PINS[unit].values())
    assert set(used) <= on_board.keys()
    assert len({on_board[name] for name in used}) == len(used)


@pytest.mark.parametrize("unit", wiring.DIAGRAMS)
def test_buttons_are_on_pins_that_can_wake_the_chip(unit):
    on_board = gpio_numbers(BOARD_IDS[unit])
    buttons = [pin for role, pin in wiring.PINS[unit].items() if role.startswith("button")]
    assert buttons and all(0 < on_board[pin] <= 21 for pin in buttons)


@pytest.mark.parametrize("unit", ["pad", "lcd"])
def test_the_wings_own_traces_are_respected(unit):
    pin = wiring.PINS[unit]
    assert [pin[role] for role in wiring.ON_THE_WING] == ["SCK", "MOSI", "D9", "D10", "SCL", "SDA"]
    card_and_touch_interrupt = {"D5", "MISO", "D6"}
    assert not card_and_touch_interrupt & set(pin.values())


@pytest.mark.parametrize("unit", UNITS)
def test_i2c_addresses_do_not_clash(unit):
    addresses = list(wiring.ADDRESSES[unit].values())
    assert len(set(addresses)) == len(addresses)
    assert all(0x08 <= address <= 0x77 for address in addresses)


@pytest.mark.parametrize("unit", ["pad", "lcd"])
def test_the_diagram_takes_each_signal_to_the_pin_that_the_firmware_uses(unit):
    drawn = {
        (ENDS[far], near[1])
        for ends in wires(unit)
        for near, far in (ends, ends[::-1])
        if near[0] == "Feather" and far in ENDS
    }
    assert drawn == set(wiring.PINS[unit].items())


@pytest.mark.parametrize("unit", wiring.DIAGRAMS)
def test_the_stored_diagram_is_up_to_date(unit):
    source = HARDWARE / "wiring" / f"{unit}.yml"
    assert source.read_text("utf-8") == wiring.harness_yaml(unit), "run `make hardware`"
    picture = unescape(source.with_suffix(".svg").read_text("utf-8"))
    labels = {label.strip() for label in re.findall(r">([^<]+)</text>", picture)}
    ends = {f"{part}:{pin}" for both in wires(unit) for part, pin in both}
    assert {label for label in labels if ":" in label} == ends
    chips = wiring.ADDRESSES[unit].items()
    addresses = {f"{address:#04x}" for chip, address in chips if "gauge" not in chip}
    assert set(re.findall(r"at (0x\w\w)", picture)) == addresses


def test_nothing_hangs_on_the_feathers_own_stemma_socket_which_the_switch_does_not_cut():
    plugged = {part for ends in wires("lcd") for part, pin in ends if pin.startswith("QT")}
    assert plugged == {"EEPROM", "Accelerometer"}


def test_the_soldering_picture_labels_the_firmwares_pins():
    with Image.open(HARDWARE / "images" / "soldering.png") as picture:
        labelled = dict(re.findall(r"(\w+): (\w+)", picture.text["Labels"]))
    assert labelled == {describe("lcd").pins[role]: role for role in wiring.SOLDERED}
