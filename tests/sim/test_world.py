"""Worlds that run the shipped firmware."""

import subprocess
import sys

from sketchglass.store import pairing
from sketchglass_host.decks import build_deck
from sketchglass_host.sim import World


def test_both_units_boot_with_modules_of_their_own_and_talk_in_cipher():
    with World() as world:
        world.air.logging = True
        world.boot().run(3000)
        table, pad = world.table, world.pad
        assert table.errors == pad.errors == []
        assert type(table.globals["runner"]) is not type(pad.globals["runner"])
        assert {(p.sender, p.receiver, p.encrypted) for p in world.air.packets} == {
            (table.mac, pad.mac, True),
            (pad.mac, table.mac, True),
        }


def test_a_seed_gives_the_same_run_however_time_is_sliced():
    def record(slice_ms):
        with World(seed=3) as world:
            events = []
            world.air.loss = 0.3
            for unit in world.units:
                unit.watch(lambda event: events.append((type(event), event.time_us)))
            world.at(9000, world.table.turn_over)
            world.at(9500, lambda: world.pad.touch([(100, 100)]))
            while world.now_ms < 11_000:
                world.run(slice_ms)
            return events, world.table.pixels().tobytes(), world.pad.pixels().tobytes()

    assert record(11_000) == record(1)


def test_a_state_folder_keeps_what_is_the_players_and_renews_the_firmware(tmp_path):
    deck = build_deck("Mine", ["cat", "dog"])
    with World(state=tmp_path, decks={"mine.sgd": deck}) as world:
        drive = world.table.drive
        world.table.eeprom.data[:4] = world.table.nvm[:4] = b"kept"
        (drive / "settings.toml").write_text("MINE = 1\n")
        (drive / "code.py").write_text("old")
        (drive / "lib/sketchglass/gone.py").write_text("old")
    with World(seed=1, state=tmp_path, paired=False) as world:
        assert world.table.eeprom.data[:4] == world.table.nvm[:4] == b"kept"
        assert (drive / "settings.toml").read_text() == "MINE = 1\n"
        assert [path.name for path in (drive / "decks").iterdir()] == ["mine.sgd"]
        assert pairing.load(f"{drive}{pairing.PATH}")[0] == world.pad.mac
        assert not (drive / "lib/sketchglass/gone.py").exists()
        world.boot()


def test_a_blank_board_says_hello():
    with World(installed=False, pad=False) as world:
        world.run_until(lambda: world.table.status == "stopped")
        assert "Hello World!" in world.table.console_text
        assert world.table.board_id in (world.table.drive / "boot_out.txt").read_text()


LARGE_ARRAYS = """
import itertools, operator
import numpy as np
from sketchglass_host.sim import World

def called(depth, action):
    return operator.call(lambda: called(depth - 1, action)) if depth else action()

def mapped(depth, action):
    return list(map(lambda _: mapped(depth - 1, action), [0])) if depth else action()

def repl(shell):
    while shell.read():
        np.ones(100_000) + (np.ones(100_000) * 2 + 1)

for nest, first in itertools.product((called, mapped), range(6)):
    with World(pad=False, installed=False) as world:
        port, world.table.usb = world.table.port, True
        port.repl = repl
        nest(first, lambda: world.run(2000))
        for depth, nest in itertools.product(range(12), (called, mapped)):
            port.send(b"x")
            nest(depth, lambda: world.run(1))
            port.send(b"x")
            sorted([0], key=lambda _: nest(depth, lambda: world.run(1)))
"""


def test_numpy_can_look_up_the_c_stack_of_a_unit_from_wherever_time_is_run():
    # In a process of its own, because a failure is a segmentation fault.
    assert subprocess.run([sys.executable, "-c", LARGE_ARRAYS], check=False).returncode == 0
