"""A builder who goes through the self-test, knowing only what the unit shows and sounds."""

import math
import re

import numpy as np

from support.bare_unit import click, read_screen


class Builder:
    """`denies` are headings at which to answer no. `pages` collects the result screens."""

    def __init__(self, world, unit, denies=()):
        self.world, self.unit, self.denies = world, unit, denies
        self.pages = []

    def switch_on_into_the_test(self):
        self.unit.power_off()
        self.unit.press()
        self.unit.power_on()
        self.world.run(3000)
        self.unit.release()

    def follow(self, until=None):
        """Returns {check: (status, detail)} from the printed report, once the game is back."""
        world, unit = self.world, self.unit
        done = None
        limit, errors = world.now_ms + 600_000, list(unit.errors)
        while not (until() if until else self.pages and unit.app):
            assert world.now_ms < limit and unit.errors == errors, (read_screen(unit), unit.errors)
            frame = unit.frame
            world.run(400)
            if unit.frame == frame != done and not unit.refreshing:
                done = frame
                self._act(read_screen(unit))
        rows = re.findall(r"^  (.{16}) (ok|FAILED|skipped) *(.*?)\r?$", unit.console_text, re.M)
        return {name.strip(): (status, detail) for name, status, detail in rows}

    def _act(self, text):
        world, unit = self.world, self.unit
        if "Yes: press" in text:
            yes = self._sees_what_is_asked(text) and not text.startswith(tuple(self.denies))
            click(world, unit, ms=80 if yes else 1200)
        elif text.startswith("Buttons"):
            for index in range(unit.buttons if unit.kind == "eink" else 1):
                click(world, unit, index)
        elif "yellow square" in text:
            ys, xs = np.nonzero((unit.pixels()[..., 0] > 200) & (unit.pixels()[..., 2] < 120))
            unit.touch([(xs.mean() + 9, ys.mean() - 7)])
            world.run(80)
            unit.touch([])
        elif "fast circles" in text:
            for step in range(600):
                unit.touch([(160 + 90 * math.cos(step / 20), 160 + 90 * math.sin(step / 20))])
                world.run(4)
            unit.touch([])
        elif text.startswith("Motion"):
            unit.pick_up() if "onto its back" in text else unit.put_down()
            world.run(600)
            click(world, unit)
        elif "Press: " in text:
            self.pages.append(text)
            click(world, unit)
        elif "Let go" in text:
            click(world, unit)

    def _sees_what_is_asked(self, text):
        unit = self.unit
        if text.startswith("Screen") and unit.kind != "eink":
            bars = [tuple(unit.pixels()[-5, unit.size[0] * part // 6]) for part in (1, 3, 5)]
            return bars == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
        sensed = {"Sound": "tone", "Backlight": "backlight", "Lights": "lights"}.get(
            text.split()[0]
        )
        seen = set()
        for _ in range(30 if sensed else 0):
            self.world.run(100)
            seen.add(getattr(unit, sensed))
        return not sensed or len(seen) >= 4
