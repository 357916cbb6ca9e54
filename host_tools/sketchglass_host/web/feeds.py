"""WebSockets on which a page is sent JSON whenever something has changed."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any

from aiohttp import web

from sketchglass_host.web.serving import Tabs

_BEAT_S = 0.5  # an update goes out at least this often, so a page can tell when it has lost touch
_PAUSE_S = 0.015  # changes that come closer together share an update


class Feeds:
    """Sends every open tab an update after each call of `changed`. A slow tab delays no other."""

    def __init__(self) -> None:
        self.tabs = Tabs()
        self._wakers: set[asyncio.Event] = set()

    def changed(self) -> None:
        for waker in self._wakers:
            waker.set()

    async def talk(
        self,
        request: web.Request,
        news: Callable[[], Any],
        receive: Callable[[str], object] = lambda text: None,
    ) -> web.StreamResponse:
        return await self.tabs.talk(request, lambda tab: self._send(tab, news), receive)

    async def _send(self, tab: web.WebSocketResponse, news: Callable[[], Any]) -> None:
        self._wakers.add(waker := asyncio.Event())
        last, sent_s = None, 0.0
        try:
            while True:
                waker.clear()
                if (update := news()) != last or time.monotonic() - sent_s >= _BEAT_S / 2:
                    last, sent_s = update, time.monotonic()
                    await tab.send_json(update)
                await asyncio.sleep(_PAUSE_S)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_BEAT_S):
                        await waker.wait()
        finally:
            self._wakers.discard(waker)


class Changes:
    """Remembers what one tab has been told. Each call picks out the facts that differ from it."""

    def __init__(self) -> None:
        self._told: dict[str, Any] = {}

    def __call__(self, facts: dict[str, Any]) -> dict[str, Any]:
        news = {name: fact for name, fact in facts.items() if self._told.get(name, ()) != fact}
        self._told.update(news)
        return news
