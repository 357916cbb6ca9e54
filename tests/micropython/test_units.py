"""Each unit's installed files, from boot.py on. `pytest -s` lists the statements not reached."""

import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

from sketchglass_host.bench.micro.interpreter import write_drive
from sketchglass_host.decks import build_from_file
from sketchglass_host.drive import KINDS, drive_files
from support.fonts import make_ttf
from support.statements import instrumented

LEAST_REACHED = 0.94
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


@pytest.fixture(scope="module")
def tours(micropython, foreign_deck, tmp_path_factory):
    """Each unit's tour, over its installed files with a mark put before every statement."""
    folder = tmp_path_factory.mktemp("drives")
    marked = {kind: instrumented(drive_files(kind)) for kind in KINDS}

    def tour(kind):
        drive = folder / kind
        files, places = marked[kind]
        write_drive(drive, {**files, "foreign.sgd": foreign_deck})
        code = f"from tour.main import main; main({len(places)})"
        output = micropython(code, kind, drive, heap="3M")
        return {**json.loads(output.splitlines()[-1]), "places": places}

    with ThreadPoolExecutor() as pool:
        return dict(zip(KINDS, pool.map(tour, KINDS), strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_a_fresh_install_starts_byte_for_byte(kind, micropython, tmp_path):
    write_drive(tmp_path, drive_files(kind))
    code = "from rig import hands, life; life.run(hands.started())"
    assert micropython(code, kind, tmp_path) == "Sketchglass is running\n"


def test_the_tours_show_every_screen(tours, micropython):
    for kind, listing in SCREENS.items():
        names = micropython(f"import rig.life; {listing}; print(*names)", kind, "drive").split()
        assert set(tours[kind]["screens"]) == {name for name in names if name[0] != "_"}, kind


def test_the_units_crash_only_when_made_to(tours):
    for tour in tours.values():
        causes = [error.splitlines()[-1] for error in tour["errors"]]
        assert causes == ["RuntimeError: injected ä"] * 4


def test_the_tours_reach_nearly_every_statement(tours):
    statements = {place for tour in tours.values() for place in tour["places"]}
    reached = {tour["places"][number] for tour in tours.values() for number in tour["reached"]}
    missed = defaultdict(list)
    for path, line in sorted(statements - reached):
        missed[path].append(line)
    for path, lines in missed.items():
        print(path, *lines)
    print(f"{len(reached)} of {len(statements)} statements ran.")
    assert len(reached) >= LEAST_REACHED * len(statements)
