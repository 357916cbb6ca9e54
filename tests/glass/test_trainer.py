import json
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from sketchglass.guesser import words
from sketchglass_host.guessing import finished, load_model, ranked, trail_of


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    for name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        monkeypatch.setenv(name, "1")  # the tool sets them, and this has them restored
    return import_module("train_guesser")


def arrays(sketch):
    return [np.array(stroke, np.float32) for stroke in sketch.strokes]


@pytest.mark.parametrize("word", ["house", "cat", "ladder"])
def test_the_trainer_sees_a_drawing_as_the_firmware_does(tool, doodles, word):
    from sketchglass.guesser.sight import look

    ours = finished(look(trail_of(doodles[word])))._values.ravel()
    rows, _ = tool.ink.cut(arrays(doodles[word]))
    theirs = tool.ink.grids(tool.ink.Pieces(*rows[:, None])).ravel()
    assert np.linalg.norm(ours - theirs) < 0.3 * np.linalg.norm(theirs)


def test_the_drawing_beside_a_scribbled_out_attempt_is_named(tool, doodles, model):
    from trainer.second_tries import WAYS, second_try

    rng, sketches, right = np.random.default_rng(0), list(doodles.values()), 0
    for at, good in enumerate(sketches):
        strokes = second_try(arrays(sketches[at - 1]), arrays(good), WAYS[at % len(WAYS)], rng)
        right += words.name(ranked(model, tool.scoring._sketch("", strokes))[0]) == good.word
    assert right >= 0.6 * len(sketches)


def test_a_seed_gives_one_model_and_the_firmware_can_use_it(tool, doodles, tmp_path, monkeypatch):
    monkeypatch.setattr(tool, "SHAPES", ((4, 2, 3), (6, 1, 12), (1, 1, words.COUNT + 1)))
    monkeypatch.setattr(tool, "BATCH", 32)
    few = [doodles[word] for word in ("house", "cat", "ladder")]
    examples = [tool.corpus.Example(s.word, 9, arrays(s)) for s in few]
    first, second = (tool.model_file(tool.train(examples, 80, 1)) for _ in range(2))
    assert first == second
    (tmp_path / "m.sgm").write_bytes(first)
    model = load_model(tmp_path / "m.sgm")
    assert [words.name(ranked(model, sketch)[0]) for sketch in few] == ["house", "cat", "ladder"]


def test_a_test_drawing_is_learnt_neither_as_strokes_nor_as_a_bitmap(tool, tmp_path):
    lines = [{"word": "cat", "index": n, "drawing": [[[0, 9], [0, 9]]]} for n in (0, 4, 5)]
    (tmp_path / "a.ndjson").write_text("\n".join(map(json.dumps, lines)))
    images = np.zeros((1, 8, 28, 28), np.uint8)
    images[:, :, 9, 2:20] = 255
    np.savez(tmp_path / "bitmaps.npz", words=["cat"], images=images)
    recorded = tool.corpus.recorded(tmp_path, ["cat"], 100)
    learnt = tool.corpus.to_learn(tmp_path, ["cat"], range(tool.corpus.TEST.stop, 100), recorded)
    assert [(e.index, e.traced) for e in learnt] == [(5, False), (6, True), (7, True)]


@pytest.mark.parametrize(("text", "error"), [("", "too few drawings"), ("{", "line 1")])
def test_a_folder_that_will_not_do_is_named(tool, tmp_path, text, error):
    (tmp_path / "a.ndjson").write_text(text)
    result = CliRunner().invoke(tool.main, [str(tmp_path), "--out", str(tmp_path / "m.sgm")])
    assert error in result.stderr and not (tmp_path / "m.sgm").exists()
