"""Drivers, one for each chip. None imports a board: each is given the board that it is on."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board

# What Adafruit's drivers raise for a chip that is absent, silent or not the expected one.
CHIP_ERRORS = (OSError, ValueError, RuntimeError)

_MISSES_ALLOWED = 2
_RETRY_MS = 3000


class Chip:
    """The base class of I2C drivers, which keeps a chip's failure from stopping the unit.

    A stray error is ignored. A lasting one is reported, and the chip is retried every 3 s.
    """

    name = ""  # its name in `Board.faults`; without one, only the self-test reports a fault

    def __init__(self, board: "Board", address: int) -> None:
        self.board = board
        self.address = address
        self.working = False
        self.error = ""
        self._misses = 0
        self._retry_at = 0
        self.reconnect()

    def connect(self) -> None:
        raise NotImplementedError

    def reconnect(self) -> bool:
        if self.board.now() >= self._retry_at:
            try:
                self.connect()
            except CHIP_ERRORS as error:
                self._give_up(error)
            else:
                self.working = True
        return self.working

    def succeeded(self) -> None:
        self._misses = 0
        if self.error:
            self.error = ""
            self.board.report(self.name, True)

    def missed(self, error: Exception) -> None:
        self._misses += 1
        # On a jammed bus every further read would block for seconds.
        if self._misses > _MISSES_ALLOWED or not self.board.bus.answers(self.address, tries=2):
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        self.working = False
        self.error = repr(error)
        self._retry_at = self.board.now() + _RETRY_MS
        self.board.report(self.name, False)
