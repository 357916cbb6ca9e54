"""Each unit's installed files, from boot.py on."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from sketchglass_host.decks import build_from_file
from sketchglass_host.drive import KINDS, drive_files, write_drive
from sketchglass_host.micro import installed_files, long_game
from support.fonts import make_ttf

HEAP = "4M"  # the rig restarts a unit without emptying the heap, which fragments it
FOREIGN_TERMS = (
    "熊猫",
    "שלום (1.5%) abc",
    "熊猫" * 9,
    "W" * 40,
    "עוגה גדולה 50% [x]",
    "ice cream " * 6,
)
SCREENS = {
    "lcd": "from sketchglass.table.lcd.screen import LAYOUTS as names",
    "eink": "from sketchglass.table.eink.layouts import Layouts; names = dir(Layouts)",
}


@pytest.fixture(scope="module")
def foreign_deck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("foreign")
    (folder / "terms.txt").write_text("\n".join(FOREIGN_TERMS), encoding="utf-8")
    letters = "".join({letter for letter in "".join(FOREIGN_TERMS) if not letter.isascii()})
    font = make_ttf(folder / "bars.ttf", letters)
    return build_from_file(folder / "terms.txt", name="熊猫", font=font).data


@pytest.mark.parametrize("kind", KINDS)
def test_a_fresh_install_starts_byte_for_byte(kind, micropython, tmp_path):
    write_drive(tmp_path, drive_files(kind))
    code = "from rig import hands, life; life.run(hands.started())"
    assert micropython(code, kind, tmp_path) == "Sketchglass is running\n"


@pytest.mark.parametrize("kind", KINDS)
def test_a_tour_shows_every_screen_and_crashes_only_when_made_to(
    kind, micropython, foreign_deck, tmp_path
):
    write_drive(tmp_path, {**installed_files(kind), "foreign.sgd": foreign_deck})
    output = micropython("from tour.main import main; main()", kind, tmp_path, heap=HEAP)
    tour = json.loads(output.splitlines()[-1])
    causes = [error.splitlines()[-1] for error in tour["errors"]]
    assert causes == ["RuntimeError: injected ä"] * 4
    if kind in SCREENS:
        names = micropython(f"import rig.life; {SCREENS[kind]}; print(*names)", kind, "drive")
        assert set(tour["screens"]) == {name for name in names.split() if name[0] != "_"}


def test_a_busy_game_of_ten_players_lives_in_a_heap_of_the_boards_size(micropython):
    words = long_game()
    assert len(words) == 40 and all(word.ink_bytes > 4000 for word in words)
    # Of each drawing, only its thinned events stay in memory.
    assert words[-1].live_bytes < words[5].live_bytes + 100_000


def test_rare_cases_come_out_as_on_cpython(micropython, tmp_path):
    here = Path(__file__).parent
    path = [str(here / "on_micropython"), str(here.parent)]
    code = f"import sys; sys.path += {path}; import cases; cases.main(sys.argv[1])"
    small, large = tmp_path / "micropython", tmp_path / "cpython"
    small.mkdir()
    large.mkdir()
    outputs = (
        micropython(code, small, heap=HEAP),
        subprocess.check_output([sys.executable, "-c", code, large], text=True),
    )
    ours, theirs = ([json.loads(line) for line in output.splitlines()] for output in outputs)
    assert ours == theirs
