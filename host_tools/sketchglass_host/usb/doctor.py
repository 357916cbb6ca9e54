"""Finds out why a unit cannot be reached, or what is wrong with it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sketchglass import VERSION
from sketchglass.boards.descriptions import for_role
from sketchglass.selftest import report
from sketchglass.store import room
from sketchglass_host import drive
from sketchglass_host.errors import UserError
from sketchglass_host.precompiled import TRIED_VERSIONS
from sketchglass_host.usb import ports, rooms
from sketchglass_host.usb.boards import WANTED_BOARDS, Board, board_of_drive, bootloader_of_drive
from sketchglass_host.usb.choose import kit_ports
from sketchglass_host.usb.decks import stored_decks
from sketchglass_host.usb.generic import factory_advice, why_unconfirmed
from sketchglass_host.usb.repl import BoardError, PortError
from sketchglass_host.usb.shelf import UnitShelf, pairings_in
from sketchglass_host.usb.unit import Unit, open_unit
from sketchglass_host.usb.update import (
    WIFI_WARNING,
    names_wifi,
    plan_update,
    raised_heap_size,
    read_record,
)

_CHECK_SECONDS = 60
_GUIDED_SECONDS = 20 * 60
_SAFE_MODE_CAUSES = {
    "BROWNOUT": "its power dipped. Charge the cell, and look for a short or a loose plug",
    "USER": "reset or BOOT was pressed while it started",
    "HARD_FAULT": "CircuitPython crashed again and again. If it goes on, update CircuitPython",
    "WATCHDOG": "CircuitPython hung again and again. If it goes on, update CircuitPython",
    "SAFEMODE_PY_ERROR": "its firmware is incomplete. Run `sketchglass install`",
    "NO_CIRCUITPY": "its drive is unreadable. Put CircuitPython on it again, then install",
}


@dataclass(frozen=True)
class Finding:
    cause: str
    text: str
    problem: bool = True
    """False for what is only worth knowing."""


@dataclass
class Checkup:
    port: str
    board: Board | None = None
    firmware: str | None = None
    findings: list[Finding] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)
    self_test: dict[str, Any] | None = None


_NOTHING_THERE = (
    Finding(
        "asleep",
        "A sleeping unit has no USB port, and plugging it in does not wake it. Press its button.",
    ),
    Finding(
        "switched off",
        "A unit that is switched off charges but has no USB port. Slide its switch to on, or "
        "press PWR on a Waveshare.",
    ),
    Finding(
        "charge-only cable",
        "If the unit is awake and its screen works, the cable probably has no data wires; many "
        "that come with chargers have none. Use one that has moved files, without a hub.",
    ),
)


def look_around() -> list[Finding]:
    """Lists possible reasons why no unit is among the ports. It writes to nothing."""
    usable = kit_ports()
    found = list(_strangers(usable))
    if usable:
        return [Finding(finding.cause, finding.text, problem=False) for finding in found]
    # To a PC these three look alike: nothing is plugged in.
    return [*found, *_NOTHING_THERE]


def _strangers(usable: list[ports.Port]) -> Iterator[Finding]:
    listed = ports.system_ports()
    for port in listed:
        if port.is_console and port not in usable:
            yield Finding("wrong board", f"{port} is not a board of this kit. {WANTED_BOARDS}")
        elif not port.is_console and not port.board_id and port.vendor_id in ports.MAKERS:
            yield Finding(
                "no circuitpython",
                factory_advice(port.device)
                or f"{port} is a board that does not run CircuitPython, so it was left alone. If "
                "it is meant for the kit, run: sketchglass setup",
            )
    for folder in ports.system_drives():
        if model := bootloader_of_drive(folder):
            yield Finding(
                "bootloader",
                f"{folder} is the bootloader of {model}. Press reset once; if it comes back, copy "
                "CircuitPython's .uf2 file onto it.",
            )
        elif (board := board_of_drive(folder)) and board.uid not in (p.uid for p in listed):
            yield Finding(
                "no port",
                f"{folder} is a CircuitPython drive, but its board has no serial port. "
                "`sketchglass install` can still fill it with --drive.",
            )


def examine(device: str, clear_log: bool = False, self_test: bool = False) -> Checkup:
    checkup = Checkup(device)
    try:
        with open_unit(device) as unit:
            checkup.board = unit.board
            made = None if unit.board.role else for_role(unit.board.board_id, "table")
            if made and (doubt := why_unconfirmed(made, unit)):
                raise UserError(doubt)
            checkup.findings += _board_findings(unit.board)
            if unit.board.role and not unit.board.wrong_board():
                _examine_unit(unit, checkup, clear_log, self_test)
    except PortError as error:
        checkup.findings.append(Finding(error.cause, str(error)))
        if error.cause == "missing":
            checkup.findings += _NOTHING_THERE
    except BoardError as error:
        checkup.findings.append(Finding("firmware", str(error)))
    except UserError as error:
        checkup.findings.append(Finding("wrong board", str(error)))
    return checkup


def _board_findings(board: Board) -> Iterator[Finding]:
    if wrong := board.wrong_board():
        yield Finding("wrong board", wrong)
        return
    if wrong := board.wrong_version():
        yield Finding("circuitpython version", wrong)
    elif doubt := board.doubtful_version():
        yield Finding("circuitpython version", doubt, problem=False)
    if board.safe_mode:
        why = _SAFE_MODE_CAUSES.get(board.safe_mode, f"of a fault ({board.safe_mode})")
        yield Finding(
            "safe mode",
            f"It is in safe mode, where no game runs, because {why}. To leave safe mode, eject "
            "CIRCUITPY and press reset once.",
        )
    elif board.role and board.read_only:
        yield Finding(
            "drive shown",
            "It is showing its drive, so it cannot store decks, drawings or a pairing. Eject "
            "CIRCUITPY and press reset.",
        )
    if not board.role:
        yield Finding(
            "not installed",
            "It has no Sketchglass yet. Run `sketchglass install table` or `sketchglass install "
            "pad`.",
        )


def _examine_unit(unit: Unit, checkup: Checkup, clear_log: bool, self_test: bool) -> None:
    checkup.firmware = read_record(unit.files).version
    if not unit.board.wrong_version():
        checkup.findings += _file_findings(unit, checkup.firmware)
    checkup.crashes = unit.call("firmware", "ask", "crash_log")
    if checkup.crashes:
        advice = "It has now been emptied." if clear_log else "`--clear-log` empties it."
        checkup.findings.append(Finding("crashed", f"Its crash log follows. {advice}", False))
    if clear_log:
        unit.call("firmware", "ask", "clear_crash_log")
    function, seconds = ("self_test", _GUIDED_SECONDS) if self_test else ("report", _CHECK_SECONDS)
    checkup.self_test = result = unit.call("firmware", "ask", function, seconds=seconds)
    for check in result["checks"]:
        if check["status"] == report.FAILED:
            setting = f" Run `sketchglass setup`, which sets {check['setting']}"
            advice = setting if check["setting"] else ""
            checkup.findings.append(Finding(check["name"], check["detail"] + advice))


def _file_findings(unit: Unit, firmware: str | None) -> Iterator[Finding]:
    role = str(unit.board.role)
    made = unit.board.described_as(role)
    compiled = bool(unit.files.checksums(["lib/sketchglass/__init__.mpy"]))
    tried = unit.board.version in TRIED_VERSIONS
    update = plan_update(unit.files, made.kind, board=made.key, compiled=compiled and tried)
    if update.write or update.remove:
        state = (
            f"is Sketchglass {firmware}, and this tool has {VERSION}"
            if firmware not in (VERSION, None)
            else "has files that are missing or differ from this tool's"
        )
        yield Finding("firmware", f"Its firmware {state}. Run `sketchglass install {role}`.")
    missing = rooms.missing_rooms(unit.files, made)
    if room.SHELF in missing:
        text = f"It cannot store drawings or a pairing. Run `sketchglass install {role}`."
        yield Finding("no room", text)
    elif missing:
        text = f"A power cut may lose its saved game. Run `sketchglass install {role}`."
        yield Finding("no room", text)
    elif rooms.unchecked_rooms(unit.files, made):
        yield Finding("no room", rooms.UNCHECKED.format(role))
    settings = unit.files.read_if_there(drive.SETTINGS_FILE) or b""
    if names_wifi(settings):
        yield Finding("wi-fi", WIFI_WARNING)
    if most := raised_heap_size(settings):
        yield Finding(
            "heap size",
            "settings.toml raises the heap size. CircuitPython corrupts its memory if it cannot "
            f"have that much. Put back: CIRCUITPY_HEAP_START_SIZE = {most}",
        )
    if not any(pairings_in(UnitShelf(unit).pairing_file())):
        yield Finding("not paired", "It is not paired with another unit yet.", problem=False)
    if role == "table":
        decks = stored_decks(unit)
        for deck in decks:
            if deck.damage:
                yield Finding(
                    "damaged deck",
                    f"{deck.name!r} is damaged ({deck.damage}). Flash its list again, or remove "
                    "it with `sketchglass deck remove`.",
                )
        if all(deck.damage for deck in decks):
            yield Finding(
                "no deck",
                "It has no deck. Flash one, or run `sketchglass install table --builtin-decks`.",
            )
