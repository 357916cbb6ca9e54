import json
import runpy
from pathlib import Path

import pytest

from sketchglass_host.decks import Term, build_deck

HEAP_KIB = 512


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    terms = [
        Term(
            f"{('Äpfel', 'ψάρι', 'ёжик', 'ice cream')[number % 4]} {number}",
            ("P", "O", "A", "D", "AP")[number % 5],
            ("easy", "medium", "hard")[number % 3],
        )
        for number in range(10_000)
    ]
    path = tmp_path_factory.mktemp("decks") / "large.sgd"
    path.write_bytes(build_deck("Large", terms))
    return str(path)


def call(micropython, expression, deck):
    code = f"import games, json, sys; deck = sys.argv[1]; print(json.dumps(games.{expression}))"
    return json.loads(micropython(code, deck, heap=f"{HEAP_KIB}K"))


def test_both_games_end_as_on_cpython_in_a_small_heap_with_a_large_deck(micropython, deck):
    games = runpy.run_path(str(Path(__file__).parent / "on_micropython/games.py"))
    outcomes, peak = call(micropython, "peak_of_evening(deck)", deck)
    print(f"At most {peak // 1024} of {HEAP_KIB} KiB were live.")
    assert outcomes == games["evening"](deck)
    assert all(len(terms) > 5 and winners for terms, _, winners, _ in outcomes)


def test_the_live_heap_does_not_grow_over_50_games_in_a_row(micropython, deck):
    sizes = call(micropython, "heap_over_games(deck, 52)", deck)
    print("Live bytes after each game:", sizes)
    # The first game of each kind fills the interpreter's own tables of names.
    # The count wavers by a few 32-byte blocks; leaking one a game would add 1,280 bytes.
    assert max(sizes[-10:]) <= max(sizes[2:12]) + 256
