"""The --lan links, on loopback, in Chromium with touch emulation."""

import pytest
from playwright.sync_api import expect

from sketchglass_host.sim.probes import TouchReady
from sketchglass_host.web.lan import qr_for_page
from support.page import (
    all_in_view,
    canvas_pixels,
    inked,
    on_screen,
    seen_pixels,
    served,
    spot,
    target,
    wait_for,
)

PHONE = {"has_touch": True, "is_mobile": True}
UPRIGHT, SIDEWAYS = (390, 760), (760, 360)


@pytest.fixture
def sim():
    with served(lan=True) as sim:
        yield sim


def fingers(page):
    """Returns a function that puts fingers at these places in the window; none lifts them all."""
    session = page.context.new_cdp_session(page)

    def touch(kind, *places):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    return touch


def ink(page):
    return inked(canvas_pixels(page.locator("canvas")))


def test_the_page_shows_a_code_for_each_unit(sim, visit):
    page = visit(sim.url)
    page.get_by_text("Use a phone as the table unit").click()
    for unit, name in (("pad", "the pad"), ("table", "the table unit")):
        code = page.get_by_role("img", name=f"QR code of {name}")
        expect(code).to_be_visible()
        expect(code).to_have_attribute("src", qr_for_page(sim.lan[unit]))
        link = page.get_by_role("link", name=f"Open {name} here")
        expect(link).to_have_attribute("href", sim.lan[unit])


def test_two_phones_play_a_term(sim, visit):
    table = visit(sim.lan["table"], UPRIGHT, **PHONE)
    pad = visit(sim.lan["pad"], SIDEWAYS, **PHONE)
    expect(pad.get_by_role("button")).to_have_text(["Erase"])
    for screen, action in (("home", "forehead"), ("setup", "begin")):
        on_screen(sim, screen)
        table.touchscreen.tap(*target(sim, table, action))
    on_screen(sim, "read")
    hold = fingers(table)
    hold("Start", target(sim, table, "peek"))
    sim.until(lambda: sim.table.app.view.secret)
    hold("End")
    sim.until(lambda: not sim.table.app.view.secret)
    on_screen(sim, "read")
    sim.hold_time()
    table.get_by_role("button", name="Big button").tap()
    sim.until(lambda: sim.pad.app.link.mode == "draw")

    # A second finger steadies the phone. It must neither draw nor zoom.
    start, end, rest = (spot(pad.locator("canvas"), *p) for p in ((90, 90), (390, 90), (60, 280)))
    touch, events = fingers(pad), []
    sim.ask(lambda: sim.pad.watch(events.append))
    touch("Start", start)
    touch("Start", start, rest)
    touch("Move", end, rest)
    touch("End")
    sim.wait_for(lambda: ink(pad)[90, 90:390].all())
    assert not ink(pad)[110:].any()
    assert any(isinstance(event, TouchReady) and len(event.points) == 2 for event in events)
    assert pad.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]
    wait_for(lambda: pad.evaluate("document.fullscreenElement !== null"))

    pad.get_by_role("button", name="Erase").tap()
    sim.wait_for(lambda: not ink(pad).any())
    on_screen(sim, "clock")
    table.get_by_role("button", name="Big button").tap()
    on_screen(sim, "verdict")


def test_ink_appears_under_the_finger_on_an_upright_phone(sim, visit):
    pad = visit(sim.lan["pad"], UPRIGHT, **PHONE)
    box = pad.locator("canvas").bounding_box()
    assert box["height"] > box["width"] == UPRIGHT[0]
    x, y = 100, round(box["y"]) + 60
    pad.touchscreen.tap(x, y)
    wait_for(lambda: 20 < ink(pad).sum() < 120)
    assert inked(seen_pixels(pad))[y, x]


def test_each_unit_fills_a_phone_either_way_up(sim, visit):
    for link in sim.lan.values():
        page = visit(link, **PHONE)
        for width, height in (UPRIGHT, SIDEWAYS, (320, 480), (1366, 768)):
            page.set_viewport_size({"width": width, "height": height})
            glass = page.locator("canvas").bounding_box()
            assert max(glass["width"] / width, glass["height"] / height) > 0.8
            assert all_in_view(page)
