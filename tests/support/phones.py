"""A living room in Chromium: the first page as the table unit, the TV, and emulated phones."""

import json
import time

from playwright.sync_api import expect

from support.page import PATIENCE_S, wait_for

UPRIGHT, SIDEWAYS = (390, 760), (760, 360)
_DEAF_S = 0.7  # the unit ignores a tap that comes straight after the last
_RETRY_S = 4


class Phone:
    """It acts only through its touch screen."""

    def __init__(self, visit, link, name, size=UPRIGHT):
        self.name = name
        self.page = visit(link, size, ready="[data-stage=join]", has_touch=True, is_mobile=True)
        self.canvas = self.page.locator("#surface canvas")
        self._session = self.page.context.new_cdp_session(self.page)
        self.page.locator("#name").fill(name)
        self.page.locator("#join button").tap()
        expect(self.page.locator("#join")).to_be_hidden()

    @property
    def stage(self):
        return self.page.locator("body").get_attribute("data-stage")

    def expect_stage(self, stage):
        expect(self.page.locator("body")).to_have_attribute("data-stage", stage)

    def touch(self, kind, *places):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
        self._session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )

    def hold_word(self):
        box = self.page.locator("#hold").bounding_box()
        self.touch("Start", (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        expect(self.page.locator("#secret b")).not_to_be_empty()
        return self.page.locator("#secret b").text_content()

    def let_go(self):
        self.touch("End")
        expect(self.page.locator("#secret b")).to_be_empty()

    def rename(self, name):
        self.name = name
        self.page.get_by_text("Change your name").tap()
        self.page.get_by_label("New name").fill(name)
        self.page.get_by_role("button", name="Save", exact=True).tap()
        expect(self.page.locator("#lobby h1")).to_contain_text(name)

    def start(self):
        self.page.get_by_role("button", name="Start").tap()
        self.wait_for_pad()

    def wait_for_pad(self):
        expect(self.page.locator("#pad[data-mode=draw]")).to_be_visible()

    def spot(self, x, y):
        """Where a pixel of the sheet is on the screen. An upright phone may show it on its side."""
        box = self.canvas.bounding_box()
        across, down = (
            (x / 480, y / 320) if box["width"] > box["height"] else (1 - y / 320, x / 480)
        )
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def draw(self, *points, resting=()):
        """One stroke. `resting` are other fingers, which land first and do not move."""
        first, *others = [self.spot(*point) for point in points]
        resting = [self.spot(*point) for point in resting]
        self.touch("Start", *resting, first)
        for place in others:
            time.sleep(0.02)
            self.touch("Move", *resting, place)
        self.touch("End")


class Table:
    """Taps the simulated table unit on the first page, and watches the TV for the outcome."""

    def __init__(self, page, tv):
        self._page, self._tv = page, tv

    def shows(self, screen):
        return self._tv.locator(f"body[data-screen={screen}]").count()

    def tap(self, label, screen):
        """Taps until that screen is up, as the unit is deaf while it paints."""
        button = self._page.locator(".targets").get_by_role("button", name=label, exact=True)
        end = time.monotonic() + PATIENCE_S
        expect(button.first).to_be_attached()
        tap_at = time.monotonic() + _DEAF_S
        while not self.shows(screen):
            assert time.monotonic() < end, f"{label} does not lead to {screen}"
            if time.monotonic() >= tap_at:
                button.evaluate_all("all => all[0]?.click()")
                tap_at = time.monotonic() + _RETRY_S
            time.sleep(0.05)


def on_turn(phones, count=1):
    """The phones that say it is their turn, once there are so many."""

    def enough():
        found = [phone for phone in phones if phone.stage == "turn"]
        return len(found) == count and found

    return wait_for(enough)


def has_heard(page, text):
    """Whether the text was in the page's WebSocket traffic, or is in the page."""
    frames = [frame if isinstance(frame, bytes) else frame.encode() for frame in page.frames_heard]
    return json.dumps(text)[1:-1].encode() in b"".join(frames) or text in page.content()
