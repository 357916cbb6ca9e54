"""`sketchglass sim` as a process."""

import contextlib
import json
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from sketchglass_host.cli import sketchglass
from sketchglass_host.sim import World
from support.page import wait_for

COMMAND = [sys.executable, "-m", "sketchglass_host"]


@contextlib.contextmanager
def running(*options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, "sim", "--no-browser", *options], **pipes) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def stop(process, how):
    process.send_signal(how)
    more_output, talk = process.communicate(timeout=60)
    assert (process.returncode, more_output) == (0, "")
    assert "Traceback" not in talk
    return talk


def run(*arguments):
    return subprocess.run([*COMMAND, *arguments], check=True, stdout=subprocess.PIPE, timeout=120)


def test_it_says_where_it_is_stops_cleanly_and_keeps_its_state(tmp_path):
    (tmp_path / "party.txt").write_text("\n".join(f"walrus {number}" for number in range(60)))
    with running("--state", tmp_path / "state") as (process, ready):
        assert ready["url"].startswith("http://127.0.0.1:")
        assert ready["lan"] is None
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            ready["url"]
        ) as page:
            assert b"Sketchglass" in page.read()
        run("deck", "flash", tmp_path / "party.txt", "--port", ready["ports"]["table"])
        second = CliRunner().invoke(
            sketchglass, ["sim", "--no-browser", "--state", str(tmp_path / "state")]
        )
        assert second.exit_code == 1
        assert "Another simulator is using" in second.stderr
        assert ready["url"] in stop(process, signal.SIGINT)
        assert not Path(ready["ports"]["pad"]).parent.exists()
        assert (tmp_path / "state/lcd/eeprom.bin").is_file()

    with running("--state", tmp_path / "state", "--json") as (process, ready):
        listed = run("deck", "list", "--json", "--port", ready["ports"]["table"])
        assert 60 in [deck["terms"] for deck in json.loads(listed.stdout)["decks"]]
        assert stop(process, signal.SIGTERM) == ""


def test_a_killed_simulator_offers_the_latest_game(tmp_path, visit):
    with running("--state", tmp_path) as (process, ready):
        page = visit(ready["url"])
        for name in ("Forehead", "Let's play"):
            button = page.locator(".targets").get_by_role("button", name=name, exact=True)
            expect(button).to_be_attached()
            wait_for(lambda button=button: tapped_away(button))
        wait_for(lambda: "Continue" in offers_after_a_kill(tmp_path))
        page.close()
        process.kill()
    assert "Continue" in offers_after_a_kill(tmp_path)


def tapped_away(button):
    button.evaluate_all("all => all.forEach(each => each.click())")
    return not button.count()


def offers_after_a_kill(state):
    """From a copy of the folder as it is this instant."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(state, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.new"))
        with World(state=copy, pad=False) as world:
            return [action.label for action in world.boot().table.app.view.actions]


def test_lan_prints_a_link_and_a_code_for_each_unit():
    with running("--lan", "--lan-address", "127.0.0.1", "--blank") as (process, ready):
        talk = stop(process, signal.SIGTERM)
    assert len({ready["url"], *ready["lan"].values()}) == 3
    for unit, link in ready["lan"].items():
        assert f"{link}\n" in talk
        assert "█" in talk.partition(link)[2]
        assert f'sketchglass install {unit} --drive "{ready["drives"][unit]}"' in talk


def test_a_blank_boards_port_is_enough_to_install_it():
    with running("--blank") as (_, ready):
        assert all(Path(port).exists() for port in ready["ports"].values())
        done = json.loads(run("install", "pad", "--json", "--port", ready["ports"]["pad"]).stdout)
    assert (done["through"], done["running"]) == ("drive", True)


@pytest.mark.parametrize("option", ["--http-port", "--lan-port"])
def test_a_port_in_use_is_named(option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(
            sketchglass, ["sim", "--lan-address", "127.0.0.1", option, port]
        )
    assert result.exit_code == 1
    assert f"Cannot listen on 127.0.0.1:{port}" in result.stderr
    assert option in result.stderr
