"""What a table unit's save record says, read on the PC with the firmware's own code."""

import os

from sketchglass.games import GAMES
from sketchglass.play import record
from sketchglass.play.contract import Match
from sketchglass.play.dealer import Dealer
from sketchglass.play.kit import Kit
from sketchglass_host.usb.repl import BoardError
from sketchglass_host.usb.unit import Unit


def opened(save: bytes | None) -> tuple[Kit, Match | None]:
    """The kit and the game in a save record. A missing or unreadable one gives a new kit."""
    kit = Kit([], os.urandom, games=GAMES)
    try:
        return kit, record.decode(kit, save) if save else None
    except ValueError:
        return kit, None


def save_of(unit: Unit | None) -> bytes | None:
    """A table unit's save record. None if there is none, or its firmware cannot read it."""
    if unit is None or unit.board.role != "table":
        return None
    try:
        save: bytes | None = unit.call("firmware", "ask", "read_save")
    except BoardError:
        return None
    return save


def dealer_of(unit: Unit | None) -> Dealer:
    return opened(save_of(unit))[0].dealer


def holds_more(own: bytes | None, other: bytes) -> bool:
    """Whether the save `own` has a game, or used words, that the save `other` lacks."""
    (kit, match), (other_kit, other_match) = opened(own), opened(other)
    if match and (other_match is None or match.seed != other_match.seed):
        return True
    if match and other_match and match.numbers(0) != other_match.numbers(0):
        return match.deals >= other_match.deals
    before = other_kit.dealer.numbers()
    other_kit.dealer.merge(kit.dealer)
    return other_kit.dealer.numbers() != before
