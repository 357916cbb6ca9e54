"""Installs the firmware on a board: through its drive if that is mounted, else over serial."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sketchglass.boards.descriptions import Description
from sketchglass_host.errors import UserError
from sketchglass_host.usb import ports
from sketchglass_host.usb.boards import (
    RECOMMENDED_VERSION,
    Board,
    board_of_drive,
    bootloader_of_drive,
)
from sketchglass_host.usb.bytecode import takes_bytecode
from sketchglass_host.usb.choose import UNIT_NAMES, choose_port, kit_ports
from sketchglass_host.usb.files import LANDING_SECONDS, DriveFiles, Files, Progress
from sketchglass_host.usb.generic import factory_advice, why_unconfirmed
from sketchglass_host.usb.repl import PortError
from sketchglass_host.usb.rooms import (
    make_rooms_from_pc,
    make_rooms_on_board,
    space_for_missing_rooms,
)
from sketchglass_host.usb.saves import dealer_of
from sketchglass_host.usb.unit import Unit, open_unit
from sketchglass_host.usb.update import Update, carry_out, leave_out_decks, plan_update

_FROM_SOURCE = (
    "The firmware went on as source files, so the unit takes longer to start. Precompiled ones "
    f"need CircuitPython {RECOMMENDED_VERSION}, the board's serial port, and mpy-cross on this PC."
)
_NO_ROOMS_YET = (
    "The unit cannot store drawings or a pairing yet. Press its reset button, and run the same "
    "command again."
)


@dataclass(frozen=True)
class Request:
    """What to install, and where. The fields are the options of `sketchglass install`."""

    role: str
    port: str | None = None
    drive: Path | None = None
    convert: bool = False
    builtin_decks: bool = False
    progress: Progress | None = None
    languages: tuple[str, ...] = ()
    """Codes of the languages whose built-in decks the user asked for."""
    pc_language: str | None = None
    """Chooses the deck if none was asked for: see `decks.shipped.pc_language`."""


@dataclass(frozen=True)
class Installed:
    """What an install did."""

    board: Board
    kind: str
    through: str
    """Either "serial" or "drive"."""
    update: Update
    restarted: bool
    """Whether we restarted the board. If not, the user must press reset."""
    running: bool
    """Whether its game was seen to start."""


def install(request: Request) -> Installed:
    folder = request.drive
    if request.port and (advice := factory_advice(request.port)):
        raise UserError(advice)
    if folder:
        board = _board_of(folder)
        _check(board, request)
        device = request.port or next((p.device for p in kit_ports() if p.uid == board.uid), None)
    else:
        device = request.port or choose_port(request.role, or_fresh=True)

    with ExitStack() as session:
        unit = None
        try:
            unit = session.enter_context(open_unit(device)) if device else None
        except PortError:
            # A port that we found but may not use is no reason to stop, if there is a drive.
            uids = [port.uid for port in kit_ports() if port.device == device]
            folder = folder or next(filter(None, map(drive_of, uids)), None)
            if request.port or not folder:
                raise
        if unit:
            board = unit.board
            if folder and _board_of(folder).uid != board.uid:
                raise UserError(f"{folder} and {device} belong to different boards.")
        elif folder:
            board = _board_of(folder)
        made = _check(board, request)
        if not board.role and (doubt := why_unconfirmed(made, unit)):
            raise UserError(f"{doubt} Nothing was written.")

        if unit and (unit.writable if folder else unit.take_drive()):
            through, update = "serial", _apply(unit.files, made, request, unit)
            make_rooms_on_board(unit.files, made, update)
        else:
            folder = folder or _find_drive(board, device)
            through, update = "drive", _fill(folder, made, request, unit)
        if unit:
            unit.watch_start = through == "serial"
            unit.needs_reset |= (
                bool(update.write or update.remove or update.rooms) or through == "drive"
            )
    if unit and through == "drive":
        unit = _finish_over_serial(unit, made, update)
    return Installed(board, made.kind, through, update, bool(unit), bool(unit and unit.running))


def drive_of(uid: str, device: str | None = None) -> Path | None:
    """The mounted drive of exactly this board."""
    folders = ([ports.drive_beside(device)] if device else []) + ports.system_drives()
    boards = ((folder, board_of_drive(folder)) for folder in folders)
    return next((folder for folder, board in boards if uid and board and board.uid == uid), None)


def _apply(files: Files, made: Description, request: Request, unit: Unit | None = None) -> Update:
    dealer, compiled = cache(lambda: dealer_of(unit)), takes_bytecode(unit, files)
    update = plan_update(
        files,
        made.kind,
        request.builtin_decks,
        made.key,
        dealer,
        compiled,
        languages=request.languages,
        pc_language=request.pc_language,
    )
    if not compiled:
        update.notes.append(_FROM_SOURCE)
    leave_out_decks(files, update, space_for_missing_rooms(files, made))
    carry_out(files, update, request.progress)
    return update


def _fill(folder: Path, made: Description, request: Request, unit: Unit | None) -> Update:
    files = DriveFiles(folder)
    try:
        files.settle()
        update = _apply(files, made, request, unit)
        if not unit:
            make_rooms_from_pc(files, made, update)
        files.flush([*update.write, *update.rooms])
    except OSError as error:
        raise UserError(
            f"Could not write to {folder}: {error.strerror}. Check the cable, press the board's "
            "reset button and run the same command again."
        ) from None
    if unit:
        files.await_landing(unit.files, update.write, LANDING_SECONDS)
    return update


def _finish_over_serial(before: Unit, made: Description, update: Update) -> Unit:
    """Has the board make its rooms, now that it has restarted and taken its drive from the PC."""
    same = (port.device for port in kit_ports() if port.uid == before.board.uid)
    try:
        with open_unit(next(same, before.device)) as unit:
            unit.watch_start = True
            if unit.take_drive():
                make_rooms_on_board(unit.files, made, update)
                return unit
    except PortError:
        unit = before
        unit.running = False
    update.notes.append(_NO_ROOMS_YET)
    return unit


def _check(board: Board, request: Request) -> Description:
    made = board.described_as(request.role)
    if board.role and board.role != request.role and not request.convert:
        raise UserError(
            f"This board is the {UNIT_NAMES[board.role]}, so nothing was written. To make it the "
            f"{UNIT_NAMES[request.role]} all the same, name it with --port and add --convert."
        )
    return made


def _board_of(folder: Path) -> Board:
    if board := board_of_drive(folder):
        return board
    if bootloader_of_drive(folder):
        raise UserError(
            f"{folder} is the board's bootloader. Run `sketchglass setup`, which puts "
            "CircuitPython on it."
        )
    if not folder.is_dir():
        raise UserError(
            f"There is no drive at {folder}. An installed unit hides its drive: leave out --drive."
        )
    raise UserError(
        f"{folder} is no CircuitPython drive: it has no boot_out.txt that names a board. Give "
        "the CIRCUITPY drive itself; pressing the board's reset button brings that file back."
    )


def _find_drive(board: Board, device: str | None) -> Path:
    if folder := drive_of(board.uid, device):
        return folder
    raise UserError(
        "This board is showing its CIRCUITPY drive, so it must be filled through that, but the "
        "drive is not mounted. Open it in your file manager, or name it with --drive."
    )
