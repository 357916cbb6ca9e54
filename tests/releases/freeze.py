"""Stores an evening as a release does: `python freeze.py CHECKOUT BOARD OUT.zip`.

The archive has what belongs to the players on both simulated units, in the middle of a game, then a
backup made by that release, and `expected.json`, which says what the players saw.
"""

import json
import sys
import tempfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

NOT_THE_PLAYERS = {"lib", "fonts", "boot.py", "code.py", "safemode.py", "boot_out.txt"}
WORDS = "anchor bicycle cactus dragon envelope fence guitar hammer igloo jellyfish kite ladder"


def play(state, board):
    from sketchglass_host.decks import build_deck
    from sketchglass_host.demo.hands import LcdHands
    from support.lcd import Lcd
    from support.usb import Bench

    decks = {"ours.sgd": build_deck("Ours", WORDS.split())}
    options = {} if board == "feather" else {"board": board}
    with Bench(SimpleNamespace(setattr=setattr), state=state, decks=decks, **options) as bench:
        bench.world.boot()
        bench.run("names", "Ada", "Bo", "Zoë", "Dee")
        bench.wait_for_game(bench.table)
        people = Lcd.__new__(Lcd)
        people.world, people.unit, people.pad = bench.world, bench.table, bench.pad
        people.run, people.hands = bench.world.run, LcdHands(bench.world, gestures=False)
        people.tap("forehead", "begin")
        played = []
        for number in range(2):
            played.append(people.read())
            people.tap("start")
            people.doodle(number)
            people.tap("stop")
            people.choose_first("guessed")
            people.run(3000)
            people.tap("next")
        coming = people.read()
        people.run(5000)
        scores = [[row.name, row.total] for row in people.app.evening.match.standings()]
        bench.run("backup", state / "backup.zip", "--unit", "table")
    return {"played": played, "coming": coming, "scores": scores}


if __name__ == "__main__":
    checkout, board, out = sys.argv[1:]
    sys.path[:0] = [f"{checkout}/{part}" for part in ("firmware/lib", "host_tools", "tests")]
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(out, "w", 8) as archive:
        archive.writestr("expected.json", json.dumps(play(Path(folder), board)))
        for path in sorted(Path(folder).rglob("*")):
            name = path.relative_to(folder)
            if path.is_file() and not NOT_THE_PLAYERS & set(name.parts):
                archive.write(path, name)
