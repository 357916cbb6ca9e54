"""Measures how soon phones' ink is on the TV, in Chromium: `python tools/bench_phones.py`.

Thirty players join `sketchglass play`, and five of them scribble through an All Play. Those five
are whole pages. The others are only connections, since real phones bring their own processors.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import expect, sync_playwright

from sketchglass_host.decks import Term, build_deck
from sketchglass_host.sim import World

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.page import PATIENCE_S, QUIET_BROWSER, chromium_path, running  # type: ignore
from support.party import do  # type: ignore
from support.phones import SIDEWAYS, Phone, Table, on_turn  # type: ignore

PLAYERS, TEAMS, SECONDS = 30, 5, 20
# Notes when each point is drawn on a canvas. The TV's count from the frame that shows them.
NOTE_POINTS = """
const lineTo = CanvasRenderingContext2D.prototype.lineTo;
CanvasRenderingContext2D.prototype.lineTo = function (x, y) {
  const note = () => (this.canvas.times ??= []).push(Date.now());
  location.pathname === "/tv" ? requestAnimationFrame(note) : note();
  lineTo.call(this, x, y);
};
Element.prototype.setPointerCapture = () => {};"""
JOIN = """name => new Promise((joined) => {
  const socket = new WebSocket(location.href.replace("http", "ws") + "phone-news");
  socket.onopen = () => socket.send(JSON.stringify({ do: "join", name }));
  socket.onmessage = ({ data }) => JSON.parse(data).token && joined();
  (window.others ??= []).push(socket);
})"""
SCRIBBLE = """(surface, seconds) => {
  const touch = (kind, t) => surface.dispatchEvent(new PointerEvent(kind, {
    clientX: 340 + 300 * Math.sin(t / 300), clientY: 180 + 150 * Math.sin(t / 470) }));
  const began = performance.now();
  touch("pointerdown", 0);
  const moving = setInterval(() => touch("pointermove", performance.now() - began), 16);
  setTimeout(() => clearInterval(moving), 1000 * seconds);
}"""


def own_cpu_s() -> float:
    """The processor time of the program and the browser so far."""
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def busy_cpu_s() -> float:
    times = psutil.cpu_times()
    return sum(times) - times.idle


def measure(browser: Any, links: dict[str, str]) -> dict[str, object]:
    def visit(url: str, size: tuple[int, int], ready: str, **options: bool) -> Any:
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        page.add_init_script(NOTE_POINTS)
        page.goto(url)
        page.wait_for_selector(ready)
        return page

    tv = visit(links["tv"], (1280, 720), "[data-screen=home]")
    phones = [Phone(visit, links["join"], f"Artist {team}", SIDEWAYS) for team in range(TEAMS)]
    for number in range(TEAMS, PLAYERS):
        phones[0].page.evaluate(JOIN, f"Guest {number}")
    for team in range(TEAMS):
        do(links, "choose_team", player=team + 1, team=team)
    table = Table(visit(links["url"], (1366, 768), ".device[data-status]"), tv)
    for label, screen in (("Teams", "setup"), ("Let's play", "opening"), ("First word", "read")):
        table.tap(label, screen)
    for phone in on_turn(phones, TEAMS):
        phone.hold_word()
        phone.let_go()
    phones[0].page.locator("#start").tap()
    for phone in phones:
        phone.wait_for_pad()

    def ends_at_s() -> float:
        """When the unit's clock will run out. This moves if the simulator falls behind."""
        return time.monotonic() + int(tv.locator("#seconds").text_content())

    ends_at = ends_at_s()
    for phone in phones:
        phone.page.locator("#surface").evaluate(SCRIBBLE, SECONDS)
    own, everyone = own_cpu_s(), busy_cpu_s()
    time.sleep(SECONDS)
    own, everyone = own_cpu_s() - own, busy_cpu_s() - everyone
    slip_s, load = ends_at_s() - ends_at, psutil.getloadavg()[0]
    time.sleep(3)
    delays, lost = [], 0
    for phone, canvas in zip(phones, tv.locator("#all-play canvas").all(), strict=True):
        drawn, shown = (one.evaluate("canvas => canvas.times") for one in (phone.canvas, canvas))
        delays += [later - first for first, later in zip(drawn, shown, strict=False)]
        lost += len(drawn) - len(shown)
    return {
        "points": len(delays),
        "points_lost": lost,
        "median_ms": statistics.median(delays),
        "p99_ms": round(statistics.quantiles(delays, n=100)[-1]),
        "worst_ms": max(delays),
        "clock_slip_s": round(slip_s),
        "load": round(load, 1),
        "cores": psutil.cpu_count(),
        "cores_used_by_this": round(own / SECONDS, 2),
        "cores_used_by_others": round((everyone - own) / SECONDS, 2),
    }


def main() -> None:
    expect.set_options(timeout=1000 * PATIENCE_S)
    deck = build_deck("All Play", [Term(f"word {n}", all_play=True) for n in range(20)])
    with tempfile.TemporaryDirectory() as state, sync_playwright() as playwright:
        World(state=Path(state), decks={"words.sgd": deck}).close()
        options = ("--json", "--state", state, "--lan-address", "127.0.0.1")
        with running(*options, command="play") as (_, links):
            browser = playwright.chromium.launch(
                executable_path=chromium_path(), args=QUIET_BROWSER
            )
            print(json.dumps(measure(browser, links)))
            browser.close()


if __name__ == "__main__":
    main()
