"""Remembers where the party's pages were served, so open pages find them after a restart."""

import contextlib
import socket
import time
from typing import Any

from sketchglass_host.errors import UserError
from sketchglass_host.web.lan import new_token
from sketchglass_host.web.serving import listen
from sketchglass_host.web.state import StateFile

# An invitation that was never switched off resumes only within the same evening.
RESUME_WITHIN_S = 6 * 3600


class Addresses:
    """The last TCP port of each listener, and the guests' link while they are invited."""

    def __init__(self, file: StateFile | None = None) -> None:
        self.file = file or StateFile()
        self._ports: dict[str, int] = {}
        self._invitation: dict[str, Any] | None = None
        self.file.load(self._restore)

    def listen(self, name: str, address: str, port: int, option: str) -> socket.socket:
        """Listens on `port`. If that is 0: on the port used last time, or any if that is taken."""
        listener = None
        if not port and name in self._ports:
            with contextlib.suppress(UserError):
                listener = listen(address, self._ports[name], option)
        listener = listener or listen(address, port, option)
        self._ports[name] = listener.getsockname()[1]
        self._save()
        return listener

    def open_token(self, address: str) -> str | None:
        """The token of a recent invitation at this address that was not switched off."""
        last = self._invitation
        if last and last["address"] == address and time.time() - last["since_s"] < RESUME_WITHIN_S:
            return str(last["token"])
        return None

    def unit_token(self, name: str) -> str:
        """The token of the invitation's link to a simulated unit. Guests never see it."""
        assert self._invitation is not None
        if name not in (tokens := self._invitation["units"]):
            tokens[name] = new_token()
            self._save()
        return str(tokens[name])

    def note_invitation(self, address: str, token: str) -> None:
        last = self._invitation
        units = last["units"] if last and last["token"] == token else {}
        since_s = time.time()
        self._invitation = {"address": address, "token": token, "since_s": since_s, "units": units}
        self._save()

    def forget_invitation(self) -> None:
        self._invitation = None
        self._save()

    def _save(self) -> None:
        self.file.save({"ports": self._ports, "invitation": self._invitation})

    def _restore(self, stored: dict[str, Any]) -> None:
        ports = {name: int(port) & 0xFFFF for name, port in dict(stored["ports"]).items()}
        if last := stored["invitation"]:
            self._invitation = {name: str(last[name]) for name in ("address", "token")}
            self._invitation["since_s"] = float(last["since_s"])
            self._invitation["units"] = dict(last.get("units", {}))
        self._ports = ports
