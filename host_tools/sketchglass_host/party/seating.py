"""Who acts for each seat, and on which phone. `view` is the latest in the unit's reports."""

from collections.abc import Mapping
from typing import Any

from sketchglass_host.party.roster import Player


def teammates(players: list[Player], view: Mapping[str, Any], seat: int) -> list[Player]:
    """The others of that seat's team who are still here, starting with the next one round."""
    team: list[int] = next((seats for seats in view.get("members") or () if seat in seats), [])
    others = sorted((at for at in team if at != seat), key=lambda at: (at < seat, at))
    return [players[at] for at in others if at < len(players) and not players[at].gone]


def acting(players: list[Player], view: Mapping[str, Any]) -> list[Player]:
    """The player in each seat. A team keeps its seats, so a teammate fills one that was left."""
    return [
        next(iter(teammates(players, view, seat)), player) if player.gone else player
        for seat, player in enumerate(players)
    ]


def artists_phones(players: list[Player], view: Mapping[str, Any]) -> dict[int, str]:
    """The token of each artist's phone, by seat.

    A phone is one pad, so a second artist on it borrows a teammate's, or gets none.
    """
    seated = acting(players, view)
    own = {at: seated[at].phone for at, *_ in view.get("artists", ()) if at < len(seated)}
    given: dict[int, str] = {}
    for seat, token in own.items():
        if token in given.values():
            taken = {"", *own.values(), *given.values()}
            spare = (one.phone for one in teammates(players, view, seat) if one.phone not in taken)
            token = next(spare, "")
        if token:
            given[seat] = token
    return given
