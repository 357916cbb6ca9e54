"""The chip models, under Adafruit's own drivers."""

import math
from importlib.util import find_spec
from pathlib import Path

import pytest

from sketchglass_host.sim.probes import TouchRead, TouchReady
from support.bare import I2C, reach

TOUCH = """
    import adafruit_ft5336
    touch = adafruit_ft5336.Adafruit_FT5336(i2c, {})
    while True:
        points = [point[:2] for point in touch.points]
        time.sleep(0.002)
"""
MOTION = """
    import adafruit_lis3dh
    chip = adafruit_lis3dh.LIS3DH_I2C(i2c, address={})
    chip.range = adafruit_lis3dh.RANGE_4_G
    felt = []
    while True:
        felt.append([value / 9.806 for value in chip.acceleration])
        time.sleep(0.01)
"""


@pytest.mark.parametrize(
    ("kind", "flags", "fault", "read"),
    [
        ("pad", "invert_x=True, swap_xy=True", None, (10, 20)),
        ("lcd", "", None, (10, 20)),
        ("lcd", "", "touch rotated", (309, 459)),
        ("lcd", "", "touch mirrored", (309, 20)),
        ("lcd", "", "touch turned", (20, 309)),
    ],
)
def test_touch_reaches_the_driver(bare, kind, flags, fault, read):
    world, unit = bare.start(I2C, TOUCH.format(flags), kind=kind)
    if fault:
        unit.inject(fault)
    assert reach(world, unit, "points") == []
    unit.touch([(10, 20), (200, 300)])
    world.run(20)
    assert len(unit.globals["points"]) == 2
    assert unit.globals["points"][0] == read


def test_touch_is_sampled_at_the_chips_own_rate(bare):
    world, unit = bare.start(I2C, TOUCH.format(""))
    reach(world, unit, "points")
    events = []
    unit.watch(events.append)
    for step in range(250):
        unit.touch([(step, step)])
        world.run(1)
    world.run(30)
    ready = [event.time_us for event in events if isinstance(event, TouchReady)]
    assert len(ready) in (20, 21)
    assert [event.ready_us for event in events if isinstance(event, TouchRead)] == ready


def test_a_scan_finds_what_is_fitted(bare):
    world, unit = bare.start(I2C, "i2c.try_lock()\nwhile 1:\n  found = i2c.scan()\n  time.sleep(0)")
    assert reach(world, unit, "found") == [0x18, 0x36, 0x38, 0x50]
    unit.use_old_gauge()
    unit.inject("resistive wing")
    unit.unplug("eeprom")
    world.run(20)
    assert unit.globals["found"] == [0x0B, 0x18, 0x48]


def test_the_accelerometer_feels_a_turn_take_time_and_a_shake_pass(bare):
    world, unit = bare.start(I2C, MOTION.format(0x18))
    felt = reach(world, unit, "felt")
    world.run(50)
    assert felt[-1] == pytest.approx([0, 1, 0], abs=0.06)
    unit.turn_over()
    world.run(305)
    assert felt[-1] == pytest.approx([1, 0, 0], abs=0.2)
    world.run(400)
    assert felt[-1] == pytest.approx([0, -1, 0], abs=0.06)
    assert max(math.hypot(*g) for g in felt[1:]) < 1.3  # the first is from the old range
    unit.shake()
    world.run(1000)
    assert max(math.hypot(*g) for g in felt) > 2
    assert felt[-1] == pytest.approx([0, -1, 0], abs=0.06)


def test_picking_the_magtag_up_tilts_it(bare):
    world, unit = bare.start(I2C, MOTION.format(0x19), kind="eink")
    felt = reach(world, unit, "felt")
    world.run(50)
    standing = felt[-1]
    unit.pick_up()
    world.run(600)
    assert felt[-1][2] < standing[2] - 0.4
    unit.put_down()
    world.run(600)
    assert felt[-1] == pytest.approx(standing, abs=0.05)


@pytest.mark.parametrize("driver", ["max1704x.MAX17048", "lc709203f.LC709203F"])
def test_both_gauges_report_the_cell(bare, driver):
    code = f"""
        import adafruit_{driver.split(".")[0]}
        gauge = adafruit_{driver}(i2c)
        cell = gauge.cell_voltage, gauge.cell_percent
    """
    # Units read the MAX17048 without Adafruit's driver, which here checks our model of the chip.
    packages = Path(find_spec("adafruit_max1704x").origin).parent
    sources = [packages / "adafruit_max1704x.py", *packages.glob("adafruit_register/*.py")]
    files = {f"lib/{path.relative_to(packages).as_posix()}": path.read_bytes() for path in sources}
    world, unit = bare.start(I2C, code, files=files)
    if "LC" in driver:
        unit.use_old_gauge()
    unit.cell_percent = 5
    assert reach(world, unit, "cell") == pytest.approx((3.5, 5), abs=0.001)


def test_an_eeprom_write_wraps_in_its_page_and_keeps_the_chip_deaf_for_5_ms(bare):
    code = """
        i2c.try_lock()
        i2c.writeto(0x50, b"\\0\\x3eabcd")
        start = time.monotonic_ns()
        while not i2c.probe(0x50):
            pass
        deaf_ms = (time.monotonic_ns() - start) / 1e6
        page = bytearray(33)
        i2c.writeto_then_readfrom(0x50, b"\\0\\x20", page)
    """
    _, unit = bare.run(I2C, code)
    assert unit.globals["page"] == b"cd" + b"\xff" * 28 + b"ab\xff"
    assert unit.globals["deaf_ms"] == pytest.approx(5, abs=0.2)
    assert unit.eeprom.page_writes[:3] == [0, 1, 0]


def test_a_cut_while_the_eeprom_programs_garbles_that_whole_page(bare):
    world, unit = bare.run(I2C, "i2c.try_lock()\ni2c.writeto(0x50, b'\\0\\x20a')")
    assert unit.eeprom.busy
    unit.power_off()
    data = unit.eeprom.data
    assert len(set(data[32:64])) > 16
    assert set(data[:32] + data[64:]) == {0xFF}


def test_the_magtags_lights_and_speaker_need_their_power_pins(bare):
    code = """
        import analogio, board, digitalio, neopixel_write, pwmio, time
        def output(pin, value):
            line = digitalio.DigitalInOut(pin)
            line.switch_to_output(value)
            return line
        power, enable = output(board.NEOPIXEL_POWER, True), output(board.SPEAKER_ENABLE, False)
        data = output(board.NEOPIXEL, False)
        pwmio.PWMOut(board.SPEAKER, duty_cycle=32768, frequency=440)
        neopixel_write.neopixel_write(data, bytes(range(12)))
        volts = analogio.AnalogIn(board.BATTERY).value / 65535 * 3.3 * 2
        time.sleep(1)
        power.value, enable.value = False, True
        neopixel_write.neopixel_write(data, b"\\1\\2\\3")
    """
    world, unit = bare.start(code, kind="eink")
    unit.cell_percent = 100
    assert reach(world, unit, "volts") == pytest.approx(4.2, abs=0.01)
    assert (unit.lights, unit.tone) == (None, 0)
    reach(world, unit, "done")
    assert (unit.lights, unit.tone) == (((0, 0, 0),) * 3 + ((2, 1, 3),), 440)
