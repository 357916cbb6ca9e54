"""Listening sockets, and the files and WebSockets that are served on them."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Callable, Coroutine
from pathlib import Path
from typing import Any, Protocol

from aiohttp import WSCloseCode, WSMsgType, web

from sketchglass_host.errors import UserError

LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = (LOOPBACK, "localhost")
# A phone that leaves the Wi-Fi never closes its socket, and its finger would stay on the screen.
HEARTBEAT_S = 10
LONGEST_MESSAGE = 4096

_SHARED = Path(__file__).parent / "static"
# Not from `mimetypes`: on Windows that reads the registry, where .js is often text/plain.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES[".svg"] = "image/svg+xml"


class PageFiles:
    """Serves the files of these folders and of static/ by bare name, so no path can escape."""

    def __init__(self, *folders: Path) -> None:
        paths = [path for folder in (_SHARED, *folders) for path in folder.iterdir()]
        self._paths = {path.name: path for path in paths if path.suffix in _TYPES}

    def __contains__(self, name: str) -> bool:
        return name in self._paths

    def answer(self, name: str) -> web.Response:
        path = self._paths.get(name or "index.html")
        if path is None:
            raise web.HTTPNotFound
        kind = _TYPES[path.suffix]
        return web.Response(body=path.read_bytes(), content_type=kind, charset="utf-8")


class Tabs:
    """The open WebSockets, tracked so that they can be closed when the program ends."""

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

    async def talk(
        self,
        request: web.Request,
        send: Callable[[web.WebSocketResponse], Coroutine[Any, Any, None]],
        receive: Callable[[str], object] = lambda text: None,
    ) -> web.WebSocketResponse:
        """Serves one tab until it leaves: runs `send`, and calls `receive` with each message.

        If either fails, the traceback is logged and the socket is closed, so the page says that
        it has lost touch and connects again.
        """
        async with self.accept(request) as tab:
            try:
                async with asyncio.TaskGroup() as tasks:
                    sending = tasks.create_task(send(tab))
                    async for message in tab:
                        if message.type is WSMsgType.TEXT:
                            receive(message.data)
                    sending.cancel()
            except* ConnectionError:
                pass  # the tab was closed in the middle of a message
            except* Exception:
                logging.getLogger(__name__).exception("A page's connection failed.")
                await tab.close(code=WSCloseCode.INTERNAL_ERROR)
        return tab

    async def hang_up(self, app: web.Application) -> None:
        await asyncio.gather(*(tab.close(drain=False) for tab in self._open))


class Site(Protocol):
    """A page with its files and its WebSocket. The route's `name` says which is wanted."""

    tabs: Tabs

    async def answer(self, request: web.Request) -> web.StreamResponse: ...


def listen(address: str, port: int, option: str) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        place = f"{address}:{port}" if port else address
        # Not os.strerror, which does not know the numbers of Windows' socket errors.
        cause = str(error.strerror or error).partition(" (while")[0]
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
