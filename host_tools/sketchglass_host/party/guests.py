"""The listener for guests' phones. It is open only while they are invited."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from pathlib import Path

from aiohttp import web

from sketchglass_host.drawings.keepsakes import POSTER
from sketchglass_host.errors import UserError
from sketchglass_host.party import hat
from sketchglass_host.party.addresses import Addresses
from sketchglass_host.party.last_game import LastGame
from sketchglass_host.party.phones import Phones
from sketchglass_host.web import lan
from sketchglass_host.web.guards import guarded_app
from sketchglass_host.web.serving import PageFiles, Site, serving
from sketchglass_host.web.texts import texts

_LARGEST_REQUEST = 1024
_LONGEST_RECEIPT = 64
_LIMITS = {"longest": hat.LONGEST_WORD, "each": hat.MOST_EACH}


class Guests:
    """Serves the phone page while guests are invited. Otherwise `link` and its QR `code` are None.

    `place` is the address (None to choose one) and the TCP port. The hat's words stay either way.
    Each of the simulated `units` gets a link of its own, in `unit_links`.
    """

    def __init__(
        self,
        place: tuple[str | None, int],
        language: Callable[[], str],
        changed: Callable[[], None],
        words: hat.Hat | None = None,
        addresses: Addresses | None = None,
        units: Mapping[str, Site] | None = None,
        phones: Phones | None = None,
        last_game: LastGame | None = None,
    ) -> None:
        self.hat = words or hat.Hat()
        self.link: str | None = None
        self.code: str | None = None
        self.unit_links: dict[str, str] | None = None
        self.unit_codes: dict[str, str] = {}
        self._units, self._phones, self._last_game = units or {}, phones, last_game
        self._place, self._language, self._changed = place, language, changed
        self._addresses = addresses or Addresses()
        self._files = PageFiles(Path(__file__).parent / "static/phone")
        self._listening = contextlib.AsyncExitStack()
        self._switching = asyncio.Lock()
        self._token = ""

    async def switch(self, on: bool) -> None:
        """Invites the guests with a new link, or ends the invitation."""
        async with self._switching:
            if on and not self.link:
                await self._open(lan.listening_address(self._place[0]), lan.new_token())
            elif not on:
                await self.close()
                self._addresses.forget_invitation()
        self._changed()

    async def resume(self) -> None:
        """After a restart, serves the same link again if the guests were still invited."""
        with contextlib.suppress(UserError):  # on no network now: Invite stays off, and says why
            address = lan.listening_address(self._place[0])
            if token := self._addresses.open_token(address):
                await self._open(address, token)

    async def close(self) -> None:
        """Stops listening, but leaves the invitation for `resume`."""
        self.link = self.code = self.unit_links = None
        await self._listening.aclose()

    async def check(self, text: str) -> tuple[str, str]:
        """A word for the hat and its card. Raises RefusedError."""
        cards = [word.card for word in self.hat.entries]
        return await asyncio.to_thread(hat.checked_card, text, self._language(), cards)

    async def _open(self, address: str, token: str) -> None:
        option = "--lan-address or --lan-port"
        listener = self._addresses.listen("guests", address, self._place[1], option)
        port = self._listening.enter_context(listener).getsockname()[1]
        self._token = token
        self._addresses.note_invitation(address, token)
        app = guarded_app([address], port, _LARGEST_REQUEST)
        app.router.add_post("/{token}/{action:words|take-back}", self._change_hat)
        app.router.add_get("/{token}/{name:[^/]*}", self._show)
        app.on_shutdown.extend(site.tabs.hang_up for site in self._units.values())
        if self._phones:
            app.on_shutdown.append(self._phones.feeds.tabs.hang_up)
        await self._listening.enter_async_context(serving(app, listener))
        self.link = f"http://{address}:{port}/{token}/"
        self.code = lan.qr_for_page(self.link)
        tokens = {name: self._addresses.unit_token(name) for name in self._units}
        self.unit_links = {name: f"http://{address}:{port}/{own}/" for name, own in tokens.items()}
        self.unit_codes = {name: lan.qr_for_page(link) for name, link in self.unit_links.items()}

    def _admit(self, request: web.Request) -> None:
        if not lan.is_token(request.match_info["token"], self._token):
            raise web.HTTPNotFound(text=texts(self._language(), "guest")["closed"])

    async def _show(self, request: web.Request) -> web.StreamResponse:
        for unit, site in self._units.items():
            if self.link and lan.is_token(
                request.match_info["token"], self._addresses.unit_token(unit)
            ):
                return await site.answer(request)
        self._admit(request)
        name = request.match_info["name"]
        if name == "phone-news" and self._phones:
            return await self._phones.talk(request)
        if name == POSTER and self._last_game:
            return await self._last_game.answer(name)
        if name != "about":
            return self._files.answer(name)
        language = self._language()
        about = {"language": language, "texts": texts(language, "guest"), "hat": self.hat.id}
        return web.json_response(about | _LIMITS)

    async def _change_hat(self, request: web.Request) -> web.Response:
        self._admit(request)
        guest, answer = request.remote or "", {}
        receipt = "".join(filter(str.isalnum, request.query.get("receipt", "")))[:_LONGEST_RECEIPT]
        try:
            self.hat.take_turn(guest)
            if request.match_info["action"] == "take-back":
                self.hat.take_back(guest, receipt)
            else:
                text = (await request.read()).decode(errors="surrogateescape")
                answer["word"], card = await self.check(text)
                self.hat.add(guest, answer["word"], card, receipt)
        except hat.RefusedError as refusal:
            status = 429 if str(refusal) == "too_fast" else 422
            return web.json_response({"refused": str(refusal)}, status=status)
        self._changed()
        return web.json_response(answer)
