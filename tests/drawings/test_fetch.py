import pytest
from playwright.sync_api import sync_playwright

from sketchglass.store.gallery import Entry, gallery_bytes
from sketchglass_host.drawings import export_gallery
from support.page import QUIET_BROWSER, chromium_path
from support.sketches import circle, sketch
from support.usb import Bench

MARKUP = '<img src=x onerror="document.title=1"> & $cards'
ENTRIES = [Entry(0, sketch(circle(240, 160, 100), [(9, 9)]), MARKUP, "<b>Ann", "</span>Bo")]


@pytest.fixture
def bench(monkeypatch):
    with Bench(monkeypatch, pad=False) as bench:
        bench.wait_for_game(bench.table)
        yield bench


def test_drawings_are_fetched_over_usb_and_deleted_only_when_asked(bench, tmp_path):
    assert "no drawings yet" in bench.run("drawings", "--out", tmp_path).out
    on_unit = bench.table.drive / "drawings"
    on_unit.mkdir(exist_ok=True)
    (on_unit / "game-001.sgg").write_bytes(gallery_bytes(ENTRIES))
    (on_unit / "game-002.sgg").write_bytes(gallery_bytes(ENTRIES)[:-1])

    result = bench.run("drawings", "--out", tmp_path, "--json").json
    assert result["galleries"][0]["drawings"][0]["word"] == MARKUP
    assert result["damaged"] == [str(tmp_path / "game-002/gallery.sgg")]
    assert len(list(on_unit.iterdir())) == 2

    assert bench.run("drawings", "--out", tmp_path, "--delete", "--json").json["deleted"] == 2
    assert not list(on_unit.glob("*"))
    assert (tmp_path / "game-001/gallery.sgg").read_bytes() == gallery_bytes(ENTRIES)
    bench.wait_for_game(bench.table)


def test_the_page_shows_text_as_text_needs_nothing_else_and_replays(tmp_path):
    address = export_gallery(ENTRIES, tmp_path).as_uri()
    requests = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_BROWSER)
        page = browser.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        assert page.inner_text("h2") == MARKUP
        assert page.locator("bdi").all_inner_texts() == ["<b>Ann", "</span>Bo"]
        replay = "button => { button.click(); return document.getAnimations().length }"
        assert page.locator("button").evaluate(replay) == 2
    assert requests == [address]
