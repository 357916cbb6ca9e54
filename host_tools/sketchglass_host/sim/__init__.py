"""The simulator. It runs the unmodified firmware on imitations of CircuitPython and the chips.

Time is simulated too, so a run is repeatable.
"""

from .assumptions import Assumptions
from .costs.profile import Profile
from .unit import Unit
from .world import World

__all__ = ["Assumptions", "Profile", "Unit", "World"]
