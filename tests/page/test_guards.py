"""Who may reach the listeners, and what each link may do. No browser is needed."""

import asyncio
import http.client
import json
from urllib.parse import urlsplit

import aiohttp
import pytest

from sketchglass_host.sim.probes import TouchReady
from support.page import served

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2tldGNoZ2xhc3MtdGVzdA==",
}
MEDDLING = [
    {"do": "power", "on": False},
    {"do": "usb", "on": False},
    {"do": "reset"},
    {"do": "cell", "percent": 1},
    {"do": "chip", "chip": "touch", "on": False},
    {"do": "radio", "fault": "loss", "percent": 100},
]
PLAYING = [{"do": "turn"}, {"do": "shake"}, {"do": "press", "button": 0}]


@pytest.fixture(scope="module")
def sim():
    with served(lan=True) as sim:
        yield sim


def get(url, headers=None):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=30)
    connection.request("GET", parts.path, headers=headers or {})
    response = connection.getresponse()
    body = response.read() if response.status != 101 else b""
    connection.close()
    return response.status, body


def talk(url, messages, listen_s=0.0):
    """Sends the messages, and returns what was heard. By then the server has read them all."""

    async def conversation():
        async with aiohttp.ClientSession() as session, session.ws_connect(url + "socket") as tab:
            heard = [await tab.receive_bytes()]
            for message in messages:
                send = {bytes: tab.send_bytes, str: tab.send_str}.get(type(message), tab.send_json)
                await send(message)
            try:
                async with asyncio.timeout(listen_s):
                    async for message in tab:
                        heard.append(message.data)
            except TimeoutError:
                pass
            return heard

    heard = asyncio.run(conversation())
    return [json.loads(data[4 : 4 + int.from_bytes(data[:4])]) for data in heard]


def condition(sim):
    units = (sim.table, sim.pad)
    facts = [
        (u.status, u.usb, u.cell_percent > 5, u.upside_down, set(u.unplugged), u.resets)
        for u in units
    ]
    return facts, sim.world.air.loss, sim.table.app.view.screen


@pytest.mark.parametrize("link", ["page", "table", "pad"])
@pytest.mark.parametrize(("path", "upgrade", "welcome"), [("", {}, 200), ("socket", UPGRADE, 101)])
def test_other_hosts_and_origins_are_refused(sim, link, path, upgrade, welcome):
    url = sim.lan.get(link, sim.url) + path
    host = urlsplit(url).netloc
    port = urlsplit(url).port
    assert get(url, {**upgrade, "Origin": f"http://{host}"})[0] == welcome
    for stranger in [
        {"Host": f"example.invalid:{port}"},
        {"Host": f"example.invalid:{port}", "Origin": f"http://example.invalid:{port}"},
        {"Host": f"127.0.0.1.example.invalid:{port}"},
        {"Host": ""},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
    ]:
        assert get(url, {**upgrade, **stranger})[0] in (400, 403), stranger


def test_the_page_answers_as_localhost_too(sim):
    assert get(sim.url, {"Host": f"localhost:{urlsplit(sim.url).port}"})[0] == 200


def test_only_the_pages_own_files_are_served(sim):
    for path in ["../server.py", "..%2F..%2Fserver.py", "%2e%2e", "phone.js", "%00", "%ff"]:
        assert get(sim.url + path)[0] == 404, path


def test_the_lan_listener_needs_a_token_and_never_serves_the_full_page(sim):
    root, token, _ = sim.lan["pad"].rsplit("/", 2)
    assert len(token) >= 22
    assert token not in sim.lan["table"]
    for path in ["", "index.html", "socket", f"{token[:-1]}/", f"{token}x/socket", "%ff%00/"]:
        assert get(f"{root}/{path}", UPGRADE)[0] == 404, path
    for path in ["page.js", "drawer.js", "../page/index.html", "..%2Fpage%2Findex.html"]:
        assert get(sim.lan["pad"] + path)[0] == 404, path
    assert b"drawer" in get(sim.url)[1]
    assert b"drawer" not in get(sim.lan["pad"])[1]


def test_the_pads_link_sees_nothing_of_the_table(sim):
    sim.ask(sim.table.shake)
    tones = sim.ask(lambda: len(sim.table.tones))
    news = talk(sim.lan["pad"], [], listen_s=2)
    assert sim.ask(lambda: len(sim.table.tones)) > tones
    assert news[0]["hello"] == {"units": {"pad": {"kind": "pad", "size": [480, 320]}}}
    assert news[0]["patches"]
    for word in ("table", "tones", "ports", "http", "radio"):
        assert word not in json.dumps(news)
    sim.skip(3000)


def test_a_link_can_play_only_its_own_unit_and_break_nothing(sim):
    before = sim.ask(lambda: condition(sim))
    touch = {"do": "touch", "finger": 0, "x": 160, "y": 200, "ms": 0}
    talk(sim.lan["pad"], [{**m, "unit": "table"} for m in [*PLAYING, touch, *MEDDLING]])
    for name in ("pad", "table"):
        talk(sim.lan[name], [{**m, "unit": name} for m in MEDDLING])
    sim.skip(1500)
    assert sim.ask(lambda: condition(sim)) == before


def test_malformed_messages_are_ignored(sim):
    before = sim.ask(lambda: condition(sim))
    junk = [b"\x00\xff", "", "{", "[" * 4000, "9" * 4000, "null", "[]", '"touch"', {}]
    good = {"unit": "pad", "finger": 0, "x": 1, "y": 1, "ms": 0, "button": 0}
    for value in (None, "1", -1, 1e99, float("nan"), 10**400, [], {}, True):
        junk += [{**good, "do": "touch", key: value} for key in ("unit", "finger", "x", "y", "ms")]
        junk += [{**good, "do": do, "button": value} for do in (value, "press", "release")]
        junk += [{"unit": "table", "do": "tilt", "degrees": -1e6 if value == -1 else value}]
        junk += [{"unit": "table", "do": "cell", "percent": value}]
        junk += [{"unit": "table", "do": "chip", "chip": value, "on": False}]
        junk += [{"do": "radio", "fault": value, "percent": 50}]
    junk += [{**good, "do": "press", "button": 1}, {**good, "do": "turn"}]
    junk += [{"unit": "pad", "do": "chip", "chip": "eeprom", "on": False}]

    talk(sim.url, [*junk, {"do": "radio", "fault": "reorder", "percent": 1}])
    sim.until(lambda: sim.world.air.reorder == 0.01)
    talk(sim.url, ["x" * 100_000], listen_s=5)
    sim.skip(500)
    assert sim.ask(lambda: condition(sim)) == before
    assert get(sim.url)[0] == 200


def test_a_link_that_drops_in_mid_press_lets_go(sim):
    events = []
    sim.ask(lambda: sim.pad.watch(events.append))
    held = [{"do": "press", "button": 0}, {"do": "touch", "finger": 0, "x": 50, "y": 60, "ms": 0}]
    talk(sim.lan["pad"], [{**message, "unit": "pad"} for message in held])
    sim.until(lambda: [e.points for e in events if isinstance(e, TouchReady)] == [((50, 60),), ()])
    sim.until(lambda: not sim.pad.hardware.pins.grounded)
