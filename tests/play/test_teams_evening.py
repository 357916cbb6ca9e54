from collections import Counter

import pytest

from sketchglass_host.decks import Term, build_deck
from sketchglass_host.demo.script import Script
from support.evening import Table
from support.tables import draw, plain_deck, read_all, sorted_deck, teams, totals


def all_play(people=6, count=3):
    deck = build_deck("Marked", [Term(f"word {n}", all_play=True) for n in range(20)])
    table = teams(people, count, decks=[deck])
    table.press("next")
    return table


def test_the_setup_reminds_the_teams_to_settle_near_misses():
    table = Table([sorted_deck()])
    table.press("teams")
    assert "near misses" in table.view.hint


def test_the_opening_roll_is_shown_and_each_team_picks_its_first_picturist():
    table = teams(people=6)
    starter = table.view.who
    assert table.view.race.rolls[starter][-1] > table.view.race.rolls[1 - starter][-1]
    table.press("picturist", starter)
    table.press("next")
    assert table.view.title == f"Player {starter + 3} draws"


def test_a_team_plays_a_word_of_its_squares_category_and_its_picturist_rotates():
    table = teams()
    team = table.view.who
    table.press("next")
    for turn in range(8):
        square = totals(table)[team]
        if not table.view.all_play:
            assert table.view.title == f"Player {team + 1 + 2 * (turn % 2)} draws"
        assert draw(table).split()[0] == table.view.race.track[square]
        table.press("guessed", team)
        table.press("roll")
        assert totals(table)[team] == square + table.view.die
        table.press("next")


def test_the_picturist_has_five_seconds_to_read_then_sixty_to_draw():
    table = teams()
    table.press("next")
    table.press("peek")
    table.wait(3000)  # the screen is slow: this does not count
    table.evening.word_visible(table.now)
    table.wait(4999)
    assert table.view.secret
    table.wait(1)
    assert not table.view.secret and table.view.find("peek") is None
    table.press("start")
    assert table.view.clock.left(table.now) == 60_000


def test_an_all_play_is_announced_and_every_picturist_gets_five_seconds_before_one_start():
    table = all_play()
    assert table.view.all_play and table.kit.sounds[-1] == "all_play"
    hints = set()
    for _ in range(3):
        hints.add(table.view.hint)
        table.read(ms=9000)
    assert len(hints) == 3 and table.view.find("peek") is None
    table.press("start")
    table.press("stop")
    offered = [action.id for action in table.view.actions]
    assert offered.count("guessed") == 3 and {"nobody", "tie"} <= set(offered)


def test_with_three_players_an_all_play_is_one_shared_drawing():
    table = all_play(people=3, count=2)
    assert table.view.hint == "Player 3 has 5 s to read."
    draw(table)
    assert [action.arg for action in table.view.actions if action.id == "guessed"] == [0, 1]


def test_a_tie_is_replayed_as_an_all_play_with_a_new_word():
    table = all_play()
    tied = draw(table)
    table.press("tie")
    assert table.view.word == tied
    table.press("next")
    assert table.view.all_play and table.read() != tied


def test_a_team_that_fouls_in_an_all_play_is_out_while_the_others_play_on():
    table = all_play()
    read_all(table)
    table.press("start")
    table.wait(10_000)
    table.press("foul")
    assert table.view.clock.left(table.now) == 50_000
    table.press("foul", 1)
    table.press("resume")
    assert table.view.clock.left(table.now) == 50_000
    assert table.view.notices == ["Out of this word: Team 2"]
    table.press("stop")
    assert [action.arg for action in table.view.actions if action.id == "guessed"] == [0, 2]


@pytest.mark.parametrize(("setting", "least", "most"), [(5, 70, 130), (0, 0, 0)])
def test_where_a_deck_marks_no_triangles_one_word_in_five_is_marked(setting, least, most):
    table = teams(triangles=setting)
    marked = 0
    for _ in range(500):
        table.press("next")
        marked += table.view.all_play
        draw(table, 0)
        table.press("nobody")
    assert least <= marked <= most


def test_neither_undo_nor_a_power_cut_buys_a_new_roll():
    faces = Counter()
    for seed in range(60):
        table = teams(seed=seed)
        table.press("next")
        draw(table)
        table.press("guessed", table.view.who)
        table.press("roll")
        face = table.view.die
        table.press("undo")
        table.press("undo")
        table.switch_on()
        table.press("game")
        table.press("guessed", table.view.who)
        table.press("roll")
        assert table.view.die == face
        faces[face] += 1
    assert len(faces) == 6


def test_a_deck_without_categories_plays_as_any_word():
    table = teams(decks=[plain_deck()])
    table.press("next")
    assert table.view.race.category_name == "Any word"


def test_the_screen_says_when_a_round_can_and_cannot_win():
    table, script = Table([sorted_deck()]), Script("teams", 8, seed=3)
    notices = set()
    while table.play_step(script):
        view = table.view
        if view.screen == "read" and 54 in totals(table):
            can_win = totals(table)[view.who] == 54
            assert ("can win" in view.notices[0]) == can_win
            notices.add(can_win)
    assert notices == {True, False}


def test_a_long_game_can_be_ended_early_with_the_leader_as_winner():
    table = teams()
    team = table.view.who
    table.press("next")
    draw(table)
    table.press("guessed", team)
    table.press("roll")
    table.press("menu")
    table.press("end_game")
    assert [row.number for row in table.view.standings if row.winner] == [team]
    table.press("undo")
    assert table.view.screen == "move"


def test_a_paused_all_play_says_that_it_is_one_and_which_team_is_out():
    table = all_play()
    read_all(table)
    table.press("start")
    table.press("foul")
    table.press("foul", 1)
    table.switch_on()
    table.press("game")
    assert (table.view.screen, table.view.hint) == ("paused", "All Play!")
    assert table.view.notices[0] == "Out of this word: Team 2"


def test_undo_takes_back_a_foul_that_is_not_yet_pinned_on_a_team():
    table = all_play()
    draw(table)
    table.press("nobody")
    table.press("next")
    holder = table.view.who
    read_all(table)
    table.press("start")
    table.press("foul")
    table.press("undo")
    assert (table.view.screen, table.view.who, table.view.word) == ("paused", holder, "")


def test_the_host_chooses_the_teams_and_a_game_keeps_them():
    table = Table([sorted_deck()])
    table.kit.set_names((), (), [2, 2, 0, None, 1, 1, 0])
    table.press("teams")
    table.press("begin")
    table.switch_on()  # which forgets the choice
    table.press("game")
    assert table.view.race.lineups == [["3", "4", "7"], ["5", "6"], ["1", "2"]]

    table = Table([sorted_deck()])
    table.kit.set_names((), (), [None] * 3)
    table.kit.settings["people"] = 3
    table.press("teams")
    assert not table.view.notices

    table = Table([sorted_deck()])
    table.kit.set_names((), (), [0, 0, 0, 1])
    table.press("teams")
    assert "do not fit" in table.view.notices[0]
    table.press("begin")
    assert table.view.race.lineups == [["1", "3"], ["2", "4"]]


@pytest.mark.parametrize(
    ("pads", "warning"),
    [(1, "One pad: All Plays are on paper."), (2, "Teams without a pad draw on paper."), (3, "")],
)
def test_with_fewer_pads_than_teams_the_set_up_and_each_all_play_say_paper(pads, warning):
    table = Table([build_deck("Marked", [Term(f"word {n}", all_play=True) for n in range(9)])])
    table.kit.status.pads = dict.fromkeys(range(pads), 80)
    for name, value in (("people", 6), ("teams", 3), ("team_pad", 1)):
        table.kit.settings[name] = value
    table.press("teams")
    assert table.view.hint.rpartition("\n")[0] == warning
    table.press("begin")
    table.press("next")
    read_all(table)
    table.press("start")
    assert table.view.title == ("All Play: draw on paper" if pads == 1 else "All Play!")


def test_a_line_up_names_its_members_or_else_numbers_them():
    kit = teams().kit
    assert kit.lineup(["1", "3"], 18) == "Player 1, Player 3"
    assert kit.lineup(["1", "3"], 17) == "Player 1, 3"


def test_a_look_that_is_too_short_for_a_turn_to_read_says_so():
    table = teams(decks=[build_deck("One", [Term("cat", all_play=True)])])
    table.press("next")
    table.read(300)
    assert table.view.notices[0] == "Too short: look a little longer."
    assert len(table.view.readers) == 2
    table.read()
    assert "Too short" not in "".join(table.view.notices) and len(table.view.readers) == 1


def test_a_swap_in_an_all_play_is_confirmed_and_the_menu_names_a_roll_that_is_due():
    table = all_play()
    table.press("swap")
    assert table.view.notices == ["The word was swapped."]
    draw(table)
    table.press("guessed", 1)
    table.press("menu")
    assert table.view.title == "Team 2 has yet to roll"
