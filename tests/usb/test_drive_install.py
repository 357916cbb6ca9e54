"""Filling a fresh board's drive, which here is a plain folder."""

import os
import shutil

import pytest
from click.testing import CliRunner

from sketchglass.boards.descriptions import describe
from sketchglass_host import drive
from sketchglass_host.cli import sketchglass
from sketchglass_host.rooms import in_room

FEATHER_ID, MAGTAG_ID = describe("pad").board_id, describe("eink").board_id


def fresh_drive(folder, board=FEATHER_ID, version="10.2.1"):
    (folder / "lib").mkdir(parents=True)
    (folder / "code.py").write_bytes(b'print("Hello World!")\n')
    (folder / "settings.toml").touch()
    (folder / "boot_out.txt").write_bytes(
        f"Adafruit CircuitPython {version} on 2026-05-13; A board with ESP32S3\r\n"
        f"Board ID:{board}\r\nUID:0123456789AB\r\n".encode()
    )
    return folder


def install(folder, role="table"):
    arguments = ["install", role, "--drive", str(folder)]
    return CliRunner().invoke(sketchglass, arguments, catch_exceptions=False)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != "boot_out.txt")
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return {path: data for path, data in files.items() if not in_room(path)}


@pytest.mark.parametrize(
    ("board", "version", "role", "cause"),
    [
        ("adafruit_feather_esp32s3_nopsram", "10.2.1", "table", "wrong board"),
        (describe("pad", "waveshare").board_id, "10.2.1", "pad", "name that with --port"),
        (MAGTAG_ID, "10.2.1", "pad", "MagTag cannot be the pad"),
        (FEATHER_ID, "9.2.9", "pad", "needs 10.2.1"),
        (FEATHER_ID, "10.2.0", "table", "needs 10.2.1"),
        (FEATHER_ID, "10.3.0-alpha.2", "table", "radio does not work"),
    ],
)
def test_board_and_version_are_checked_first(tmp_path, board, version, role, cause):
    before = files_in(fresh_drive(tmp_path, board, version))
    result = install(tmp_path, role)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("version", ["10.2.1", "10.10.0", "11.0.0-beta.1"])
def test_later_versions_will_do(tmp_path, version):
    assert install(fresh_drive(tmp_path, MAGTAG_ID, version)).exit_code == 0
    assert files_in(tmp_path) == drive.drive_files("eink")
    assert (tmp_path / "room/shelf/data").stat().st_size > 100_000


@pytest.mark.parametrize(
    "record",
    [
        '{"format": 1, "version": "0.1.0", "files": {"settings.toml": 339840803}}',
        '{"format": 2, "version": "0.1.0", "files": '
        '{"settings.toml": "56dd6492d449d1ef0cf1b70aa900f72c50c95ef4"}}',
    ],
)
def test_each_version_of_the_install_record_tells_our_file_from_the_users(tmp_path, record):
    for name, settings in ("unedited", b"# ours"), ("edited", b"# mine"):
        folder = fresh_drive(tmp_path / name)
        drive.write_drive(folder, {drive.RECORD_FILE: record, "settings.toml": settings})
        assert install(folder).exit_code == 0
        assert (settings in files_in(folder)["settings.toml"]) == (name == "edited")


def test_a_folder_that_is_no_board_is_left_alone(tmp_path):
    assert "no CircuitPython drive" in install(tmp_path).stderr
    assert "hides its drive" in install(tmp_path / "gone").stderr
    assert not files_in(tmp_path)
    (tmp_path / "INFO_UF2.TXT").write_text("TinyUF2 Bootloader\nModel: Adafruit MagTag\n")
    assert "bootloader" in install(tmp_path).stderr


def test_the_boards_own_program_and_settings_are_not_lost(tmp_path):
    fresh_drive(tmp_path)
    (tmp_path / "code.py").write_bytes(b"water_the_plants()")
    (tmp_path / "code.txt").write_bytes(b"feed_the_cat()")
    settings = b'CIRCUITPY_WIFI_SSID = "home"\r\nSKETCHGLASS_SPI_MHZ=16\r\n[garden]\r\nbeds = 3'
    (tmp_path / "settings.toml").write_bytes(b"\xef\xbb\xbf" + settings)
    assert "Wi-Fi" in install(tmp_path).stdout
    files = files_in(tmp_path)
    assert files["before-sketchglass/code.py"] == b"water_the_plants()"
    assert files["before-sketchglass/code.txt"] == b"feed_the_cat()"
    assert "code.txt" not in files
    added = files["settings.toml"].removesuffix(settings)
    assert b"CIRCUITPY_PYSTACK_SIZE" in added
    assert b"SPI_MHZ" not in added
    assert "already has" in install(tmp_path).stdout


def test_whatever_an_interruption_leaves_is_mended(tmp_path, monkeypatch):
    shipped = drive.drive_files("pad")
    folder = fresh_drive(tmp_path / "CIRCUITPY")
    moments = []
    rename = os.rename

    def keep_a_copy(source, target):
        moments.append(None)
        if len(moments) % 20 == 1 or os.path.basename(target) in ("code.py", "boot.py"):
            moments[-1] = shutil.copytree(folder, tmp_path / str(len(moments)))
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", keep_a_copy)
        install(folder, "pad")
    for interrupted in filter(None, moments):
        assert not (interrupted / "boot.py").exists(), "the drive must stay visible"
        # What the PC had not yet written out may be cut short too.
        for path in [*interrupted.glob("incoming/[0-9]0"), *interrupted.glob("fonts/b*")]:
            path.write_bytes(path.read_bytes()[:10])
        assert install(interrupted, "pad").exit_code == 0
        assert files_in(interrupted) == shipped
