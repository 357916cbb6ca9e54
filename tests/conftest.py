"""Gives every test, and each process that it starts, the same PC.

That PC has an empty home folder, no fonts for decks, and the plain C.UTF-8 locale. A test that
wants another language sets LANG with `monkeypatch`.
"""

import locale
import os
import site
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

_LOCALE = "C.UTF-8"
_CLEARED = ("LC_", "LANGUAGE", "XDG_CONFIG_", "XDG_DATA_", "XDG_CACHE_", "XDG_STATE_")
_HOMES = tempfile.TemporaryDirectory(prefix="sketchglass-homes-", ignore_cleanup_errors=True)


def _new_home():
    """The variables that lead programs to a new, empty home folder on any system."""
    home = Path(tempfile.mkdtemp(dir=_HOMES.name))
    return {
        "HOME": str(home),
        "USERPROFILE": str(home),
        "APPDATA": str(home / "Roaming"),
        "LOCALAPPDATA": str(home / "Local"),
        "SKETCHGLASS_FONT_PATH": str(home / "fonts"),
    }


def pytest_configure():
    """Covers what runs outside a test: imports, and fixtures that several tests share."""
    os.environ["PYTHONUSERBASE"] = site.getuserbase()  # packages from `pip install --user`
    for name in [name for name in os.environ if name.startswith(_CLEARED)]:
        del os.environ[name]
    os.environ.update(_new_home(), LANG=_LOCALE)
    with suppress(locale.Error):  # Windows and older Macs do not know this locale
        locale.setlocale(locale.LC_CTYPE, _LOCALE)


def pytest_unconfigure():
    _HOMES.cleanup()


@pytest.fixture(autouse=True)
def _own_home():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in _new_home().items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def font_folder():
    """The only place where this test's decks find fonts."""
    folder = Path(os.environ["SKETCHGLASS_FONT_PATH"])
    folder.mkdir()
    return folder
