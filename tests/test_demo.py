"""Whole games on the shipped firmware, through the command line."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from sketchglass_host.decks import builtin_decks
from sketchglass_host.demo.script import Script
from sketchglass_host.demo.strokes import read_sketches
from sketchglass_host.errors import UserError
from support.evening import Table
from support.lcd import Lcd

FAULTS = ("--power-cuts", "25", "--loss", "0.3")


def run_demo(*arguments):
    command = [sys.executable, "-m", "sketchglass_host", "demo", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def demo(*arguments):
    done = run_demo(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def outcome(summary):
    assert summary["finished"]
    return summary["terms"], summary.get("scores") or summary["positions"], summary["winners"]


def without_hardware(game, people, seed):
    """The same game on `play` alone: what every display and every fault must agree with."""
    with Lcd(seed=seed) as lcd:
        lcd.tap(game, "begin")
        entropy = lcd.app.evening.match.seed.to_bytes(8, "little")
    table = Table([builtin_decks()["english.sgd"]])
    table.kit.random = lambda size: entropy
    return tuple(table.play(Script(game, people, seed)))


def test_forehead_with_a_list_of_ones_own_writes_its_screens_film_and_gallery(tmp_path):
    words = [f"thing {number}" for number in range(40)]
    (tmp_path / "words.txt").write_text("\n".join(words))
    out = tmp_path / "out"
    summary = demo("forehead", "--players", 3, "--deck", tmp_path / "words.txt", "--out", out)
    assert summary["finished"] and len(set(summary["terms"]) & set(words)) == 24
    assert summary["winners"] == [
        seat for seat, chips in enumerate(summary["scores"]) if chips == max(summary["scores"])
    ]
    assert summary["initials_shown"] == summary["second_attempts"] > 0
    assert summary["ink_pixels"] > 24 * 3000
    screens = {path.stem.split("-")[1] for path in out.glob("*.png")}
    assert {"home", "setup", "word", "clock", "verdict", "result", "scores", "winner"} <= screens
    assert Image.open(out / "game.gif").n_frames > 100
    assert len(list((out / "gallery").glob("*.svg"))) == 24


@pytest.mark.parametrize(
    ("game", "people", "table"), [("forehead", 3, "lcd"), ("teams", 4, "eink")]
)
def test_neither_the_display_nor_power_cuts_nor_loss_change_a_game(game, people, table):
    summary = demo(game, "--players", people, "--seed", 7, "--table", table, *FAULTS)
    assert summary["power_cuts"] == 25
    assert outcome(summary) == without_hardware(game, people, 7)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("forehead", "--players", 11), "3 to 10"), (("teams", "--loss", 2), "--loss")],
)
def test_an_impossible_demo_is_refused_with_its_cause(arguments, cause):
    done = run_demo(*arguments)
    assert done.returncode and cause in done.stderr and "Traceback" not in done.stderr


def test_recorded_strokes_are_scaled_to_the_pad_with_a_margin(tmp_path):
    path = tmp_path / "strokes.ndjson"
    drawing = [[[-5.5, 94.5], [0, 50], [100, 116]], [[20], [20], [400]]]
    path.write_text(
        "\ufeff" + json.dumps({"word": "line", "drawing": drawing}) + "\r\n\r\n", "utf-8"
    )
    (sketch,) = read_sketches(path)
    assert sketch.strokes[0] == [pytest.approx((10, 45, 0)), pytest.approx((470, 275, 16))]


@pytest.mark.parametrize(
    "line",
    [
        "cat",
        "[]",
        '{"drawing": []}',
        '{"drawing": [[[1], [1, 2], [0]]]}',
        '{"drawing": [[[NaN], [1]]]}',
    ],
)
def test_a_line_that_is_no_drawing_is_named(tmp_path, line):
    path = tmp_path / "strokes.ndjson"
    path.write_text('{"drawing": [[[1], [1]]]}\n' + line)
    with pytest.raises(UserError, match="line 2"):
        read_sketches(path)
