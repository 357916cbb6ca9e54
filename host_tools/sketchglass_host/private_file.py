"""Writes a file that may hold a radio key."""

import os
import tempfile
from pathlib import Path


def write_whole(file: Path, data: bytes) -> None:
    """Only its owner may read it. An interruption leaves the old file or the new one, whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, spare = tempfile.mkstemp(dir=file.parent, suffix=".part")
    try:
        with open(descriptor, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(descriptor)
        os.replace(spare, file)
    finally:
        Path(spare).unlink(missing_ok=True)
