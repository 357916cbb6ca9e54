"""Whatever a file of drawings holds, `guess` answers or refuses in a sentence."""

import json

import pytest
from click.testing import CliRunner

from sketchglass_host.cli import sketchglass


@pytest.fixture
def guess(save):
    def guess(*strokes, word="cat", copies=1):
        line = json.dumps({"word": word, "drawing": strokes}) + "\n"
        arguments = ["guess", str(save("drawings.ndjson", line * copies))]
        return CliRunner().invoke(sketchglass, arguments, catch_exceptions=False)

    return guess


@pytest.mark.parametrize(
    "stroke",
    [
        [[0, 5e-324], [0, 5e-324]],
        [[1e6, 1e6 - 2e-6], [-1e6, -1e6]],
        [[7], [7]],
        [[1, 2], [1, 3], [1.7e12, 1.7e12 - 500]],
        [[1, 2] * 20_000, [1, 3] * 20_000],
    ],
    ids=["tiny", "far away", "a dot", "clock times, backwards", "many points"],
)
def test_an_odd_drawing_gets_its_guesses(guess, stroke):
    result = guess(stroke, word="\ud800\x07")
    assert (result.exit_code, result.stdout.count(",")) == (0, 4)


@pytest.mark.parametrize(
    ("stroke", "cause"),
    [
        ([[1, 10**400], [1, 2]], "coordinates"),
        ([[-1e308, 1e308], [1, 2]], "coordinates"),
        ([[1, 2], [1, 2], [-1e308, 1e308]], "an hour"),
        ([[1, 2], [1, 2], [0, float("nan")]], "an hour"),
        ([[1] * 200_000] * 2, "1 MB"),
    ],
    ids=["digits", "wide", "slow", "no time", "long"],
)
def test_a_drawing_past_a_limit_is_refused_with_its_line(guess, stroke, cause):
    result = guess(stroke)
    assert result.exit_code == 1 and "line 1" in result.stderr and cause in result.stderr


def test_too_many_points_in_all_say_how_many_lines_fit(guess, monkeypatch):
    monkeypatch.setattr("sketchglass_host.demo.strokes._MOST_POINTS", 5)
    assert "first 2 lines" in guess([[1, 2], [1, 2]], copies=3).stderr
