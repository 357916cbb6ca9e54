"""Listening sockets, and the files and WebSockets that are served on them."""

import asyncio
import contextlib
import os
import socket
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import web

from sketchglass_host.errors import UserError

LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = (LOOPBACK, "localhost")
# A phone that leaves the Wi-Fi never says goodbye, and its finger would stay on the glass.
HEARTBEAT_S = 10
LONGEST_MESSAGE = 4096

_SHARED = Path(__file__).parent / "static"
# Not from `mimetypes`: on Windows that reads the registry, where .js is often text/plain.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES[".svg"] = "image/svg+xml"


class PageFiles:
    """The files of these folders and of static/, by name alone. Nothing else can be reached."""

    def __init__(self, *folders: Path) -> None:
        paths = [path for folder in (_SHARED, *folders) for path in folder.iterdir()]
        self._paths = {path.name: path for path in paths if path.suffix in _TYPES}

    def answer(self, name: str) -> web.Response:
        path = self._paths.get(name or "index.html")
        if path is None:
            raise web.HTTPNotFound
        kind = _TYPES[path.suffix]
        return web.Response(body=path.read_bytes(), content_type=kind, charset="utf-8")


class Tabs:
    """The open WebSockets, which would otherwise hold up the end of the program."""

    def __init__(self) -> None:
        self._open: set[web.WebSocketResponse] = set()

    @contextlib.asynccontextmanager
    async def accept(self, request: web.Request) -> AsyncIterator[web.WebSocketResponse]:
        tab = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT_S, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        await tab.prepare(request)
        self._open.add(tab)
        try:
            yield tab
        finally:
            self._open.discard(tab)

    async def hang_up(self, app: web.Application) -> None:
        await asyncio.gather(*(tab.close(drain=False) for tab in self._open))


def listen(address: str, port: int, option: str) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        place = f"{address}:{port}" if port else address
        cause = os.strerror(error.errno) if error.errno else error
        raise UserError(f"Cannot listen on {place}: {cause}. Change {option}.") from error


@contextlib.asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()
