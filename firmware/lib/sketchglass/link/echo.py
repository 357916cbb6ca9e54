"""The self-test's radio check: counts how many pings the paired unit answers."""

from sketchglass.link.channel import Channel
from sketchglass.link.messages import PING, PONG
from sketchglass.store.pairing import store_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.channel import Radio, Random, Store
    from sketchglass.link.messages import Message

_INTERVAL_MS = 40
_SEARCH_MS = 4000  # a pad that is alone listens less than once a second
_LAST_REPLY_MS = 500


class Echo:
    """Sends pings and counts the answers, from the first answer on. Without any, `sent` stays 0."""

    def __init__(
        self, radio: "Radio", pairing_path: "Store", random: "Random", count: int = 50
    ) -> None:
        self._channel = Channel(radio, store_at(pairing_path).first_in_use(), random)
        self.paired = self._channel.stored is not None
        self.done = not self.paired
        self.sent = 0
        self.answered = 0
        self._count = count
        self._found = False
        self._send_at = 0
        self._ends_at: "int | None" = None

    def step(self, now: int) -> int:
        """Returns when to call again. It answers the other unit's pings even when `done`."""
        self._channel.power(self.paired)
        if self._ends_at is None:
            self._ends_at = now + _SEARCH_MS
        if self.paired:
            self._channel.receive(now, self._handle, False)
        if not self.done and now >= self._send_at and self.sent < self._count:
            self._send_at = now + _INTERVAL_MS
            if self._found:
                self.sent += 1
                self._ends_at = now + _LAST_REPLY_MS
            self._channel.send(PING, (self.sent,))
        if now >= self._ends_at:
            self.done = True
        return now + _INTERVAL_MS // 4

    def _handle(self, message: "Message", now: int) -> None:
        if message[0] == PONG and not self.done:
            self._found = True
            if message[1][0]:
                self.answered += 1
