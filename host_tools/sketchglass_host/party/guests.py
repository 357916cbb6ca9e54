"""The listener for guests' phones. It takes words, and never gives one out."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from sketchglass_host.party import hat
from sketchglass_host.web import lan
from sketchglass_host.web.guards import guarded_app
from sketchglass_host.web.serving import PageFiles, listen, serving
from sketchglass_host.web.texts import texts

_LARGEST_REQUEST = 1024
_LIMITS = {"longest": hat.LONGEST_WORD, "each": hat.MOST_EACH}


class Guests:
    """`link` and its QR `code` are None while it is switched off. The words stay."""

    def __init__(
        self,
        place: tuple[str | None, int],
        language: Callable[[], str],
        changed: Callable[[], None],
    ) -> None:
        self.hat = hat.Hat()
        self.link: str | None = None
        self.code: str | None = None
        self._place, self._language, self._changed = place, language, changed
        self._files = PageFiles(Path(__file__).parent / "static/guest")
        self._listening = contextlib.AsyncExitStack()
        self._switching = asyncio.Lock()
        self._token = ""

    async def switch(self, on: bool) -> None:
        """Each time that it is switched on, it has a new link."""
        async with self._switching:
            if on and not self.link:
                await self._open()
            elif not on:
                self.link = self.code = None
                await self._listening.aclose()
        self._changed()

    async def _open(self) -> None:
        address = lan.listening_address(self._place[0])
        listener = listen(address, self._place[1], "--lan-address or --lan-port")
        port = self._listening.enter_context(listener).getsockname()[1]
        self._token = lan.new_token()
        app = guarded_app([address], port, _LARGEST_REQUEST)
        app.router.add_post("/{token}/words", self._add)
        app.router.add_get("/{token}/{name:[^/]*}", self._show)
        await self._listening.enter_async_context(serving(app, listener))
        self.link = f"http://{address}:{port}/{self._token}/"
        self.code = lan.qr_for_page(self.link)

    def _admit(self, request: web.Request) -> None:
        if not lan.is_token(request.match_info["token"], self._token):
            raise web.HTTPNotFound(text=texts(self._language(), "guest")["closed"])

    async def _show(self, request: web.Request) -> web.Response:
        self._admit(request)
        if (name := request.match_info["name"]) != "about":
            return self._files.answer(name)
        language = self._language()
        return web.json_response(
            {"language": language, "texts": texts(language, "guest")} | _LIMITS
        )

    async def _add(self, request: web.Request) -> web.Response:
        self._admit(request)
        guest = request.remote or ""
        try:
            self.hat.take_turn(guest)
            text = (await request.read()).decode(errors="surrogateescape")
            word = await asyncio.to_thread(hat.checked_word, text, self._language())
            self.hat.add(guest, word)
        except hat.RefusedError as refusal:
            status = 429 if str(refusal) == "too_fast" else 422
            return web.json_response({"refused": str(refusal)}, status=status)
        self._changed()
        return web.json_response({"word": word})
