"""The unit's view as the TV and the phones show it, with what only the PC knows of the players."""

from collections.abc import Iterator
from typing import Any

from sketchglass import lang
from sketchglass.rules.forehead import MIN_PLAYERS
from sketchglass_host.party.roster import Player
from sketchglass_host.party.seating import acting, artists_phones
from sketchglass_host.web.texts import texts

_BEFORE_ANSWER = ("read", "clock", "paused", "verdict", "foul")
_NEEDS_PHONE = ("read", "clock", "paused")


class PublicView:
    """`view` is the unit's, reworded for phones. It gains these keys.

    `teams` has each team's names, `phone_notes` says whose phone is away or lent, `needs_pad`
    whether an artist is without one, and `kit_guesses` whether the game is Beat the Glass.
    """

    def __init__(self) -> None:
        self.view: dict[str, Any] = {}
        self._totals: dict[int, dict[int, int]] = {}  # before the verdict, by the word's number

    def update(self, view: dict[str, Any], players: list[Player], connected: set[str]) -> None:
        if not view:
            return
        phones, screen = artists_phones(players, view), view.get("screen")
        artists = view.get("artists", ()) if screen in _NEEDS_PHONE else ()
        standings = self._standings(view)
        self.view = view | {
            "standings": standings,
            "kit_guesses": 0 < len(standings) < MIN_PLAYERS and not view.get("track"),
            "title": _title(view),
            "hint": _hint(view, players),
            "teams": [_members(view, players, seats) for seats in view.get("members") or ()],
            "phone_notes": list(_phone_notes(view, players, connected)) if artists else [],
            "needs_pad": bool(view.get("on_pad"))
            and any(phones.get(seat) not in connected for seat, *_ in artists),
        }

    def _standings(self, view: dict[str, Any]) -> list[list[Any]]:
        """The standings with only this word's gains. The unit adds them up over a turn."""
        rows, screen = [list(row) for row in view.get("standings", ())], view.get("screen")
        if screen == "seats":  # the unit reports only who is away
            return list(self.view.get("standings", ()))
        if screen in _BEFORE_ANSWER:
            self._totals[view.get("number", 0)] = {row[0]: row[2] for row in rows}
        before = self._totals.get(view.get("number", 0), {})
        if screen in (*_BEFORE_ANSWER, "result", "winner", "menu"):
            for row in rows:
                row[3] = row[2] - before.get(row[0], row[2]) if screen == "result" else 0
        return rows


def _say(view: dict[str, Any], key: str, **facts: str) -> str:
    return texts(view.get("language", "en"), "notes")[key].format(**facts)


def _title(view: dict[str, Any]) -> str:
    """The unit's title, with a name in place of "you", since others read it too."""
    title, rows = str(view.get("title", "")), view.get("standings")
    if rows and title == lang.say(view.get("language", "en"), "glass_stars_3"):
        return _say(view, "beat_glass", name=rows[0][1])
    return title


def _hint(view: dict[str, Any], players: list[Player]) -> str:
    """The unit's hint, unless named players need their teams instead, or it praises "you"."""
    hint, language = str(view.get("hint", "")), view.get("language", "en")
    opening = view.get("screen") == "opening" and hint.endswith(lang.say(language, "opening_hint"))
    if players and opening:
        return _say(view, "find_team")
    if hint == lang.say(language, "collection_full"):
        return _say(view, "collection_full")
    return hint


def _members(view: dict[str, Any], players: list[Player], seats: list[int]) -> list[str]:
    """A team's names. Without any, its seat numbers, as the unit shows them."""
    if not players:
        first, *others = [str(seat + 1) for seat in seats]
        label = lang.say(view.get("language", "en"), "players" if others else "player", "")
        return [f"{label.strip()} {first}", *others]
    return [players[at].name for at in seats if at < len(players) and not players[at].gone]


def _phone_notes(view: dict[str, Any], players: list[Player], connected: set[str]) -> Iterator[str]:
    seated, phones = acting(players, view), artists_phones(players, view)
    for seat, *_ in view["artists"]:
        if seat >= len(seated) or not seated[seat].phone:
            continue
        artist, token = seated[seat], phones.get(seat)
        owner = next((one for one in (artist, *players) if one.phone == token), None)
        if owner is None:
            yield _say(view, "phone_taken", name=artist.name)
        elif token not in connected:
            yield _say(view, "phone_away", name=owner.name)
        elif owner is not artist:
            yield _say(view, "phone_lent", name=artist.name, owner=owner.name)
