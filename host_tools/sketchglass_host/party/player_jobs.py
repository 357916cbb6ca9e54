"""The jobs of the host's page that concern the players. They are called like those in host.py."""

from typing import Any

from sketchglass_host.errors import UserError
from sketchglass_host.party.phones import Phones
from sketchglass_host.party.roster import MOST_SEATS
from sketchglass_host.party.seating import acting
from sketchglass_host.usb.names import MOST

_OF_THE_GAME = (
    *("screen", "title", "caption", "in_game", "language"),
    *("phone_notes", "needs_pad", "kit_guesses"),
)
_OLD_UNIT = (
    "The unit's firmware is too old for phones and for this list. Update it with “Set up boards”."
)


class PlayerJobs:
    """Edits the roster. Players are given by their ids, and -1 means nobody, or no team."""

    def __init__(self, phones: Phones) -> None:
        self._phones, self.roster = phones, phones.roster

    def status(self) -> dict[str, Any]:
        """Each player's `phone` is the id of the first player on it. Tokens stay on the server."""
        roster, owners, players = self.roster, {"": -1}, []
        view = self._phones.view
        listed = {one["id"]: one for one in self._phones.players}
        for player in roster.next_game:
            if player.id in listed:
                owner = owners.setdefault(player.phone, player.id)
                team = -1 if player.team is None else player.team
                players.append(listed[player.id] | {"phone": owner, "team": team})
        return {
            "players": players,
            "game": {name: view[name] for name in _OF_THE_GAME if name in view},
            "mostPlayers": MOST_SEATS,
            "unfinished": roster.unfinished,
            "hideDrawing": roster.hide_drawing,
            "playersTrouble": _OLD_UNIT if self._phones.remote.too_old else roster.file.trouble,
        }

    async def do_add_player(self, name: str) -> None:
        self.roster.add(name)

    async def do_rename_player(self, player: int, name: str) -> None:
        self.roster.rename(self.roster.find(player), name)

    async def do_move_player(self, player: int, up: bool) -> None:
        self.roster.move(self.roster.find(player), -1 if up else 1)

    async def do_remove_player(self, player: int) -> None:
        leaver, view = self.roster.find(player), self._phones.view
        if view.get("members") and view["screen"] in ("clock", "paused"):
            # A teammate would take over a word that they have not read.
            seated = acting(self.roster.players, view)
            if any(leaver in seated[seat : seat + 1] for seat, *_ in view["artists"]):
                raise UserError(f"{leaver.name} is drawing. First finish the word, or swap it.")
        self.roster.remove(leaver)

    async def do_lend_phone(self, player: int, owner: int) -> None:
        roster = self.roster
        roster.lend_phone(roster.find(player), None if owner == -1 else roster.find(owner))

    async def do_choose_team(self, player: int, team: int) -> None:
        if not -1 <= team < MOST["teams"]:
            raise UserError(f"A game has at most {MOST['teams']} teams.")
        self.roster.find(player).team = None if team == -1 else team
        self.roster.save()

    async def do_clear_players(self) -> None:
        self.roster.clear()

    async def do_hide_drawing(self, on: bool) -> None:
        self.roster.hide_drawing = on
        self.roster.save()
