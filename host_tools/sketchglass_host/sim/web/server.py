"""The simulated units' pages: both units on one for the PC, and one for each unit on a phone."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from sketchglass_host.party.launch import Options, Simulated, party
from sketchglass_host.sim.web.commands import Access, obey
from sketchglass_host.sim.web.feed import NO_NEWS, Feed
from sketchglass_host.sim.web.stage import Stage
from sketchglass_host.web.serving import PageFiles, Tabs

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


def simulated(
    stage: Stage, ports: Mapping[str, str | None] | None, console: str | None = None
) -> Simulated:
    """The stage's pages, for `party`. `ports` are the USB ports, to show on the page."""
    access = Access(tuple(stage.props), mischief=True, extras={"ports": ports})
    units = {name: _Site(stage, "phone", Access((name,))) for name in stage.props}
    return Simulated(_Site(stage, "page", access), units, console)


@contextlib.asynccontextmanager
async def serve(
    stage: Stage,
    ports: Mapping[str, str | None] | None,
    page: socket.socket,
    phones: socket.socket | None = None,
) -> AsyncIterator[Links]:
    """Serves the stage where the sockets from `listen` are, and leaves the USB ports to others."""
    address, port = phones.getsockname() if phones else (None, 0)
    options = Options(
        None, Path("drawings"), page.getsockname()[1], address, port, None, bool(phones)
    )
    for listener in filter(None, (page, phones)):
        listener.close()
    async with party(options, simulated(stage, ports)) as links:
        yield Links(links["url"], links["lan"])
