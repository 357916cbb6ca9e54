"""Every screen, in each language, at its most crowded."""

import itertools
import json

import pytest

from sketchglass.lang import LANGUAGES
from sketchglass.text import fit
from sketchglass_host.decks import build_deck
from sketchglass_host.demo.script import Script
from sketchglass_host.sim.web.overlays import targets_on
from support.lcd import Lcd, count_near

NIGHT = (0x14, 0x16, 0x2B)
LONGEST = "Donaudampfschifffahrtsgesellschaftskapitänsmütze mit Bommeln"
PAD_WARNINGS = ("pad_asleep", "pad_lost", "pad_absent", "pad_restarted")
PAD_WARNINGS += ("ink_lost", "ink_unsaved")
NAMES = {"players": ["Wolkenmütze"] * 10, "teams": ["Wombat-Bande"] * 5}


def overlap(a, b):
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def boxes_of(widget):
    """The full-screen hourglass leaves the room beside its neck to others."""
    x, y, width, height = widget[1:5]
    if widget[0].__name__ != "large_hourglass":
        return [(x, y, width, height)]
    bulb = height // 2 - 40
    return [(x, y, width, bulb), (128, y + bulb, 64, 80), (x, y + bulb + 80, width, bulb)]


class Inspector(Lcd):
    def __init__(self, names):
        def prepare(unit):
            (unit.drive / "names.json").write_text(json.dumps(names))
            (unit.drive / "decks" / "torn.sgd").write_bytes(b"SG")
            unit.cell_percent = 7

        decks = {"long.sgd": build_deck("Long", [LONGEST, "W" * 60, "cat"])}
        self.screens, self.written = set(), set()
        super().__init__(pad=True, before_boot=prepare, decks=decks)
        pen = self.app.screen._pen
        write = pen.write

        def checked(text, size, x, y, width, height, *inks):
            fonts = (pen.fonts.title, pen.fonts.body, pen.fonts.small)[size:]
            named_by_its_start = self.view.screen == "correct" and len(text) >= 60
            assert named_by_its_start or fit(text, fonts, width, height), f"{text!r} is cut short"
            self.written.add(text)
            return write(text, size, x, y, width, height, *inks)

        pen.write = checked

    def settle(self):
        super().settle()
        view, targets = self.view, self.app.screen.targets
        self.screens.add(view.screen)
        boxes = [box for widget in self.app.screen._scene._painted for box in boxes_of(widget)]
        for group in (boxes, [target[2:] for target in targets]):
            for x, y, width, height in group:
                assert x >= 0 and y >= 0 and x + width <= 320 and y + height <= 480, view.screen
            for a, b in itertools.combinations(group, 2):
                assert not overlap(a, b), (view.screen, a, b)
        # What a widget paints outside its box is never cleared.
        outside = self.unit.pixels().copy()
        for x, y, width, height in boxes:
            outside[y : y + height, x : x + width] = NIGHT
        assert count_near(outside, NIGHT) == 320 * 480, view.screen
        assert all(min(target[4:]) >= 59 for target in targets), view.screen
        # Options step one way round; the hourglass and die reach each other by gesture.
        by_gesture = ("less", "more", "lay_down") + (
            ("die", "timer", "set_timer") * (view.screen != "home")
        )
        needed = {(a.id, a.arg) for a in view.actions if a.id not in by_gesture}
        assert needed <= {target[:2] for target in targets}, view.screen
        if view.game and view.screen in ("verdict", "result", "move", "scores", "clock"):
            self._check_that_warnings_hide_nothing()

    def _check_that_warnings_hide_nothing(self):
        view = self.view
        self.world.run_until(lambda: not self.app.screen._page.rolling and self.app.screen.settled)
        shown = [part for widget in self.app.screen._scene._painted for part in widget[5:]]
        if view.word and view.screen in ("verdict", "result"):
            assert view.word in shown, view.screen
        if view.hint and not (view.initial or view.word and view.screen == "verdict"):
            assert view.hint in shown, view.screen

    def warn_in_turn(self, *keys):
        """Shows each warning about the pad on this screen."""
        watch, status = self.app.pad_sync._ink_watch, self.app.evening.kit.status
        watch.step = lambda *_: None
        for key in (*(keys or PAD_WARNINGS), ""):
            status.set("ink_warning", key)
            self.run(150)
            self.settle()
        del watch.step


@pytest.mark.parametrize("language", range(len(LANGUAGES)))
def test_every_screen_fits_with_targets_of_nine_millimetres(language):
    with Inspector(NAMES if language % 2 else {}) as lcd:
        lcd.tap("settings", *[("more", "language")] * language, "pairing", "settings", "back")
        lcd.tap("die", "home", ("timer", 30), "stop", "home", "forehead", ("players", 10), "begin")
        for term in range(4):
            lcd.read()
            lcd.tap("start")
            if term == 0:
                lcd.doodle()
                lcd.warn_in_turn()
                lcd.view.clock.ends_at = lcd.app.now
                lcd.run(100)
                lcd.tap("nobody", "start")
                lcd.warn_in_turn()
            lcd.tap("pause", "stop")
            lcd.choose_first("guessed")
            lcd.tap("undo", "foul", "next")
        lcd.tap("correct", ("more", "guesser"), "game", "seats", ("more", "3"), "game")
        for presses in (("menu", "end_game"), ("gallery",)):
            lcd.tap(*presses)
            lcd.warn_in_turn("ink_awaited")
        lcd.tap("keep", "game", "home")

        script = Script("teams", 17, seed=4)
        while not {"move", "foul"} <= lcd.screens:
            lcd.settle()
            wish = script.wish(lcd.view, 0)
            if lcd.view.screen == "clock":
                wish = ("foul" if lcd.view.all_play else "stop", None)
            lcd.hands.perform(wish)
        lcd.tap("menu", "settings", "self_test", "settings", "pads", "settings", "back", "home")
        lcd.tap("glass", ("more", "collection"), "back", "home", "forehead")

        layouts = lcd.app.screen.draw.__globals__["LAYOUTS"]
        assert set(layouts) - lcd.screens == {"deck", "asleep", "battery_empty"}
        assert {LONGEST, "W" * 60} <= lcd.written


def test_the_tabs_of_a_set_up_have_their_own_names_for_screen_readers():
    with Lcd() as lcd:
        lcd.tap("forehead")
        tabs = [one["label"] for one in targets_on(lcd.unit, "en") if one["key"].startswith("leaf")]
        assert tabs == ["Deck", "Rules"]
