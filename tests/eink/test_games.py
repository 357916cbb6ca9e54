"""Both games on four buttons, and what they cost in refreshes."""

import pytest

from sketchglass.text import wrap
from sketchglass_host.decks import Term, build_deck
from sketchglass_host.demo.script import Script
from support.eink import WORDS, A, B, C, D, font
from support.evening import Table


def count_refreshes_outside_the_clock(table):
    counted = []

    def watch(event):
        if event[1:] == ("panel", True) and not table.running:
            counted.append(event)

    table.table.watch(watch)
    return counted


def test_with_full_refreshes_a_new_game_takes_two_however_many_join(party):
    table = party(panel="il0373")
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
    table.run(60)
    assert table.running and table.view.clock.left(table.table.app.now) > 29_800


def test_after_a_turn_the_panel_says_who_gets_the_pad(party):
    table = party()
    table.forehead(3)
    for _ in range(2):
        for _ in range(4):
            table.press(D, D, D)
            table.do("guessed", table.view.choices[0].arg)
        table.press(D)
        assert table.shows(f"Pass the pad to {table.view.artist}.")
    twice = next(row for row in table.view.standings if 0 < row.gained < row.total)
    assert table.shows(f"+{twice.gained} → {twice.total}")


@pytest.mark.parametrize("reads_to_the_end", [False, True])
def test_with_full_refreshes_an_ordinary_word_of_teams_costs_four_or_five(party, reads_to_the_end):
    table = party(refresh="full")
    table.no_extra_all_plays()
    table.teams()
    counted = count_refreshes_outside_the_clock(table)
    table.press(D)
    if reads_to_the_end:
        table.run(5100)
        table.look()
    table.press(D)
    assert table.running
    table.press(D, D)
    assert table.view.screen == "move" and table.shows(table.view.title)
    assert len(counted) == 4 + reads_to_the_end


def test_guessed_credits_whichever_team_is_drawing(party):
    table, credited = party(), []
    table.no_extra_all_plays()
    table.teams(6, 3)
    for _ in range(3):
        table.press(D, D)
        drawing = table.view.who
        table.press(D)
        assert table.shows(f"Team {drawing + 1} got it!")
        credited.append(drawing)
        table.do("undo")
        table.do("nobody")
    assert sorted(credited) == [0, 1, 2]


def test_a_tie_is_one_more_away_and_its_all_play_names_no_single_reader(party):
    table = party(words=[Term(word, all_play=True) for word in WORDS])
    table.teams(8, 4)
    for _ in range(7):  # announce, show, pass on three times, start, stop
        table.press(D)
        table.run(600)
    assert table.view.screen == "verdict"
    table.press(A)
    (tie,) = (at for at, key in enumerate(table.table.app.screen.buttons) if key.label == "Tie")
    table.press(tie)
    assert table.shows("Next word") and not table.shows("Show word")


@pytest.mark.parametrize("teams", [4, 5])
def test_the_opening_hint_is_whole_with_many_teams(party, teams):
    table = party()
    table.teams(17, teams)
    assert all(map(table.shows, wrap(table.view.hint, font("small"), 288)))


@pytest.mark.parametrize(
    ("game", "people", "panel", "refresh"),
    [
        ("forehead", 3, "ssd1680", "auto"),
        ("forehead", 3, "il0373", "auto"),
        ("teams", 17, "ssd1680-7519", "full"),
        ("teams", 17, "il0373", "fast"),
    ],
)
def test_a_game_with_power_cuts_ends_as_it_does_without_a_screen(
    party, game, people, panel, refresh
):
    table, script = party(seed=3, panel=panel, refresh=refresh), Script(game, people, 3)
    short = {"short_track": 1, "house_rules": 1, "words_a_turn": 1, "teams_seconds": 30}
    for name, value in short.items():
        table.table.app.evening.kit.settings[name] = value
    cuts = [2, 4]
    while table.view.screen != "winner":
        if cuts and len(script.terms) == cuts[0] and table.table.refreshing:
            cuts.pop(0)
            table.table.power_off()
            table.table.power_on()
            table.boot()
        wish = script.wish(table.view, table.table.app.now)
        if wish is None or not table.table.app.screen.ready:
            table.run(500)
        else:
            table.hands.perform(wish)
    table.look()
    assert table.shows(table.view.title) and not cuts

    bare = Table([build_deck("Words", WORDS)])
    for name, value in short.items():
        bare.kit.settings[name] = value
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
    table.run_until(lambda: table.shows("Kept."), 5000, 200)
    assert table.table.app.desk.gallery.kept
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
    assert (middles > 128).sum() == table.view.die > 0


def test_more_on_the_winners_screen_also_shows_the_other_awards(party):
    table = party()
    table.forehead()
    awards = [(title, "Ada", "") for title in ("Fastest guess", "Best guesser", "Modern art")]
    table.table.app.evening.match.describe = lambda view: setattr(view, "awards", awards)
    table.do("menu")
    table.do("end_game")
    assert table.shows("Fastest guess") and not table.shows("Modern art")
    table.press(A)
    assert table.shows("Modern art") and not table.shows("Fastest guess")


def test_the_winners_screen_says_for_a_while_that_the_pad_restarted_in_the_last_word(party):
    table = party(pad=True)
    table.forehead()
    table.press(D, D)
    table.pad.power_off()
    table.press(D, D)
    table.do("menu")
    table.do("end_game")
    table.pad.power_on()
    table.run(12_000)
    assert table.shows("missing.")
    table.run(25_000)
    assert not table.shows("missing.")


def test_a_warning_in_the_second_try_is_whole_and_the_initial_stays(party):
    table = party(pad=True)
    table.forehead()
    table.press(D)
    initial = table.view.secret[0].upper() + "…"
    table.press(D)
    table.air.loss = 1
    table.run(32_000)
    table.press(D)
    table.run(3000)
    assert table.shows(initial) and table.shows("closer.")
