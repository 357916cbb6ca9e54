"""Pairs a table unit and a pad over USB: each gets the other's radio address, and one new key.

Units that are plugged in one after the other take three visits, because the first can only be told
of the second afterwards. Between visits the PC keeps a note of the unit that is waiting.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sketchglass.store import pairing
from sketchglass_host.drive import PAIRING_FILE
from sketchglass_host.private_file import write_whole
from sketchglass_host.setup.guide import Guide, Question
from sketchglass_host.setup.home import home
from sketchglass_host.usb import connect
from sketchglass_host.usb.choose import UNIT_NAMES
from sketchglass_host.usb.shelf import UnitShelf

OTHER_ROLE = {"table": "pad", "pad": "table"}
_NOTE_FORMAT = 1


@dataclass(frozen=True)
class Radio:
    """A unit's radio address, and its pairing."""

    role: str
    address: bytes
    peer: tuple[bytes, bytes] | None
    """The other unit's address, and the key."""
    device: str | None = None
    """None for a unit that is known only from the note."""


def read_radio(device: str) -> Radio:
    with connect(None, device) as unit:
        peer = pairing.parse(UnitShelf(unit).pairing_file() or b"")
        return Radio(str(unit.board.role), unit.call("setup", "radio_address"), peer, device)


def pair_together(table: Radio, pad: Radio, guide: Guide) -> bool:
    """Pairs two plugged-in units, unless they are already. False if the user declines."""
    key = table.peer[1] if table.peer else None
    if (table.peer, pad.peer) != ((pad.address, key), (table.address, key)):
        if not all(_may_pair(a, b.address, guide) for a, b in ((table, pad), (pad, table))):
            return False
        key = os.urandom(16)
        _store(table, pad.address, key)
        _store(pad, table.address, key)
    _note_file().unlink(missing_ok=True)
    return True


def pair_alone(radio: Radio, guide: Guide) -> tuple[bool, str | None]:
    """Does this unit's part. Returns whether it is paired, and the role to plug in next, if any."""
    noted, other = _read_note(), OTHER_ROLE[radio.role]
    if noted and noted.address == radio.address and noted.peer:
        agreed = _may_pair(radio, noted.peer[0], guide)
        if agreed:
            _store(radio, *noted.peer)
        _note_file().unlink()
        return agreed, None
    if noted and noted.role == other:
        if _may_pair(radio, noted.address, guide):
            key = os.urandom(16)
            _write_note(Radio(other, noted.address, (radio.address, key)))
            _store(radio, noted.address, key)
            return False, other
        _note_file().unlink()
    if radio.peer:
        return True, None
    _write_note(radio)
    return False, other


def awaited_role() -> str | None:
    """The role of the unit that an earlier one is waiting to be paired with."""
    noted = _read_note()
    return OTHER_ROLE.get(noted.role) if noted and not noted.peer else None


def _may_pair(radio: Radio, address: bytes, guide: Guide) -> bool:
    if radio.peer is None or radio.peer[0] == address:
        return True
    name, other = UNIT_NAMES[radio.role], UNIT_NAMES[OTHER_ROLE[radio.role]]
    text = f"The {name} is paired with another {other}. Pair it with this one instead?"
    return guide.ask(Question.REPLACE_PAIRING, text)


def _store(radio: Radio, address: bytes, key: bytes) -> None:
    with connect(radio.role, radio.device) as unit:
        unit.require_writable()
        unit.files.commit({PAIRING_FILE: pairing.paired_file(address, key)})


def _note_file() -> Path:
    return home() / "pairing.json"


def _write_note(radio: Radio) -> None:
    peer = [part.hex() for part in radio.peer or ()]
    note = {
        "format": _NOTE_FORMAT,
        "role": radio.role,
        "address": radio.address.hex(),
        "peer": peer,
    }
    write_whole(_note_file(), json.dumps(note).encode())


def _read_note() -> Radio | None:
    """The waiting unit, with the pairing that it is owed. Without a note, pairing starts over."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        note = json.loads(_note_file().read_bytes())
        peer = tuple(map(bytes.fromhex, note["peer"]))
        checked = pairing.parse(pairing.paired_file(*peer)) if peer else None
        return Radio(note["role"], bytes.fromhex(note["address"]), checked)
    return None
