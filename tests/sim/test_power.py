import pytest

from support.bare import I2C, LCD, WRITABLE, reach

REASONS = """
    import alarm, microcontroller, supervisor
    reset, run = repr(microcontroller.cpu.reset_reason), repr(supervisor.runtime.run_reason)
"""
SLEEP = """
    import alarm, board, digitalio
    woke = alarm.wake_alarm
    if not woke:
        alarm.sleep_memory[0] = 7
        light = digitalio.DigitalInOut(board.D11)
        light.switch_to_output(False)
        button = alarm.pin.PinAlarm(board.D12, value=False, pull=True)
        alarm.exit_and_deep_sleep_until_alarms(button, preserve_dios={})
"""
WATCHED = """
    import microcontroller, time, watchdog
    microcontroller.watchdog.timeout = 2
    microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET
    go = True
    while True:
        microcontroller.watchdog.feed()
        time.sleep(0.1)
"""


def test_after_a_cut_no_finally_block_reaches_hardware(bare):
    code = """
        import microcontroller
        i2c.try_lock()
        def last_words():
            for attempt in (
                lambda: i2c.writeto(0x50, b"\\0\\0saved"),
                lambda: microcontroller.nvm.__setitem__(0, 1),
                lambda: open("/saved", "w"),
                lambda: print("saved"),
            ):
                try:
                    attempt()
                except BaseException:
                    pass
        go = True
        try:
            time.sleep(100)
        finally:
            while True:
                last_words()
    """
    world, unit = bare.start(I2C, code, files={"boot.py": WRITABLE})
    reach(world, unit, "go")
    cut_at = world.now_ms
    unit.power_off()
    assert world.now_ms == cut_at
    world.run(1000)
    assert (unit.eeprom.writes, unit.nvm[0], unit.status) == (0, 0, "off")
    assert not (unit.drive / "saved").exists()
    assert "saved" not in unit.console_text
    unit.power_on()
    assert reach(world, unit, "go")


def test_a_cut_during_an_nvm_write_loses_all_of_it(bare):
    code = "from microcontroller import nvm\nnvm[0:3] = b'old'\ngo = True\nnvm[100] = 1"
    world, unit = bare.start(code)
    reach(world, unit, "go")
    assert unit.nvm[:3] == b"old"
    world.run(50)
    unit.power_off()
    assert not any(unit.nvm)


@pytest.mark.parametrize(("held", "light"), [("[light]", 0), ("[]", 1)])
def test_deep_sleep_darkens_the_backlight_only_if_its_pin_is_held(bare, held, light):
    world, unit = bare.start(REASONS, SLEEP.format(held))
    world.run_until(lambda: unit.status == "asleep")
    world.run(60_000)
    assert (unit.status, unit.backlight) == ("asleep", light)
    unit.press()
    reach(world, unit, "done")
    assert unit.globals["reset"].endswith("DEEP_SLEEP_ALARM")
    assert unit.globals["woke"]
    assert unit.sleep_memory[0] == 7
    unit.reset()
    assert unit.sleep_memory[0] == 0


def test_with_usb_deep_sleep_is_only_pretended(bare):
    world, unit = bare.start(REASONS, SLEEP.format("[light]"))
    unit.usb = True
    world.run_until(lambda: unit.status == "asleep")
    assert unit.port.enumerated
    unit.press()
    reach(world, unit, "done")
    assert unit.globals["reset"].endswith("POWER_ON")


def test_a_pin_has_one_owner(bare):
    keys = "import alarm, board, keypad\nkeys = keypad.Keys([board.D12], value_when_pressed=False)"
    wake = "alarm.pin.PinAlarm(board.D12, value=False, pull=True)"
    assert bare.error(keys, wake) == "ValueError: D12 in use"
    bare.run(keys, "keys.deinit()", wake)


def test_deep_sleep_refuses_several_wake_pins_of_each_level(bare):
    pins = "import alarm, board\npins = board.D9, board.D10, board.D11, board.D12"
    alarms = "alarms = [alarm.pin.PinAlarm(pin, value=n > 1) for n, pin in enumerate(pins)]"
    error = bare.error(pins, alarms, "alarm.exit_and_deep_sleep_until_alarms(*alarms)")
    assert error.startswith("ValueError: Can only alarm on one low pin")


def test_the_watchdog_resets_a_hang_and_nothing_else(bare):
    world, unit = bare.start(REASONS, WATCHED)
    reach(world, unit, "go")
    world.run(10_000)
    assert unit.resets == 1
    unit.inject("hang")
    world.run(2100)
    assert unit.resets == 2
    assert reach(world, unit, "reset").endswith("WATCHDOG")


@pytest.mark.parametrize(
    ("fault", "reason"), [("brownout", "BROWNOUT"), ("hard fault", "HARD_FAULT")]
)
def test_safe_mode_runs_only_safemode_py(bare, fault, reason):
    files = {"safemode.py": "import supervisor\nprint(supervisor.runtime.safe_mode_reason)"}
    world, unit = bare.run("print('game')", files=files)
    unit.inject(fault)
    world.run(5000)
    assert unit.status == "safe mode"
    assert f"SafeModeReason.{reason}" in unit.console_text
    assert unit.console_text.count("game") == 1


def test_a_second_usb_port_needs_the_endpoints_of_the_drive_and_hid(bare):
    both = "import usb_cdc\nusb_cdc.enable(console=True, data=True)\n"
    world, unit = bare.start("", files={"boot.py": both})
    world.run_until(lambda: unit.status == "safe mode")
    bare.run("", files={"boot.py": both + WRITABLE + "import usb_hid\nusb_hid.disable()"})


def test_an_uncaught_error_stops_the_program_unless_it_asked_for_a_reload(bare):
    world, unit = bare.run("")
    unit.inject("exception")
    world.run(1000)
    assert unit.status == "stopped"
    assert unit.errors == [
        'Traceback (most recent call last):\n  File "code.py", line 5, in <module>\n'
        "RuntimeError: injected fault"
    ]
    again = """
        import supervisor
        if not supervisor.get_previous_traceback():
            supervisor.set_next_code_file("first.py", reload_on_error=True)
            supervisor.reload()
    """
    world, unit = bare.start(again, files={"first.py": "1 / 0"})
    world.run_until(lambda: "done" in unit.globals)
    assert "first.py" in unit.errors[0]


def test_ctrl_c_interrupts_and_a_key_then_opens_the_repl(bare):
    world, unit = bare.run(WATCHED.replace("while True:", "if True:"))
    unit.usb = unit.port.open = True

    def repl(shell):
        shell.write(shell.execute("6 * 7", interactive=True).encode())
        shell.write(shell.execute("go").encode())
        shell.read()

    unit.port.repl = repl
    unit.port.send(b"\x03")
    world.run(5000)
    assert b"KeyboardInterrupt" in unit.port.take()
    assert (unit.status, unit.resets) == ("stopped", 1)
    unit.port.send(b"x")
    world.run(10)
    answer = unit.port.take()
    assert answer.startswith(b"42\r\n")
    assert b"NameError" in answer
    unit.port.send(b"\x04")
    assert reach(world, unit, "go")


def test_ctrl_c_ends_a_loop_that_calls_nothing(bare):
    world, unit = bare.start("go = True\nwhile True:\n    pass")
    unit.usb = True
    reach(world, unit, "go")
    unit.port.send(b"\x03")
    world.run(10)
    assert unit.errors[0].endswith("KeyboardInterrupt: ")


def test_the_board_asks_for_a_key_at_each_opening_and_hears_one_while_it_draws(bare):
    world, unit = bare.run(LCD, "adafruit_hx8357.HX8357(bus, width=480, height=320)")
    unit.usb = True
    unit.port.repl = lambda shell: (shell.write(b">>> "), shell.read())
    world.run(1000)
    unit.inject("exception")
    world.run(50)
    for _ in range(2):
        unit.port.open = True
        world.run(500)
        assert unit.port.take().count(b"Press any key") == 1
        unit.port.open = False
    unit.port.open = True
    unit.port.send(b"\x04")
    reach(world, unit, "done")
    world.run(1000)
    unit.inject("exception")
    world.run(50)
    unit.port.send(b"x")
    world.run(500)
    assert unit.port.take().endswith(b">>> ")
