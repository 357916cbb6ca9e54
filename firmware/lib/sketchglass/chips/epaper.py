"""The MagTag's e-ink display. The firmware drives it, because CircuitPython has no fast refresh."""

import time

import bitmaptools
import busio
import digitalio
import displayio
import fourwire
import microcontroller

from sketchglass.chips.epaper_chips import Il0373, Ssd1680

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.boards.base import Board
    from sketchglass.chips.epaper_chips import Steps

WIDTH, HEIGHT = 296, 128
# A byte of nvm, past the save and the crash log, for the answer given in the self-test.
CHOICE_ADDRESS = 8191
CHOSE_FAST, CHOSE_FULL = 0xFA, 0xF0
_LINE_DELAY_MS = 10  # the busy line rises late, and a reset takes this long
_PATIENCE_MS = 12_000
# The display's power stays on this long, which spans two updates of the hourglass.
_SUPPLY_MS = 2000


def _user_id(board: "Board") -> int:
    """Reads the display controller's id byte, to tell an SSD1680 from an IL0373, which gives 0xFF.

    The answer comes on the data line, which SPI cannot read.
    """
    jobs = ("reset", "select", "command", "clock", "data")
    lines = [digitalio.DigitalInOut(board.pin("display_" + job)) for job in jobs]
    for line in lines:
        line.switch_to_output(False)
    reset, _, is_data, clock, data = lines
    time.sleep(0.002)
    reset.value = True
    time.sleep(0.012)
    for bit in range(8):
        data.value = bool(0x2E << bit & 0x80)
        clock.value = True
        clock.value = False
    data.switch_to_input(digitalio.Pull.UP)
    is_data.value = True
    answer = 0
    for _bit in range(8):
        answer = answer << 1 | data.value
        clock.value = True
        clock.value = False
    for line in lines:
        line.deinit()
    return answer


class _Busy:
    """Stands in for a display's `busy`, which programs both test as a value and call."""

    def __init__(self, panel: "EinkPanel") -> None:
        self._panel = panel

    def __bool__(self) -> bool:
        return self._panel.poll()

    __call__ = __bool__


class EinkPanel:
    """An e-ink display. Paint on `canvas`, where odd values are white, and call `show`.

    As on CircuitPython's EPaperDisplay, a program may instead set `root_group` and call `refresh`.
    """

    width, height = WIDTH, HEIGHT
    chip = ""
    can_be_fast = False
    root_group: object = None
    time_to_refresh = 0.0

    def __init__(self, board: "Board") -> None:
        self.canvas = displayio.Bitmap(WIDTH, HEIGHT, 256)
        self.fast = False  # whether fast refreshes are in use
        self.ghosts = 0  # fast refreshes since the last full one
        self.stuck = False  # the last refresh never ended
        self.secret = ""  # the secret word that is on the display, if any
        self._board = board
        self.busy = _Busy(self)  # type: ignore[method-assign]

    def show(self, full: bool, secret: str, meanwhile: "Callable[[], object]") -> bool:
        """Starts a refresh with the canvas, and returns True if it is a full one. Call it when not
        busy.

        Removing a secret word always takes a full refresh, so that no ghost stays. `meanwhile` is
        called often.
        """
        raise NotImplementedError

    def poll(self) -> bool:
        """Moves a refresh on to its next stage. True until it has ended."""
        raise NotImplementedError

    def busy(self) -> bool:
        return self.poll()

    def refresh(self) -> None:
        """Shows `root_group`, and returns once it is there. Far slower than `show`."""
        from sketchglass.chips.epaper_layers import paint

        self.wait()
        self.canvas.fill(0)
        if self.root_group is not None:
            paint(self.canvas, self.root_group, 0, 0, 1)
        self.show(True, "", self._board.now)
        self.wait()

    def wait(self) -> None:
        board = self._board
        while self.poll():
            board.drop_buttons()  # nothing on the display asked for those presses
            board.wait(board.now() + _LINE_DELAY_MS)

    def close(self) -> None:
        """Call before the program ends.

        E-ink keeps its picture without power, so this wipes any secret.
        """
        self.wait()
        if self.secret:
            self.canvas.fill(1)
            self.show(True, "", self._board.now)
            self.wait()


class OwnPanel(EinkPanel):
    can_be_fast = True

    def __init__(self, board: "Board", refresh: str) -> None:
        """`refresh` is "fast" or "full".

        With any other value, the self-test or the panel's type decides.
        """
        super().__init__(board)
        displayio.release_displays()
        user_id = _user_id(board)
        self._spi = busio.SPI(board.pin("display_clock"), board.pin("display_data"))
        bus = fourwire.FourWire(
            self._spi,
            command=board.pin("display_command"),
            chip_select=board.pin("display_select"),
            reset=board.pin("display_reset"),
            baudrate=4_000_000,
        )
        # Only the first batch of SSD1680 panels is known to have a fast waveform built in.
        self._chip = Il0373(bus) if user_id == 0xFF else Ssd1680(bus, user_id == 0)
        self.chip = self._chip.name
        self._line = digitalio.DigitalInOut(board.pin("display_busy"))
        self._old = displayio.Bitmap(HEIGHT, WIDTH, 2)
        self._new = displayio.Bitmap(HEIGHT, WIDTH, 2)
        pixels = memoryview(self.canvas)  # type: ignore[arg-type]
        self._rows = [pixels[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT)]
        self._steps: Steps | None = None
        self._since = board.now()
        self._started = self._supplied = False
        choice = microcontroller.nvm[CHOICE_ADDRESS]  # type: ignore[index]
        if refresh in ("fast", "full"):
            self.fast = refresh == "fast"
        else:
            self.fast = choice == CHOSE_FAST or (choice != CHOSE_FULL and user_id != 0xFF)

    def show(self, full: bool, secret: str, meanwhile: "Callable[[], object]") -> bool:
        full = full or not (self.fast and self._started) or self.secret not in ("", secret)
        self._old, self._new = self._new, self._old
        # A row of the canvas is a column of the chip's memory, a bit deep.
        turn, new, rows = bitmaptools.arrayblit, self._new, self._rows
        for y in range(HEIGHT):
            turn(new, rows[y], y, 0, y + 1, WIDTH)
            if y % 16 == 15:
                meanwhile()
        self.ghosts = 0 if full else self.ghosts + 1
        self.secret, self.stuck = secret or self.secret, False
        self._begin(self._refresh(full, secret))
        return full

    def poll(self) -> bool:
        waited = self._board.now() - self._since
        if self._steps is None:
            if self._supplied and waited >= _SUPPLY_MS:
                self._rest()
        elif waited >= _LINE_DELAY_MS and self._line.value != self._chip.busy_level:
            self._begin(self._steps)
        elif waited > _PATIENCE_MS:  # the next refresh begins with a reset
            self._steps, self.stuck = None, True
            self._started = self._supplied = False
        return self._steps is not None

    def close(self) -> None:
        super().close()
        if self._supplied:
            self._rest()
            self.wait()
        if self._started:
            self._chip.sleep()
            self._started = False

    def _refresh(self, full: bool, secret: str) -> "Steps":
        if not self._started:
            yield from self._chip.start()
        self._started = self._supplied = True
        yield from self._chip.refresh(self._old, self._new, full)
        self.secret = secret

    def _rest(self) -> None:
        self._supplied = False
        self._begin(self._chip.rest())

    def _begin(self, steps: "Steps") -> None:
        """Runs a generator of chip commands up to the point where it has to wait for the chip."""
        self._steps = steps
        for _ in steps:
            break
        else:
            self._steps = None
        self._since = self._board.now()
