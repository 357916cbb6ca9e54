from math import dist

from support.page import on_screen, served, spot, target

WALLS = ((160, 150), (162, 215), (158, 280), (240, 283), (322, 278), (320, 210), (324, 150))
ROOF = ((140, 160), (190, 110), (238, 62), (290, 108), (340, 158), (240, 156), (150, 154))


def test_a_lone_visitor_draws_a_house_with_the_mouse_and_sees_it_guessed(visit):
    with served() as sim:
        sim.hold_time()
        on_screen(sim, "home")
        page = visit(sim.url)
        page.keyboard.press("Escape")
        for screen, action in (
            ("home", "glass"),
            ("setup", "begin"),
            ("read", "peek"),
            ("read", "start"),
        ):
            on_screen(sim, screen)
            sim.skip(1500)
            page.mouse.move(*target(sim, page, action))
            page.mouse.down()
            sim.until(
                lambda was=screen: sim.table.app.view.secret or sim.table.app.view.screen != was
            )
            page.mouse.up()
            sim.until(lambda: not sim.table.app.view.secret)
        sim.until(lambda: sim.pad.app.link.mode == "draw")
        canvas = page.locator("[data-kind=pad] canvas")
        for stroke in WALLS, ROOF:
            for place, point in enumerate(stroke):
                page.mouse.move(*spot(canvas, *point))
                if not place:
                    page.mouse.down()
                sim.until(lambda at=point: dist(sim.pad.app._finger.at or (0, 0), at) < 5)
            page.mouse.up()
            sim.until(lambda: not sim.pad.app._finger.at)
        sim.until(
            lambda: "house" in sim.pad.app.link.caption[1] or not sim.table.app.evening.ends_at
        )
        assert "house" in sim.ask(lambda: sim.pad.app.link.caption[1])
