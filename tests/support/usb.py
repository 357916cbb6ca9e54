"""Simulated units plugged into the real command line."""

import json
import threading
import time
from dataclasses import dataclass, replace

from click.testing import CliRunner

from sketchglass.store.deck import open_decks
from sketchglass_host.cli import sketchglass
from sketchglass_host.sim import World
from sketchglass_host.sim.console import UsbPorts
from sketchglass_host.sim.factory import FactoryBoard
from sketchglass_host.usb import ports


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Bench:
    """A World whose units are the only ports and drives that the commands can find.

    with Bench(monkeypatch, table="eink", pad=False) as bench:
        bench.run("deck", "list", "--json").json
    """

    def __init__(self, monkeypatch, factory=None, **world_options):
        """`factory` maps "table" or "pad" to the options of its FactoryBoard."""
        self.world = World(**world_options)
        self.table, self.pad = self.world.table, self.world.pad
        self.usb = UsbPorts(self.world)
        self.paths = self.usb.paths
        self.factory = {}
        for name, options in (factory or {}).items():
            cable = self.usb.cables[name]
            self.factory[name] = cable.factory = FactoryBoard(cable.unit, **options)
        self.other_ports = []
        self.meanwhile = None  # called again and again while a command runs
        self.usb_names = True  # Windows does not pass them on
        self.mounted = True
        monkeypatch.setattr(ports, "system_ports", self._ports)
        monkeypatch.setattr(ports, "system_drives", self._drives)
        self.world.run_until(lambda: all(u.port.enumerated for u in self.world.units), 30_000)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.usb.close()
        self.world.close()

    def run(self, *arguments, typed=None):
        result = self.attempt(*arguments, typed=typed)
        assert result.code == 0, result.out + result.err
        return result

    def refuses(self, *arguments, typed=None):
        """Returns the message."""
        result = self.attempt(*arguments, typed=typed)
        assert result.code != 0, result.out + result.err
        return result.err

    def attempt(self, *arguments, typed=None):
        words = [str(argument) for argument in arguments]
        result = self.beside(
            lambda: CliRunner().invoke(sketchglass, words, typed, catch_exceptions=False)
        )
        return Result(result.exit_code, result.stdout, result.stderr)

    def beside(self, work):
        """Runs the PC's side on a thread, while this one keeps the units going."""
        outcome = []

        def attempt():
            try:
                outcome.append((work(), None))
            except BaseException as error:
                outcome.append((None, error))

        thread = threading.Thread(target=attempt, daemon=True)
        thread.start()
        deadline = time.monotonic() + 300
        while thread.is_alive():
            assert time.monotonic() < deadline, "the command hangs"
            self.usb.pump()
            if self.meanwhile:
                self.meanwhile()
            # A unit's own waits are hurried through. While it is the PC's turn, time is real.
            busy = any(map(self._keeps_pc_waiting, filter(None, (self.table, self.pad))))
            self.world.run(20 if busy else 1)
            time.sleep(0 if busy else 0.002)
        value, error = outcome[0]
        if error:
            raise error
        return value

    def wait_for_game(self, unit, timeout_ms=60_000):
        self.usb.pump()
        self.world.run_until(lambda: unit.status == "running" and unit.app, timeout_ms, step_ms=100)

    def decks(self):
        """The whole decks on the table unit's drive, as {name: [terms]}; none may be damaged."""
        decks, damaged = open_decks(str(self.table.drive / "decks"))
        found = {deck.name: [deck.term(n).text for n in range(deck.count)] for deck in decks}
        for deck in decks:
            deck.close()
        assert not damaged
        return found

    def _keeps_pc_waiting(self, unit):
        cable = self.usb.cables[unit.name]
        if cable.at_prompt or cable.in_loader:
            return not cable.awaits_pc
        return unit.port.open or (unit.usb and not unit.port.started)

    def _ports(self):
        listed = [cable.as_listed() for cable in self.usb.cables.values() if cable.port.enumerated]
        if not self.usb_names:
            listed = [replace(port, product="") for port in listed]
        return listed + self.other_ports

    def _drives(self):
        drives = [unit.drive for unit in self.world.units if unit.port.drive_visible]
        drives += [board.uf2_drive for board in self.factory.values() if board.uf2_drive.exists()]
        return drives if self.mounted else []


def contents(unit):
    """Every file on the unit's drive."""
    files = (path for path in unit.drive.rglob("*") if path.is_file())
    return {path.relative_to(unit.drive).as_posix(): path.read_bytes() for path in files}


def pull_cable(unit, after_commands, deliver=True):
    """Pulls the cable as the PC ends that command: just after the board has it, or just before."""
    send = unit.port.send
    commands = 0

    def counting(data):
        nonlocal commands
        ends = data.endswith(b"\x04")
        commands += ends
        if not (ends and commands == after_commands):
            return send(data)
        if deliver:
            send(data)
        del unit.port.send
        unit.usb = False
        return None

    unit.port.send = counting
