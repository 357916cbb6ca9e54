"""What the table unit tells a PC, and what a PC can do to the game."""

import json
from pathlib import Path

import pytest

from sketchglass.play.view import View
from sketchglass.table.reporter import FIELDS
from sketchglass_host.bench.listener import Listener
from sketchglass_host.decks import build_from_terms
from sketchglass_host.demo.artist import Artist
from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.party.reports import Reports, points_of
from sketchglass_host.sim import World
from sketchglass_host.sim.machine.usb import PC_BUFFER_BYTES
from support.lcd import Lcd


def deck(*words):
    return {"own.sgd": build_from_terms("Own", words).data}


def loaded(unit):
    return "sketchglass.table.reporter" in unit.hardware.mcu.kept["interpreter"].modules


def give_up(table):
    table.run(500)
    table.press()
    table.run(500)
    table.tap("nobody")
    table.run(500)


def told_until_the_second_try(words):
    with Lcd(decks=deck(*words)) as table:
        pc = Listener(table.world, table.unit)
        table.world.run_until(lambda: pc.reports.view)
        table.tap("forehead", "begin")
        swapped = table.read()
        table.tap("swap")
        secret = table.read()
        table.tap("start")
        give_up(table)
        table.read()
        assert table.view.coming_initial == secret[0].upper()
        heard = bytes(pc.heard)
        assert not any(word.encode() in heard for word in (swapped, secret))
        assert str(table.app.evening.match.seed).encode() not in heard

        table.tap("start")
        assert (pc.reports.view["initial"], pc.reports.view["word"]) == (secret[0].upper(), "")
        give_up(table)
        assert pc.reports.view["word"] == secret
        return {line for line in heard.splitlines() if not line.startswith(b"~clock")}


def test_until_the_answer_the_reports_are_the_same_whatever_the_word():
    assert not set(FIELDS) & set(View.SECRET)
    short, long = ["ant", "axe", "arm"], ["zebra crossing", "zoo keeper 🦓", "zigzag pattern"]
    assert told_until_the_second_try(short) == told_until_the_second_try(long)


def test_a_pc_that_stops_reading_delays_nothing_and_then_catches_up():
    with Lcd(pad=True) as table:
        pc = Listener(table.world, table.unit)
        table.world.run_until(lambda: pc.reports.view)
        table.tap("forehead", "begin")
        table.read()
        pc.reading = False
        table.unit.port.offer(b"\n" * (PC_BUFFER_BYTES + table.unit.port.fifo_bytes - 100))
        table.press()
        table.doodle()
        assert table.app.desk.drawing.size > 300
        assert pc.reports.view["screen"] == "read"
        ends_at = table.app.evening.ends_at
        table.world.run_until(lambda: table.app.now > ends_at - 500, 31_000, 100)
        table.world.run_until(table.ended_at, 1000, 1)
        assert 0 <= table.app.now - ends_at <= 10

        pc.reading = True
        table.run(1000)
        assert (pc.reports.view["screen"], pc.reports.clock.left_ms) == ("verdict", 0)
        assert pc.reports.drawing.read() == table.app.desk.drawing.read()


def test_each_stroke_is_reported_at_once_and_the_gallery_at_the_end():
    with Lcd(pad=True) as table:
        world = table.world
        table.tap("forehead", "begin")
        word = table.read()
        table.press()
        Artist(world, table.pad).draw(own_sketches()[0], 400)
        table.run(1500)
        pc = Listener(world, table.unit)  # in mid-word
        world.run_until(lambda: pc.reports.drawing.size, 1500)
        for _ in range(20):
            table.run(73)
            size = table.app.desk.drawing.size
            world.run_until(lambda size=size: pc.reports.drawing.size >= size, 50)
        table.run(6000)
        drawn = points_of(table.app.desk.drawing, final=True)
        table.press()
        table.choose_first("guessed")
        table.tap("menu", "end_game")
        table.run(500)
        (picture,) = pc.reports.gallery
        assert (picture["word"], picture["points"][0][:3]) == (word, drawn[0][:3])
        assert picture["points"] == points_of(table.app.desk.gallery.entries[0].drawing, True)


@pytest.mark.parametrize("kind", ["lcd", "eink"])
def test_it_reports_only_to_a_pc_that_asks_and_until_the_port_is_closed(kind):
    with World(table=kind, pad=False) as world:
        unit = world.boot().table
        world.run_until(lambda: "is running" in unit.console_text)
        unit.usb = unit.port.open = True
        unit.port.send(b"AT\r")  # as ModemManager does
        world.run(2500)
        assert not loaded(unit) and unit.port.take() == b""

        pc = Listener(world, unit)
        world.run_until(lambda: pc.reports.view, 3000)
        assert loaded(unit) and pc.reports.view["screen"] == "home"
        unit.port.open = False
        world.run(1500)
        unit.port.open, pc.heard = True, bytearray()
        world.run(2500)
        assert (pc.heard, unit.errors) == (b"", [])


def test_reports_of_version_1_are_read_in_any_pieces_and_damage_asks_for_a_fresh_start():
    sample = (Path(__file__).parent / "reports-1.txt").read_bytes()
    reports = Reports()
    for at in range(0, len(sample), 7):
        reports.take(sample[at : at + 7])
    assert (reports.version, reports.language, reports.view["word"]) == (1, "de", "Bär")
    assert reports.clock[:3] == (12_500, 30_000, False)
    line = [(1, 10, 20, 0), (0, 300, 20, 16)]
    assert points_of(reports.drawing, final=False) == line
    assert reports.gallery == [{"word": "Bär", "artist": "Ada", "guesser": "Bo", "points": line}]

    for damaged in (b"~view {\n", b"~view 3\n", b"~ink 900 AAoU\n", b"~clock 1\n", b"~part ?\n"):
        reports.take(b"~hello 1\n" + damaged + b"~view " + json.dumps({}).encode() + b"\n")
        assert (reports.version, reports.view["word"]) == (None, "Bär")


@pytest.mark.parametrize("then", [(), ("gallery",)])
def test_the_gallery_is_reported_again_when_strokes_arrive_after_the_end(then):
    with Lcd(pad=True) as table:
        pc = Listener(table.world, table.unit)
        table.tap("forehead", "begin")
        table.read()
        table.tap("start")
        table.doodle(0)
        table.world.air.loss = 1
        table.doodle(1)
        table.tap("foul", "menu", "end_game", *then)
        table.run(3000)
        before = len(pc.reports.gallery[0]["points"])
        table.world.air.loss = 0
        table.run(10_000)
        assert len(pc.reports.finished[0][0]["points"]) > before
