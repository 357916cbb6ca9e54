"""The two games. They are told what happened and say where the game stands.

No clock, words, randomness or I/O. Seats, teams, terms and squares count from 0.
"""

from sketchglass.rules.checks import RuleError
from sketchglass.rules.forehead import ForeheadGame
from sketchglass.rules.teams import TeamGame

__all__ = ["ForeheadGame", "RuleError", "TeamGame"]
