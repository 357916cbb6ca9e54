"""Both games on four buttons, and what they cost in refreshes."""

import pytest

from sketchglass_host.decks import build_deck
from sketchglass_host.demo.script import Script
from support.eink import WORDS, A, B, C, D
from support.evening import Table


def count_refreshes_outside_the_clock(table):
    counted = []

    def watch(event):
        if event[1:] == ("panel", True) and not table.running:
            counted.append(event)

    table.table.watch(watch)
    return counted


def test_a_new_game_takes_two_refreshes_however_many_join(party):
    table = party()
    table.press(D)
    for _ in range(6):
        table.click(C)
    table.press(D)
    assert len(table.view.standings) == 10
    assert len(table.table.refreshes) == 1 + 2


def test_a_term_of_forehead(party):
    table = party(names={"players": ["Ada", "Bo", "Cy", "Di"]})
    table.forehead()
    artist = table.view.artist
    assert table.shows(f"Only for {artist}")
    table.press(D)
    word = table.view.secret
    assert table.shows(word)
    table.press(D)
    assert table.running and table.shows("Guessed!") and not table.shows(word)
    table.press(D)
    assert table.shows("Who guessed it?")
    guesser = table.table.app.screen.buttons[B].label
    table.press(B)
    assert table.shows(f"{guesser} got it!") and table.shows(word)
    assert {row.name for row in table.view.standings if row.total == 2} == {artist, guesser}
    table.press(B)
    assert not any(row.total for row in table.view.standings), "undone"


def test_the_initial_and_the_second_clock_come_together(party):
    table = party()
    table.forehead()
    table.press(D)
    initial = table.view.secret[0].upper() + "…"
    table.press(D)
    table.run(30_000)
    table.look()
    assert table.shows("Time's up!") and not table.shows(initial)
    table.click(D)
    table.run_until(lambda: table.shows(initial), 10_000, 100)
    table.run(40)
    assert table.running and table.view.clock.left(table.table.app.now) > 29_800


@pytest.mark.parametrize(("players", "most"), [(3, 4), (4, 4), (5, 5), (10, 5)])
def test_forehead_costs_four_refreshes_a_term_or_five_at_a_large_table(party, players, most):
    table = party()
    table.forehead(players)
    counted, costs = count_refreshes_outside_the_clock(table), []
    for term in range(5):  # into the second artist's turn
        table.press(D, D)
        table.run(9000)
        table.press(D)
        guessers = [action.arg for action in table.view.actions if action.id == "guessed"]
        table.do("guessed", guessers[-1 - term % len(guessers)])
        table.run(20_000)
        costs.append(len(counted) - sum(costs))
    assert max(costs) == most


@pytest.mark.parametrize("reads_to_the_end", [False, True])
@pytest.mark.parametrize("guessed", [False, True])
def test_an_ordinary_word_of_teams_costs_four_refreshes(party, reads_to_the_end, guessed):
    table = party()
    table.no_extra_all_plays()
    table.teams()
    counted = count_refreshes_outside_the_clock(table)
    table.press(D)
    if reads_to_the_end:
        table.run(5100)
        table.look()
    table.press(D)
    assert table.running
    if guessed:
        table.press(D, D)
        assert table.view.screen == "move" and table.shows(table.view.title)
    else:
        table.run(60_000)
        table.look()
        table.press(D)
        assert table.shows("Not guessed")
    assert len(counted) == 4


@pytest.mark.parametrize(("game", "people"), [("forehead", 3), ("teams", 17)])
def test_a_whole_game_ends_as_it_does_without_a_screen(party, game, people):
    table, script = party(seed=3), Script(game, people, 3)
    if game == "teams":
        table.do("teams")
        table.do("more", "short_track")
    while table.view.screen != "winner":
        wish = script.wish(table.view, table.table.app.now)
        if wish is None or not table.table.app.screen.ready:
            table.run(500)
        else:
            table.hands.perform(wish)
    table.look()
    assert table.shows(table.view.title)

    bare = Table([build_deck("Words", WORDS)])
    bare.kit.settings["short_track"] = 1
    seed = table.table.app.evening.match.seed.to_bytes(8, "little")
    bare.kit.random = lambda size: seed
    assert Table.outcome(table, script) == bare.play(Script(game, people, 3))


def test_the_drawing_is_shown_and_kept(party):
    table = party(pad=True)
    table.forehead()
    table.press(D, D)
    for x in range(40, 440, 10):
        table.pad.touch([(x, 160)])
        table.run(20)
    table.pad.touch([])
    table.press(D, D)

    def stroke():
        return (table.panel[40:52, 175:275] == 0).all(axis=1).any()

    assert stroke()
    table.do("menu")
    table.do("end_game")
    assert not stroke()
    table.press(D)
    assert stroke() and table.shows("Drawing 1 of 1")
    table.press(B)
    assert table.shows("Kept.") and len(list((table.table.drive / "drawings").iterdir())) == 1
    table.press(A)
    assert table.view.screen == "winner"


def test_a_shake_rolls_the_die_and_a_turn_does_nothing(party):
    table = party()
    table.table.turn_over()
    table.run(2000)
    table.table.turn_over()
    table.run(2000)
    assert table.view.screen == "home"
    table.table.shake()
    table.run(1500)
    table.look()
    middles = table.panel[22:71:24, 30:79:24]
    assert (middles == 255).sum() == table.view.die > 0
