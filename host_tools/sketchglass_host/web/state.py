"""Small JSON files in which a server keeps what must outlast a restart."""

import itertools
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

VERSION = 1

_Loaded = TypeVar("_Loaded")


class StateFile:
    """One versioned JSON object. With no `path`, nothing is kept.

    A failure to read or write does not stop the server: `trouble` says what happened.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.trouble = ""

    def load(self, parse: Callable[[dict[str, Any]], _Loaded]) -> _Loaded | None:
        """What `parse` makes of the file, or None. A file that it cannot read is set aside."""
        if self.path is None or not self.path.exists():
            return None
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["version"] == VERSION:
                return parse(stored)
        except (ValueError, LookupError, TypeError):
            pass
        aside = self.path.rename(unused_path(self.path.parent, f"{self.path.stem}-unread", ".json"))
        self.trouble = f"{self.path.name} is damaged or from a later release. It is now {aside}."
        return None

    def save(self, facts: dict[str, Any]) -> bool:
        """Replaces the file in one step, so a kill leaves the old one or the new one."""
        if self.path is None:
            return False
        spare = self.path.with_suffix(".new")
        try:
            with spare.open("w", encoding="utf-8") as file:
                json.dump({"version": VERSION} | facts, file, ensure_ascii=False, indent=1)
                file.flush()
                os.fsync(file.fileno())
            spare.replace(self.path)
        except OSError as error:
            self.trouble = f"{self.path} cannot be saved: {error.strerror}."
            return False
        return True


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of stem-1, stem-2 and so on that no file in the folder has, with any suffix."""
    names = (f"{stem}-{number}" for number in itertools.count(1))
    return folder / (next(name for name in names if not any(folder.glob(f"{name}.*"))) + suffix)
