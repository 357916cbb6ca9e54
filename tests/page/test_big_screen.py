"""What the big screen makes of single reports, written straight to its serial port."""

import base64
import json
import zlib

import numpy as np
from playwright.sync_api import expect

from sketchglass_host.decks.pictures import emoji_picture, picture_image
from sketchglass_host.party.reports import ASK
from support.page import wait_for
from support.party import hosted, opacity_of

SEATS = [[seat, name, 0, 0, False] for seat, name in enumerate(("Ada", "Bo", "Cy"))]
NOTE_PITCHES = """const set = AudioParam.prototype.setValueAtTime;
window.pitches = [];
AudioParam.prototype.setValueAtTime = function (value, time) {
  if (value > 1) pitches.push(value);
  return set.call(this, value, time);
};"""


def test_it_shows_the_clue_the_answers_picture_and_hint_and_a_games_choices_and_plays_tunes(
    silent_port, visit, tmp_path
):
    def report(screen, **facts):
        view = {"screen": screen, "title": screen, "standings": SEATS} | facts
        silent_port.write(b"~hello 1\n~view %s\n" % json.dumps(view).encode())
        expect(tv.locator("#title")).to_have_text(screen)

    picture = emoji_picture("🐘")
    rows = zlib.decompress(picture)
    dark = np.asarray(picture_image(picture).convert("L")) < 128
    with hosted(str(silent_port.path), tmp_path) as links:
        tv = visit(links["tv"], (1280, 720), NOTE_PITCHES, ready="[data-stage]")
        assert wait_for(lambda: silent_port.read(1)) == ASK
        canvas = tv.locator("#extras canvas")

        report("clock", initial="E", clue=base64.b64encode(rows[:640]).decode())
        expect(tv.get_by_text("E…")).to_be_visible()
        assert canvas.is_visible() and np.array_equal(opacity_of(canvas) > 127, dark[:32])

        report("verdict", on_pad=True, choices=["ant", "<b>bee"])
        expect(tv.locator("#choices li:visible")).to_have_text(["Aant", "B<b>bee"])
        expect(canvas).to_be_hidden()

        report(
            "result", word="elephant", card_hint="Elefant", picture=base64.b64encode(rows).decode()
        )
        expect(tv.get_by_text("Elefant")).to_be_visible()
        assert canvas.is_visible() and np.array_equal(opacity_of(canvas) > 127, dark)

        report("read")
        expect(tv.locator("#extras")).to_be_hidden()

        tv.get_by_role("switch", name="Sound").click()
        wait_for(lambda: silent_port.write(b"~tune [880, 90, 440, 90]\n") or tv.evaluate("pitches"))
        assert tv.evaluate("pitches")[:2] == [880, 440]
        tv.close()
