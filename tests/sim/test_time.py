import pytest

from sketchglass_host.sim import Assumptions
from sketchglass_host.sim.probes import Change
from support.bare import I2C, LCD, reach

KEYS = """
    import board, keypad, supervisor, time
    keys = keypad.Keys([board.D12], value_when_pressed=False, interval=0.005)
"""


def timed(setup, body):
    return (
        f"import time\n{setup}\ntime.sleep(0)\nstart = time.monotonic_ns()\n{body}\n"
        "took_ms = (time.monotonic_ns() - start) / 1e6"
    )


POLLING = "for _ in range(100):\n    time.sleep(0.001)"
STEPPING = "def wait():\n    time.sleep(0.001)\nfor _ in range(100):\n    wait()"
READING = "i2c.try_lock()\nfor _ in range(100):\n    i2c.probe(0x38)\n    time.sleep(0.001)"


@pytest.mark.parametrize(
    ("body", "each_ms"), [(POLLING, 1.1), (STEPPING, 3), (READING, 3 + 9 / 400)]
)
@pytest.mark.parametrize("factor", [1, 2])
def test_only_a_wake_up_that_does_nothing_is_cheap(bare, body, each_ms, factor):
    _, unit = bare.run(timed(I2C, body), assumptions=Assumptions().scaled(factor))
    processor_ms = 0.1 if body is POLLING else 2
    expected = 100 * (each_ms + (factor - 1) * processor_ms)
    assert unit.globals["took_ms"] == pytest.approx(expected, abs=0.1)


def test_a_pass_is_paid_for_before_its_first_output_and_only_once(bare):
    setup = (
        "import board, pwmio\np = pwmio.PWMOut(board.A0, frequency=440, variable_frequency=True)"
    )
    _, unit = bare.run(timed(setup, "p.duty_cycle = 9000\np.frequency = 880\ntime.sleep(0)"))
    (first, low), (second, high) = unit.tones
    start_ms = (unit.hardware.mcu.started_us + unit.globals["start"] / 1000) / 1000
    assert (low, high, second) == (440, 880, first)
    assert first - start_ms == pytest.approx(2, abs=0.01)
    assert unit.globals["took_ms"] == pytest.approx(2, abs=0.05)


def test_a_slower_clock_makes_a_pass_longer(bare):
    slow = "import microcontroller\nmicrocontroller.cpu.frequency = 80_000_000"
    _, unit = bare.run(timed(slow, STEPPING))
    assert unit.globals["took_ms"] == pytest.approx(700, abs=0.1)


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
    world, unit = bare.start("import time\ngo = 1\ndef w(): time.sleep(0.008)\nwhile 1: w()")
    reach(world, unit, "go")
    events = []
    unit.watch(events.append)
    world.run(1000)
    states = [event for event in events if isinstance(event, Change) and event.name == "cpu"]
    pairs = zip(states, states[1:], strict=False)
    busy_us = sum(b.time_us - a.time_us for a, b in pairs if a.value == "busy")
    assert busy_us == pytest.approx(200_000, abs=2000)


def test_run_until_gives_up_at_its_time(bare):
    world, _ = bare.start("1 / 0")
    with pytest.raises(TimeoutError, match="ZeroDivisionError"):
        world.run_until(lambda: False, 3000)
    assert world.now_ms == 3000
