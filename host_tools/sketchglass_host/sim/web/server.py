"""The two listeners: the full page on loopback, and one unit a link on the local network."""

import asyncio
import contextlib
import os
import secrets
import socket
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from aiohttp import WSMsgType, web

from sketchglass_host.errors import UserError
from sketchglass_host.sim.web import lan
from sketchglass_host.sim.web.commands import Access, obey
from sketchglass_host.sim.web.feed import Feed
from sketchglass_host.sim.web.guards import guarded_app
from sketchglass_host.sim.web.stage import Stage

LOOPBACK = "127.0.0.1"
FRAME_S = 1 / 60
# A phone that leaves the Wi-Fi never says goodbye, and its finger would stay on the glass.
HEARTBEAT_S = 10
LONGEST_MESSAGE = 4096

_STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`: on Windows that reads the registry, where .js is often text/plain.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES[".svg"] = "image/svg+xml"


@dataclass(frozen=True)
class Links:
    url: str
    lan: dict[str, str] | None


class _Site:
    """The files of one folder of static/, those of static/common/, and the socket."""

    def __init__(self, stage: Stage, folder: str, access: Access) -> None:
        self._stage = stage
        self._access = access
        self._sockets: set[web.WebSocketResponse] = set()
        paths = [*(_STATIC / "common").iterdir(), *(_STATIC / folder).iterdir()]
        self._files = {path.name: path for path in paths if path.suffix in _TYPES}

    async def answer(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"] or "index.html"
        if name == "socket":
            return await self._talk(request)
        if name not in self._files:
            raise web.HTTPNotFound
        path = self._files[name]
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

    async def hang_up(self, app: web.Application) -> None:
        await asyncio.gather(*(each.close(drain=False) for each in self._sockets))

    async def _talk(self, request: web.Request) -> web.WebSocketResponse:
        tab = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT_S, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        await tab.prepare(request)
        self._sockets.add(tab)
        sending = asyncio.create_task(self._send_news(tab))
        try:
            async for message in tab:
                if message.type is WSMsgType.TEXT:
                    with contextlib.suppress(ValueError):
                        obey(message.data, self._stage, self._access, owner=tab)
        finally:
            sending.cancel()
            self._sockets.discard(tab)
            for prop in self._stage.props.values():
                prop.hands.let_go(tab)
        return tab

    async def _send_news(self, tab: web.WebSocketResponse) -> None:
        """A slow browser holds up only this loop, and then gets one larger change."""
        feed = Feed(self._stage, self._access)
        with contextlib.suppress(ConnectionError):
            while True:
                if message := feed.next_message():
                    await tab.send_bytes(message)
                await asyncio.sleep(FRAME_S)


def _page_app(stage: Stage, port: int, extras: Mapping[str, object]) -> web.Application:
    site = _Site(stage, "page", Access(tuple(stage.props), mischief=True, extras=extras))
    app = guarded_app([LOOPBACK, "localhost"], port)
    app.router.add_get("/{name:[^/]*}", site.answer)
    app.on_shutdown.append(site.hang_up)
    return app


def _lan_app(stage: Stage, address: str, port: int, tokens: dict[str, str]) -> web.Application:
    sites = {token: _Site(stage, "phone", Access((name,))) for name, token in tokens.items()}

    async def answer(request: web.Request) -> web.StreamResponse:
        offered = request.match_info["token"].encode(errors="replace")
        for token, site in sites.items():
            if secrets.compare_digest(offered, token.encode()):
                return await site.answer(request)
        raise web.HTTPNotFound(text="This link is out of date. Scan the code again.")

    app = guarded_app([address], port)
    app.router.add_get("/{token}/{name:[^/]*}", answer)
    app.on_shutdown.extend(site.hang_up for site in sites.values())
    return app


def listen(address: str, port: int, option: str) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        place = f"{address}:{port}" if port else address
        cause = os.strerror(error.errno) if error.errno else error
        raise UserError(f"Cannot listen on {place}: {cause}. Change {option}.") from error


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
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await web.SockSite(runner, listener).start()
        yield Links(f"http://{LOOPBACK}:{port}/", links)
