"""Changes lines in a unit's settings.toml, so that nobody has to edit it."""

import os
import re
from collections.abc import Iterable

from sketchglass.boards.settings import Corrections
from sketchglass_host import drive
from sketchglass_host.errors import UserError
from sketchglass_host.usb import Unit
from sketchglass_host.usb.update import with_missing_settings

_PREFIX = "SKETCHGLASS_"


def default_lines() -> dict[str, str]:
    """Each of the kit's settings as it is shipped, by its name."""
    text = (drive.firmware_root() / drive.SETTINGS_FILE).read_text("utf-8")
    return {line[1]: line[0] for line in re.finditer(rf"(?m)^({_PREFIX}\w+) = .*$", text)}


def line_for(choice: str) -> str:
    """Turns a user's `cold-restart=1` into a line, if the firmware would accept it."""
    name, _, value = (part.strip() for part in choice.partition("="))
    key = _PREFIX + name.upper().replace("-", "_").removeprefix(_PREFIX)
    value, defaults = value.strip('"'), default_lines()
    if key not in defaults:
        names = (known.removeprefix(_PREFIX).lower().replace("_", "-") for known in defaults)
        raise UserError(f"There is no setting {name!r}. Choose from {', '.join(names)}.")
    if not re.fullmatch(r"[a-zA-Z0-9+, -]+", value) or not _firmware_accepts(key, value):
        raise UserError(f"{name} cannot be {value!r}. docs/builders/self-test.md lists its values.")
    return f'{key} = "{value}"' if '"' in defaults[key] else f"{key} = {int(value)}"


def _firmware_accepts(key: str, value: str) -> bool:
    # The firmware reads its settings with os.getenv.
    os.environ[key] = value
    try:
        return key not in Corrections().ignored
    finally:
        del os.environ[key]


def apply_lines(unit: Unit, lines: Iterable[str]) -> list[str]:
    """Each line replaces the one for its setting. Returns those that changed something."""
    text = unit.files.read_if_there(drive.SETTINGS_FILE) or b""
    changed = []
    for line in lines:
        key = re.escape(line.partition(" ")[0].encode())
        before, text = text, with_missing_settings(text, line.encode())
        text = re.sub(rb"(?m)^[ \t]*" + key + rb"[ \t]*=[^\r\n]*", line.encode(), text)
        if text != before:
            changed.append(line)
    if changed:
        unit.require_writable()
        unit.files.commit({drive.SETTINGS_FILE: text})
        unit.needs_reset = True
    return changed
