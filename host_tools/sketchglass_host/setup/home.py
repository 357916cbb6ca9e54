"""The folder on this PC where set-up keeps downloads, backups and unfinished work."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("SKETCHGLASS_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("sketchglass", appauthor=False)
