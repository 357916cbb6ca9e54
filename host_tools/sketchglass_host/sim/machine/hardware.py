"""One assembled unit: the parts, how they are wired, and what a reset or a power cut does."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sketchglass.boards.descriptions import describe

from ..air import Air, Transceiver
from ..assumptions import Assumptions
from ..chips import ft5336
from ..chips.eeprom import Eeprom
from ..chips.epaper_module import EpaperModule
from ..chips.gauges import Cell, Lc709203f, Max17048
from ..chips.hx8357 import Hx8357
from ..chips.i2c_chip import I2cChip, Tsc2007
from ..chips.lis3dh import Lis3dh
from ..chips.motion import Motion
from ..chips.qmi8658 import Qmi8658
from ..clock import Clock
from ..costs.profile import Profile
from ..probes import Change, Event, Point, Probes
from .boards import BUILDS, FEATHER
from .drive import Drive, clusters
from .mcu import FULL_SPEED_MHZ, Mcu
from .pins import Pins
from .usb import UsbPort

NVM_SIZE, SLEEP_MEMORY_SIZE = 8192, 4096
RESISTIVE_TOUCH_ADDRESS = 0x48
LIGHT_COUNT = 4
Colour = tuple[int, int, int]


class Hardware:
    def __init__(
        self,
        kind: str,
        name: str,
        seed: int,
        folder: Path,
        clock: Clock,
        air: Air,
        assume: Assumptions,
        main: Callable[[Mcu], None],
        board: str | None = None,
    ) -> None:
        """Builds a unit.

        `seed` and `name` fix all its randomness, and `main` runs after each reset.
        """
        self.kind, self.clock, self.air, self.assume = kind, clock, air, assume
        self._identity, self.main = f"{seed} {name}", main
        self._streams: dict[object, random.Random] = {}
        self.description = described = describe(kind, board)
        self.board, self.addresses = BUILDS[described.board_id], described.addresses()
        self.wired = {role: self.board.pins[name] for role, name in described.pins.items()}
        self.bus_powered = "i2c_power" not in self.wired
        self.buttons = [pin for role, pin in self.wired.items() if role.startswith("button")]
        self.probes = Probes()
        self.profile: Profile | None = None
        self.faults: set[str] = set()
        self.pins = Pins(self.board, self._read_outputs)
        self.drive = Drive(folder)
        self.drive.layout.clusters += clusters(1024 * (self.board.drive_kib - FEATHER.drive_kib))
        product = self.board.name.removeprefix("Adafruit ")
        self.port = UsbPort(product, self._console_input, self.board.chip)
        # The same for every seed, so that a kept pairing still holds in the next run.
        self.uid = b"\x7c\xdf\xa1" + random.Random(name).randbytes(3)
        self.radio = Transceiver(self.uid, self.faults)
        air.radios.append(self.radio)
        self.nvm = bytearray(NVM_SIZE)
        self.sleep_memory = bytearray(SLEEP_MEMORY_SIZE)
        self._build_parts()

        self.mcu: Mcu | None = None
        self.status = "off"
        self.resets = self.nvm_writes = 0
        self.globals: dict[str, Any] = {}
        self.last_exception: BaseException | None = None
        self.wake_alarm: object = None
        self.state: dict[str, Any] = {"cpu": "off", "cpu_mhz": FULL_SPEED_MHZ, "radio": False}
        self.state |= {"backlight": 0.0, "tone": 0, "amplifier": False, "lights": None}
        self.state["panel_supply"] = False
        self.tones: list[tuple[float, int]] = []
        self._colours: list[Colour] = []
        self.sound: tuple[tuple[int, ...], int, int] = (), 0, 0
        self.chord: tuple[int, ...] = ()  # the synthesizer's notes in Hz, highest first
        self.loudness = 1.0  # of those, from 0 to 1

    def _build_chips(self) -> dict[str, I2cChip]:
        """Builds the I2C chips and the display. A subclass builds another board's."""
        clock, assume, probes = self.clock, self.assume, self.probes
        self.touch = ft5336.Ft5336(clock, probes, assume.touch_period_us, self._raw_touch)
        self.accelerometer: Lis3dh | Qmi8658 = Lis3dh(
            clock, self.motion, self.faults, self.kind == "eink"
        )
        self.panel: Hx8357 | EpaperModule = (
            EpaperModule(clock, probes, assume, lambda on: self.report("panel_supply", on))
            if self.kind == "eink"
            else Hx8357(clock, probes, landscape=self.kind == "pad")
        )
        if isinstance(self.panel, EpaperModule):
            self.panel.connect(self.pins, self.wired)
        return {
            "touch": self.touch,
            "motion": self.accelerometer,
            "eeprom": self.eeprom,
            "gauge": Max17048(self.cell),
            "old_gauge": Lc709203f(self.cell),
        }

    def _build_parts(self) -> None:
        clock, assume = self.clock, self.assume
        self.cell = Cell()
        self.motion = Motion(clock, self.stream("motion"), 20 if self.kind == "eink" else 0)
        self.eeprom = Eeprom(clock, assume.eeprom_write_us, self.stream("eeprom"), self.faults)
        self._chips = self._build_chips()
        self.unplugged: set[str] = set()
        self.old_gauge = False
        self.bus: dict[int, I2cChip] = {}
        self.rewire()

    def rewire(self) -> None:
        absent = self.unplugged | {"gauge" if self.old_gauge else "old_gauge"}
        if "gauge" in self.unplugged:
            absent.add("old_gauge")
        self.bus = {at: self._chips[n] for n, at in self.addresses.items() if n not in absent}
        if "resistive wing" in self.faults and "touch" not in absent:
            del self.bus[self.addresses["touch"]]
            self.bus[RESISTIVE_TOUCH_ADDRESS] = Tsc2007()

    def _raw_touch(self, point: Point) -> Point:
        last_x, last_y = ft5336.WIDTH - 1, ft5336.HEIGHT - 1
        x, y = (last_x - point[1], point[0]) if self.kind == "pad" else point
        if "touch mirrored" in self.faults:
            x = last_x - x
        if "touch rotated" in self.faults:
            x, y = last_x - x, last_y - y
        if "touch turned" in self.faults:
            x, y = y, last_x - x
        return x, y

    def stream(self, purpose: object) -> random.Random:
        """A random generator for one purpose, independent of how much the others have been used."""
        if purpose not in self._streams:
            self._streams[purpose] = random.Random(f"{self._identity} {purpose}")
        return self._streams[purpose]

    def watch(self, watcher: Callable[[Event], object]) -> None:
        self.probes.append(watcher)
        cpu = "idle" if self.mcu and self.mcu.is_idle else self.state["cpu"]
        for name, value in (self.state | {"cpu": cpu, "panel": self.panel.active}).items():
            watcher(Change(self.clock.now, name, value))

    def report(self, name: str, value: object) -> None:
        if self.state[name] != value or name == "cpu":
            self.state[name] = value
            self.probes.emit(Change(self.clock.now, name, value))
            if name == "tone":
                self.tones.append((self.clock.now / 1000, self.state[name]))

    def _read_outputs(self) -> None:
        pins, wired, powered = self.pins, self.wired, self.status != "off"
        if "i2c_power" in wired:
            # Undriven, it has a weak pull-up against 10 kOhm to ground.
            self._power_bus(pins.duty(wired["i2c_power"], 0) == 1)
        if self.kind != "eink":
            # The wing pulls its backlight input up, so an undriven pin means full light.
            self.report("backlight", pins.duty(wired["backlight"], 1.0) if powered else 0.0)
            self.report("tone", pins.tone(wired["piezo"]) if "piezo" in wired else 0)
            return
        self.report("amplifier", pins.duty(wired["speaker_enable"], 0) == 1)
        self.report("tone", pins.tone(wired["speaker"]) if self.state["amplifier"] else 0)
        lit = pins.duty(wired["lights_power"], 1) == 0
        if not lit:
            self._colours = [(0, 0, 0)] * LIGHT_COUNT
        self.report("lights", tuple(self._colours) if lit else None)

    def _power_bus(self, on: bool) -> None:
        if self.bus_powered and not on:
            self.eeprom.lose_power()
            self.accelerometer.power_on()
        self.bus_powered = on

    def write_lights(self, pin: int, data: bytes) -> None:
        if pin == self.wired.get("lights"):
            for index in range(min(LIGHT_COUNT, len(data) // 3)):
                green, red, blue = data[3 * index : 3 * index + 3]
                self._colours[-1 - index] = red, green, blue  # the chain starts at the right
            self._read_outputs()

    def play(self, pins: tuple[int, ...] = (), sample_rate: int = 0, pitch: int = 0) -> None:
        """Takes the sound that the firmware sends over I2S."""
        self.sound = pins, sample_rate, pitch
        self._read_outputs()

    def spi_created(self) -> None:
        """Called when the firmware sets up SPI. A display with a select line is not affected."""

    def ground(self, pins: set[int]) -> None:
        """Sets which pins are grounded by pressed buttons."""
        self.pins.ground(pins)

    def switch_radio(self, on: bool) -> None:
        self.radio.on = on
        self.report("radio", on)

    def _console_input(self, interrupt: bool) -> None:
        if self.mcu and interrupt:
            self.mcu.interrupt(KeyboardInterrupt())
        elif self.mcu:
            self.mcu.wake()

    def power_on(self) -> None:
        if self.status == "off":
            self.accelerometer.power_on()
            if isinstance(self.panel, Hx8357):
                self.panel.power(True)
            self.reset("POWER_ON")

    def power_off(self) -> None:
        if self.status != "off":
            self.stop("off")
            self.sleep_memory[:] = bytes(SLEEP_MEMORY_SIZE)
            self.eeprom.lose_power()
            if isinstance(self.panel, Hx8357):
                self.panel.power(False)

    def reset(self, reason: str, safe_mode: str = "NONE", wake_alarm: object = None) -> None:
        self.stop("running")
        if reason != "DEEP_SLEEP_ALARM":
            # Before CircuitPython 10.3, only deep sleep keeps this memory.
            self.sleep_memory[:] = bytes(SLEEP_MEMORY_SIZE)
        self.wake_alarm = wake_alarm
        self.resets += 1
        mcu = self.mcu = Mcu(self, reason, safe_mode)
        mcu.start(lambda: self.main(mcu), self.assume.bootloader_us)

    def stop(self, status: str, held_pins: frozenset[int] = frozenset()) -> None:
        if self.mcu:
            self.mcu.halt()
        self.mcu, self.status, self.globals = None, status, {}
        self.drive.interrupt()
        self.port.stop()
        self.radio.inbox, self.sound = None, ((), 0, 0)
        self.faults.discard("stuck pool")
        self.switch_radio(False)
        self.pins.release_all(held_pins)
        if isinstance(self.panel, EpaperModule):
            self.panel.controller.power_off()  # a start begins with its reset
        self.report("cpu_mhz", FULL_SPEED_MHZ)
        self.report("cpu", {"off": "off", "asleep": "deep sleep"}.get(status, "busy"))
