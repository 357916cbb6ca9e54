import pytest

from sketchglass.rules import ForeheadGame, RuleError


def miss(game):
    game.timeout()
    game.timeout()


def artists_of_a_whole_game(game):
    artists = []
    while not game.over:
        if game.term == 0:
            artists.append(game.artist)
        game.foul()
    return artists


@pytest.mark.parametrize("players", [2, 11, 0, -3, 4.0, "4", None, True])
def test_takes_three_to_ten_players(players):
    with pytest.raises(RuleError, match="players"):
        ForeheadGame(players=players, first=0)


@pytest.mark.parametrize("first", [-1, 5, 1.0, None])
def test_the_first_artist_has_a_seat(first):
    with pytest.raises(RuleError, match="first"):
        ForeheadGame(players=5, first=first)


def test_the_artist_moves_clockwise():
    assert artists_of_a_whole_game(ForeheadGame(players=3, first=2)) == [2, 0, 1, 2, 0, 1]


@pytest.mark.parametrize("players", range(3, 11))
def test_everyone_draws_twice_up_to_six_players_and_once_above(players):
    artists = artists_of_a_whole_game(ForeheadGame(players=players, first=0))
    assert sorted(artists) == sorted(list(range(players)) * (2 if players <= 6 else 1))


def test_a_turn_is_four_terms_in_order():
    game = ForeheadGame(players=4, first=1)
    played = []
    for _ in range(5):
        played.append((game.artist, game.term))
        game.guessed(0)
    assert played == [(1, 0), (1, 1), (1, 2), (1, 3), (2, 0)]


def test_the_first_attempt_pays_artist_and_guesser_two_chips_each():
    game = ForeheadGame(players=5, first=0)
    game.guessed(3)
    assert game.scores == [2, 0, 0, 2, 0]


def test_when_time_runs_out_the_same_term_gets_a_second_attempt_worth_one_chip_each():
    game = ForeheadGame(players=3, first=0)
    game.timeout()
    assert (game.term, game.attempt) == (0, 2)
    game.guessed(1)
    assert (game.scores, game.term, game.attempt) == ([1, 1, 0], 1, 1)


def test_a_missed_second_attempt_pays_nothing():
    game = ForeheadGame(players=3, first=0)
    miss(game)
    assert (game.scores, game.term, game.attempt) == ([0, 0, 0], 1, 1)


@pytest.mark.parametrize("timeouts", [0, 1])
def test_a_foul_uses_up_the_term_without_chips_or_deduction(timeouts):
    game = ForeheadGame(players=3, first=0)
    game.guessed(1)
    for _ in range(timeouts):
        game.timeout()
    game.foul()
    assert (game.scores, game.term, game.attempt) == ([2, 2, 0], 2, 1)


def test_a_turns_chips_stand_beside_the_totals():
    game = ForeheadGame(players=3, first=0)
    for guesser in (1, 1, 1, 1, 2, 2, 0, 0):
        game.guessed(guesser)
    assert (game.turn_chips, game.scores) == ([4, 8, 4], [12, 16, 4])


@pytest.mark.parametrize("guesser", [0, 3, -1, None, [1, 2], True])
def test_one_guesser_scores_and_never_the_artist(guesser):
    game = ForeheadGame(players=3, first=0)
    with pytest.raises(RuleError):
        game.guessed(guesser)
    assert game.state() == ForeheadGame(players=3, first=0).state()


def test_everyone_on_the_top_score_wins_but_only_at_the_end():
    game = ForeheadGame(players=7, first=5)
    game.guessed(2)
    assert game.winners == []
    artists_of_a_whole_game(game)
    assert game.winners == [2, 5]


def test_every_call_raises_once_the_game_is_over():
    game = ForeheadGame(players=3, first=0)
    artists_of_a_whole_game(game)
    for call in (game.timeout, game.foul, lambda: game.guessed(1)):
        with pytest.raises(RuleError, match="over"):
            call()


def test_changing_the_list_of_scores_does_not_change_the_game():
    game = ForeheadGame(players=3, first=0)
    game.scores[0] = 99
    assert game.scores == [0, 0, 0]
