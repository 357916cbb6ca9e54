"""Serves the full page on loopback, and on the local network one phone page for each unit."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from sketchglass_host.sim.web.commands import Access, obey
from sketchglass_host.sim.web.feed import NO_NEWS, Feed
from sketchglass_host.sim.web.stage import Stage
from sketchglass_host.web import lan
from sketchglass_host.web.guards import guarded_app
from sketchglass_host.web.serving import LOOPBACK, LOOPBACK_NAMES, PageFiles, Tabs, serving

FRAME_S = 1 / 60
# The page blanks the screens when it hears nothing, so an idle simulator sends empty messages.
_MOST_QUIET_FRAMES = 20

_STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True)
class Links:
    url: str
    lan: dict[str, str] | None


class _Site:
    """Serves one page: its folder of static/, the files in static/common/, and its WebSocket."""

    def __init__(self, stage: Stage, folder: str, access: Access) -> None:
        self._stage = stage
        self._access = access
        self._files = PageFiles(_STATIC / "common", _STATIC / folder)
        self.tabs = Tabs()

    async def answer(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        return await self._talk(request) if name == "socket" else self._files.answer(name)

    async def _talk(self, request: web.Request) -> web.WebSocketResponse:
        owner = object()

        def receive(text: str) -> None:
            with contextlib.suppress(ValueError):
                obey(text, self._stage, self._access, owner)

        try:
            return await self.tabs.talk(request, self._send_changes, receive)
        finally:
            for prop in self._stage.props.values():
                prop.hands.let_go(owner)

    async def _send_changes(self, tab: web.WebSocketResponse) -> None:
        """Feeds one tab. A slow browser holds up only this loop, then gets one larger change."""
        feed, quiet_frames = Feed(self._stage, self._access), 0
        while True:
            quiet_frames += 1
            if (message := feed.next_message()) or quiet_frames > _MOST_QUIET_FRAMES:
                quiet_frames = 0
                await tab.send_bytes(message or NO_NEWS)
            await asyncio.sleep(FRAME_S)


def _page_app(stage: Stage, port: int, extras: Mapping[str, object]) -> web.Application:
    site = _Site(stage, "page", Access(tuple(stage.props), mischief=True, extras=extras))
    app = guarded_app(LOOPBACK_NAMES, port)
    app.router.add_get("/{name:[^/]*}", site.answer)
    app.on_shutdown.append(site.tabs.hang_up)
    return app


def _lan_app(stage: Stage, address: str, port: int, tokens: dict[str, str]) -> web.Application:
    sites = {token: _Site(stage, "phone", Access((name,))) for name, token in tokens.items()}

    async def answer(request: web.Request) -> web.StreamResponse:
        for token, site in sites.items():
            if lan.is_token(request.match_info["token"], token):
                return await site.answer(request)
        raise web.HTTPNotFound(text="This link is out of date. Scan the code again.")

    app = guarded_app([address], port)
    app.router.add_get("/{token}/{name:[^/]*}", answer)
    app.on_shutdown.extend(site.tabs.hang_up for site in sites.values())
    return app


@contextlib.asynccontextmanager
async def serve(
    stage: Stage,
    ports: Mapping[str, str | None] | None,
    page: socket.socket,
    phones: socket.socket | None = None,
) -> AsyncIterator[Links]:
    """Serves the stage on sockets from `listen`. `ports` are the USB ports, to show on the page."""
    apps = {}
    links = codes = None
    if phones:
        address, port = phones.getsockname()
        tokens = {name: lan.new_token() for name in stage.props}
        links = {name: f"http://{address}:{port}/{token}/" for name, token in tokens.items()}
        codes = {name: {"url": url, "qr": lan.qr_for_page(url)} for name, url in links.items()}
        apps[phones] = _lan_app(stage, address, port, tokens)
    port = page.getsockname()[1]
    apps[page] = _page_app(stage, port, {"ports": ports, "lan": codes})
    async with contextlib.AsyncExitStack() as stack:
        for listener, app in apps.items():
            await stack.enter_async_context(serving(app, listener))
        yield Links(f"http://{LOOPBACK}:{port}/", links)
