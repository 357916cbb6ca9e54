"""Pairs two units with a key exchange.

The pad offers a public key, the table unit answers with its own, and each stores the result once
the other has used it. Until then the old pairing stays stored.
"""

from sketchglass.link.messages import ACCEPT, OFFER
from sketchglass.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.channel import Channel, Random
    from sketchglass.link.messages import Message

TIMEOUT_MS = 60000
_REPEAT_MS = 150
_PROOF_MS = 8000  # then the unit that answered is taken to have paired elsewhere
_KEYS = "sketchglass.link.keys"  # loaded late, since most starts never need it


class Handshake:
    """One attempt at pairing. `status` is None, "searching", "done" or "failed"."""

    def __init__(self, channel: "Channel", random: "Random", is_pad: bool) -> None:
        self.status: "str | None" = None
        self.saved = True
        self._channel = channel
        self._random = random
        self._is_pad = is_pad
        self._secret = self._public = b""
        self._ends_at = self._proof_due = self._send_at = 0

    def start(self, now: int) -> None:
        self.status = "searching"
        self._secret = self._random(32)
        self._public = b""
        self._ends_at = now + TIMEOUT_MS
        self._channel.use(None)
        self._channel.on_broadcast = self._hear

    def stop(self, status: "str | None" = None) -> None:
        if self.status == "searching" and status != "done":
            self._channel.use(self._channel.stored)
        self.status = status
        self._secret = b""
        self._channel.on_broadcast = None

    def step(self, now: int) -> None:
        """Advances the pairing. Call it while `status` is "searching", with the radio on."""
        channel = self._channel
        if channel.peer and channel.heard_at >= 0:
            self.saved = channel.store_peer()
            self.stop("done")
        elif now >= (self._proof_due if channel.peer else self._ends_at):
            channel.use(None)
            if now >= self._ends_at:
                self.stop("failed")
        elif now >= self._send_at:
            self._send_at = now + _REPEAT_MS
            # Worked out here, not in start(), so that the screen can answer the press first.
            keys = load(_KEYS)
            self._public = self._public or keys.x25519(self._secret, keys.BASE_POINT)
            if self._is_pad and not channel.peer:
                channel.broadcast(OFFER, self._public)
            elif channel.peer and not self._is_pad:
                channel.broadcast(ACCEPT, self._public + channel.peer[0])

    def _hear(self, mac: bytes, message: "Message", now: int) -> None:
        kind, _, tail = message
        addressee = self._channel.radio.mac if self._is_pad else b""
        if kind != (ACCEPT if self._is_pad else OFFER) or len(tail) < 32 or tail[32:] != addressee:
            return
        key = load(_KEYS).shared_key(self._secret, tail[:32])
        if key:
            self._channel.use((mac, key))
            if not self._is_pad:
                self._channel.store_trial()
            self._proof_due = now + _PROOF_MS
