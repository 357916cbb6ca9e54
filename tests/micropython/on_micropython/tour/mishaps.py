"""Crashes, resets, an update cut short, and what the PC does at the prompt."""

import os

from rig.hands import press, started
from rig.unit import Ended, unit

from tour.moves import read, restart, shown, wake, write

AT_THE_PROMPT = b"""
from sketchglass.selftest import remote, report
assert LAST_CRASH in remote.crash_log()[0], remote.crash_log()
remote.clear_crash_log()
save = remote.read_save()
if save:
    remote.write_save(save)
assert report.lines(remote.report())
assert report.lines(remote.self_test())
assert remote.report()["guided"]
"""


def crashes():
    for _ in range(3):
        unit.strike = RuntimeError("injected ä")
        yield from shown("Restarting")
        yield from started()
    unit.strike = RuntimeError("injected ä")
    yield from shown("Stopped after an error")
    yield 9000  # until e-ink shows it
    yield from press(ms=5300)
    yield from started()


def resets():
    yield from restart()
    for _ in range(3):
        yield from restart("WATCHDOG")
    unit.strike = Ended("WATCHDOG")
    yield from shown("Watchdog reset")
    yield 9000  # until e-ink shows it
    yield from press()
    yield from started()
    for _ in range(3):
        yield from restart("safe mode")
    unit.strike = Ended("safe mode")
    yield from wake()


def update_cut_short():
    os.mkdir("/incoming")
    os.mkdir("/lib/old")
    for path in ("/incoming/1", "/incoming/2", "/incoming/stray", "/lib/old/x.py", "/note.txt"):
        write(path, path.encode())
    write("/incoming/plan", b"sketchglass swap 1\n1\tnew/a.txt\n2\tnote.txt\n-\tlib/old/x.py\n")
    yield from restart("WATCHDOG")
    assert read("/new/a.txt") == b"/incoming/1" and "incoming" not in os.listdir("/")


def prompt():
    last_crash = b"'injected'" if unit.kind == "lcd" else b"'Too many faults'"
    write("/repl.py", AT_THE_PROMPT.replace(b"LAST_CRASH", last_crash))
    unit.strike = KeyboardInterrupt()
    yield 1
    while not unit.app:
        unit.now += 1500
        yield 20


def tour():
    yield from crashes()
    if unit.kind != "lcd":  # it resets as the pad does, and each of its starts is slow
        yield from resets()
    yield from update_cut_short()
    yield from prompt()
