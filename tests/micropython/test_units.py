"""Each unit's installed files, from boot.py on. `pytest -s` lists the statements not reached."""

import json
import subprocess
import sys
from collections import ChainMap, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from sketchglass_host.decks import build_from_file
from sketchglass_host.drive import KINDS, drive_files, write_drive
from support.fonts import make_ttf
from support.statements import instrumented

LEAST_REACHED = 0.995
HEAP = "2M"  # a larger one is slower: MicroPython searches it for every free block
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


def check_tour(kind, lines, micropython):
    """It showed every screen, and crashed only when made to."""
    tour = json.loads(lines[-1])
    causes = [error.splitlines()[-1] for error in tour["errors"]]
    assert causes == ["RuntimeError: injected ä"] * 4
    if kind in SCREENS:
        names = micropython(f"import rig.life; {SCREENS[kind]}; print(*names)", kind, "drive")
        assert set(tour["screens"]) == {name for name in names.split() if name[0] != "_"}, kind


def cases_on_cpython(folder):
    folder.mkdir()
    here = Path(__file__).parent
    path = [str(here / "on_micropython"), str(here.parent)]
    code = f"import sys; sys.path += {path}; import cases; cases.main(sys.argv[1])"
    output = subprocess.check_output([sys.executable, "-c", code, folder], text=True)
    return [json.loads(line) for line in output.splitlines()]


def test_tours_and_rare_cases_run_nearly_every_statement(micropython, foreign_deck, tmp_path):
    """One test, because each worker of a parallel run would compute a fixture again."""
    installed = {kind: drive_files(kind) for kind in KINDS}
    marked, places = instrumented(ChainMap(*installed.values()))
    reached = set()

    def run(script, kind):
        # A tour has its unit's files alone; the other scripts also play the unit's partner.
        own = installed[kind]
        files = own | {name: marked[name] for name in marked if name in own or script != "tour"}
        drive = tmp_path / f"{script}-{kind}"
        write_drive(drive, {**files, "foreign.sgd": foreign_deck})
        code = f"import marks; marks.record(marks.{script}, {len(places)})"
        *lines, marks = micropython(code, kind, drive, heap=HEAP).splitlines()
        reached.update(json.loads(marks))
        return lines

    assert [json.loads(line) for line in run("cases", "lcd")] == cases_on_cpython(
        tmp_path / "cpython"
    )
    for kind in KINDS:
        assert run("faults", kind)[-1] == f"{kind} passed"
    with ThreadPoolExecutor() as pool:
        for kind, lines in zip(KINDS, pool.map(partial(run, "tour"), KINDS), strict=True):
            check_tour(kind, lines, micropython)

    missed = defaultdict(list)
    for number, (path, line) in enumerate(places):
        if number not in reached:
            missed[path].append(line)
    for path, lines in sorted(missed.items()):
        print(path, *lines)
    print(f"{len(reached)} of {len(places)} statements ran.")
    assert len(reached) >= LEAST_REACHED * len(places)
