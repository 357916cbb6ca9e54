"""Where the firmware's files are on this PC."""

from pathlib import Path

import sketchglass


def firmware_root() -> Path:
    """The folder with boot.py and fonts/: inside the package if installed, else the checkout's."""
    packaged = Path(__file__).parent / "drive_root"
    return packaged if packaged.is_dir() else Path(sketchglass.__file__).parents[2]
