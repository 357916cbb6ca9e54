import errno
import os
import termios

import pytest
import serial

from sketchglass_host.usb import ports
from sketchglass_host.usb.repl import PortError, Repl
from support.builder import Builder


def causes(bench, *options):
    result = bench.attempt("doctor", "--json", *options)
    report = result.json
    findings = report["findings"] + [each for unit in report["units"] for each in unit["findings"]]
    problems = {finding["cause"]: finding["text"] for finding in findings if finding["problem"]}
    assert (result.code == 0) == report["ok"] == (not problems)
    return problems


@pytest.mark.parametrize("table", ["lcd", "eink"])
def test_a_healthy_kit_has_nothing_wrong(plug_in, table):
    bench = plug_in(table=table, pad=True)
    result = bench.run("doctor")
    assert result.out.count("Sketchglass self-test") == 2
    assert "loop_pass_us" in result.out
    bench.wait_for_game(bench.table)
    bench.wait_for_game(bench.pad)


def test_no_port_is_explained_by_sleep_switch_and_cable(bench):
    bench.table.power_off()
    alike = ["asleep", "switched off", "charge-only cable"]
    assert list(causes(bench)) == alike
    assert list(causes(bench, "--port", bench.paths["table"])) == ["missing", *alike]


def test_a_board_without_circuitpython(bench, tmp_path, monkeypatch):
    bench.table.usb = False
    bench.other_ports = [ports.Port("/rom", False, 0x303A, 0x1001, "USB JTAG/serial debug unit")]
    (tmp_path / "INFO_UF2.TXT").write_text("TinyUF2 Bootloader\r\nModel: Adafruit MagTag\r\n")
    monkeypatch.setattr(ports, "system_drives", lambda: [tmp_path])
    found = causes(bench)
    assert "Adafruit MagTag" in found["bootloader"]
    assert "/rom" in found["no circuitpython"]


def test_a_wrong_board(bench):
    bench.table.usb = False
    bench.other_ports = [ports.Port("/other", True, 0x239A, 0x8114, "Feather ESP32S3 No PSRAM")]
    assert "#5477" in causes(bench)["wrong board"]


def test_a_busy_port(bench):
    with serial.Serial(bench.paths["table"], exclusive=True):
        assert list(causes(bench)) == ["busy"]


@pytest.mark.parametrize(
    ("module", "call", "failure"),
    [
        (os, "open", OSError(errno.ENOENT, os.strerror(errno.ENOENT))),
        (termios, "tcgetattr", termios.error(errno.EIO, os.strerror(errno.EIO))),
    ],
)
def test_a_port_that_is_gone_for_a_moment_is_missing_and_not_busy(bench, module, call, failure):
    def fail_once(*_):
        patch.undo()
        raise failure

    bench.wait_for_game(bench.table)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(PortError) as refusal:
        patch.setattr(module, call, fail_once)
        Repl(bench.paths["table"])
    assert refusal.value.cause == "missing"


def test_missing_permission(bench, monkeypatch):
    # File modes do not stop the superuser, whom tests often run as.
    real_open = os.open

    def refusing(path, *arguments, **options):
        if path == bench.paths["table"]:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(os, "open", refusing)
    assert "usermod -aG" in causes(bench)["permission"]


def test_safe_mode_is_explained_and_install_mends_its_cause(bench):
    bench.wait_for_game(bench.table)
    (bench.table.drive / "safemode.py").write_text("def half(")
    bench.table.inject("brownout")
    bench.world.run_until(lambda: bench.table.port.drive_visible, 20_000)
    assert "firmware is incomplete" in causes(bench)["safe mode"]
    assert "is in safe mode" in bench.refuses("names", "Ada")
    bench.run("install", "table")
    bench.wait_for_game(bench.table)


def test_the_crash_log_is_shown_until_it_is_cleared(bench):
    bench.wait_for_game(bench.table)
    bench.table.inject("exception")
    bench.world.run(3000)
    assert "RuntimeError: injected fault" in bench.run("doctor", "--clear-log").out
    assert "injected fault" not in bench.run("doctor").out


def test_faulty_parts_and_files_are_named(bench):
    table = bench.table
    table.unplug("eeprom")
    (table.drive / "decks/deutsch.sgd").write_bytes(b"SGD")
    (table.drive / "fonts/small.sgf").write_bytes(b"")
    with (table.drive / "settings.toml").open("a") as settings:
        settings.write('CIRCUITPY_WIFI_SSID = "home"\nCIRCUITPY_HEAP_START_SIZE = 1_900_000\n')
    found = causes(bench)
    assert sorted(found) == ["damaged deck", "eeprom", "firmware", "heap size", "wi-fi"]
    assert found["heap size"].endswith("CIRCUITPY_HEAP_START_SIZE = 1843200")
    assert "0x50" in found["eeprom"]


def test_the_whole_self_test_names_a_rotated_touch_panel(bench):
    table, cable = bench.table, bench.usb.cables["table"]
    table.inject("touch rotated")

    def follow_the_screen():
        if cable.at_prompt and not cable.awaits_pc and table.backlight and table.frame > shown[0]:
            Builder(bench.world, table).follow(until=lambda: cable.awaits_pc)
        shown[0] = table.frame

    shown = [0]
    bench.meanwhile = follow_the_screen
    assert 'SKETCHGLASS_TOUCH_AXES = "-x -y"' in " ".join(causes(bench, "--self-test").values())


def test_a_unit_that_shows_its_drive_stores_nothing_until_it_is_reset(bench):
    Builder(bench.world, bench.table).switch_on_into_the_test()
    assert "drive shown" in causes(bench)
    assert "Eject CIRCUITPY" in bench.refuses("names", "Ada")


def test_a_blank_board(plug_in):
    assert list(causes(plug_in(installed=False))) == ["not installed"]
