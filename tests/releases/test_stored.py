"""An evening that a release stored goes on after an update. `freeze.py` made the samples."""

import json
import shutil
from pathlib import Path

import pytest

from sketchglass_host.demo.strokes import Sketch
from sketchglass_host.guessing import load_model, ranked
from support.lcd import Lcd
from support.usb import Bench

HERE = Path(__file__).parent
SAMPLES = ("55a54da-feather", "95b07cd-feather", "95b07cd-waveshare")


def unpack(sample, folder):
    shutil.unpack_archive(HERE / f"{sample}.zip", folder)
    return json.loads((folder / "expected.json").read_text())


def sit_down(bench):
    bench.wait_for_game(bench.table)
    people = Lcd.__new__(Lcd)
    people.sit_at(bench.world)
    return people


def assert_the_game_goes_on(people, expected):
    people.tap("game")
    assert [[row.name, row.total] for row in people.view.standings] == expected["scores"]
    assert people.read() == expected["coming"]


def kept_words(bench, folder):
    galleries = bench.run("drawings", "--out", folder, "--json").json["galleries"]
    return [drawing["word"] for gallery in galleries for drawing in gallery["drawings"]]


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_updated_kit_has_its_game_names_pairing_and_drawings(sample, tmp_path, monkeypatch):
    expected = unpack(sample, tmp_path)
    with Bench(monkeypatch, state=tmp_path, paired=False, board=sample.split("-")[1]) as bench:
        people = sit_down(bench)
        assert_the_game_goes_on(people, expected)
        people.tap("start")
        people.doodle()
        people.tap("stop")
        people.run(1000)
        people.choose_first("guessed")
        people.run(3000)
        # The first release stored drawings only when asked, at the end of a game.
        before = [] if sample.startswith("55a54da") else expected["played"]
        assert kept_words(bench, tmp_path / "out") == [*before, expected["coming"]]


def test_a_backup_of_the_second_release_restores_game_and_drawings(tmp_path, monkeypatch):
    expected = unpack("95b07cd-feather", tmp_path)
    with Bench(monkeypatch, pad=False) as bench:
        bench.wait_for_game(bench.table)
        bench.run("restore", tmp_path / "backup.zip")
        assert_the_game_goes_on(sit_down(bench), expected)
        assert kept_words(bench, tmp_path / "out") == expected["played"]


def test_a_guessers_model_of_version_1_ranks_as_it_did():
    model = load_model(HERE / "model-1.sgm")  # random weights
    corner = Sketch("", [[(100, 40, 0), (100, 280, 300), (300, 280, 600)]])
    assert ranked(model, corner)[:5] == [98, 124, 36, 82, 6]
