"""Players' and teams' names, which a table unit reads from names.json."""

import json
import unicodedata
from collections.abc import Sequence

from sketchglass_host.decks.fonts import missing_glyphs
from sketchglass_host.drive import NAMES_FILE
from sketchglass_host.errors import UserError
from sketchglass_host.usb.files import Files

MOST = {"players": 10, "teams": 5}
LONGEST = 12
Names = dict[str, list[str]]


def checked_names(group: str, given: Sequence[str]) -> list[str]:
    """An empty name leaves its seat or team a number."""
    if len(given) > MOST[group]:
        raise UserError(f"That is {len(given)} {group}, and a game has at most {MOST[group]}.")
    names = [unicodedata.normalize("NFC", name).strip() for name in given]
    for name in names:
        if len(name) > LONGEST:
            raise UserError(f"{name!r} has {len(name)} characters, and {LONGEST} fit. Shorten it.")
        if missing := [ch for ch in name if not ch.isprintable() or missing_glyphs(ch)]:
            raise UserError(
                f"The unit cannot show {missing[0]!r} in {name!r}. Its fonts have Latin, Greek "
                "and Cyrillic letters: spell the name with those."
            )
    return names


def read_names(files: Files) -> Names:
    """A damaged file counts as no names, as it does on the unit."""
    try:
        stored = json.loads(files.read_if_there(NAMES_FILE) or b"{}")
        return {group: [str(name) for name in stored.get(group, [])] for group in MOST}
    except (ValueError, AttributeError, TypeError, RecursionError):
        return {group: [] for group in MOST}


def write_names(files: Files, names: Names) -> None:
    if any(any(group) for group in names.values()):
        # As UTF-8, because the unit's JSON reader does not join escaped surrogate pairs.
        files.commit({NAMES_FILE: json.dumps(names, ensure_ascii=False).encode()})
    else:
        files.commit({}, [NAMES_FILE])
