"""The MagTag on the page."""

import pytest
from playwright.sync_api import expect

from sketchglass_host.sim import World
from support.bare_unit import bare_world, call
from support.page import (
    all_in_view,
    canvas_pixels,
    on_screen,
    seen_pixels,
    served,
    shows_the_same,
    wait_for,
)

RED, DARK = (40, 0, 0), (0, 0, 0)


@pytest.fixture
def sim():
    """Its app only does as it is told."""
    with served(lan=True, make_world=lambda: bare_world("eink", both=True)[0]) as sim:
        yield sim


def presses(sim):
    return sim.ask(lambda: [event[:2] for event in sim.table.app.buttons])


def test_the_page_has_its_buttons_lights_and_flash(sim, visit):
    page = visit(sim.url)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Turn over")).to_be_hidden()
    assert canvas_pixels(page.locator("#table canvas")).shape == (128, 296, 3)
    assert page.evaluate("document.body.offsetHeight") == 768

    page.get_by_role("button", name="Button 4").click()
    page.keyboard.press("1")
    page.keyboard.press("1")
    expected = [(button, down) for button in (3, 0, 0) for down in (True, False)]
    wait_for(lambda: presses(sim) == expected)

    sim.ask(lambda: call(sim.world, sim.table, lambda board: board.lights([DARK, RED, DARK, DARK])))
    expect(page.locator(".lights i").nth(1)).to_have_css("color", "rgb(255, 0, 0)")
    expect(page.locator(".lit")).to_have_count(1)

    sim.until(lambda: not sim.table.refreshing)
    sim.ask(lambda: sim.table.inject("exception"))
    flash = "document.getAnimations().some(each => each.animationName === 'e-ink')"
    wait_for(lambda: page.evaluate(flash))
    wait_for(lambda: not page.evaluate(flash) and shows_the_same(sim, page, sim.table))
    sim.ask(sim.table.errors.clear)

    sim.ask(sim.table.power_off)
    expect(page.locator("#table").get_by_role("status")).to_have_text("Switched off.")
    kept = seen_pixels(page.locator("#table .glass"))
    assert kept.min() < 80 < 200 < kept.max()


def test_a_phone_can_be_the_magtag(sim, visit):
    phone = visit(sim.lan["table"], (390, 760), has_touch=True, is_mobile=True)
    assert all_in_view(phone)
    phone.get_by_role("button", name="Button 2").tap()
    wait_for(lambda: presses(sim) == [(1, True), (1, False)])


def test_the_four_buttons_start_a_game(visit):
    with served(make_world=lambda: World(table="eink")) as sim:
        page = visit(sim.url)
        for screen, action in (("home", "forehead"), ("setup", "begin")):
            on_screen(sim, screen)
            buttons = sim.ask(lambda: list(sim.table.app.screen.buttons))
            index = next(n for n, b in enumerate(buttons) if b and (action, None) in b.chain)
            page.get_by_role("button", name=f"Button {index + 1}").click()
            sim.until(lambda screen=screen: sim.table.app.view.screen != screen)
            sim.skip(8000)
        on_screen(sim, "read")
        wait_for(lambda: shows_the_same(sim, page, sim.table))
