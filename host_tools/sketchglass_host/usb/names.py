"""Players' and teams' names, which a table unit reads from names.json."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from sketchglass.rules.lineup import MAX_PEOPLE
from sketchglass_host.decks import build_from_terms
from sketchglass_host.decks.fonts import missing_glyphs
from sketchglass_host.drive import NAMES_FILE, NAMES_FONT_FILE
from sketchglass_host.errors import UserError
from sketchglass_host.usb.files import Files

MOST = {"players": MAX_PEOPLE, "teams": 5}
LONGEST = 16
_COMMA = "[,，、]"

Names = dict[str, list[Any]]
"""The names of "players" and "teams", and optionally "members": each seat's team, or None."""


def checked_names(group: str, given: Sequence[str]) -> list[str]:
    """The names, tidied and split at commas. Raises UserError if the unit cannot show one.

    An empty name means that its seat or team is shown by number.
    """
    if any(re.search(_COMMA, name) for name in given):
        given = [part for name in given for part in re.split(_COMMA, name.rstrip(",，、"))]
    if len(given) > MOST[group]:
        raise UserError(f"That is {len(given)} {group}, and a game has at most {MOST[group]}.")
    names = [unicodedata.normalize("NFC", name).strip() for name in given]
    for name in names:
        if len(name) > LONGEST:
            raise UserError(f"{name!r} has {len(name)} characters, and {LONGEST} fit. Shorten it.")
        if unseen := [ch for ch in name if not ch.isprintable()]:
            raise UserError(f"The unit cannot show {unseen[0]!r} in {name!r}. Leave it out.")
    _letters_for(names)
    return names


def checked_members(given: Sequence[object]) -> list[int | None]:
    """Each seat's team, from 0, or None to leave it to the unit. Raises UserError."""
    if len(given) > MOST["players"]:
        raise UserError(f"That is {len(given)} players, and a game has at most {MOST['players']}.")
    members: list[int | None] = []
    for seat, team in enumerate(given, 1):
        if not (team is None or (type(team) is int and 0 <= team < MOST["teams"])):
            raise UserError(f"Seat {seat} is in none of the {MOST['teams']} teams that a game has.")
        members.append(team)
    return members


def _letters_for(names: Sequence[str]) -> bytes | None:
    """A deck file that carries the letters which the unit's fonts lack, or None if none do."""
    foreign = list(dict.fromkeys(name for name in names if missing_glyphs(name)))
    if not foreign:
        return None
    try:
        built = build_from_terms("Names", foreign)
    except UserError as error:
        raise UserError(f"The unit cannot show {foreign[0]!r}. {error}") from None
    shown = {term.text for term in built.terms}
    if lost := [name for name in foreign if name not in shown]:
        why = next((entry.reason for entry in built.skipped), "it has a sign that is no letter")
        raise UserError(f"The unit cannot show {lost[0]!r}: {why}.")
    return built.data


def read_names(files: Files) -> Names:
    """The names on the unit. A damaged file counts as no names, as it does for the firmware."""
    try:
        stored = json.loads(files.read_if_there(NAMES_FILE) or b"{}")
        names: Names = {group: [str(name) for name in stored.get(group, [])] for group in MOST}
        if members := checked_members(stored.get("members", [])):
            names["members"] = members
        return names
    except (UserError, ValueError, AttributeError, TypeError, RecursionError):
        return {group: [] for group in MOST}


def write_names(files: Files, names: Names) -> None:
    if all(team is None for team in names.get("members", ())):
        names = {group: names[group] for group in MOST if group in names}
    listed = [name for group in MOST for name in names.get(group, ())]
    if any(listed) or "members" in names:
        # As UTF-8, because the unit's JSON reader does not join escaped surrogate pairs.
        written = {NAMES_FILE: json.dumps(names, ensure_ascii=False).encode()}
        if letters := _letters_for(listed):
            written[NAMES_FONT_FILE] = letters
        files.commit(written, [NAMES_FONT_FILE])
    else:
        files.commit({}, [NAMES_FILE, NAMES_FONT_FILE])
