"""Which built-in decks an install puts on a unit. The drive here is a plain folder."""

import json

import pytest
from click.testing import CliRunner

from sketchglass.boards.descriptions import describe
from sketchglass_host import drive
from sketchglass_host.cli import sketchglass
from sketchglass_host.decks import build_deck
from sketchglass_host.decks.shipped import STEM_BY_LANGUAGE, builtin_files
from sketchglass_host.rooms import room_files
from sketchglass_host.usb.decks import StoredDeck, builtin_decks_to_add


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs from a PC with that locale, and returns the decks that the unit then has."""
    (tmp_path / "boot_out.txt").write_text(
        "Adafruit CircuitPython 10.2.1 on 2026-05-13; A board\n"
        f"Board ID:{describe('eink').board_id}\nUID:0123456789AB\n"
    )

    def run(locale, *options):
        monkeypatch.setenv("LANG", locale)
        arguments = ["install", "table", "--drive", str(tmp_path), "--json", *options]
        run.report = json.loads(CliRunner().invoke(sketchglass, arguments).stdout)
        return {path.stem for path in (tmp_path / "decks").iterdir()}

    return run


@pytest.mark.parametrize(
    ("locale", "options", "decks"),
    [
        ("en_GB.UTF-8", [], {"english"}),
        ("fr_CA.UTF-8", [], {"francais"}),
        ("it_IT.UTF-8", [], {"english", "deutsch"}),
        ("fr_FR.UTF-8", ["--language", "es", "--language", "DE"], {"espanol", "deutsch"}),
    ],
)
def test_a_new_unit_gets_the_deck_of_the_pcs_language(install, locale, options, decks):
    assert install(locale, *options) == decks | {"pictures"}
    assert install("C") == decks | {"pictures"}
    assert install.report["written"] == []


def test_an_update_from_another_pc_adds_its_deck_once_and_takes_none_away(install, tmp_path):
    install("de_DE")
    assert install("fr_FR") == {"deutsch", "francais", "pictures"}
    assert "Added the built-in deck 'Français'." in install.report["notes"]

    (tmp_path / "decks/francais.sgd").unlink()
    (tmp_path / "decks/pictures.sgd").unlink()
    assert install("de_DE") == install("fr_FR") == {"deutsch"}
    assert install("de_DE", "--language", "fr") == {"deutsch", "francais"}
    assert install("de_DE", "--builtin-decks") == {"deutsch", "francais", "pictures"}


def test_a_deck_of_the_users_own_is_never_replaced_by_a_built_in_one(install, tmp_path):
    install("en_US")
    own = build_deck("Français", ["chat"], "fr")
    (tmp_path / "decks/francais.sgd").write_bytes(own)
    install("fr_FR")
    install("fr_FR", "--language", "fr")
    assert (tmp_path / "decks/francais.sgd").read_bytes() == own
    assert any("it is yours" in note for note in install.report["notes"])


def test_the_decks_that_can_be_added_are_those_whose_names_are_free():
    stored = [StoredDeck("decks/a.sgd", 1, name) for name in ("Pictures", "FRANÇAIS", "Zoo")]
    assert list(builtin_decks_to_add(stored)) == ["English", "Deutsch", "Español"]


@pytest.mark.parametrize("stem", STEM_BY_LANGUAGE.values())
def test_no_language_takes_more_room_than_the_install_that_is_held_to_the_budget(stem):
    rooms = room_files(describe("lcd"))
    own = drive.drive_files("lcd", decks=builtin_files({stem, "pictures"}))
    assert drive.space_taken(own | rooms) < drive.space_taken(drive.drive_files("lcd") | rooms)
