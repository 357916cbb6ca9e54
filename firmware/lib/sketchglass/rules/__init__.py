"""The games' rules. Each class is told what happened, and says where the game stands.

There is no clock, words, randomness or I/O here. Seats, teams, words and squares count from 0.
"""

from sketchglass.rules.checks import RuleError
from sketchglass.rules.forehead import ForeheadGame
from sketchglass.rules.teams import TeamGame

__all__ = ["ForeheadGame", "RuleError", "TeamGame"]
