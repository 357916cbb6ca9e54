"""The decks on a table unit."""

import io
import itertools
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from sketchglass.play.dealer import Dealer
from sketchglass.store.deck import MOST_DECKS, SUFFIX, Deck, DeckError
from sketchglass_host.decks.played import with_played
from sketchglass_host.decks.shipped import builtin_files
from sketchglass_host.drive import DECKS_FOLDER, DRAWINGS_FOLDER, rounded
from sketchglass_host.errors import UserError
from sketchglass_host.usb.files import Files, NoRoomError, Progress, kib
from sketchglass_host.usb.saves import dealer_of
from sketchglass_host.usb.unit import Unit

_FAR_SMALLER = 2


class UnitFullError(NoRoomError):
    """Raised if a deck does not fit, but would after removing another. Nothing was written."""


@dataclass(frozen=True)
class StoredDeck:
    """A deck file on a unit, as the unit's own firmware reads it."""

    path: str
    size: int
    name: str
    """The file's name, if it is damaged."""
    language: str = ""
    terms: int = 0
    damage: str | None = None


def deck_sizes(files: Files) -> dict[str, int]:
    """The size of each deck file on the drive, by its path."""
    pattern = re.compile(rf"{DECKS_FOLDER}/[^./][^/]*{re.escape(SUFFIX)}", re.IGNORECASE)
    listing = files.listing(DECKS_FOLDER)
    return {path: size for path, size in listing.items() if pattern.fullmatch(path)}


def stored_decks(unit: Unit) -> list[StoredDeck]:
    return [
        StoredDeck(path, size, **{"name": PurePosixPath(path).name, **_describe(unit, path)})
        for path, size in deck_sizes(unit.files).items()
    ]


def builtin_decks_to_add(stored: Sequence[StoredDeck]) -> dict[str, bytes]:
    """The built-in decks that a unit with these decks lacks, by name, ready for `store_decks`.

    One whose name the user gave to their own deck is left out, since it would replace that.
    """
    decks = {Deck(io.BytesIO(data)).name: data for data in builtin_files().values()}
    return {
        name: data
        for name, data in decks.items()
        if not any(_same_name(deck.name, name) for deck in stored)
    }


def whole_deck(data: bytes) -> Deck | None:
    """The deck in this file, or None if the file is damaged."""
    try:
        deck = Deck(io.BytesIO(data))
        deck.verify()
    except DeckError:
        return None
    return deck


def deck_named(decks: Sequence[StoredDeck], name: str) -> StoredDeck | None:
    """The deck that a new one with this name would replace, if any."""
    return next((deck for deck in decks if _same_name(deck.name, name)), None)


def find_deck(decks: Sequence[StoredDeck], wanted: str) -> StoredDeck:
    """The deck with this name or, failing that, this file name. Raises UserError if none."""
    matches = [deck for deck in decks if _same_name(deck.name, wanted)] or [
        deck for deck in decks if _same_name(PurePosixPath(deck.path).name, wanted)
    ]
    if len(matches) > 1:
        files = ", ".join(PurePosixPath(deck.path).name for deck in matches)
        raise UserError(f"Several decks are called {wanted!r}. Give one file's name: {files}.")
    if not matches:
        names = ", ".join(repr(deck.name) for deck in decks) or "none"
        raise UserError(f"The unit has no deck called {wanted!r}. Its decks: {names}.")
    return matches[0]


def store_decks(
    unit: Unit,
    decks: Sequence[bytes],
    progress: Progress | None = None,
    other_files: dict[str, bytes] | None = None,
    confirm: Callable[[StoredDeck, int], object] | None = None,
    keep_used: bool = True,
) -> list[StoredDeck]:
    """Writes decks to the unit, all or none, and returns the same-named decks that they replace.

    Before a deck is replaced by one of half its size or less, `confirm` is called with the old
    deck and the new number of terms. It can raise to stop the write.
    """
    unit.require_writable()
    stored = stored_decks(unit)
    placed, replaced = _place(decks, stored)
    whole = [deck for deck in stored if not deck.damage and deck not in replaced]
    if (excess := len(whole) + len(placed) - MOST_DECKS) > 0:
        raise UnitFullError(
            f"A unit holds at most {MOST_DECKS} decks, so nothing was written. Remove {excess} "
            f"with `sketchglass deck remove NAME`: {_by_size(whole)}."
        )
    for old in replaced:
        count = Deck(io.BytesIO(placed[old.path])).count
        if confirm and count * _FAR_SMALLER <= old.terms:
            confirm(old, count)
    edited = unit.files.differing({old.path: placed[old.path] for old in replaced if keep_used})
    dealer = dealer_of(unit) if edited else Dealer()
    for path, data in edited.items():
        placed[path] = with_played(data, unit.files.read(path), dealer)
    wanted = placed | (other_files or {})
    changed = unit.files.differing(wanted)
    space = unit.files.space()
    if changed and (short := space.needed_for(changed) - space.free) > 0:
        removable = [deck.size for deck in stored] + [*unit.files.listing(DRAWINGS_FOLDER).values()]
        if (excess := short - sum(rounded(size, space.cluster) for size in removable)) > 0:
            raise NoRoomError(
                "It does not fit, so nothing was written. Even without its other decks and its "
                f"drawings, the unit would need {kib(excess)} more room. Shorten the list."
            )
        raise UnitFullError(
            f"It does not fit, so nothing was written: the unit needs {kib(short)} more room"
            + (", as the old deck stays until the new one is whole. " if replaced else ". ")
            + what_to_remove(unit.files, stored)
        )

    def check(path: str, place: str) -> None:
        if path in placed and (damage := _describe(unit, place).get("damage")):
            raise UserError(
                f"The unit cannot read the new deck ({damage}). Update it with `sketchglass "
                "install table` and try again."
            )

    unit.files.commit(changed, progress=progress, check=check)
    return replaced


def what_to_remove(files: Files, decks: Sequence[StoredDeck]) -> str:
    """Advice for the user on how to free space on a full drive."""
    advice = []
    if decks:
        advice.append(f"Remove decks with `sketchglass deck remove NAME`: {_by_size(decks)}.")
    if drawings := sum(files.listing(DRAWINGS_FOLDER).values()):
        advice.append(f"Kept drawings take {kib(drawings)}: see `sketchglass drawings --help`.")
    return " ".join(advice) or "Remove files that are not Sketchglass's from its drive."


def _place(
    decks: Sequence[bytes], stored: Sequence[StoredDeck]
) -> tuple[dict[str, bytes], list[StoredDeck]]:
    """Gives each new deck a path. Also returns the stored decks that would be written over."""
    placed: dict[str, bytes] = {}
    replaced: list[StoredDeck] = []
    for data in decks:
        name = Deck(io.BytesIO(data)).name
        same = [deck for deck in stored if _same_name(deck.name, name) and deck not in replaced]
        # A damaged file is written over, so that flashing a list again repairs its deck.
        taken = {deck.path.lower() for deck in stored if not deck.damage} | set(placed)
        placed[same[0].path if same else _free_path(name, taken)] = data
        replaced += same[:1]
    return placed, replaced


def _free_path(name: str, taken: Collection[str]) -> str:
    """An unused path for a deck, made only of the letters and digits in its name."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:24] or "deck"
    if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem):
        stem += "-deck"  # Windows would take it for a device.
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for stem in stems if (path := f"{DECKS_FOLDER}/{stem}{SUFFIX}") not in taken)


def _describe(unit: Unit, path: str) -> dict[str, Any]:
    return dict(unit.call("decks", "describe_deck", path))


def _same_name(one: str, other: str) -> bool:
    first, second = (unicodedata.normalize("NFC", name.casefold()) for name in (one, other))
    return first.split() == second.split()


def _by_size(decks: Sequence[StoredDeck]) -> str:
    largest_first = sorted(decks, key=lambda deck: -deck.size)
    return ", ".join(f"{deck.name!r} ({kib(deck.size)})" for deck in largest_first)
