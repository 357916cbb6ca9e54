import pytest

from sketchglass.rules import RuleError, TeamGame, lineup
from sketchglass.rules.teams import SHORT_TRACK


def win_word(game, team, roll=None, marked=False):
    game.deal(marked=marked)
    game.guessed(team)
    if roll:
        game.move(roll)


def miss_word(game):
    game.deal(marked=False)
    game.timeout()


def team_zero_on_the_finish():
    game = TeamGame(teams=3, first=0, track=("P", "O", "A", "D", "AP"))
    win_word(game, 0, roll=6)
    return game


@pytest.mark.parametrize(
    "setup",
    [
        {"teams": 1},
        {"teams": 6},
        {"teams": 2, "first": 2},
        {"teams": 2, "track": ()},
        {"teams": 2, "track": None},
        {"teams": 2, "track": ("P", "O")},
        {"teams": 2, "track": ("P", "X", "AP")},
    ],
)
def test_an_impossible_setup_is_refused(setup):
    with pytest.raises(RuleError):
        TeamGame(**setup)


def test_teams_are_as_even_as_the_head_count_allows():
    for people in range(4, 31):
        for teams in range(2, lineup.most_teams(people) + 1):
            members = lineup.members(people, teams)
            sizes = [len(seats) for seats in members]
            assert sorted(sum(members, [])) == list(range(people))
            assert max(sizes) - min(sizes) <= 1 and min(sizes) >= 2


def test_a_fifth_team_is_an_option_above_sixteen_players():
    assert len(lineup.members(17, 5)) == 5
    with pytest.raises(RuleError):
        lineup.members(16, 5)


def test_of_three_players_the_third_draws_for_two_teams_of_one():
    assert lineup.members(3, 2) == [[0], [1]]
    assert lineup.picturists(3, 2) == [[2], [2]]


def test_each_team_rolls_once_and_the_top_roll_gets_the_die():
    assert lineup.opening(3, iter([2, 5, 4]).__next__) == (1, [[2], [5], [4]])


def test_tied_leaders_roll_again():
    rolls = iter([6, 3, 6, 2, 2, 1, 4])
    assert lineup.opening(3, rolls.__next__) == (2, [[6, 2, 1], [3], [6, 2, 4]])


def test_the_track_is_the_five_categories_eleven_times_or_six():
    assert TeamGame(teams=2, first=0).track == ("P", "O", "A", "D", "AP") * 11
    assert SHORT_TRACK == ("P", "O", "A", "D", "AP") * 6


def test_all_markers_share_the_first_square_and_nobody_rolls_to_start():
    game = TeamGame(teams=4, first=2)
    assert (game.positions, game.category, game.control) == ([0, 0, 0, 0], "P", 2)
    with pytest.raises(RuleError):
        game.move(3)


def test_a_team_that_guesses_rolls_moves_and_plays_again_in_its_squares_category():
    game = TeamGame(teams=2, first=0)
    win_word(game, 0)
    assert game.must_roll
    game.move(3)
    assert (game.positions, game.control, game.category, game.must_roll) == ([3, 0], 0, "D", False)


def test_the_only_legal_call_before_the_roll_is_move():
    game = TeamGame(teams=2, first=0)
    win_word(game, 0)
    for call in (game.deal, game.timeout, game.foul, game.tie, lambda: game.guessed(0)):
        with pytest.raises(RuleError, match="move first"):
            call()


@pytest.mark.parametrize("roll", [0, 7, -1, 2.0, True, None])
def test_the_die_has_six_sides(roll):
    game = TeamGame(teams=2, first=0)
    win_word(game, 0)
    with pytest.raises(RuleError, match="roll"):
        game.move(roll)
    assert game.must_roll


def test_after_a_miss_the_die_passes_left_without_a_roll():
    game = TeamGame(teams=3, first=2)
    win_word(game, 2, roll=1)
    miss_word(game)
    assert (game.control, game.must_roll, game.category) == (0, False, "P")


def test_only_the_team_with_the_die_may_guess_an_ordinary_word():
    game = TeamGame(teams=2, first=0)
    game.deal(marked=False)
    with pytest.raises(RuleError):
        game.guessed(1)


def test_there_is_no_verdict_without_a_word():
    game = TeamGame(teams=2, first=0)
    for call in (game.timeout, lambda: game.guessed(0)):
        with pytest.raises(RuleError, match="no word"):
            call()


def test_all_play_is_any_word_on_an_ap_square_and_any_marked_word():
    game = TeamGame(teams=2, first=0)
    game.deal(marked=False)
    assert not game.all_play
    game.guessed(0)
    game.move(4)
    game.deal(marked=False)
    assert game.all_play
    game.timeout()
    game.deal(marked=True)
    assert game.all_play and game.category == "P"


def test_the_first_team_in_an_all_play_takes_the_die_before_it_moves():
    game = TeamGame(teams=3, first=0)
    win_word(game, 2, marked=True)
    assert (game.control, game.must_roll) == (2, True)
    game.move(2)
    assert (game.control, game.positions) == (2, [0, 0, 2])


def test_an_unguessed_all_play_passes_the_die_left_of_its_holder():
    game = TeamGame(teams=3, first=1)
    game.deal(marked=True)
    game.timeout()
    assert (game.control, game.must_roll, game.all_play) == (2, False, False)


def test_the_picturist_rotates_whenever_the_team_draws_all_play_included():
    game = TeamGame(teams=3, first=0)
    miss_word(game)
    assert game.drawings == [1, 0, 0]
    win_word(game, 2, marked=True)
    assert game.drawings == [2, 1, 1]


def test_no_exact_roll_is_needed_and_arriving_is_not_winning():
    game = team_zero_on_the_finish()
    assert (game.positions[0], game.category, game.winner) == (4, "AP", None)


def test_a_team_on_the_finish_that_holds_the_die_and_is_first_wins():
    game = team_zero_on_the_finish()
    win_word(game, 0)
    assert (game.winner, game.must_roll) == (0, False)


def test_another_team_can_take_the_finishers_all_play():
    game = team_zero_on_the_finish()
    win_word(game, 1, roll=2)
    assert (game.winner, game.control, game.positions) == (None, 1, [4, 2, 0])


def test_in_another_teams_all_play_a_finisher_only_takes_the_die():
    game = team_zero_on_the_finish()
    miss_word(game)
    win_word(game, 0, marked=True)
    assert (game.winner, game.control, game.must_roll) == (None, 0, False)
    win_word(game, 0)
    assert game.winner == 0


def test_every_call_raises_after_the_win():
    game = team_zero_on_the_finish()
    win_word(game, 0)
    for call in (game.deal, game.timeout, lambda: game.guessed(0), lambda: game.move(1)):
        with pytest.raises(RuleError, match="over"):
            call()


def test_a_foul_is_a_miss():
    game = TeamGame(teams=2, first=0)
    game.deal(marked=False)
    game.foul()
    assert (game.control, game.in_play, game.must_roll) == (1, False, False)


def test_after_a_foul_in_an_all_play_the_others_play_on_and_that_team_is_not_credited():
    game = TeamGame(teams=3, first=0)
    game.deal(marked=True)
    game.foul(1)
    with pytest.raises(RuleError):
        game.guessed(1)
    game.guessed(2)
    assert game.control == 2


def test_a_tied_all_play_is_replayed_as_an_all_play():
    game = TeamGame(teams=2, first=0)
    game.deal(marked=True)
    game.tie()
    game.deal(marked=False)
    assert (game.all_play, game.control, game.drawings) == (True, 0, [1, 1])


def test_replacing_a_word_that_somebody_saw_rotates_nobody():
    game = TeamGame(teams=2, first=0)
    game.deal(marked=False)
    game.deal(marked=False)
    assert (game.all_play, game.drawings) == (False, [0, 0])
