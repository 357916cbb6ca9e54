"""Thousands of seeded games, with illegal calls thrown in, against independent bookkeeping."""

import random

from sketchglass.rules import ForeheadGame, RuleError, TeamGame
from sketchglass.rules.teams import SHORT_TRACK


def attempt(game, call, *args):
    """True if the call was legal. An illegal one must change nothing."""
    before = game.state()
    try:
        getattr(game, call)(*args)
    except RuleError:
        assert game.state() == before
        return False
    return True


def test_forehead_games_end_on_time_with_every_chip_accounted_for():
    for seed in range(2000):
        rng = random.Random(seed)
        players = rng.randint(3, 10)
        game = ForeheadGame(players, rng.randrange(players))
        chips, terms = [0] * players, 0
        while not game.over:
            artist, second = game.artist, game.attempt == 2
            call, guesser = rng.choice(["guessed", "timeout", "foul"]), rng.randint(-1, players)
            if call != "guessed":
                assert attempt(game, call)
                terms += call == "foul" or second
            elif attempt(game, call, guesser):
                assert guesser != artist and 0 <= guesser < players
                for seat in (artist, guesser):
                    chips[seat] += 1 if second else 2
                terms += 1
        assert terms == players * (8 if players <= 6 else 4)
        assert game.scores == chips
        assert game.winners == [seat for seat in range(players) if chips[seat] == max(chips)]


def test_team_games_are_won_only_from_the_finish_with_the_die():
    finish = len(SHORT_TRACK) - 1
    for seed in range(1000):
        rng = random.Random(seed)
        teams = rng.randint(2, 5)
        game = TeamGame(teams, rng.randrange(teams), SHORT_TRACK)
        squares = [0] * teams
        while game.winner is None:
            holder, team, roll = game.control, rng.randrange(teams), rng.randint(0, 7)
            if attempt(game, "move", roll):
                squares[holder] = min(finish, squares[holder] + roll)
            attempt(game, "deal", rng.random() < 0.2)
            call = rng.choices(["guessed", "timeout", "foul", "tie"], [8, 1, 1, 1])[0]
            attempt(game, call, *([team] if call in ("guessed", "foul") else []))
            assert game.positions == squares
        assert game.winner == holder == team and squares[team] == finish
        twin = TeamGame(teams, 0, SHORT_TRACK)
        twin.restore(game.state())
        assert (twin.winner, twin.positions) == (game.winner, squares)
