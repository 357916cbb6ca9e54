"""What a write to the console does when the PC has the port open and does not read."""

import pytest

from sketchglass_host.sim.machine.usb import PC_BUFFER_BYTES
from support.bare import reach

ONCE_OPEN = """
import time, usb_cdc
console = usb_cdc.console
while not console.connected:
    time.sleep(0.01)
"""


def stalled_pc(bare, code, **options):
    world, unit = bare.start(ONCE_OPEN, code, **options)
    unit.usb = True
    reach(world, unit, "console")
    unit.port.open = True
    world.run(1000)
    return world, unit


@pytest.mark.parametrize("code", ["print('x' * 6000, end='')", "console.write(b'x' * 6000)"])
def test_a_write_waits_until_the_pc_reads_and_loses_nothing(bare, code):
    world, unit = stalled_pc(bare, code)
    assert "done" not in unit.globals
    heard = unit.port.take()
    reach(world, unit, "done")
    assert heard + unit.port.take() == b"x" * 6000


def test_closing_the_port_ends_the_wait(bare):
    world, unit = stalled_pc(bare, "print('x' * 6000)")
    unit.port.open = False
    world.run(10)
    assert "done" in unit.globals


@pytest.mark.parametrize(("kind", "fifo"), [("lcd", 1024), ("eink", 128)])
def test_without_a_timeout_it_sends_what_fits_and_says_how_much(bare, kind, fifo):
    code = "console.write_timeout = 0\nsent = [console.write(b'x' * 2000) for _ in range(50)]"
    _, unit = stalled_pc(bare, code, kind=kind)
    sent = unit.globals["sent"]
    assert (sent[0], sent[-1], sum(sent)) == (fifo, 0, PC_BUFFER_BYTES + fifo)
