"""The transport and the code that it sends, against real MicroPython on a pseudo-terminal."""

import errno
import os
import random
import select
import subprocess
import threading
import time
import tty
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from sketchglass_host import drive
from sketchglass_host.decks import build_deck
from sketchglass_host.errors import UserError
from sketchglass_host.usb import connect, repl, update
from sketchglass_host.usb.files import SerialFiles, source_of
from sketchglass_host.usb.repl import BoardError, PortError, Repl
from support.micropython import micropython_path


@contextmanager
def far_end(serve):
    """A port whose other end is served by `serve(descriptor, stop)`."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    stop = threading.Event()
    thread = threading.Thread(target=serve, args=(ours, stop))
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        stop.set()
        thread.join()
        os.close(ours)
        os.close(theirs)


@pytest.fixture
def micropython(tmp_path):
    """MicroPython has a terminal of its own, joined to the port as by a null-modem cable."""
    ours, its = os.openpty()
    tty.setraw(its)
    process = subprocess.Popen(
        [micropython_path()], stdin=its, stdout=its, stderr=its, cwd=tmp_path
    )

    def join(port, stop):
        while not stop.is_set():
            for source in select.select([port, ours], [], [], 0.02)[0]:
                os.write(ours if source == port else port, os.read(source, 1024))

    with far_end(join) as device:
        yield SimpleNamespace(device=device, process=process)
    process.kill()
    process.wait()
    os.close(ours)
    os.close(its)


@pytest.fixture
def board(micropython):
    with closing(Repl(micropython.device)) as board:
        board.enter()
        board.run(source_of("system"))
        yield board


@pytest.fixture
def files(board, tmp_path):
    return SerialFiles(board, f"{tmp_path}/")


def test_every_byte_value_goes_there_and_back(files, tmp_path):
    data = bytes(range(256)) + random.Random(1).randbytes(20_000)
    files.commit({"a/b/new.bin": data, "empty": b""})
    assert (tmp_path / "a/b/new.bin").read_bytes() == data
    assert files.read("a/b/new.bin") == data
    assert files.read("empty") == b""
    assert files.listing("a") == {"a/b/new.bin": len(data)}
    assert files.read_if_there("nothing") is None


def test_a_commit_replaces_and_removes_together(files, tmp_path):
    files.commit({"lib/old/one.py": b"1", "lib/two.py": b"2"})
    files.commit({"lib/two.py": b"two"}, remove=["lib/old/one.py"])
    assert [path.name for path in tmp_path.rglob("*")] == ["lib", "two.py"]
    assert (tmp_path / "lib/two.py").read_bytes() == b"two"


@pytest.mark.parametrize(
    "text", ["'); import os #", '"""', "\\", "\x03\x04\x01\r\n", "Ärger 猫 🐍"]
)
def test_text_stays_text(board, text):
    assert board.value(ascii(text)) == text


@pytest.mark.parametrize("path", ["../up", "/root", "a/../../b", "a\tb", "a\nb", "a\\b", "a//b"])
def test_a_path_cannot_leave_the_drive_or_upset_the_plan(files, tmp_path, path):
    with pytest.raises(UserError, match="cannot be a file's name"):
        files.commit({path: b"x"})
    assert not list(tmp_path.iterdir())


def test_an_error_on_the_board_comes_with_its_number_and_the_session_goes_on(board):
    with pytest.raises(BoardError) as error:
        board.run("open('missing')")
    assert error.value.errno == errno.ENOENT
    assert board.value("6 * 7") == 42


def test_a_whole_install_arrives_and_the_firmware_there_reads_a_deck(board, files, tmp_path):
    update.carry_out(files, update.plan_update(files, "lcd"))
    shipped = drive.drive_files("lcd")
    assert {path: (tmp_path / path).read_bytes() for path in shipped} == shipped
    assert not update.plan_update(files, "lcd").write

    files.commit({"decks/x.sgd": build_deck('Käse "alt"', ["Brie", "Gouda"], "de")})
    board.run("sys.path.append('lib')\n" + source_of("decks"))
    described = board.value(f"describe_deck({str(tmp_path / 'decks/x.sgd')!a})")
    assert described == {"name": 'Käse "alt"', "language": "de", "terms": 2}


def test_entry_recovers_from_a_session_that_was_cut_off_in_mid_upload(micropython):
    with closing(Repl(micropython.device)) as first:
        first.enter()
        port = os.open(micropython.device, os.O_WRONLY | os.O_NOCTTY)
        os.write(port, b"\x05A\x01print('half a sen")
        os.close(port)
    with closing(Repl(micropython.device)) as second:
        second.enter()
        assert second.value("'whole'") == "whole"


def test_micropython_is_refused_by_name(micropython, monkeypatch):
    monkeypatch.setattr(repl, "_RETRY_SECONDS", 0.3)
    refused = pytest.raises(UserError, match="runs micropython, not CircuitPython")
    with refused, connect("table", micropython.device):
        pass


def test_a_board_that_dies_in_a_call_does_not_hang_it(micropython, board):
    threading.Timer(0.2, micropython.process.kill).start()
    with pytest.raises(PortError, match="stopped answering"):
        board.run("import time\ntime.sleep(60)", seconds=0.5)


def silent(port, stop):
    stop.wait()


def chattering(port, stop):
    os.set_blocking(port, False)
    while not stop.wait(0.001):
        if select.select([], [port], [], 0)[1]:
            os.write(port, b"$GPGGA,123519,4807.038,N\r\n")


@pytest.mark.parametrize("device", [silent, chattering])
def test_a_device_that_is_no_board_is_given_up_on(device, monkeypatch):
    monkeypatch.setattr(repl, "ENTER_SECONDS", 0.2)
    monkeypatch.setattr(repl, "_RETRY_SECONDS", 0.2)
    start = time.monotonic()
    refused = pytest.raises(PortError, match="does not answer as a CircuitPython board")
    with far_end(device) as port, refused, connect("table", port):
        pass
    assert time.monotonic() - start < 30
