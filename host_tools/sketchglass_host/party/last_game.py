"""Serves the poster and the other files of the game that ended last.

They are made from the unit's reports, so the unit is neither stopped nor restarted.
"""

import asyncio
import re
import time
import unicodedata
from typing import Any

from aiohttp import web

from sketchglass.store.drawing import DOWN, MOVE, Drawing
from sketchglass.store.gallery import Entry
from sketchglass_host.drawings.game import Game
from sketchglass_host.drawings.keepsakes import FILM, PAGE, POSTER, RECORD, Keepsakes
from sketchglass_host.drawings.poster import credit_line
from sketchglass_host.party.reports import Reports

_KINDS = {POSTER: "image/png", FILM: "image/gif", PAGE: "text/html", RECORD: "text/csv"}


def file_response(name: str, data: bytes, game: str) -> web.Response:
    """One of a game's files. It is saved under a name that includes `game`."""
    plain = unicodedata.normalize("NFKD", game).encode("ascii", "ignore").decode().lower()
    stem = "-".join(["sketchglass", *re.findall("[a-z0-9]+", plain)])
    saved_as = f"{stem}-{'page.html' if name == PAGE else name}"
    how = "inline" if name == POSTER else "attachment"
    headers = {"Content-Disposition": f'{how}; filename="{saved_as}"'}
    return web.Response(body=data, content_type=_KINDS[name], headers=headers)


class LastGame:
    """The game that ended last, for the host's page, the phones and the TV."""

    def __init__(self, reports: Reports) -> None:
        self._reports = reports
        self._ending = 0
        self._keepsakes: Keepsakes | None = None
        self._label = ""  # the game's name and when it ended
        self._credits: list[str] = []
        self._made: dict[str, bytes] = {}
        self._making = asyncio.Lock()

    def status(self) -> dict[str, Any]:
        """For the host's page. `ending` changes whenever the files do."""
        keepsakes = self._current()
        files, lacks_ink = keepsakes.names if keepsakes else [], self._reports.view.get("lacks_ink")
        return {"ending": self._ending, "files": files, "lacks_ink": bool(lacks_ink)}

    def credits(self) -> list[str]:
        """The poster's line for each picture in the gallery, once its scoresheet has arrived."""
        finished = self._current() and self._reports.finished
        return self._credits if finished and finished[0] == self._reports.gallery else []

    async def answer(self, name: str) -> web.Response:
        """Serves one file. It is made only once, however many phones ask for it."""
        keepsakes = self._current()
        if not keepsakes or name not in keepsakes.names:
            raise web.HTTPNotFound(text="No game has ended yet, or it has no such file.")
        made, label = self._made, self._label  # another game may end meanwhile
        async with self._making:
            if name not in made:
                made[name] = await asyncio.to_thread(keepsakes.make, name)
        return file_response(name, made[name], label)

    def _current(self) -> Keepsakes | None:
        reports = self._reports
        if reports.finished and reports.endings != self._ending:
            pictures, scoresheet = reports.finished
            entries = [_entry(picture) for picture in pictures]
            game = Game(entries, scoresheet)
            self._keepsakes = Keepsakes(game)
            self._label = f"{game.name} {time.strftime('%Y-%m-%d %H%M%S')}"
            self._credits = [credit_line(game, entry) for entry in entries]
            self._ending, self._made = reports.endings, {}
        return self._keepsakes


def _entry(picture: dict[str, Any]) -> Entry:
    drawing, now = Drawing(), 0
    for starts, x, y, pause in picture["points"]:
        now += pause
        drawing.add(DOWN if starts else MOVE, x, y, now)
    return Entry(picture["deal"], drawing, picture["word"], picture["artist"], picture["guesser"])
