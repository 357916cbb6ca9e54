"""How games end: by the clock or the deck, and with whom on the podium."""

import pytest

from sketchglass.play.settings import EACH_WORD_ONCE
from sketchglass.play.view import Standing, View
from sketchglass.store.album.picture import Picture
from sketchglass.store.album.scoresheet import Played
from sketchglass.table.markers import spread
from sketchglass_host.demo.script import Script
from support.evening import Table
from support.tables import draw, forehead, plain_deck, sorted_deck, teams, totals


def set_up(table, game, ends):
    settings = table.kit.settings
    settings["house_rules"] = settings["three_words"] = 1
    settings["teams_ends" if game == "teams" else "game_ends"] = ends
    table.press(game)


def end(table):
    table.press("menu")
    table.press("end_game")


def guess(table, ms=3000):
    word = draw(table, ms)
    table.press("guessed", table.view.choices[0].arg)
    return word


@pytest.mark.parametrize("game", ["forehead", "teams"])
@pytest.mark.parametrize("deck", [plain_deck(15), sorted_deck(1)], ids=["plain", "categories"])
def test_a_class_plays_each_word_once_and_then_again_with_a_restart_after_every_word(game, deck):
    table = Table([deck])
    table.kit.settings["forehead_difficulty"] = 0
    for action in (game, "begin", "menu", "home"):  # leaves the deck partly used
        table.press(action)
    for _ in range(2):
        set_up(table, game, EACH_WORD_ONCE)
        table.press("begin")
        script, words = Script(game, 4, seed=1), {}
        while table.play_step(script):
            if table.view.screen == "result":
                words[table.view.number] = table.view.word
                table.switch_on()
                table.press("game")
        assert len(words) == len(set(words.values())) == 15


def test_the_last_word_cannot_be_swapped_and_comes_back_after_an_undo():
    table = Table([plain_deck(2)])
    set_up(table, "forehead", EACH_WORD_ONCE)
    table.press("begin")
    guess(table)
    table.press("next")  # to the scores, as each turn has one word
    table.press("next")
    last = table.read()
    assert table.view.caption == "0 to come · Word 1/1"
    assert not table.view.find("swap")
    table.press("undo")
    table.press("foul")
    table.press("next")
    table.press("next")
    assert guess(table) == last
    assert table.view.primary.label == "And the winner is…"


def test_when_the_minutes_are_up_forehead_finishes_the_round_and_a_break_does_not_count():
    table = Table([plain_deck()])
    set_up(table, "forehead", 10)
    assert table.view.caption == "House rules · about 10 min"
    table.press("begin")
    table.wait(3_600_000)
    guess(table)
    assert table.view.caption == "7 min left · Word 1/4"
    table.switch_on()
    table.press("game")
    words = 1
    while table.view.primary.label != "And the winner is…":
        while table.view.screen != "read":
            table.press("next")
        guess(table, 20_000)
        words += 1
    assert words == 32, "the time ran out in the second round"
    table.press("next")
    assert table.view.screen == "winner"


def test_teams_says_how_long_it_takes_and_ends_on_time_with_the_leader_as_winner():
    table = Table([sorted_deck()])
    table.press("teams")
    assert table.view.caption == "60 words · about 70 min"
    table.press("home")
    set_up(table, "teams", 10)
    table.press("begin")
    table.play(Script("teams", 4, seed=2))
    assert 600_000 <= table.now < 700_000
    assert table.view.ranking()[0].winner and table.view.ranking()[0].total == max(totals(table))


@pytest.mark.parametrize(
    ("start", "title"), [(forehead, "Nobody scored!"), (teams, "Nobody moved!")]
)
def test_if_nobody_has_scored_nobody_wins(start, title):
    table = start()
    end(table)
    assert table.view.title == title
    assert not any(row.winner for row in table.view.standings)


def test_the_awards_follow_from_the_words_and_a_tie_earns_none():
    table = forehead(players=3)
    table.kit.set_names(["Ada", "Bo", "Cy"], [])
    guess(table)
    table.kit.status.played = [
        Played(1, "cat", "", "Ada", "Bo", "guessed", 9000, (), 0),
        Played(2, "owl", "", "Cy", "Bo", "guessed", 3600, (), 0),
        Played(3, "jet lag", "", "Cy", "", "missed", 1000, (), 0),
        Played(4, "sun", "", "Bo", "Ada", "guessed", 20_000, (), 0),
    ]
    end(table)
    assert table.view.awards == [
        ("Fastest guess", "Bo", "4 s · owl"),
        ("Best guesser", "Bo", "2 words"),
        ("Modern art", "Cy", "jet lag"),
    ]
    assert not any(row.gained for row in table.view.standings)


def test_fixing_a_score_shows_the_new_totals_and_cancel_changes_nothing():
    table = forehead()
    guess(table)
    for action in (("menu",), ("correct",), ("more", "guesser")):
        table.press(*action)
    assert [(row.total, row.gained) for row in table.view.standings][1:3] == [(0, -2), (2, 2)]
    table.press("cancel")
    assert totals(table) == [2, 2, 0, 0]


@pytest.mark.parametrize("middles", [[5] * 5, [295] * 5, [100, 127, 100, 154, 127]])
def test_no_marker_hides_another_or_leaves_the_board(middles):
    groups = spread(dict(enumerate(middles)), 20, 0, 300)
    lefts = [left + 20 * at for _, left, group in groups for at in range(len(group))]
    assert len(lefts) == 5 and lefts[0] >= 0 and lefts[-1] <= 280
    assert all(after - before >= 20 for before, after in zip(lefts, lefts[1:], strict=False))


@pytest.mark.parametrize("verdict", [("guessed", 1), ("foul",)])
def test_a_fix_is_an_undo_step_of_its_own_even_after_the_end_and_a_power_cut(verdict):
    table = forehead()
    draw(table)
    table.press(*verdict)
    end(table)
    before = totals(table)
    for action in (("correct",), ("less", "guesser"), ("less", "guesser"), ("game",)):
        table.press(*action)
    fixed = totals(table)
    assert fixed != before and table.view.undoes == "Fix score"
    for action, expected in (("undo", before), ("undo", before), ("redo", before), ("redo", fixed)):
        table.switch_on()
        table.press("game")
        table.press(action)
        assert totals(table) == expected
    assert table.view.screen == "winner"


def test_undoing_the_fix_of_a_foul_makes_it_a_foul_again_and_saving_no_change_is_no_step():
    table = forehead()
    draw(table)
    for action in (("foul",), ("menu",), ("correct",), ("game",)):
        table.press(*action)
    assert table.view.undoes == "Foul"
    for action in (("menu",), ("correct",), ("more", "guesser"), ("game",), ("undo",)):
        table.press(*action)
    assert (table.view.title, table.evening.match.corrections[-1]) == ("Foul!", (1, "", "foul"))


def test_guessed_after_all_never_takes_back_a_fix_instead():
    table = forehead()
    guess(table)
    table.press("next")
    draw(table)
    for action in (("nobody",), ("menu",), ("correct",), ("more", "guesser"), ("game",)):
        table.press(*action)
    assert table.view.find("undo").label == "Undo: Fix score"
    table.press("undo")
    assert table.view.find("undo").label == "Guessed after all"


def test_an_award_for_a_word_goes_to_one_that_has_a_drawing():
    table = forehead()
    guess(table)
    table.kit.status.played = [
        Played(1, "cat", "", "Player 1", "Player 2", "guessed", 1000, (), 0),
        Played(2, "owl", "", "Player 1", "Player 2", "guessed", 2500, (), 0),
    ]
    table.kit.status.pictures = [Picture(0, 2)]
    end(table)
    assert table.view.awards[0] == ("Fastest guess", "Player 2", "3 s · owl")


def test_all_plays_on_paper_count_towards_the_awards():
    table = teams()
    table.kit.status.played = [
        Played(1, "cat", "", "Ada", "Team 2", "guessed", 5000, (), 0),
        Played(2, "owl", "", "Bo, Ada", "Team 2", "guessed", 1000, [["Bo", 0], ["Ada", 0]], 0),
        Played(3, "sun", "", "Bo, Cy", "", "missed", 60_000, [["Bo", 0], ["Cy", 0]], 0),
        Played(4, "dot", "", "Lee, Jr", "", "missed", 10, (), 0),
        Played(5, "pen", "", "Lee, Jr", "Team 1", "guessed", 10, (), 0),
    ]
    table.kit.status.pictures = [Picture(0, 1)]
    end(table)
    assert table.view.awards == [
        ("Fastest guess", "Team 2", "1 s · owl"),
        ("Best guesser", "Team 2", "2 words"),
        ("Best artist", "Ada", "2 words"),
    ]


@pytest.mark.parametrize(
    "totals, steps",
    [
        ((4, 2), 2),
        ((6, 4, 2, 0), 3),
        ((4, 4, 2, 2), 4),
        ((6, 2, 2, 2, 0), 4),
        ((4, 2, 0, 0, 0), 2),
        ((8, 2, 2, 2, 2), 1),
        ((2, 2, 2, 2, 2), 3),
    ],
)
def test_those_who_tie_are_all_on_the_podium_or_all_below_it(totals, steps):
    view = View("winner")
    view.standings = [Standing(at, "", n, 0, n == totals[0]) for at, n in enumerate(totals)]
    assert view.podium() == (view.standings[:steps], view.standings[steps:])


def test_undo_names_the_earlier_word_that_it_goes_back_to_also_after_a_restart():
    table = forehead()
    guess(table)
    word = table.view.word
    assert table.view.undoes == "Guess"
    table.press("next")
    assert (table.view.undo_word, table.view.undoes) == (word, "Guess")
    table.switch_on()
    table.press("game")
    assert (table.view.undo_word, table.view.undoes) == (word, "Guess")
    table.press("undo")
    assert (table.view.screen, table.view.word) == ("verdict", word)


def test_a_second_try_counts_only_the_time_that_was_drawn():
    table = forehead()
    for ms, end_of_try in ((1000, ("nobody", None)), (13_000, None)):
        if table.view.find("peek") and not table.view.primary:
            table.read()
        table.press("start")
        table.wait(ms)
        table.press("stop")
        table.press(*(end_of_try or table.view.choices[0][:2]))
        table.switch_on()
        table.press("game")
    assert table.evening.match.drawn_ms() == 14_000
    table.press("next")
    guess(table, 3000)
    assert table.evening.match.drawn_ms() == 3000


def test_a_clock_that_a_restart_has_stopped_says_so_until_it_runs_again():
    table = forehead()
    table.read()
    table.press("start")
    table.switch_on()
    table.press("game")
    assert "Restarted: the clock is as last saved." in table.view.notices
    table.press("resume")
    table.press("pause")
    assert "Restarted: the clock is as last saved." not in table.view.notices


def test_a_word_that_undo_has_shown_is_replaced_with_a_notice():
    table = forehead()
    draw(table)
    for step in ("foul", "undo", "nobody"):
        table.press(step)
    assert table.view.notices[-1] == "That word was shown, so here is a new one."
    assert table.view.undoes == "Swap"
    guess(table)
    table.press("next")
    assert "shown" not in "".join(table.view.notices)


def test_with_each_word_once_everybody_draws_and_the_other_game_keeps_its_own_end():
    table = Table([plain_deck(7)])
    set_up(table, "forehead", EACH_WORD_ONCE)
    table.press("players", 3)
    assert [one.value for one in table.view.options if one.name == "words_a_turn"] == ["2"]
    table.press("begin")
    artists = []
    while table.view.screen != "winner":
        if table.view.screen == "read":
            artists.append(table.view.artist)
            guess(table)
        table.press("next")
    assert sorted(map(artists.count, set(artists))) == [2, 2, 3]
    for step in ("home", "teams", "begin"):
        table.press(step)
    assert table.evening.match.limit == 0 and table.kit.settings["words_a_turn"] == 4


@pytest.mark.parametrize("start", [forehead, teams])
def test_a_turn_that_a_slip_has_ended_can_be_played_with_a_new_word(start):
    table = start()
    while table.view.screen != "read":
        table.press("next")
    artist = table.view.artist
    for step in ("start", "foul", "undo", "swap"):
        while not table.view.find(step):
            table.read()
        table.press(step)
    view = table.view
    assert (view.screen, view.artist, view.clock.left(0)) == ("read", artist, view.clock.total_ms)


def test_with_each_word_once_a_swap_says_that_the_word_is_dropped():
    table = Table([plain_deck(7)])
    set_up(table, "forehead", EACH_WORD_ONCE)
    table.press("begin")
    table.press("swap")
    assert "A swapped word will not come back." in table.view.notices
