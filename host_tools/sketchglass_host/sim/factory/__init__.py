"""Boards as they come from the shop, before CircuitPython is on them."""

from .board import FactoryBoard
from .stand_in import stand_in_image

__all__ = ["FactoryBoard", "stand_in_image"]
