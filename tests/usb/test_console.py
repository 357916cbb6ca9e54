"""The simulated port, as pyserial and mpremote meet it."""

import os
import stat
import time
from contextlib import closing

import pytest
import serial
from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport

ANY_KEY = b"Press any key to enter the REPL. Use CTRL-D to reload.\r\n"


@pytest.fixture
def port(bench):
    bench.wait_for_game(bench.table)
    with serial.Serial(bench.paths["table"], timeout=0) as port:
        yield port


@pytest.fixture
def says(bench, port):
    def exchange(sent, expected):
        port.write(sent)
        heard = b""
        deadline = time.monotonic() + 20
        while expected not in heard:
            assert time.monotonic() < deadline, heard
            bench.usb.pump()
            bench.world.run(5)
            heard += port.read(4096)
        return heard

    return exchange


def test_only_its_user_can_reach_the_port(bench):
    path = bench.paths["table"]
    assert stat.S_ISCHR(os.stat(path).st_mode)
    assert stat.S_IMODE(os.stat(path).st_mode) == 0o600
    assert stat.S_IMODE(os.stat(os.path.dirname(path)).st_mode) == 0o700


def test_what_follows_ctrl_c_is_lost_and_one_byte_is_the_any_key(says):
    heard = says(b"\r\x03\r\x01", ANY_KEY)
    assert b"KeyboardInterrupt" in heard
    assert b"raw REPL" not in heard + says(b"\x01", b">>> ")
    says(b"\x01", b"raw REPL; CTRL-B to exit\r\n>")


def test_the_friendly_repl(bench, says):
    says(b"\x03", ANY_KEY)
    assert b"Adafruit CircuitPython" in says(b" ", b">>> ")
    says(b"6 * 8\x7f\x1b[A7\r", b"\r\n42\r\n>>> ")
    says(b"for n in (1, 2):\r print(n)\r\r", b"1\r\n2\r\n>>> ")
    says(b"\x05a = 5\rprint(a + n)\x04", b"7\r\n>>> ")
    says(b"open('/none')\r", b"OSError: [Errno 2] No such file/directory")
    assert b"soft reboot\r\n" in says(b"\x04", b"code.py output:")
    bench.wait_for_game(bench.table)


def test_the_raw_repl_keeps_its_mode_and_loses_its_names_in_a_soft_reboot(says):
    says(b"\x03", ANY_KEY)
    says(b"\r\x01", b"exit\r\n>")
    says(b"a = 1; print(a)\x04", b"OK1\r\n\x04\x04>")
    assert b"code.py" not in says(b"\x04", b"soft reboot\r\nraw REPL; CTRL-B to exit\r\n>")
    says(b"a\x04", b'OK\x04Traceback (most recent call last):\r\n  File "<stdin>", line 1')
    says(b"\x05B\x01", b"R\x00>")
    says(b"\x05A\x01", b"R\x01\x80\x00\x01")
    says(b"#" * 128, b"\x01")
    says(b"\x03", b"\x04\x04KeyboardInterrupt")


def test_the_port_is_dead_during_a_reset_and_returns_under_its_name(bench, port):
    bench.table.reset()
    assert not os.path.lexists(bench.paths["table"])
    with pytest.raises(serial.SerialException):
        port.write(b"\x03")
    bench.wait_for_game(bench.table)
    serial.Serial(bench.paths["table"]).close()


def test_mpremote_as_it_comes_works_once_the_game_is_stopped(bench, says):
    says(b"\x03", ANY_KEY)

    def work():
        with closing(SerialTransport(bench.paths["table"], exclusive=False, timeout=5)) as board:
            board.enter_raw_repl()
            board.fs_writefile("/all.bin", bytes(range(256)))
            with pytest.raises(TransportExecError, match="No such file/directory"):
                board.fs_exists("/missing")
            return board.fs_readfile("/all.bin")

    assert bench.beside(work) == bytes(range(256))
