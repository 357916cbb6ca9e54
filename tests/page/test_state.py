"""`sketchglass sim --state`, stopped with no warning."""

import shutil
import tempfile

from playwright.sync_api import expect

from sketchglass_host.sim import World
from support.page import running, wait_for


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
