"""A simulator served on loopback from a thread, and a real browser to look at it."""

import asyncio
import base64
import concurrent.futures
import contextlib
import io
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from PIL import Image

from sketchglass.store.drawing import INK_RGB
from sketchglass_host.sim import World
from sketchglass_host.sim.console import UsbPorts
from sketchglass_host.sim.web.server import serve
from sketchglass_host.sim.web.stage import Stage
from sketchglass_host.web.serving import LOOPBACK, listen

COMMAND = [sys.executable, "-m", "sketchglass_host"]
PATIENCE_S = 60
BOOT_MS = 9000
HELD_STEP_S = 0.1
QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("SKETCHGLASS_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), ""
    )
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Install Chromium, or set SKETCHGLASS_CHROMIUM to its path.")
    return path


def wait_for(condition):
    end = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.03)
    return result


class Served:
    """The World lives in its own thread, so tests reach it through `ask` and `until`."""

    def __init__(self, lan=False, make_world=World, held=False):
        self._held_at = time.perf_counter() if held else None
        self._stop = threading.Event()
        self._questions = queue.SimpleQueue()
        self._pool = concurrent.futures.ThreadPoolExecutor(1)
        self._running = self._pool.submit(asyncio.run, self._run(lan, make_world))
        self.ask(lambda: None)

    async def _run(self, lan, make_world):
        with make_world() as self.world, UsbPorts(self.world) as self.usb:
            self.table, self.pad = self.world.table, self.world.pad
            self.stage = Stage(self.world, lambda: self._held_at or time.perf_counter())
            self.world.run(BOOT_MS)
            phones = listen(LOOPBACK, 0, "") if lan else None
            async with serve(self.stage, self.usb.paths, listen(LOOPBACK, 0, ""), phones) as links:
                self.url, self.lan = links.url, links.lan
                await self.stage.keep_time(self._answer, self._stop)

    def _answer(self):
        self.usb.pump()
        while not self._questions.empty():
            question, answer = self._questions.get()
            try:
                answer.set_result(question())
            except Exception as error:
                answer.set_exception(error)

    def ask(self, question):
        answer = concurrent.futures.Future()
        self._questions.put((question, answer))
        first = concurrent.futures.FIRST_COMPLETED
        concurrent.futures.wait([answer, self._running], PATIENCE_S, first)
        if self._running.done():
            self._running.result()
        return answer.result(0)

    def hold_time(self):
        """From now on time passes only in `until` and `wait_for`, so no term can run out while a
        busy machine's browser is catching up."""
        self._held_at = time.perf_counter()

    def wait_for(self, condition):
        def look():
            if self._held_at:
                self._held_at += HELD_STEP_S
            return condition()

        return wait_for(look)

    def until(self, condition):
        return self.wait_for(lambda: self.ask(condition))

    def skip(self, ms):
        self.ask(lambda: self.stage.advance(ms))

    def close(self):
        self._stop.set()
        self._running.result(PATIENCE_S)
        self._pool.shutdown()


@contextlib.contextmanager
def served(**options):
    sim = Served(**options)
    try:
        yield sim
        errors = sim.ask(lambda: [*sim.table.errors, *sim.pad.errors])
        # Ctrl-C is how the PC stops a game to talk over USB.
        assert all("KeyboardInterrupt" in error for error in errors), errors
    finally:
        sim.close()


@contextlib.contextmanager
def running(*options, command="sim"):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, command, "--no-browser", *options], **pipes) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def canvas_pixels(canvas):
    data = canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))


def seen_pixels(element):
    """What the eye gets, covers and dimming included."""
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"))


def spot(canvas, x, y):
    """Where a pixel of an upright screen is in the window."""
    box = canvas.bounding_box()
    scale = box["width"] / int(canvas.get_attribute("width"))
    return box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale


def inked(pixels):
    ink = np.array(list(INK_RGB.to_bytes(3)))
    return np.abs(pixels.astype(int) - ink).max(axis=2) < 12


def shows_the_same(sim, page, unit):
    canvas = page.locator(f"[data-kind={unit.kind}] canvas")
    return np.array_equal(canvas_pixels(canvas), sim.ask(lambda: unit.pixels().copy()))


def on_screen(sim, name):
    """Waits until the table unit shows that screen and takes presses."""
    table = sim.table
    sim.until(lambda: table.app and table.app.view.screen == name and table.app.screen.ready)


def target(sim, page, action):
    targets = sim.ask(lambda: list(sim.table.app.screen.targets))
    x, y, width, height = next(each[2:] for each in targets if each[0] == action)
    return spot(page.locator("[data-kind=lcd] canvas"), x + width // 2, y + height // 2)


def draw(page, *points):
    canvas = page.locator("[data-kind=pad] canvas")
    first, *others = [spot(canvas, *point) for point in points]
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point)
    page.mouse.up()


def control_boxes(page):
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    return page.locator("canvas, button").evaluate_all(boxes)


def all_in_view(page):
    width, height = page.viewport_size.values()
    return all(
        min(box["left"], box["top"], width - box["right"], height - box["bottom"]) > -1
        for box in control_boxes(page)
    )
