"""The jobs of the host's page. The method `do_x` answers a POST to /do/x.

A job that would replace something unseen answers with a `question` instead, and the page repeats
it with `sure` once the host has agreed.
"""

import asyncio
import base64
import inspect
import itertools
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, get_origin

from aiohttp import web

from sketchglass.lang import LANGUAGES
from sketchglass.store.deck import MOST_DECKS
from sketchglass.store.gallery import GalleryError
from sketchglass_host.decks import Ambiguous, Built, read_deck, rebuild
from sketchglass_host.decks.importer import LONGEST_NAME
from sketchglass_host.drawings.saving import export_game, fetch_games, folder_remark
from sketchglass_host.errors import UserError
from sketchglass_host.party.advice import for_page
from sketchglass_host.party.cable import Cable
from sketchglass_host.party.drafts import DraftGoneError, Drafts, editable_deck
from sketchglass_host.party.guest_deck import GuestDeck, merged_deck
from sketchglass_host.party.guests import Guests
from sketchglass_host.party.hat import LONGEST_WORD, RefusedError, same_word_key
from sketchglass_host.party.last_game import file_response
from sketchglass_host.party.phones import LIMITS
from sketchglass_host.party.player_jobs import PlayerJobs
from sketchglass_host.party.setup_jobs import SetupJobs
from sketchglass_host.usb import Unit
from sketchglass_host.usb.decks import (
    StoredDeck,
    UnitFullError,
    builtin_decks_to_add,
    deck_named,
    find_deck,
    store_decks,
    stored_decks,
)
from sketchglass_host.usb.files import kib
from sketchglass_host.usb.names import LONGEST, MOST, checked_names, read_names, write_names
from sketchglass_host.web.texts import texts

Answer = dict[str, Any]

_FOR_THE_HOST = {"name_taken": "There is a player of that name already. Add an initial."}


class _QuestionError(Exception):
    """Ends a job before it has changed anything, to put a question to the host."""

    def __init__(self, question: str, **details: object) -> None:
        self.answer = {"question": question, **details}


class Host:
    """Carries out the jobs, and describes the party for the host's page."""

    def __init__(
        self,
        cable: Cable,
        guests: Guests,
        out: Path,
        changed: Callable[[], None],
        players: PlayerJobs | None = None,
        setup: SetupJobs | None = None,
    ) -> None:
        self._cable, self._guests, self._out, self._changed = cable, guests, out, changed
        self._drafts, self._players, self._setup = Drafts(), players, setup
        self._contents: Answer | None = None  # cached, since reading them restarts the unit
        self._percent: int | None = None
        self._saving = ""  # how far "Save the drawings" has got
        self._saved: dict[str, Path] = {}  # the saved games' files, by their links
        self._loop: asyncio.AbstractEventLoop  # of the job that is running

    def status(self) -> Answer:
        guests, hat = self._guests, self._guests.hat
        return (self._players.status() if self._players else {}) | {
            "cable": self._cable.state,
            "trouble": for_page(self._cable.trouble)[0],
            "percent": self._percent,
            "saving": self._saving,
            "contents": self._contents,
            "guests": {
                "link": guests.link,
                "qr": guests.code,
                "units": {
                    name: {"link": link, "qr": guests.unit_codes[name]}
                    for name, link in (guests.unit_links or {}).items()
                },
                "count": len(hat.entries),
                "waiting": len(hat.waiting()),
                "changed": hat.differs_from_unit(),
                "since": hat.entries[0].added_s if hat.entries else None,
                "trouble": hat.file.trouble,
            },
            "limits": {"names": MOST, "longestName": LONGEST},
        }

    async def answer(self, request: web.Request) -> web.Response:
        name = "do_" + request.match_info["job"]
        owners = (self, self._players, self._setup)
        do = next((getattr(owner, name) for owner in owners if hasattr(owner, name)), None)
        if do is None:
            raise web.HTTPNotFound
        try:
            answer = await do(**_arguments(do, await request.read())) or {}
        except _QuestionError as question:
            answer = question.answer
        except Ambiguous as doubt:
            text, buttons = for_page(doubt.question)
            answer = {"doubt": text, "choices": doubt.choices, "buttons": buttons}
        except UserError as error:
            text, buttons = for_page(str(error))
            answer = {"error": text, "buttons": buttons, "gone": isinstance(error, DraftGoneError)}
            if isinstance(error, UnitFullError) and self._contents:
                answer["removable"] = self._contents["decks"]
        except RefusedError as refusal:
            why = (texts("en", "guest") | texts("en", "phone") | _FOR_THE_HOST)[str(refusal)]
            answer = {"error": why.format(**LIMITS, longest=LONGEST_WORD, each="enough")}
        except OSError as error:
            answer = {"error": f"{error.filename or 'This PC'}: {error.strerror or error}."}
        self._changed()
        return web.json_response(answer)

    async def download(self, request: web.Request) -> web.Response:
        """Sends the poster, film, page or record of a saved game."""
        file = self._saved.get(request.path.lstrip("/"))
        if file is None or not file.is_file():
            raise web.HTTPNotFound(text="That file has been moved. Save the drawings again.")
        return file_response(file.name, file.read_bytes(), file.parent.name)

    # Lists and decks

    async def do_read(self, file: str, data: str, options: dict[str, Any]) -> Answer:
        try:
            content = base64.b64decode(data)
        except ValueError:
            raise UserError("The file did not arrive whole. Drop it again.") from None
        return await asyncio.to_thread(self._drafts.read_list, file, content, options)

    async def do_mend(self, draft: int, place: int, text: str) -> Answer:
        return await asyncio.to_thread(self._drafts.mend, draft, place, text)

    async def do_revise(self, draft: int, corrections: list[Any], name: str) -> Answer:
        """Applies the host's corrections, which are pairs of old and new text, to a draft."""
        if not all(_is_row(pair, str, str) for pair in corrections):
            raise UserError("A correction is a term and its new text.")
        return await asyncio.to_thread(self._drafts.revise, draft, dict(corrections), name)

    async def do_flash(self, draft: int, sure: bool) -> Answer:
        """Like `do_put`, but asks only before it replaces a far larger deck."""
        built = self._drafts[draft]

        def ask(old: StoredDeck, count: int) -> None:
            raise _QuestionError(_replacing(old, count))

        await self._at_unit(lambda unit: self._store(unit, built.data, None if sure else ask))
        return _flashed(built)

    async def do_put(self, draft: int, sure: bool) -> Answer:
        """Puts a draft on the unit. It asks before replacing any deck but the one it came from.

        The deck that it came from is removed even if the draft has been renamed.
        """
        built, origin = self._drafts[draft], self._drafts.origin(draft)

        def put(unit: Unit) -> None:
            decks = stored_decks(unit)
            old = deck_named(decks, built.name)
            if old and not sure and (origin is None or unit.files.differing({old.path: origin})):
                question = _replacing(old, len(built.terms))
                raise _QuestionError(question, freeName=_free_name(built.name, decks))
            self._store(unit, built.data)
            if origin and origin != built.data:
                renamed = deck_named(stored_decks(unit), read_deck(origin).name)
                if renamed and not unit.files.differing({renamed.path: origin}):
                    unit.files.commit({}, [renamed.path])

        await self._at_unit(put)
        return _flashed(built)

    async def do_add_to_deck(self, draft: int) -> Answer:
        """Adds a draft's new terms to the unit's deck of the same name."""
        built = self._drafts[draft]

        def add(unit: Unit) -> Built:
            old = editable_deck(unit.files.read(find_deck(stored_decks(unit), built.name).path))
            there = {same_word_key(term.text) for term in old.terms}
            new = [term for term in built.terms if same_word_key(term.text) not in there]
            both = rebuild(old, old.terms + new)
            self._store(unit, both.data)
            return both

        return _flashed(await self._at_unit(add))

    async def do_look(self) -> Answer:
        await self._at_unit(lambda unit: None)
        return {}

    async def do_open(self, name: str) -> Answer:
        data = await self._at_unit(
            lambda unit: unit.files.read(find_deck(stored_decks(unit), name).path)
        )
        return await asyncio.to_thread(self._drafts.open_deck, data)

    async def do_remove(self, file: str) -> Answer:
        def remove(unit: Unit) -> str:
            unit.require_writable()
            deck = next((deck for deck in stored_decks(unit) if _file_of(deck) == file), None)
            if deck is None:
                raise UserError("That deck is no longer on the unit.")
            unit.files.commit({}, [deck.path])
            return deck.name

        if await self._at_unit(remove) == self._guests.hat.deck:
            self._guests.hat.note_flashed("", [], ())
        return {}

    async def do_add_builtin(self, name: str) -> Answer:
        def add(unit: Unit) -> None:
            if (data := builtin_decks_to_add(stored_decks(unit)).get(name)) is None:
                raise UserError(f"The unit has a deck called {name!r} already.")
            self._store(unit, data)

        await self._at_unit(add)
        return {}

    # Names

    async def do_names(self, names: dict[str, Any]) -> Answer:
        """Replaces all the names of each group that is given. The other group keeps its names."""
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

    async def do_rename(self, seats: list[Any], sure: bool) -> Answer:
        """Changes single names. Each is [group, seat, the name the page showed, the new name]."""
        changes: list[tuple[str, int, str, str]] = []
        for row in seats:
            if not (_is_row(row, str, int, str, str) and 0 <= row[1] < MOST.get(row[0], 0)):
                raise UserError("A change of name is a group, a seat, the old name and the new.")
            checked = await asyncio.to_thread(checked_names, row[0], row[3:])
            if len(checked) > 1:
                raise UserError(f"{row[3]!r} has a comma. Type one name in each field.")
            changes.append((row[0], row[1], row[2], checked[0]))

        def write(unit: Unit) -> None:
            names, unseen = read_names(unit.files), []
            for group, seat, shown, name in changes:
                names[group] += [""] * (seat + 1 - len(names[group]))
                if (old := names[group][seat]) not in ("", shown, name):
                    unseen.append(f"{group[:-1].title()} {seat + 1} is “{old}” on the unit.")
                names[group][seat] = name
            if unseen and not sure:
                raise _QuestionError(" ".join(unseen))
            unit.require_writable()
            write_names(unit.files, names)

        await self._at_unit(write)
        return {}

    async def do_keep_players(self, sure: bool) -> Answer:
        """Stores the list of players and their teams on the unit, for play without a PC."""
        players = self._players.roster.present if self._players else []
        listed = [player.name for player in players]

        def write(unit: Unit) -> None:
            names = read_names(unit.files)
            if not sure and (
                lost := [one for one in names["players"] if one and one not in listed]
            ):
                raise _QuestionError(f"The unit would forget {', '.join(lost)}.")
            unit.require_writable()
            members = [player.team for player in players]
            write_names(unit.files, names | {"players": listed, "members": members})

        await self._at_unit(write)
        return {}

    # Guests' words

    async def do_guests(self, on: bool) -> Answer:
        await self._guests.switch(on)
        return {"link": self._guests.link}

    async def do_show_hat(self) -> Answer:
        """The words, for a host who has chosen to check them. No other job or update has them."""
        return {"words": [(word.card, word.text) for word in self._guests.hat.distinct()]}

    async def do_correct_hat(self, card: str, text: str) -> Answer:
        """Corrects a word. An empty `text` removes it, and an empty `card` puts one back."""
        hat = self._guests.hat
        word, new_card = await self._guests.check(text) if text.strip() else ("", "")
        if card:
            hat.correct(card, word, new_card)
        elif word:
            hat.add("the host", word, new_card)
        return await self.do_show_hat()

    async def do_empty_hat(self) -> Answer:
        self._guests.hat.empty()
        return {}

    async def do_flash_guests(self, sure: bool) -> Answer:
        """Brings the guests' deck up to date with the hat. It asks before it shrinks much."""
        hat, language = self._guests.hat, self._cable.reports.language
        words, last_put, name = list(hat.entries), hat.on_unit, texts(language, "guest")["deck"]
        if not (words or last_put):
            raise UserError("No guest has added a word yet.")

        def ask(old: StoredDeck, count: int) -> None:
            raise _QuestionError(_replacing(old, count))

        def put(unit: Unit) -> GuestDeck:
            decks = stored_decks(unit)
            same = deck_named(decks, hat.deck)
            stored = same or deck_named(decks, name)
            old = read_deck(unit.files.read(stored.path)) if stored else None
            before = last_put if same else []
            deck = merged_deck(old.name if old else name, language, words, before, old)
            self._store(unit, deck.built.data, None if sure else ask)
            return deck

        deck = await self._at_unit(put)
        hat.note_flashed(deck.built.name, deck.cards, deck.removed)
        return _flashed(deck.built) | {
            "leftOut": len(words) - len(deck.cards),
            "unusable": [word.text for word in deck.unusable],
            "removed": len(deck.removed),
            "earlier": deck.earlier,
        }

    # Drawings

    async def do_drawings(self) -> Answer:
        try:
            self._saving = "Fetching the games from the unit…"
            return await self._export(
                await self._at_unit(lambda unit: fetch_games(unit, self._out))
            )
        finally:
            self._saving = ""

    async def _export(self, copies: Sequence[Path]) -> Answer:
        """Makes each game's files, and shows the progress on the page."""

        def show(number: int, done: int = 0, total: int = 0) -> None:
            step = f"drawing {done} of {total}" if done else "the poster and the film"
            self._saving = f"Saving game {number} of {len(copies)}: {step}…"
            self._loop.call_soon_threadsafe(self._changed)

        games, damaged = [], 0
        for number, copy in enumerate(copies, 1):
            show(number)
            try:
                game = await asyncio.to_thread(export_game, copy, on_progress=partial(show, number))
            except GalleryError:
                damaged += 1
                continue
            links = {}
            for kind in ("poster", "film", "page", "record"):
                if game[kind]:
                    links[kind] = f"saved/{len(self._saved)}"
                    self._saved[links[kind]] = Path(game[kind])
            about = {"folder": str(copy.parent.resolve()), "drawings": len(game["drawings"])}
            about["remark"] = folder_remark(copy)
            games.append(about | {"link": links["page"], "links": links})
        return {"games": games, "damaged": damaged}

    async def _at_unit(self, job: Callable[[Unit], Any]) -> Any:
        """Runs a job on a thread with the game stopped, and then notes what is on the unit."""
        self._loop = asyncio.get_running_loop()

        def work(unit: Unit) -> Any:
            try:
                result = job(unit)
            except (_QuestionError, UnitFullError):
                self._contents = _contents_of(unit)
                raise
            finally:
                self._percent = None
            self._contents = _contents_of(unit)
            return result

        return await self._cable.lend(work)

    def _store(
        self, unit: Unit, deck: bytes, confirm: Callable[[StoredDeck, int], None] | None = None
    ) -> None:
        """Writes a deck, and shows the progress on the page. Call it inside `_at_unit`."""

        def progress(done: int, total: int) -> None:
            self._percent = 100 * done // total if total else 100
            self._loop.call_soon_threadsafe(self._changed)

        store_decks(unit, [deck], progress, confirm=confirm)


def _contents_of(unit: Unit) -> Answer:
    stored = stored_decks(unit)
    guests_decks = {texts(language, "guest")["deck"] for language in LANGUAGES}
    decks = [
        {
            "name": deck.name,
            "terms": deck.terms,
            "damaged": bool(deck.damage),
            "file": _file_of(deck),
            "size": kib(deck.size),
            "secret": deck.name in guests_decks,
        }
        for deck in stored
    ]
    return {
        "decks": decks,
        "mostDecks": MOST_DECKS,
        "builtIn": list(builtin_decks_to_add(stored)),
        "names": read_names(unit.files),
    }


def _file_of(deck: StoredDeck) -> str:
    return PurePosixPath(deck.path).name


def _flashed(built: Built) -> Answer:
    return {"name": built.name, "count": len(built.terms)}


def _replacing(old: StoredDeck, count: int) -> str:
    terms = f"{old.terms:,} term{'s' * (old.terms != 1)}"
    return f"“{old.name}” on the unit has {terms}, and this one has {count:,}."


def _free_name(name: str, decks: Sequence[StoredDeck]) -> str:
    names = (f"{name[: LONGEST_NAME - 3].strip()} {number}" for number in itertools.count(2))
    return next(name for name in names if not deck_named(decks, name))


def _is_row(row: object, *types: type) -> bool:
    return isinstance(row, list) and tuple(map(type, row)) == types


def _arguments(do: Callable[..., object], body: bytes) -> dict[str, Any]:
    """Parses a request: a JSON object with just the arguments of `do`, each of the right type."""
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
