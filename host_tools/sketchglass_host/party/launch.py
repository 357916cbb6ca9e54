"""Serves the big screen and the host's page on loopback, until it is stopped."""

import asyncio
import contextlib
import itertools
import threading
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aiohttp import web

from sketchglass_host.cli.output import print_json, progress
from sketchglass_host.decks.reading.base import MOST_BYTES
from sketchglass_host.party.cable import Cable
from sketchglass_host.party.guests import Guests
from sketchglass_host.party.hat import Hat
from sketchglass_host.party.host import Host
from sketchglass_host.party.screen import ScreenFeed
from sketchglass_host.web import lan
from sketchglass_host.web.guards import guarded_app
from sketchglass_host.web.running import open_browser, stop_request
from sketchglass_host.web.serving import (
    LOOPBACK,
    LOOPBACK_NAMES,
    PageFiles,
    Tabs,
    listen,
    serving,
)

_STATIC = Path(__file__).parent / "static"
_BEAT_S = 0.5  # a page that hears nothing for longer says so


@dataclass(frozen=True)
class Options:
    port: str | None
    out: Path
    http_port: int = 0
    lan_address: str | None = None
    lan_port: int = 0


class _Pages:
    """Each open tab is woken by a change. A slow one holds up only itself."""

    def __init__(self) -> None:
        self.tabs = Tabs()
        self._wakers: set[asyncio.Event] = set()

    def changed(self) -> None:
        for waker in self._wakers:
            waker.set()

    async def talk(self, request: web.Request, news: Callable[[], Any]) -> web.StreamResponse:
        return await self.tabs.talk(request, lambda tab: self._send(tab, news))

    async def _send(self, tab: web.WebSocketResponse, news: Callable[[], Any]) -> None:
        self._wakers.add(waker := asyncio.Event())
        try:
            while True:
                waker.clear()
                await tab.send_json(news())
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_BEAT_S):
                        await waker.wait()
        finally:
            self._wakers.discard(waker)


@contextlib.asynccontextmanager
async def party(options: Options) -> AsyncIterator[dict[str, str]]:
    """Gives the addresses of the host's page and the big screen."""
    if options.lan_address is not None:
        lan.listening_address(options.lan_address)  # a mistake shows now, not before the guests
    pages, stop = _Pages(), asyncio.Event()
    cable = Cable(options.port, pages.changed)
    place = (options.lan_address, options.lan_port)
    guests = Guests(place, lambda: cable.reports.language, pages.changed)
    host = Host(cable, guests, options.out, pages.changed)
    files = PageFiles(_STATIC / "host", _STATIC / "tv")

    async def answer(request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        if name == "tv-news":
            return await pages.talk(request, ScreenFeed(cable, guests))
        if name == "host-news":
            return await pages.talk(request, host.status)
        return files.answer("tv.html" if name == "tv" else name)

    with listen(LOOPBACK, options.http_port, "--http-port") as listener:
        port = listener.getsockname()[1]
        app = guarded_app(LOOPBACK_NAMES, port, 2 * MOST_BYTES)  # a list comes as base64
        app.router.add_get("/{name:[^/]*}", answer)
        app.router.add_get("/saved/{number}", host.download)
        app.router.add_post("/do/{job}", host.answer)
        app.on_shutdown.append(pages.tabs.hang_up)
        if options.port:
            await cable.open()
        try:
            # If following the cable fails, the group ends the party with that traceback.
            async with serving(app, listener), asyncio.TaskGroup() as tasks:
                tasks.create_task(cable.follow(stop))
                yield {"url": f"http://{LOOPBACK}:{port}/", "tv": f"http://{LOOPBACK}:{port}/tv"}
                stop.set()
        finally:
            await guests.switch(False)
            _rescue(guests.hat, options.out)


def _rescue(hat: Hat, out: Path) -> None:
    if len(hat.words) > hat.flashed:
        out.mkdir(parents=True, exist_ok=True)
        paths = (out / f"guests-{number}.txt" for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        path.write_text("".join(f"{word}\n" for word in hat.words), "utf-8")
        progress(f"Not all the guests' words are on the unit. They are kept in {path}.")


def run(options: Options, browser: bool, as_json: bool) -> None:
    async def serve(stop: threading.Event) -> None:
        async with party(options) as links:
            if as_json:
                print_json(links)
            else:
                progress(f"The host's page: {links['url']}\nThe big screen:  {links['tv']}")
                progress("Ctrl-C stops it. The game goes on without it.")
            if browser:
                open_browser(links["url"])
            while not stop.is_set():
                await asyncio.sleep(0.1)

    with stop_request() as stop:
        asyncio.run(serve(stop))
