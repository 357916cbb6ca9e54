import pytest

from sketchglass_host.sim.probes import Change
from support.bare import LCD, reach

BUSY_FOR_2_MS_IN_10 = """
import microcontroller
while True:
    microcontroller.delay_us(1870)
    time.sleep(0.008)
"""
KEYS = """
    import board, keypad, supervisor, time
    keys = keypad.Keys([board.D12], value_when_pressed=False, interval=0.005)
"""


def test_ticks_wrap_after_65_seconds(bare):
    code = """
        import supervisor, time
        time.sleep(65 - time.monotonic())
        before = supervisor.ticks_ms()
        time.sleep(1)
        after = supervisor.ticks_ms()
    """
    _, unit = bare.run(code)
    assert unit.globals["before"] > 2**29 - 1000
    assert unit.globals["after"] < 1000


def test_a_press_during_a_blocking_refresh_keeps_its_true_time(bare):
    code = """
        display = adafruit_hx8357.HX8357(bus, width=480, height=320, auto_refresh=False)
        start = supervisor.ticks_ms()
        display.refresh()
        events = [keys.events.get() for _ in range(len(keys.events))]
    """
    world, unit = bare.start(LCD, KEYS, code)
    start = reach(world, unit, "start")
    world.after(100, unit.press)
    world.after(150, unit.release)
    pressed, released = reach(world, unit, "events")
    assert (pressed.pressed, released.released) == (True, True)
    assert 100 <= pressed.timestamp - start <= 106
    assert 150 <= released.timestamp - start <= 156


def test_a_press_shorter_than_the_debounce_is_lost(bare):
    world, unit = bare.run(KEYS.replace("interval=", "debounce_threshold=3, interval="))
    for held_ms in 8, 20:
        unit.press()
        world.run(held_ms)
        unit.release()
        world.run(50)
    assert [event.pressed for event in unit.globals["keys"].events._events] == [True, False]


def test_probes_tell_busy_from_idle(bare):
    world, unit = bare.start("import time\ngo = 1\n" + BUSY_FOR_2_MS_IN_10)
    reach(world, unit, "go")
    events = []
    unit.watch(events.append)
    world.run(1000)
    states = [event for event in events if isinstance(event, Change) and event.name == "cpu"]
    pairs = zip(states, states[1:], strict=False)
    busy_us = sum(b.time_us - a.time_us for a, b in pairs if a.value == "busy")
    assert busy_us == pytest.approx(200_000, abs=4000)


def test_run_until_gives_up_at_its_time(bare):
    world, _ = bare.start("1 / 0")
    with pytest.raises(TimeoutError, match="ZeroDivisionError"):
        world.run_until(lambda: False, 3000)
    assert world.now_ms == 3000
