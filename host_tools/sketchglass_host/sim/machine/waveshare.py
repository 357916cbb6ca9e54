"""The simulated Waveshare board, with its I/O expander, power chip and audio codec."""

from ..chips import ft5336
from ..chips.axp2101 import Axp2101
from ..chips.es8311 import Es8311
from ..chips.i2c_chip import I2cChip
from ..chips.qmi8658 import Qmi8658
from ..chips.st7796 import St7796
from ..chips.tca9554 import Tca9554
from .hardware import Hardware

POWER_KEY = -1  # among the buttons' pins; it reaches no GPIO
PANEL_RESET, KEY_LEVEL, AMPLIFIER = 0x02, 0x40, 0x80  # pins of the expander
DRIVEN_BY_OTHERS = 0x7C  # the key, the card switch and three interrupt lines
SOUND_JOBS = "sound_bit_clock", "sound_word_select", "sound_data", "sound_main_clock"


class WaveshareHardware(Hardware):
    """A Waveshare unit.

    Button 0 is PWR and button 1 is BOOT. `power_off` removes battery and cable.
    """

    panel: St7796

    def _build_chips(self) -> dict[str, I2cChip]:
        clock, changed = self.clock, self._read_outputs
        self.buttons.insert(0, POWER_KEY)
        self.touch = ft5336.Ft6336(clock, self.probes, self.assume.touch_period_us, self._raw_touch)
        self.accelerometer = Qmi8658(clock, self.motion, self.faults)
        self.panel = St7796(clock, self.probes, landscape=self.kind == "pad")
        self.power_chip = Axp2101(clock, self.cell, lambda: self.port.cable, self._switch, changed)
        self.expander = Tca9554(DRIVEN_BY_OTHERS, changed)
        self.codec = Es8311(changed)
        return {
            "touch": self.touch,
            "motion": self.accelerometer,
            "gauge": self.power_chip,
            "expander": self.expander,
            "codec": self.codec,
        }

    def _read_outputs(self) -> None:
        on = self.status != "off"
        self.report("backlight", self.pins.duty(self.wired["backlight"], 1.0) if on else 0.0)
        self.panel.hold_in_reset(on and self.expander.drives(PANEL_RESET, False))
        self.report("amplifier", on and self.expander.drives(AMPLIFIER, True))
        pins, sample_rate, pitch = self.sound
        wired = pins == tuple(self.wired.get(job) for job in SOUND_JOBS)
        heard = wired and self.state["amplifier"] and self.power_chip.feeds_codec
        self.report("tone", pitch if heard and self.codec.plays(sample_rate) else 0)

    def spi_created(self) -> None:
        self.panel.lose_step()

    def ground(self, pins: set[int]) -> None:
        self.expander.levels = KEY_LEVEL * (POWER_KEY in pins)
        self.power_chip.key(POWER_KEY in pins)
        super().ground(pins)

    def _switch(self, on: bool) -> None:
        if on:
            self.power_on()
        elif self.status != "off":
            super().power_off()
            self.power_chip.waits_for_key = True

    def power_on(self) -> None:
        if self.status == "off":
            for chip in self.power_chip, self.expander, self.codec:
                chip.power_on()
            self.panel.lose_step()
            super().power_on()

    def power_off(self) -> None:
        super().power_off()
        self.power_chip.new_cell()

    def reset(self, reason: str, safe_mode: str = "NONE", wake_alarm: object = None) -> None:
        self.panel.cold = self.panel.needs_restart and reason == "POWER_ON"
        if reason in ("POWER_ON", "RESET_PIN") and self.wired["button"] in self.pins.grounded:
            self.stop("stopped")  # BOOT is held, so the chip's own loader waits for a PC
        else:
            super().reset(reason, safe_mode, wake_alarm)
