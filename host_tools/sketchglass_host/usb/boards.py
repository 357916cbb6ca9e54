"""Identifies a connected board, and checks whether the kit can run on it."""

import re
from dataclasses import dataclass
from pathlib import Path

from sketchglass.boards.descriptions import DESCRIPTIONS, Description, for_role
from sketchglass_host.drive import UNIT_FILE
from sketchglass_host.errors import UserError

OLDEST_VERSION = (10, 2, 1)
RECOMMENDED_VERSION = "10.2.1"
BOARD_NAMES = {board.board_id: board.name for board in DESCRIPTIONS}
WANTED_BOARDS = (
    "The kit needs a Waveshare ESP32-S3-Touch-LCD-3.5 with the CircuitPython of the YD-ESP32-S3 "
    "N16R8, an Adafruit Feather ESP32-S3 with 4 MB flash and 2 MB PSRAM (#5477) or, for the e-ink "
    "table unit, a MagTag."
)
_FORGETFUL = re.compile(r"10\.3\.0\b")
_WITHOUT_RADIO = re.compile(r"10\.3\.0-alpha\.[23]\b")


@dataclass(frozen=True)
class Board:
    """What a CircuitPython board says about itself."""

    board_id: str
    version: str
    """The version of CircuitPython."""
    uid: str
    role: str | None
    """Either "table" or "pad", or None until Sketchglass is installed."""
    safe_mode: str | None = None
    read_only: bool = False
    """Its drive belongs to the PC, so the board itself cannot write."""

    @property
    def name(self) -> str:
        return BOARD_NAMES.get(self.board_id, self.board_id)

    def described_as(self, role: str) -> Description:
        """The description of this board in that role. Raises UserError if it cannot have it."""
        if problem := self.wrong_board() or self.wrong_version():
            raise UserError(problem)
        if description := for_role(self.board_id, role):
            return description
        raise UserError(f"A {self.name} cannot be the pad. Use `sketchglass install table` for it.")

    def wrong_board(self) -> str | None:
        if self.board_id in BOARD_NAMES:
            return None
        return (
            f"This is the wrong board, or the wrong CircuitPython for it: {self.board_id}. "
            + WANTED_BOARDS
        )

    def doubtful_version(self) -> str | None:
        if not _FORGETFUL.match(self.version):
            return None
        surely = "" if "-" in self.version else "probably "
        return (
            f"CircuitPython {self.version} {surely}wipes sleep memory at every reload, so the "
            f"self-test cannot start and crashes are not counted. `sketchglass setup` changes it "
            f"to {RECOMMENDED_VERSION}."
        )

    def wrong_version(self) -> str | None:
        numbers = tuple(map(int, re.findall(r"\d+", self.version)[:3]))
        if numbers < OLDEST_VERSION:
            fault = "that is too old"
        elif _WITHOUT_RADIO.match(self.version):
            fault = "its radio does not work"
        else:
            return None
        return (
            f"This board has CircuitPython {self.version}, and {fault}. The kit needs "
            f"{RECOMMENDED_VERSION}: run `sketchglass setup` to put that on it."
        )


def board_from_answer(answer: object, device: str) -> Board:
    """Reads what `on_board.system.greet` returned. Refuses anything but CircuitPython."""
    system = answer.get("system") if isinstance(answer, dict) else None
    if not isinstance(answer, dict) or system != "circuitpython":
        raise UserError(
            f"{device} runs {system}, not CircuitPython. `sketchglass setup` puts that on. "
            + WANTED_BOARDS
        )
    # CircuitPython has no name for this one reason, and gives None.
    reason = answer["safe_mode"].rpartition(".")[2].replace("None", "SAFEMODE_PY_ERROR")
    return Board(
        answer["board"],
        answer["version"].partition(" ")[0],
        answer["uid"].hex().upper(),
        _role(answer["role"]),
        None if reason == "NONE" else reason,
        answer["read_only"],
    )


def board_of_drive(folder: Path) -> Board | None:
    """The board that a drive belongs to, from the boot_out.txt that CircuitPython writes."""
    text = _start_of(folder / "boot_out.txt").decode(errors="replace")
    version = re.search(r"Adafruit CircuitPython (\S+)", text)
    if not version:
        return None
    board_id = re.search(r"^Board ID: ?(\S+)", text, re.MULTILINE)
    uid = re.search(r"^UID: ?(\w+)", text, re.MULTILINE)
    return Board(
        board_id[1] if board_id else "unknown",
        version[1],
        uid[1].upper() if uid else "",
        _role(_start_of(folder / UNIT_FILE)),
        read_only=True,
    )


def bootloader_of_drive(folder: Path) -> str | None:
    """The board's name, if this is the drive of a UF2 bootloader."""
    model = re.search(rb"^Model: ?(.+)", _start_of(folder / "INFO_UF2.TXT"), re.MULTILINE)
    return model[1].decode(errors="replace").strip() if model else None


def _role(text: bytes) -> str | None:
    return {b"table": "table", b"pad": "pad"}.get(text.strip())


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(1024)
    except OSError:
        return b""
