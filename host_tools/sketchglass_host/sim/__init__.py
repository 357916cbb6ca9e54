"""The simulator: unmodified firmware over strict stand-ins and chip models, in virtual time."""

from .assumptions import Assumptions
from .costs.profile import Profile
from .unit import Unit
from .world import World

__all__ = ["Assumptions", "Profile", "Unit", "World"]
