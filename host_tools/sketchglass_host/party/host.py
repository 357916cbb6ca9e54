"""What the host's page can ask for. `do_x` answers a POST to /do/x, with the commands' own code."""

import asyncio
import base64
import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_origin

from aiohttp import web

from sketchglass.store.gallery import GalleryError
from sketchglass_host.decks import Ambiguous, Built, build_from_terms
from sketchglass_host.drawings.saving import export_game, fetch_games
from sketchglass_host.errors import UserError
from sketchglass_host.party.cable import Cable
from sketchglass_host.party.drafts import Drafts
from sketchglass_host.party.guests import Guests
from sketchglass_host.usb import Unit
from sketchglass_host.usb.decks import StoredDeck, find_deck, store_decks, stored_decks
from sketchglass_host.usb.names import LONGEST, MOST, checked_names, read_names, write_names
from sketchglass_host.web.texts import texts

Answer = dict[str, Any]


class _ShrinkingError(Exception):
    pass


class Host:
    def __init__(
        self, cable: Cable, guests: Guests, out: Path, changed: Callable[[], None]
    ) -> None:
        self._cable, self._guests, self._out, self._changed = cable, guests, out, changed
        self._drafts = Drafts()
        self._contents: Answer | None = None  # as of the last job: asking restarts the unit
        self._percent: int | None = None
        self._pages: dict[str, Path] = {}

    def status(self) -> Answer:
        guests = self._guests
        return {
            "cable": self._cable.state,
            "trouble": self._cable.trouble,
            "percent": self._percent,
            "contents": self._contents,
            "guests": {"link": guests.link, "qr": guests.code, "count": len(guests.hat.words)},
            "limits": {"names": MOST, "longestName": LONGEST},
        }

    async def answer(self, request: web.Request) -> web.Response:
        do = getattr(self, "do_" + request.match_info["job"], None)
        if do is None:
            raise web.HTTPNotFound
        try:
            answer = await do(**_arguments(do, await request.read()))
        except _ShrinkingError as change:
            answer = {"question": str(change)}
        except Ambiguous as doubt:
            answer = {"doubt": str(doubt), "choices": doubt.choices}
        except UserError as error:
            answer = {"error": str(error)}
        except OSError as error:
            answer = {"error": f"{error.filename or 'This PC'}: {error.strerror or error}."}
        return web.json_response(answer)

    async def download(self, request: web.Request) -> web.Response:
        """A game's page, which holds all its drawings."""
        page = self._pages.get(request.path.lstrip("/"))
        if page is None or not page.is_file():
            raise web.HTTPNotFound(text="That page has been moved. Save the drawings again.")
        headers = {"Content-Disposition": 'attachment; filename="drawings.html"'}
        return web.Response(body=page.read_bytes(), content_type="text/html", headers=headers)

    async def do_read(self, file: str, data: str, options: dict[str, Any]) -> Answer:
        try:
            content = base64.b64decode(data)
        except ValueError:
            raise UserError("The file did not arrive whole. Drop it again.") from None
        return await asyncio.to_thread(self._drafts.read_list, file, content, options)

    async def do_mend(self, draft: int, place: int, text: str) -> Answer:
        return await asyncio.to_thread(self._drafts.mend, draft, place, text)

    async def do_flash(self, draft: int, sure: bool) -> Answer:
        return await self._flash(self._drafts[draft], sure)

    async def do_look(self) -> Answer:
        await self._at_unit(lambda unit: None)
        return {}

    async def do_open(self, name: str) -> Answer:
        data = await self._at_unit(
            lambda unit: unit.files.read(find_deck(stored_decks(unit), name).path)
        )
        return await asyncio.to_thread(self._drafts.open_deck, data)

    async def do_names(self, names: dict[str, Any]) -> Answer:
        """A group that is left out keeps its names."""
        changes = {}
        for group, given in names.items():
            if group not in MOST or type(given) is not list or {*map(type, given)} - {str}:
                raise UserError("Names are lists of texts, for 'players' and 'teams'.")
            changes[group] = await asyncio.to_thread(checked_names, group, given)

        def write(unit: Unit) -> None:
            unit.require_writable()
            write_names(unit.files, read_names(unit.files) | changes)

        await self._at_unit(write)
        return {}

    async def do_guests(self, on: bool) -> Answer:
        await self._guests.switch(on)
        return {"link": self._guests.link}

    async def do_flash_guests(self, sure: bool) -> Answer:
        hat, language = self._guests.hat, self._cable.reports.language
        words, name = list(hat.words), texts(language, "guest")["deck"]
        if not words:
            raise UserError("No guest has added a word yet.")
        built = await asyncio.to_thread(build_from_terms, name, words, language)
        answer = await self._flash(built, sure)
        hat.flashed = len(words)
        return answer | {"leftOut": len(words) - len(built.terms)}

    async def do_drawings(self) -> Answer:
        games, damaged = [], 0
        for copy in await self._at_unit(lambda unit: fetch_games(unit, self._out)):
            try:
                game = await asyncio.to_thread(export_game, copy)
            except GalleryError:
                damaged += 1
                continue
            folder, link = str(copy.parent.resolve()), f"saved/{len(self._pages)}"
            games.append({"folder": folder, "link": link, "drawings": len(game["drawings"])})
            self._pages[link] = Path(game["page"])
        return {"games": games, "damaged": damaged}

    async def _flash(self, built: Built, sure: bool) -> Answer:
        loop = asyncio.get_running_loop()

        def question(old: StoredDeck, count: int) -> None:
            raise _ShrinkingError(
                f"{old.name!r} on the unit has {old.terms:,} terms, and this one has {count:,}."
            )

        def progress(done: int, total: int) -> None:
            self._percent = 100 * done // total if total else 100
            loop.call_soon_threadsafe(self._changed)

        confirm = None if sure else question
        await self._at_unit(lambda unit: store_decks(unit, [built.data], progress, confirm=confirm))
        return {"name": built.name, "count": len(built.terms)}

    async def _at_unit(self, job: Callable[[Unit], Any]) -> Any:
        def work(unit: Unit) -> Any:
            try:
                result = job(unit)
            finally:
                self._percent = None
            decks = [
                {"name": deck.name, "terms": deck.terms, "damaged": bool(deck.damage)}
                for deck in stored_decks(unit)
            ]
            self._contents = {"decks": decks, "names": read_names(unit.files)}
            return result

        return await self._cable.lend(work)


def _arguments(do: Callable[..., object], body: bytes) -> dict[str, Any]:
    """A JSON object with just the arguments of `do`, each of the type that it names."""
    parameters = inspect.signature(do).parameters.values()
    wanted = {one.name: get_origin(one.annotation) or one.annotation for one in parameters}
    try:
        given = dict(json.loads(body))
        json.dumps(given, ensure_ascii=False).encode()  # half of a surrogate pair is no text
        if {name: type(value) for name, value in given.items()} == wanted:
            return given
    except (ValueError, TypeError, RecursionError):
        pass
    raise web.HTTPBadRequest(text=f"This takes a JSON object with: {', '.join(wanted)}.")
