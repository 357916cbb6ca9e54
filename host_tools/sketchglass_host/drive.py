"""What an install writes to a unit's CIRCUITPY drive. The simulator boots from the same files."""

import hashlib
import importlib.util
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

import sketchglass
from sketchglass.boards.descriptions import DESCRIPTIONS, Description, describe
from sketchglass.store import pairing
from sketchglass_host.decks import builtin_decks
from sketchglass_host.errors import UserError
from sketchglass_host.forwarding import forwarders
from sketchglass_host.load_order import with_load_order
from sketchglass_host.locations import firmware_root as firmware_root
from sketchglass_host.minify import minified
from sketchglass_host.own_games import add_games
from sketchglass_host.packed_code import DEFLATED_MODULES, deflated
from sketchglass_host.packed_fonts import in_parts, inflated
from sketchglass_host.packed_texts import packed_texts
from sketchglass_host.precompiled import for_compiling, precompiled

KINDS = ("pad", "lcd", "eink")

UNIT_FILE = "unit.txt"
SETTINGS_FILE = "settings.toml"
NAMES_FILE = "names.json"
NAMES_FONT_FILE = "names.sgd"
PAIRING_FILE = pairing.PATH.lstrip("/")
RECORD_FILE = "state/install.json"
DECKS_FOLDER = "decks"
DRAWINGS_FOLDER = "drawings"
START_FILES = ("safemode.py", "code.py", "boot.py")
# An install owns these outright: whatever else it finds there is stale.
FIRMWARE_FOLDERS = ("lib/sketchglass", "fonts")

# CircuitPython formats the 960 KiB drive of both boards with clusters of this size.
CLUSTER_BYTES = 512

# The fonts, and the packages and modules of lib/sketchglass, that only some kinds need.
_ONLY_ON = {
    (): ("old_names", "store/gallery"),
    ("lcd", "eink"): (
        "fonts/digits",
        "rules",
        "play",
        "games",
        "guesser",
        "table",
        "link/table",
        "link/pad_set",
        "link/wire",
        "store/deck",
        "store/album",
    ),
    ("lcd",): ("table/lcd",),
    ("eink",): ("table/eink", "selftest/eink"),
    ("pad",): ("fonts/initial", "pad", "link/pad", "link/offline_ink"),
}
_EARLIER_CONTRACT_IMPORT = re.compile(rb"sketchglass\.play(\.match\b| import .*\bmatch\b)")
_REGISTER_IMPORT = re.compile(rb"^\s*(?:from|import) adafruit_register\.(\w+)", re.MULTILINE)


def role_of(kind: str) -> str:
    """ "table" or "pad" for this kind of unit, which is what unit.txt says and users call it."""
    return "pad" if kind == "pad" else "table"


def drive_files(
    kind: str,
    board: str | None = None,
    compiled: bool = False,
    decks: Mapping[str, bytes] | None = None,
    games: Sequence[Path] = (),
) -> dict[str, bytes]:
    """Every file of a fresh install, by its path.

    `decks` takes the place of `builtin_decks()`. `games` are files with further games.
    """
    unit = describe(kind, board)
    root = firmware_root()
    package = Path(sketchglass.__file__).parent
    sources = {name: root / name for name in (*START_FILES, SETTINGS_FILE)}
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.sgm")]):
        sources[f"lib/sketchglass/{path.relative_to(package).as_posix()}"] = path
    for path in [*sorted((root / "fonts").glob("*.sgf")), root / "fonts/OFL.txt"]:
        sources[f"fonts/{path.name}"] = path
    files = {name: path.read_bytes() for name, path in sources.items() if _needed(name, unit)}
    repacked = inflated if kind == "pad" else in_parts
    files |= {name: repacked(data) for name, data in files.items() if name.endswith(".sgf")}
    add_games(files, games if kind != "pad" else ())
    if not any(map(_EARLIER_CONTRACT_IMPORT.search, files.values())):
        files.pop("lib/sketchglass/play/match.py", None)
    files |= _driver_files(unit) | forwarders(files) | packed_texts(files)
    for name, data in files.items():
        if name.startswith("lib/") and name.endswith(".py"):
            files[name] = _compacted(name, data)
    # On a board, a folder is a package even without an __init__.py.
    for name in [name for name in files if name.startswith("lib/sketchglass/")]:
        if name.endswith("/__init__.py") and files[name] == b"pass":
            del files[name]
    files = with_load_order(files)
    if compiled:
        files = precompiled(for_compiling(files))
    files[UNIT_FILE] = role_of(kind).encode()
    files[PAIRING_FILE] = pairing.blank_file()
    if kind != "pad":
        decks = builtin_decks() if decks is None else decks
        files |= {f"{DECKS_FOLDER}/{name}": data for name, data in decks.items()}
    files[RECORD_FILE] = _record(files)
    return files


def write_drive(folder: Path, files: Mapping[str, bytes | str]) -> None:
    """Writes the files into a folder that stands in for a drive."""
    for name, data in files.items():
        path = folder / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)


def digest(data: bytes) -> str:
    """A file's SHA-1. A CRC-32 would not do: it is the same for all files that end in their own."""
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


def in_firmware_folder(path: str) -> bool:
    return path.startswith(tuple(f"{folder}/" for folder in FIRMWARE_FOLDERS))


def folders_of(paths: Iterable[str]) -> list[str]:
    """The folders that hold these files, each after its parent."""
    parents = {str(parent) for path in paths for parent in PurePosixPath(path).parents}
    return sorted(parents - {"."})


def rounded(size: int, cluster: int = CLUSTER_BYTES) -> int:
    return -(-size // cluster) * cluster


def space_taken(files: Mapping[str, bytes], cluster: int = CLUSTER_BYTES) -> int:
    """Bytes of a FAT drive that these files and their folders take, in whole clusters."""
    folders = folders_of(files)
    listings = dict.fromkeys(folders, 2 * 32)
    for path in map(PurePosixPath, (*files, *folders)):
        if str(path.parent) in listings:
            # One 32-byte entry, and one more for every 13 characters of a long name.
            listings[str(path.parent)] += 32 * (1 + -(-len(path.name) // 13))
    sizes = (*map(len, files.values()), *listings.values())
    return sum(rounded(size, cluster) for size in sizes)


def _compacted(name: str, source: bytes) -> bytes:
    try:
        source = minified(name, source)
    except SyntaxError as error:
        raise UserError(f"{name}, line {error.lineno}: {error.msg}") from None
    return deflated(name, source) if DEFLATED_MODULES.fullmatch(name) else source


def _record(files: Mapping[str, bytes]) -> bytes:
    """The install record, which lets a later update tell our files from the user's."""
    noted = {path: digest(data) for path, data in files.items() if not in_firmware_folder(path)}
    record = {"format": 2, "version": sketchglass.VERSION, "files": noted}
    return json.dumps(record, separators=(",", ":")).encode()


def _needed(name: str, unit: Description) -> bool:
    stem = PurePosixPath(name.removeprefix("lib/sketchglass/")).with_suffix("")
    left_off = [part for kinds in _ONLY_ON if unit.kind not in kinds for part in _ONLY_ON[kinds]]
    of_boards = {module for other in DESCRIPTIONS for module in other.modules}
    for module in of_boards.difference(unit.modules):
        left_off += [f"{package}/{module}" for package in ("boards", "chips", "store")]
    return not any(stem.is_relative_to(part) for part in left_off)


def _driver_files(unit: Description) -> dict[str, bytes]:
    files = {f"lib/{name}.py": _library_path(name).read_bytes() for name in unit.libraries}
    registers = {
        name.decode() for text in files.values() for name in _REGISTER_IMPORT.findall(text)
    }
    if registers:
        folder = _library_path("adafruit_register").parent
        for name in ("__init__", *sorted(registers)):
            files[f"lib/adafruit_register/{name}.py"] = (folder / f"{name}.py").read_bytes()
    return files


def _library_path(module: str) -> Path:
    # Found without importing it: these modules need a board.
    spec = importlib.util.find_spec(module)
    if spec is None or spec.origin is None:
        raise UserError(f"The library {module} is missing. Install sketchglass again with pip.")
    return Path(spec.origin)
